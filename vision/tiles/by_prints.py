"""Reads tiles by a taught set: one posterior over its designs and turns, a design that it lacks, and no tile."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.arrays import Array, Picture
from vision.tiles import prints
from vision.tiles.fragments import shape_scores, side_colours
from vision.tiles.impression import Impression, Matches
from vision.tiles.matching import Samples, samples_of
from vision.tiles.palette import Palette
from vision.tiles.seen import Option, Reading
from vision.tiles.tileset import TileSet, patch_of
from vision.tiles.weights import Terms, chance_of, odds_of, weighed

LACKING, NO_TILE = -2, -1
"""The last two columns of a posterior."""
_FIT_TILES, _FEW_TILES = 50, 4
"""More tell no more about a picture's light; fewer say too little about it, or about how well tiles match in it."""
_ANY_CAMERA = 0.08
"""A usual distance from a tile to its own design, until a table has been seen."""
_NOISE = 0.02
"""A distance too small to mean anything."""
_USUAL_LACKING, _USUAL_TILES = 0.04, 5
"""The share of designs that a set is taken to lack, and how many tiles that assumption counts as."""
_WORTH_ASKING = 0.05
"""The chance, left by the likeliest design, from which the nets are asked for a reading of their own."""
_VETO = 10
"""In log chance: the most that a net can hold against a design."""


