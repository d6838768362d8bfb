"""How far apart two worms' colours are, and what people would call them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from vision.arrays import Array, Picture

Rgb = tuple[int, int, int]
USUAL_SPECIES = 4

EVERYDAY = {
    "red": [(205, 50, 50), (165, 40, 50), (220, 80, 65), (225, 105, 100)],
    "yellow": [(235, 205, 55), (230, 220, 90), (235, 185, 50)],
    "green": [(80, 170, 65), (145, 195, 65), (45, 125, 70)],
    "blue": [(55, 110, 205), (80, 165, 220), (50, 65, 160)],
    "orange": [(235, 135, 40), (220, 145, 80)],
    "purple": [(135, 70, 185), (150, 70, 150)],
    "pink": [(230, 105, 175), (240, 145, 190)],
    "white": [(230, 226, 215)],
    "turquoise": [(55, 195, 175)],
    "black": [(42, 42, 45)],
    "brown": [(115, 75, 45)],
}
"""Red, green and blue of what people call so, the likeliest names for a game's colours first."""
_RARER_NAME, _NAME_SCATTER = 0.15, 0.1
"""The log odds against each place further down that list, and how far a tint lies from its name's."""
_KEPT_NAME = 1.0
"""The log odds for a name that is in use already."""
_WARMTHS, _WARMTH_SCATTER = np.linspace(-0.4, 0.8, 13), 0.2
"""A lamp's log of red over blue, and how well the lightest colour in a picture shows it."""
_BRIGHTNESS_WEIGHT = 0.28
"""Shadow changes a worm's brightness far more than its hue."""
SAME_SPECIES = 0.45
"""How far a change of light may move a species' tint."""
_SAME_NAME = 0.1
"""Two species count as this much nearer if they are called the same."""
_NEW_SPECIES = 0.26
"""While a species is missing, one whose tint is this far from every known one's is taken for it."""


class Unnamed(NamedTuple):
    """A species that has just been sorted out."""

    colour: Array
    said: str | None
    earlier: Counter[str]
    """How many of its fragments last had each name."""


def tints(colours: Array) -> Array:
    """Blue, green, red to a space in which hue counts most. Red and orange lie about 0.3 apart."""
    blue, green, red = np.moveaxis(np.maximum(colours, 0), -1, 0)
    value = np.maximum(np.maximum(blue, green), red) + 12
    chroma = np.stack([red - (green + blue) / 2, (green - blue) * 0.866], axis=-1) / value[..., None]
    # Sheen and pale markings wash a colour out without changing its hue.
    chroma /= np.sqrt(np.linalg.norm(chroma, axis=-1, keepdims=True) + 0.15)
    return np.concatenate([chroma, _BRIGHTNESS_WEIGHT * np.log(value / 200)[..., None]], axis=-1)


def paired(apart: Array, reach: float) -> dict[int, int]:
    """From rows to columns, one to one, as near as can be in all. None is paired further than `reach`."""
    from scipy.optimize import linear_sum_assignment

    rows, columns = linear_sum_assignment(np.minimum(apart, reach))
    return {int(row): int(column) for row, column in zip(rows, columns, strict=True) if apart[row, column] < reach}


def name_species(found: Sequence[Unnamed], known: Mapping[str, Rgb], white: Array | None) -> list[str]:
    """For each: what people call it, or else the known species that it is, or else its colour's name."""
    names = {number: each.said for number, each in enumerate(found) if each.said}
    free, unused = (
        [n for n in range(len(found)) if n not in names],
        [name for name in known if name not in names.values()],
    )
    if free and unused:
        ours, theirs = np.array([found[n].colour for n in free]), np.array([known[name][::-1] for name in unused])
        votes = [[found[n].earlier[name] / max(found[n].earlier.total(), 1) for name in unused] for n in free]
        apart = np.linalg.norm(tints(ours)[:, None] - tints(theirs), axis=2) - votes
        reach = _NEW_SPECIES if len(known) < USUAL_SPECIES else SAME_SPECIES
        names |= {free[row]: unused[column] for row, column in paired(apart, reach).items()}
    if free := [number for number in free if number not in names]:
        taken = {name: found[number].colour for number, name in names.items()}
        earlier = [max(found[n].earlier, key=found[n].earlier.__getitem__, default="") for n in free]
        names |= dict(zip(free, name_colours([found[n].colour for n in free], taken, white, earlier), strict=True))
    return [names[number] for number in range(len(found))]


