"""Matches tiles with a taught set: one posterior over its designs and turns, a design that it lacks, and no tile."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from vision.arrays import Array
from vision.tiles.read.copies import disagreement
from vision.tiles.read.features import Matches, TileFeatures, thumbnails_of
from vision.tiles.read.piece_net import Pieces
from vision.tiles.read.samples import Samples
from vision.tiles.shapes import layout_scores
from vision.tiles.tileset import Design, patch_of
from vision.weights import Terms, log_odds_of, probability_of, softmax, weighed

LACKING, NO_TILE = -2, -1
"""The last two columns of a posterior."""
FEW_TILES = 4
"""Fewer say too little about how well tiles match in a room."""
_ANY_CAMERA = 0.08
"""A usual distance from a tile to its own design, until a table has been seen."""
_OTHER_BOX = 0.16
"""If hardly a tile comes this near to any design, the set is of another box."""
_NOISE = 0.02
"""A distance too small to mean anything."""
_USUAL_LACKING, _USUAL_TILES = 0.04, 5
"""The share of designs that a set is taken to lack, and how many tiles that assumption counts as."""
_VETO = 10
"""In log probability: the most that a net can hold against a design."""


class Match(NamedTuple):
    design: Design
    turn: int
    probability: float


class PrintPosterior(NamedTuple):
    matches: list[Match]
    """The likeliest first."""
    lacking: float
    tile: float
    """The probability that it is a tile at all: of one of the matches, or of a design that the set lacks."""


class PrintMatcher:
    def __init__(self, samples: Samples) -> None:
        self.samples = samples
        self.is_its_box = True
        self._typical = _ANY_CAMERA
        self._lacking = _USUAL_LACKING

    def fit(self, tiles: Sequence[TileFeatures], face_up: Array) -> None:
        """From all the tiles in view: how well they match in this room, and how many the set lacks."""
        nearest = self._padded(tiles)[1].min(axis=1)
        self.is_its_box = not self.samples.tile_set.has_worms or bool(np.quantile(nearest, 0.15) < _OTHER_BOX)
        if len(tiles) >= FEW_TILES:
            # The lower part only: the rest may be tiles that were never taught.
            self._typical, self._lacking = float(np.quantile(nearest, 0.3)), _USUAL_LACKING
            scores = self._scores(tiles, face_up)
            for _ in range(3):
                posterior = softmax(scores + lacking_prior(self._lacking, scores.shape[1]))
                self._lacking = lacking_share(posterior[:, LACKING].sum(), (1 - posterior[:, NO_TILE]).sum())

    def knows_most_of(self, tiles: Sequence[TileFeatures]) -> bool:
        return bool(np.median(self._padded(tiles)[1].min(axis=1)) < _OTHER_BOX / 2)

    def predict(self, tiles: Sequence[TileFeatures], face_up: Array) -> list[PrintPosterior]:
        """`face_up` is the probability that each, if it is a tile, is no tile's back."""
        scores, found = self._scores(tiles, face_up), []
        posterior = softmax(scores + lacking_prior(self._lacking, scores.shape[1])).tolist()
        for rows, own in zip(self._padded(tiles)[0].tolist(), posterior, strict=True):
            matches = [
                Match(self.samples.designs[row // 4], row % 4, p) for row, p in zip(rows, own, strict=False) if p
            ]
            found.append(PrintPosterior(sorted(matches, key=lambda each: -each[2]), own[LACKING], 1 - own[NO_TILE]))
        return found

    def terms(self, tiles: Sequence[TileFeatures], face_up: Array) -> Terms:
        """Each is tiles × (matches, `LACKING`, `NO_TILE`)."""
        rows, distances = self._padded(tiles)
        nearest, answers = distances.min(axis=1), self.samples.answers[rows]
        best = np.take_along_axis(answers, distances.argmin(axis=1)[:, None], axis=1)
        runner_up = np.minimum(np.where(answers == best, np.inf, distances).min(axis=1), nearest + 0.3)
        distances = np.minimum(distances, 2)

        def designs(value: Array) -> Array:
            return np.pad(value, [(0, 0), (0, 2)])

        def others(lacking: Array | float, no_tile: Array | float) -> Array:
            both = np.column_stack([np.broadcast_to(each, len(tiles)) for each in (lacking, no_tile)])
            return np.pad(both, [(0, 0), (rows.shape[1], 0)])

        has_worms, typical = float(self.samples.tile_set.has_worms), np.log(self._typical + _NOISE)
        standing_out = np.log(runner_up + _NOISE)
        of_this_game = face_up if has_worms else np.maximum(self.samples.akin(thumbnails_of(tiles)), _NOISE)
        present = log_odds_of(probability_of(np.array([each.log_odds for each in tiles])) * of_this_game)
        return {
            "log_distance": designs(np.log(distances + _NOISE)),
            "distance": designs(distances),
            "log_distance_worms": designs(np.log(distances + _NOISE) * has_worms),
            "shape": designs(np.take_along_axis(self._layout_scores(tiles), rows, axis=1)),
            "pieces": designs(np.array([self._disagreements(*each) for each in zip(tiles, rows, strict=True)])),
            "unknown": others(1, 1),
            "unknown_worms": others(has_worms, has_worms),
            "typical": others(typical, typical),
            "runner_up": others(standing_out, standing_out),
            "no_tile": others(0, 1),
            "present": others(0, present),
        }

    def _scores(self, tiles: Sequence[TileFeatures], face_up: Array) -> Array:
        scores = weighed("prints", self.terms(tiles, face_up))
        scores[:, :LACKING][np.isinf(self._padded(tiles)[1])] = -np.inf
        return scores

    def _padded(self, tiles: Sequence[TileFeatures]) -> tuple[Array, Array]:
        """The rows and the distances of each one's matches, side by side."""
        todo = [each for each in tiles if not each.matches or each.matches.samples is not self.samples]
        for tile, scores in zip(todo, self._layout_scores(todo) if todo else (), strict=True):
            tile.matches = Matches(self.samples, *self.samples.nearest(patch_of(tile.sample), tile.thumbnails, -scores))
        matches = [each.matches for each in tiles if each.matches]
        shape = len(matches), max(len(each.rows) for each in matches)
        rows, distances = np.zeros(shape, int), np.full(shape, np.inf)
        for number, each in enumerate(matches):
            rows[number, : len(each.rows)], distances[number, : len(each.rows)] = each.rows, each.distances
        return rows, distances

    def _layout_scores(self, tiles: Sequence[TileFeatures]) -> Array:
        """Tiles × rows of the samples: the reader's log probability of each one's layout, against the likeliest's."""
        if len(self.samples.layouts) < len(self.samples.tiles):
            return np.zeros((len(tiles), len(self.samples.tiles)))
        scores = layout_scores(np.array([each.view.codes for each in tiles]))
        against = np.maximum(scores - scores.max(axis=1, keepdims=True), -_VETO)
        # On art that the net cannot read it holds much against every design, and that means nothing.
        trust = np.array([each.view.worms for each in tiles]) * np.exp(scores.max(axis=1)).mean()
        return np.asarray(against[:, self.samples.layouts] * trust[:, None])

    def _disagreements(self, tile: TileFeatures, rows: Array) -> Array:
        """What the piece net, if it has been asked, holds against each row: two species may share a drawing."""
        if tile.pieces is None or len(self.samples.layouts) < len(self.samples.tiles):
            return np.zeros(len(rows))
        taught = [self.samples.pieces[self.samples.designs[row // 4].name].turned(row % 4) for row in rows.tolist()]
        return np.maximum(disagreement(tile.pieces, Pieces.stacked(taught)), -_VETO)


def lacking_share(lacking: float, tiles: float) -> float:
    return float((lacking + _USUAL_TILES * _USUAL_LACKING) / (tiles + _USUAL_TILES))


def lacking_prior(share: float, columns: int) -> Array:
    return np.log([*[1 - share] * (columns - 2), share, 1])
