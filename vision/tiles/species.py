"""Sorts fragments' colours into species: the mixture that explains them best with the fewest.

One species' colours do not scatter evenly. Shadow makes them darker, sheen and spots paler, and a thin fragment takes
in some of the ground, while the hue hardly moves. So each species is a cloud drawn out in those directions.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from vision.arrays import Array

USUAL_SPECIES = 4
MOST_SPECIES = 6
_NOISE, _CAST, _SHADOW, _BLEED = 0.008, 0.012, 0.06, 0.03
"""Each channel's scatter as a share of white and of itself; then shares of the way to black and to the ground."""
_MATT, _GLOSSY = 0.045, 0.17
"""And of the way to white: in even light, and where a lamp shines off some of the tiles."""
_TAILS = 4
"""Degrees of freedom. Few, since a crossing worm or a face can colour a fragment."""
_STRAY = 0.007
"""The share of colours that are of no species at all."""
_ANY_COLOUR = 3.0
"""The density of such a colour, and of a new species, with white as 1."""
_BROKEN_SEAMS, _UNPLAYED = 0.02, 4.0
"""The share of a game's seams at which two species meet, and the log odds against tiles that touch being no game."""
_UNUSUAL, _SPLIT, _MISSING = 15.0, 0.3, 0.025
"""Log odds against each species past the usual number; and for each fragment in view, against each one past it and
short of it. Copies of a design make a tight cloud, which a large board would else take for a species."""
_SCATTER_RANGE = (1.0, 2.5)
_ROUNDS = 5


class Light(NamedTuple):
    white: float
    ground: Array | None
    sheen: float = _MATT


@dataclass(frozen=True, eq=False)
class Sorting:
    centres: Array
    """The commonest species first."""
    scatter: float
    """Against that of an ordinary picture."""
    sheen: float
    merit: float


def sort_species(colours: Array, seams: Array, light: Light) -> Sorting:
    """`seams` are pairs of indexes of fragments that meet. They help to count the species, but name no fragment."""
    fits = (fit for sheen in (_MATT, _GLOSSY) for fit in _fits(colours, seams, light._replace(sheen=sheen)))
    return max(fits, key=lambda fit: fit.merit)


def sort_again(colours: Array, seams: Array, light: Light, last: Sorting) -> Sorting:
    """Much the same colours into the same species, in a tenth of the time."""
    return _fitted(colours, last.centres, seams, light._replace(sheen=last.sheen))


def _fits(colours: Array, seams: Array, light: Light) -> list[Sorting]:
    """With one species, two, and so on."""
    apart = _squared_distances(colours, colours, light)[0]
    crowd = np.sqrt((apart < 9).sum(axis=0))
    fits = [_fitted(colours, colours[[crowd.argmax()]], seams, light)]
    while len(fits) < min(MOST_SPECIES, len(colours)) and (
        len(fits) < USUAL_SPECIES or fits[-1].merit > fits[-2].merit
    ):
        last = fits[-1].centres
        unexplained = np.log1p(_squared_distances(colours, last, light)[0].min(axis=1) / _TAILS)
        # The next species starts from the colour that would explain the most.
        gains = np.maximum(unexplained[:, None] - np.log1p(apart / _TAILS), 0).sum(axis=0)
        fits.append(_fitted(colours, np.vstack([last, colours[gains.argmax()]]), seams, light))
    return fits


def likelihoods(colours: Array, centres: Array, scatter: float, light: Light) -> Array:
    """For each colour and each species, how much likelier it is from that species than as any colour at all."""
    squared, peaks = _squared_distances(colours, centres, light)
    return np.asarray(peaks / scatter**3 * (1 + squared / (scatter**2 * _TAILS)) ** (-(_TAILS + 3) / 2))


def _fitted(colours: Array, centres: Array, seams: Array, light: Light) -> Sorting:
    scatter = 1.0
    for _ in range(_ROUNDS):
        squared = _squared_distances(colours, centres, light)[0]
        likely = likelihoods(colours, centres, scatter, light)
        shares = likely / (likely.sum(axis=1, keepdims=True) + _STRAY)
        weights = shares / (_TAILS + squared / scatter**2) + 1e-12
        centres = weights.T @ colours / weights.sum(axis=0)[:, None]
        scatter = _scatter(squared.min(axis=1))
    likely = likelihoods(colours, centres, scatter, light)
    total = likely.sum(axis=1) / len(centres) + _STRAY
    shares = likely / len(centres) / total[:, None]
    together = (shares[seams[:, 0]] * shares[seams[:, 1]]).sum(axis=1) * len(centres)
    counts = shares.sum(axis=0)
    peaks = _squared_distances(centres, centres, light)[1] / scatter**3
    cost = np.log(peaks).sum() + 1.5 * np.log(np.maximum(counts, 1)).sum()
    cost += (_UNUSUAL + _SPLIT * len(colours)) * max(0, len(centres) - USUAL_SPECIES)
    cost += _MISSING * len(colours) * max(0, USUAL_SPECIES - len(centres))
    # Tiles that were only pushed together, as for teaching, meet by chance, and their seams say nothing.
    merit = np.log(total).sum() + np.logaddexp(np.log(_BROKEN_SEAMS + together).sum(), -_UNPLAYED) - cost
    return Sorting(centres[np.argsort(-counts)], scatter, light.sheen, float(merit))


def _scatter(squared: Array) -> float:
    """Held towards 1, so that a few fragments do not set it."""
    return float(np.clip(np.sqrt(np.median(np.append(squared / 2.8, np.ones(6)))), *_SCATTER_RANGE))


def _squared_distances(colours: Array, centres: Array, light: Light) -> tuple[Array, Array]:
    """Colours × centres, each in that centre's own scatter; and each centre's density at its middle."""
    colours, centres = colours / light.white, centres / light.white
    ways = [_SHADOW * centres, light.sheen * (1 - centres)]
    if light.ground is not None:
        ways.append(_BLEED * (light.ground / light.white - centres))
    clouds = np.einsum("wki,wkj->kij", ways, ways) + np.eye(3) * (_NOISE**2 + (_CAST * centres[:, None]) ** 2)
    offsets = colours - centres[:, None]
    squared = ((offsets @ np.linalg.inv(clouds)) * offsets).sum(axis=2).T
    return squared, (2 * np.pi) ** -1.5 / np.sqrt(np.linalg.det(clouds)) / _ANY_COLOUR