def name_colours(
    colours: Sequence[Array], known: Mapping[str, Array], white: Array | None = None, earlier: Sequence[str] = ()
) -> list[str]:
    """A new everyday name for each colour, as it would look in good, white light.

    The lamp is the one under which these and the `known` are most like their names, and `white` most nearly white.
    A colour keeps its `earlier` name unless another is clearly better.
    """
    names = [name for name in EVERYDAY if name not in known] + [f"colour{len(known) + n}" for n in range(len(colours))]
    every = np.array([*colours, *known.values()])
    hint = 0.1 if white is None else 0.7 * float(np.clip(np.log((white[2] + 1) / (white[0] + 1)), -0.4, 0.8))

    def misfit(tint: Array, name: str) -> Array:
        if name not in EVERYDAY:
            return np.full(tint.shape[:-1], 50.0)
        apart = np.linalg.norm(tint[..., None, :] - tints(np.array(EVERYDAY[name])[:, ::-1]), axis=-1).min(axis=-1)
        return np.asarray(np.minimum((apart / _NAME_SCATTER) ** 2 / 2, 40) + _RARER_NAME * list(EVERYDAY).index(name))

    relit = every * np.exp(_WARMTHS[:, None, None] * np.array([0.65, 0, -0.35]))
    seen = tints(relit * np.clip(220 / (relit.max(axis=(1, 2), keepdims=True) + 1), 1, 2.5))
    costs = np.stack([misfit(seen[:, : len(colours)], name) for name in names], axis=-1)
    for row, name in enumerate(earlier):
        costs[:, row] -= _KEPT_NAME * (np.array(names) == name)
    lamps = ((_WARMTHS - hint) / _WARMTH_SCATTER) ** 2 / 2
    lamps = lamps + sum(misfit(seen[:, len(colours) + n], name) for n, name in enumerate(known))
    choices = [paired(cost, np.inf) for cost in costs]
    totals = [sum(cost[pair] for pair in choice.items()) for cost, choice in zip(costs, choices, strict=True)]
    return [names[column] for column in choices[int(np.argmin(lamps + totals))].values()]


def matched_names(colours: Mapping[str, Array], known: Mapping[str, Array]) -> dict[str, str]:
    """For each of these species, the name of the known one that it is. The rest keep theirs if it is free."""
    ours, theirs = (tints(np.array(list(each.values())).reshape(-1, 3)) for each in (colours, known))
    called_alike = np.array([[name == other for other in known] for name in colours]).reshape(len(ours), len(theirs))
    pairs = paired(np.linalg.norm(ours[:, None] - theirs, axis=2) - _SAME_NAME * called_alike, SAME_SPECIES)
    names = {list(colours)[row]: list(known)[column] for row, column in pairs.items()}
    vacated = [name for name in names if name not in names.values()]
    return names | {name: vacated.pop() if name in names.values() else name for name in colours if name not in names}


def as_rgb(colour: Array) -> Rgb:
    blue, green, red = np.clip(colour, 0, 255).round().astype(int).tolist()
    return red, green, blue


def whitest(samples: Sequence[Picture]) -> Array | None:
    """The lightest colour on some tiles, which is often an eye or a gleam, and so the lamp's."""
    pixels = [sample[16:-16:2, 16:-16:2].reshape(-1, 3) for sample in samples[:: 1 + len(samples) // 12]]
    return np.asarray(np.quantile(np.concatenate(pixels), 0.997, axis=0)) if pixels else None