class PrintReader:
    """Keeps what whole tables have shown of the room and the set, for reading a tile or two later."""

    def __init__(self, tile_set: TileSet) -> None:
        self.tile_set = tile_set
        self.mirrored = False
        self._palette = Palette(tile_set.species, closed=True)
        self._light: Array | None = None
        self._typical = _ANY_CAMERA
        self._lacking = _USUAL_LACKING

    @property
    def samples(self) -> Samples:
        return samples_of(self.tile_set, mirrored=self.mirrored)

    def recognise(self, patches: Sequence[Picture]) -> Array:
        """How like a taught print each is, from 0 to 1, by a comparison quick enough to try on every cell."""
        return self.samples.likeness(patches, self._light)

    def matched(self, tiles: Sequence[Impression], *, whole_table: bool) -> list[Impression]:
        """These with their distances to the set's prints. Those that have them already are left as they are."""
        todo = [each for each in tiles if not each.matches or each.matches.samples is not self.samples]
        if not todo:
            return list(tiles)
        patches = [patch_of(each.sample) for each in todo]
        # Things that only look like tiles must not bend the fit to the light.
        least = min(np.median([each.odds for each in todo]), 2)
        clear = [patch for patch, each in zip(patches, todo, strict=True) if each.odds >= least]
        light = self._fitted_light(clear[:: 1 + len(clear) // _FIT_TILES], whole_table)
        found = self.samples.nearest(patches, light, -self._shape_chances(todo))
        done = {each: Matches(self.samples, *near, light) for each, near in zip(todo, found, strict=True)}
        return [replace(each, matches=done[each]) if each in done else each for each in tiles]

    def posterior(self, tiles: Sequence[Impression], *, whole_table: bool) -> Array:
        """A row a tile, of the chances of its matches, `LACKING` and `NO_TILE`."""
        learns = whole_table and len(tiles) >= _FEW_TILES
        scores = weighed("prints", self.terms(tiles, whole_table=whole_table))
        scores[:, :LACKING][np.isinf(_padded(tiles)[1])] = -np.inf
        share = _USUAL_LACKING if learns else self._lacking
        for _ in range(4 if learns else 1):
            odds = scores + lacking_prior(share, scores.shape[1])
            chances = np.exp(odds - np.logaddexp.reduce(odds, axis=1, keepdims=True))
            share = lacking_share(chances[:, LACKING].sum(), (1 - chances[:, NO_TILE]).sum())
        self._lacking = share if learns else self._lacking
        return np.asarray(chances)

    def terms(self, tiles: Sequence[Impression], *, whole_table: bool) -> Terms:
        """Each is tiles × (matches, `LACKING`, `NO_TILE`)."""
        rows, distances = _padded(tiles)
        nearest = distances.min(axis=1)
        if whole_table and len(tiles) >= _FEW_TILES:
            # The lower part only: the rest may be tiles that were never taught.
            self._typical = float(np.quantile(nearest, 0.3))
        answers = self.samples.answers[rows]
        best = np.take_along_axis(answers, distances.argmin(axis=1)[:, None], axis=1)
        runner_up = np.minimum(np.where(answers == best, np.inf, distances).min(axis=1), nearest + 0.3)
        distances = np.minimum(distances, 2)

        def designs(value: Array) -> Array:
            return np.pad(value, [(0, 0), (0, 2)])

        def others(lacking: Array | float, no_tile: Array | float) -> Array:
            both = np.column_stack([np.broadcast_to(each, len(tiles)) for each in (lacking, no_tile)])
            return np.pad(both, [(0, 0), (rows.shape[1], 0)])

        has_worms, typical = float(self.tile_set.has_worms), np.log(self._typical + _NOISE)
        standing_out, hidden = np.log(runner_up + _NOISE), np.array([each.hidden for each in tiles])
        present = odds_of(chance_of(np.array([each.odds for each in tiles])) * self._of_this_game(tiles))
        return {
            "log_distance": designs(np.log(distances + _NOISE)),
            "distance": designs(distances),
            "log_distance_worms": designs(np.log(distances + _NOISE) * has_worms),
            "shape": designs(np.take_along_axis(self._shape_chances(tiles), rows, axis=1)),
            "colours": designs(self._colour_chances(tiles, rows)),
            "unknown": others(1, 1),
            "unknown_worms": others(has_worms, has_worms),
            "typical": others(typical, typical),
            "runner_up": others(standing_out, standing_out),
            "hidden": others(hidden, 0),
            "no_tile": others(0, 1),
            "present": others(0, present),
        }

    def unexplained(self, tiles: Sequence[Impression], chances: Array) -> list[int]:
        """Which of these tiles the set alone leaves in doubt."""
        rows = _padded(tiles)[0]
        trust = np.array([design.confidence for design in self.samples.designs])[rows // 4]
        answers = self.samples.answers[rows]
        best = np.take_along_axis(answers, chances[:, :LACKING].argmax(axis=1)[:, None], axis=1)
        left = 1 - chances[:, NO_TILE] - (chances[:, :LACKING] * trust * (answers == best)).sum(axis=1)
        return [int(index) for index in np.flatnonzero(left > _WORTH_ASKING) if self.tile_set.has_worms]

    def reading(self, tile: Impression, chances: Array, by_nets: Sequence[Option]) -> Reading:
        """`by_nets` is what the tile is if the set lacks its design, or has it and has misread it."""
        assert tile.matches
        merged = dict[object, Option]()
        options = [each._replace(chance=each.chance * float(chances[LACKING])) for each in by_nets]
        for row, chance in zip(tile.matches.rows.tolist(), chances.tolist(), strict=False):
            design, face = self.samples.designs[row // 4], self.samples.tiles[row]
            trust = design.confidence
            if by_nets and trust < 1:
                # The nets may speak against a design that nobody has confirmed, but cannot confirm it themselves.
                seconded = max(sum(each.chance for each in by_nets if each.tile == face), _NOISE)
                against = (1 - trust) / (trust * seconded + (1 - trust) * (1 - seconded))
                options += [
                    each._replace(chance=chance * against * each.chance) for each in by_nets if each.tile != face
                ]
                trust = min(trust, 1 - against * (1 - seconded))
            options.append(Option(face, design.name, row % 4, chance * trust))
        for option in sorted(options, key=lambda option: (option.design is None, -option.chance)):
            same = merged.get(key := option.tile or option[1:3])
            merged[key] = same._replace(chance=same.chance + option.chance) if same else option
        ranked = sorted(merged.values(), key=lambda option: -option.chance)
        return Reading(tuple(ranked), 1 - float(chances[NO_TILE]), float(chances[LACKING]))

    def _of_this_game(self, tiles: Sequence[Impression]) -> Array:
        """For a square thing of no taught print, the chance that it is no tile's back and no square of a mat."""
        if not self.tile_set.has_worms:
            thumbs = np.array([each.thumbnails[0] @ each.matches.light.T for each in tiles if each.matches])
            return np.maximum(self.samples.akin(thumbs), _NOISE)
        worms = np.array([each.view.worms for each in tiles])
        # If the nets see worms on few of the tiles, their seeing none on this one means nothing.
        blind = 1 - np.median(worms) if len(tiles) >= _FEW_TILES else 0
        return np.asarray(np.maximum(np.maximum(worms, blind), [each.hidden for each in tiles]))

    def _fitted_light(self, patches: list[Picture], whole_table: bool) -> Array:
        thumbs = prints.thumbnails(patches)
        if not whole_table or len(patches) < _FEW_TILES:
            return self.samples.light(thumbs) if self._light is None else self._light
        self._light = self.samples.light(thumbs)
        some = thumbs[:24] @ self._light.T
        if self.samples.typical_distance(prints.flipped(some)) < 0.65 * self.samples.typical_distance(some):
            self.mirrored = not self.mirrored
            self._light = self.samples.light(thumbs)
        return self._light

    def _shape_chances(self, tiles: Sequence[Impression]) -> Array:
        """Tiles × rows of the samples: the nets' log chance of each one's fragments, against that of the likeliest."""
        if len(self.samples.shapes) < len(self.samples.tiles):
            return np.zeros((len(tiles), len(self.samples.tiles)))
        scores = shape_scores(np.array([each.view.codes for each in tiles]))
        against = np.maximum(scores - scores.max(axis=1, keepdims=True), -_VETO)
        # On art that the nets cannot read they hold much against every design, and that means nothing.
        trust = np.array([each.view.worms for each in tiles]) * np.exp(scores.max(axis=1)).mean()
        return np.asarray(against[:, self.samples.shapes] * trust[:, None])

    def _colour_chances(self, tiles: Sequence[Impression], rows: Array) -> Array:
        """The same for the colours of the fragments, for these rows."""
        if not self.tile_set.species:
            return np.zeros(rows.shape)
        colours = np.concatenate([side_colours(each.view) @ each.matches.light.T for each in tiles if each.matches])
        likely = np.log(self._palette.likelihoods(colours) + 1e-9).reshape(len(tiles), 4, -1)
        # A last column for blank sides, which have no colour to be wrong.
        against = np.pad(np.maximum(likely - likely.max(axis=2, keepdims=True), -_VETO / 2), [(0, 0), (0, 0), (0, 1)])
        species = self.samples.species_at_sides(tuple(self.tile_set.species))[rows]
        return np.asarray(against[np.arange(len(tiles))[:, None, None], np.arange(4), species].sum(axis=2))


def lacking_share(lacking: float, tiles: float) -> float:
    return float((lacking + _USUAL_TILES * _USUAL_LACKING) / (tiles + _USUAL_TILES))


def lacking_prior(share: float, columns: int) -> Array:
    return np.log([*[1 - share] * (columns - 2), share, 1])


def _padded(tiles: Sequence[Impression]) -> tuple[Array, Array]:
    """The rows and the distances of each one's matches, side by side."""
    matches = [each.matches for each in tiles if each.matches]
    shape = len(matches), max(len(each.rows) for each in matches)
    rows, distances = np.zeros(shape, int), np.full(shape, np.inf)
    for number, each in enumerate(matches):
        rows[number, : len(each.rows)], distances[number, : len(each.rows)] = each.rows, each.distances
    return rows, distances
