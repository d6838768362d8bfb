"""The species on one table, sorted out from their colours and kept under the same names as the light changes."""

from collections.abc import Mapping, Sequence

import numpy as np

from vision.arrays import Array
from vision.tiles.colours import SAME_SPECIES, name_colours, tints
from vision.tiles.fragments import Sketch
from vision.tiles.species import USUAL_SPECIES, Light, Sorting, likelihoods, sort_species
from vision.tiles.tileset import Rgb

_NEW_SPECIES = 0.26
"""While a species is missing, a tint this far from every known one is taken for it."""
_ODD_COLOUR, _UNSEEN_SPECIES = 0.05, 0.15
"""The odds that a fragment is of none of the known species: when all are known, and while one is missing."""
_WIDER = 1.3
"""One fragment is named as if colours scattered this much more than the picture's do."""
_NO_SEAMS = np.empty((0, 2), int)
_ONE_GROUND = 0.09
"""Scatter in the log colour of tiles' grounds below which the deck has one ground, which then shows the light."""


class Palette:
    def __init__(self, species: Mapping[str, Rgb] | None = None, *, closed: bool = False) -> None:
        """With `closed`, these are all the species there are."""
        self._colours = {name: np.array(rgb[::-1], float) for name, rgb in (species or {}).items()}
        self._closed = closed
        self._sorting: Sorting | None = None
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

    def learn(self, colours: Array, seams: Array = _NO_SEAMS) -> None:
        """Takes in all the fragments of a picture: moves the known species to them and adds those that are new."""
        if not len(colours):
            return
        self._sorting = sort_species(colours, seams, self._light(colours))
        found = list(self._sorting.centres)
        pairs = sorted(
            (float(np.linalg.norm(tints(colour) - tints(known))), index, name)
            for index, colour in enumerate(found)
            for name, known in self._colours.items()
        )
        matched: dict[int, str] = {}
        missing = len(self._colours) < USUAL_SPECIES
        for apart, index, name in pairs:
            if (
                apart < (_NEW_SPECIES if missing else SAME_SPECIES)
                and index not in matched
                and name not in matched.values()
            ):
                matched[index] = name
                self._colours[name] = found[index]
        new = [colour for index, colour in enumerate(found) if index not in matched]
        self._add(new[: max(0, max(USUAL_SPECIES, len(found)) - len(self._colours))])

    def name(self, colour: Array, *, may_be_new: bool) -> tuple[str, float]:
        """The species of this colour, and the chance that it is right."""
        if not self._colours:
            self._add([colour])
        known = np.array(list(self._colours.values()))
        light, scatter = self._light(known), _WIDER
        if self._sorting:
            light, scatter = light._replace(sheen=self._sorting.sheen), scatter * self._sorting.scatter
        likely = likelihoods(colour[None], known, scatter, light)[0]
        has_room = not self._closed and len(known) < USUAL_SPECIES
        if has_room and may_be_new and likely.sum() < _ODD_COLOUR:
            self._add([colour])
            return next(reversed(self._colours)), 1
        chances = likely / (likely.sum() + (_UNSEEN_SPECIES if has_room else _ODD_COLOUR))
        return list(self._colours)[int(chances.argmax())], float(chances.max())

    def _light(self, colours: Array) -> Light:
        brightest = max(float(colours.max()), 0 if self.ground is None else float(self.ground.max()))
        return Light(max(1.1 * brightest, 100), self.ground)

    def _add(self, colours: list[Array]) -> None:
        if colours and not (self._closed and self._colours):
            # Names go by how a colour would look in good light.
            brightest = max(float(colour.max()) for colour in [*colours, *self._colours.values()])
            names = name_colours(np.array(colours) * np.clip(220 / (brightest + 1), 1, 2.5), self._colours.keys())
            self._colours.update(zip(names, colours, strict=True))


def as_rgb(colour: Array) -> Rgb:
    blue, green, red = np.clip(colour, 0, 255).round().astype(int).tolist()
    return red, green, blue
