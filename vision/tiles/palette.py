"""The species on one table, sorted out from their colours and kept under the same names as the light changes."""

from collections.abc import Mapping, Sequence

import numpy as np

from vision.arrays import Array
from vision.tiles.colours import SAME_SPECIES, name_colours, paired, tints
from vision.tiles.species import USUAL_SPECIES, Light, Sorting, likelihoods, sort_again, sort_species
from vision.tiles.tileset import Rgb

_NEW_SPECIES = 0.26
"""While a species is missing, a tint this far from every known one is taken for it."""
_ODD_COLOUR, _UNSEEN_SPECIES = 0.05, 0.15
"""The odds that a fragment is of none of the known species: when all are known, and while one is missing."""
_ODD_TO_A_SET = 0.001
"""And with a set's: those were measured in another room, so that a poor fit says less."""
_WIDER = 1.3
"""One fragment is named as if colours scattered this much more than the picture's do."""
_NO_SEAMS = np.empty((0, 2), int)
_ONE_GROUND = 0.09
"""Scatter in the log colour of tiles' grounds below which the deck has one ground, which then shows the light."""
_LIGHT_WITNESSES = 5
"""The colour of the light is taken from at least so many tiles."""
_TYPICAL = 0.02
"""A colour that is at least this likely for a species, against the species' own, speaks for all of it."""
_SAME_FRAGMENT, _MOSTLY = 1.0, 0.85
"""Levels by which a fragment's colour may have changed since the last search, and the share that must not have."""


