"""The species on one table, sorted out from their colours and kept under the same names as the light changes."""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np

from vision.arrays import Array
from vision.tiles.colours import name_colours, tints
from vision.tiles.fragments import Sketch
from vision.tiles.tileset import Rgb

USUAL_SPECIES = 4
_MOST_SPECIES = 6
LEAST_GAP = 0.17
"""Between the tints of two species. Closer ones cannot be told from one species in light and shade."""
_NEW_SPECIES = 0.26
"""A lone fragment this far from every known tint is of a new species, if there is room for one."""
_SAME_SPECIES = 0.45
"""How far a change of light may move a species' tint."""
_ALL_SPECIES_SHOW = 24
"""Fragments."""
_SPREAD = 0.055
"""The least scatter assumed among the tints of one species."""
_ONE_GROUND = 0.09
"""Scatter in the log colour of tiles' grounds below which the deck has one ground, which then shows the light."""


class Palette:
    def __init__(self, species: Mapping[str, Rgb] | None = None, *, closed: bool = False) -> None:
        """With `closed`, these are all the species there are."""
        self._colours = {name: np.array(rgb[::-1], float) for name, rgb in (species or {}).items()}
        self._closed = closed
        self._spread = _SPREAD
        self.ground: Array | None = None
        """The ground's colour in the light that the species' colours are kept in."""

    @property
    def species(self) -> dict[str, Rgb]:
        return {name: as_rgb(colour) for name, colour in self._colours.items()}

    def relit(self, sketches: Sequence[Sketch]) -> list[Array]:
        """Each sketch's colours as they would be in the palette's light, going by the ground around them."""
        grounds = np.log(np.array([each.ground for each in sketches]) + 10)
        typical = np.median(grounds, axis=0)
        hues = grounds - grounds.mean(axis=1, keepdims=True)
        if np.median(np.abs(hues - np.median(hues, axis=0)).max(axis=1)) > _ONE_GROUND:
            return [each.colours for each in sketches]
        if self.ground is None:
            self.ground = np.exp(typical) - 10
        # A tile's own ground shows its shadow, but also its flowers: it is only half believed.
        light = typical + 0.5 * np.clip(grounds - typical, -0.5, 0.5)
        gains = np.exp(np.log(self.ground + 10) - light)
        return [each.colours * gain for each, gain in zip(sketches, gains, strict=True)]

    def learn(self, colours: Array) -> None:
        """Takes in all the fragments of a picture: moves the known species to them and adds those that are new."""
        if not len(colours):
            return
        points = tints(colours)
        clusters = _species_in(points)
        scatter = np.concatenate([np.linalg.norm(points[c] - np.median(points[c], axis=0), axis=1) for c in clusters])
        self._spread = max(_SPREAD, float(np.median(scatter)))
        found = [np.median(colours[cluster], axis=0) for cluster in clusters]
        pairs = sorted(
            (float(np.linalg.norm(tints(colour) - tints(known))), index, name)
            for index, colour in enumerate(found)
            for name, known in self._colours.items()
        )
        matched: dict[int, str] = {}
        missing = len(self._colours) < USUAL_SPECIES
        for apart, index, name in pairs:
            if (
                apart < (_NEW_SPECIES if missing else _SAME_SPECIES)
                and index not in matched
                and name not in matched.values()
            ):
                matched[index] = name
                self._colours[name] = found[index]
        new = [colour for index, colour in enumerate(found) if index not in matched]
        self._add(new[: max(0, max(USUAL_SPECIES, len(found)) - len(self._colours))])

    def name(self, colour: Array, *, may_be_new: bool) -> tuple[str, float]:
        """The species of this colour, and the chance that it is right."""
        apart = [float(np.linalg.norm(tints(colour) - tints(known))) for known in self._colours.values()]
        has_room = may_be_new and not self._closed and len(apart) < USUAL_SPECIES
        if not apart or (has_room and min(apart) > _NEW_SPECIES):
            self._add([colour])
            return next(reversed(self._colours)), 1
        # Heavy tails, and one more imagined species a good way off, keep odd colours doubtful.
        likelihood = (1 + (np.array([*apart, _SAME_SPECIES + 0.1]) / (2 * self._spread)) ** 2) ** -3
        best = int(np.argmin(apart))
        return list(self._colours)[best], float(likelihood[best] / likelihood.sum())

    def _add(self, colours: list[Array]) -> None:
        if colours and not (self._closed and self._colours):
            # Names go by how a colour would look in good light.
            brightest = max(float(colour.max()) for colour in [*colours, *self._colours.values()])
            names = name_colours(np.array(colours) * np.clip(220 / (brightest + 1), 1, 2.5), self._colours.keys())
            self._colours.update(zip(names, colours, strict=True))


def as_rgb(colour: Array) -> Rgb:
    blue, green, red = np.clip(colour, 0, 255).round().astype(int).tolist()
    return red, green, blue


def _species_in(points: Array) -> list[Array]:
    """The indexes of each species: the most clusters that still stand clearly apart, with stray points left out."""
    least = 1 + len(points) // 22
    for count in range(min(_MOST_SPECIES + 1, len(points)), 1, -1):
        clusters = [cluster for cluster in _clusters(points, count) if len(cluster) >= least]
        unusual = len(clusters) > USUAL_SPECIES
        if len(clusters) > _MOST_SPECIES or (unusual and min(map(len, clusters)) < max(4, 2 * least)):
            continue
        # A large board is all but sure to show all four, however alike two of them look in this light.
        expected = len(clusters) == USUAL_SPECIES and len(points) >= _ALL_SPECIES_SHOW
        gap = LEAST_GAP * (2 if unusual else 0.45 if expected else 1)
        if len(clusters) > 1 and all(_distinct(points[a], points[b], gap) for a, b in combinations(clusters, 2)):
            return sorted(clusters, key=len, reverse=True)
    return [np.arange(len(points))]


def _clusters(points: Array, count: int) -> list[Array]:
    """k-means, started from points that lie far apart and among many others."""
    apart = np.linalg.norm(points[:, None] - points, axis=2)
    crowd = np.sqrt((apart < LEAST_GAP / 2).sum(axis=1))
    seeds = [int(crowd.argmax())]
    while len(seeds) < count:
        seeds.append(int((apart[seeds].min(axis=0) * crowd).argmax()))
    centres = points[seeds]
    for _ in range(4):
        nearest = np.linalg.norm(points[:, None] - centres, axis=2).argmin(axis=1)
        clusters = [np.flatnonzero(nearest == label) for label in np.unique(nearest)]
        centres = np.array([points[cluster].mean(axis=0) for cluster in clusters])
    return clusters


def _distinct(first: Array, second: Array, gap: float) -> bool:
    between = first.mean(axis=0) - second.mean(axis=0)
    length = float(np.linalg.norm(between))
    return length > gap and length**2 > 2.2 * float((first @ between).std() + (second @ between).std())