class Palette:
    def __init__(self, species: Mapping[str, Rgb] | None = None, *, closed: bool = False) -> None:
        """With `closed`, these are all the species there are."""
        self._colours = {name: np.array(rgb[::-1], float) for name, rgb in (species or {}).items()}
        self._closed = closed
        self._sorting: Sorting | None = None
        self._searched: Array = np.empty((0, 3))
        """The colours among which the number of species was last searched for."""
        self._ground: Array | None = None
        """The ground's colour in the light that the species' colours are kept in."""
        self._one_ground = True
        self._unseen: list[str] = []
        self._words: Sequence[tuple[str, Array]] = ()
        self._called: list[tuple[str, Array]] = list(self._colours.items())
        """The species as people's words leave them. A name may stand for several colours."""

    @property
    def species(self) -> dict[str, Rgb]:
        colours: dict[str, Rgb] = {}
        for name, colour in self._called:
            colours.setdefault(name, as_rgb(colour))
        return colours

    def gains(self, grounds: Array, pictures: Sequence[int]) -> Array:
        """What brings each tile into the palette's light, going by its ground and by those pictured with it."""
        logs, typical = np.log(grounds + 10), np.empty(grounds.shape)
        numbers, scatters = np.array(pictures), []
        hues = logs - logs.mean(axis=1, keepdims=True)
        for number in np.unique(numbers):
            together, nearest = numbers == number, np.argsort(np.abs(numbers - number), kind="stable")
            # One tile's ground may be mismeasured, and the lamp's colour seldom changes from one move to the next.
            hue = np.median(hues[nearest[: max(together.sum(), _LIGHT_WITNESSES)]], axis=0)
            typical[together] = hue + np.median(logs[together].mean(axis=1))
            if together.sum() > 2:
                scatters += np.abs(hues[together] - np.median(hues[together], axis=0)).max(axis=1).tolist()
        if len(grounds) > 2:
            overall = np.abs(hues - np.median(hues, axis=0)).max(axis=1)
            self._one_ground = bool(np.median(scatters or overall) < _ONE_GROUND)
        if not self._one_ground:
            return np.ones(grounds.shape)
        if self._ground is None:
            self._ground = np.exp(np.median(typical, axis=0)) - 10
        # A tile's own ground shows its shadow, but also its flowers: it is only half believed.
        return np.asarray((self._ground + 10) / np.exp(typical + 0.5 * np.clip(logs - typical, -0.5, 0.5)))

    def learn(self, colours: Array, seams: Array = _NO_SEAMS, white: Array | None = None) -> None:
        """Sorts all the fragments known into species. Each keeps the name that it had."""
        if not len(colours) or self._closed:
            return
        self._sorting = self._sorted(colours, seams)
        found, names = self._sorting.centres, list(self._colours)
        known = np.array(list(self._colours.values())).reshape(-1, 3)
        reach = _NEW_SPECIES if len(names) < USUAL_SPECIES else SAME_SPECIES
        same = paired(np.linalg.norm(tints(found)[:, None] - tints(known), axis=2), reach)
        # A species that is not among these may only be out of sight. But if there is no room for it, it never was.
        unseen = [name for index, name in enumerate(names) if index not in same.values()]
        self._unseen = unseen
        for name in unseen[max(0, USUAL_SPECIES - len(found)) :]:
            del self._colours[name]
        self._colours |= {names[theirs]: found[ours] for ours, theirs in same.items()}
        self._add([colour for index, colour in enumerate(found) if index not in same], white)

    def forget_unseen(self) -> bool:
        """Drops the species that `learn` last found no fragment of, and gives whether there were any."""
        dropped = [self._colours.pop(name) for name in self._unseen if name in self._colours]
        self._unseen = []
        self.hear(self._words)
        return bool(dropped)

    def meet(self, tiles: Sequence[Array], white: Array | None = None) -> None:
        """Takes in the colours of a tile or two: while there is room, one that is like none known is a new species."""
        for colour in (colour for colours in tiles for colour in colours):
            if not self._colours or (self._has_room and self.likelihoods(colour[None]).sum() < _ODD_COLOUR):
                self._add([colour], white)

    def hear(self, words: Sequence[tuple[str, Array]]) -> None:
        """People have called these colours so. It replaces all that was heard before."""
        self._words, self._called = words, list(self._colours.items())
        if not words or not self._called:
            return
        known = np.array(list(self._colours.values()))
        typical = self.likelihoods(np.array([colour for _, colour in words])) / self.likelihoods(known).diagonal()
        owners = np.where(typical.max(axis=1) > _TYPICAL, typical.argmax(axis=1), -1).tolist()
        said = [
            {name for (name, _), owner in zip(words, owners, strict=True) if owner == each}
            for each in range(len(known))
        ]
        # A species that is called by one name takes it. Any other word holds only for colours very like its own.
        self._called = [
            (min(names) if len(names) == 1 else own, colour)
            for names, (own, colour) in zip(said, self._called, strict=True)
        ]
        self._called += [word for word, owner in zip(words, owners, strict=True) if owner < 0 or len(said[owner]) > 1]

    def likelihoods(self, colours: Array) -> Array:
        """Colours × species: how much likelier each is from that species than as any colour at all."""
        known = np.array([colour for _, colour in self._called])
        light, scatter = self._light(known), _WIDER
        if self._sorting:
            light, scatter = light._replace(sheen=self._sorting.sheen), scatter * self._sorting.scatter
        return likelihoods(colours, known, scatter, light)

    def names(self, colours: Array) -> list[list[tuple[str, float]]]:
        """For each colour, every species with its chance, the likeliest first."""
        if not self._called:
            return [[("unknown", 0.01)] for _ in colours]
        likely = self.likelihoods(colours)
        is_whole_set = self._closed and len(self._colours) >= USUAL_SPECIES
        other = _UNSEEN_SPECIES if self._has_room else _ODD_TO_A_SET if is_whole_set else _ODD_COLOUR
        chances = likely / (likely.sum(axis=1, keepdims=True) + other)
        names = list(self.species)
        summed = chances @ np.array([[name == each for each in names] for name, _ in self._called])
        return [sorted(zip(names, row, strict=True), key=lambda each: -each[1]) for row in summed.tolist()]

    def _sorted(self, colours: Array, seams: Array) -> Sorting:
        """Trying every number of species is dear, and waits until enough colours are new to change the answer."""
        from scipy.spatial.distance import cdist

        light, last, searched = self._light(colours), self._sorting, self._searched
        if last and len(last.centres) == USUAL_SPECIES and len(searched):
            alike = cdist(colours, searched, "chebyshev") < _SAME_FRAGMENT
            if min(alike.any(axis=0).mean(), alike.any(axis=1).mean()) > _MOSTLY:
                return sort_again(colours, seams, light, last)
        self._searched = colours
        return sort_species(colours, seams, light)

    @property
    def _has_room(self) -> bool:
        return not self._closed and len(self._colours) < USUAL_SPECIES

    def _light(self, colours: Array) -> Light:
        brightest = max(float(colours.max()), 0 if self._ground is None else float(self._ground.max()))
        return Light(max(1.1 * brightest, 100), self._ground)

    def _add(self, colours: list[Array], white: Array | None) -> None:
        if colours:
            self._colours.update(zip(name_colours(colours, self._colours, white), colours, strict=True))
        self.hear(self._words)


def as_rgb(colour: Array) -> Rgb:
    blue, green, red = np.clip(colour, 0, 255).round().astype(int).tolist()
    return red, green, blue
