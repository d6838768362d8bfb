"""A set made ready for reading: its prints in all four turns, and what the piece net makes of its designs."""

from collections.abc import Sequence
from functools import cached_property, lru_cache

import numpy as np

from vision.arrays import Array, Picture
from vision.tiles import prints
from vision.tiles.read.piece_net import Pieces, measure_pieces
from vision.tiles.shapes import layout_of
from vision.tiles.tileset import SAMPLE_PX, TileSet, patch_of

_SHORTLIST = 10
"""At most so many samples get the fine comparison."""
_OUT_OF_REACH = 0.3
"""A sample this much further than the best in the coarse comparison cannot win the fine one."""
_NET_SAY = 0.012
"""For the shortlist: the distance that each unit of log probability is worth, which the nets hold against a design."""
_AKIN, _BLACK = 0.35, 20
"""In log brightness, counted from a black that keeps noise in the dark from mattering."""
_PROOF, _UNRELATED = 0.15, 0.5
"""Coarse distances: nothing but a tile comes within the first of a taught print, and anything may past the second."""
_MEASURED_SAMPLES = 2
"""Of each design, for the piece net."""


class Samples:
    """Row 4 × sample + turn of each array is that sample so turned."""

    def __init__(self, tile_set: TileSet) -> None:
        self.tile_set = tile_set
        self.designs = [design for design in tile_set.designs for _ in design.samples]
        patches = [patch_of(sample) for design in tile_set.designs for sample in design.samples]
        self.thumbnails = prints.thumbnails(patches)
        """Upright."""
        self._templates = [prints.Template(patch) for patch in patches]
        self._descriptors = prints.descriptors(prints.in_four_turns(self.thumbnails))
        self._rims = _rim_tones(self.thumbnails)
        self.tiles = [design.tile and design.tile.turned(turn) for design in self.designs for turn in range(4)]
        self.layouts = [layout_of(tile) for tile in self.tiles if tile is not None]
        # In another game a close call between two turns means that the design is symmetric, so turns are no rivals.
        answers = [tile or self.designs[row // 4].name for row, tile in enumerate(self.tiles)]
        numbers = {answer: number for number, answer in enumerate(answers)}
        self.answers = np.array([numbers[answer] for answer in answers])

    @cached_property
    def pieces(self) -> dict[str, Pieces]:
        """Of each design that has worms."""
        return {
            design.name: Pieces.pooled([_measured(each.tobytes()) for each in design.samples[:_MEASURED_SAMPLES]])
            for design in self.tile_set.designs
            if design.tile is not None
        }

    @cached_property
    def mirrored(self) -> "Samples":
        return Samples(self.tile_set.mirrored())

    def typical_distance(self, thumbnails: Array) -> float:
        return float(np.mean(prints.distances(prints.descriptors(thumbnails), self._descriptors).min(axis=1)))

    def likeness(self, patches: Sequence[Picture], light: Array) -> Array:
        """From 0 to 1: how surely each shows one of these prints."""
        nearest = self._coarse(np.array([prints.nudged_thumbnails(patch) for patch in patches]) @ light.T)
        return np.asarray(np.clip((_UNRELATED - nearest.min(axis=(1, 2))) / (_UNRELATED - _PROOF), 0, 1) ** 2)

    def akin(self, thumbnails: Array) -> Array:
        """Whether each one's rim is about as light as that of any design, which a mat's printed square seldom is."""
        rims = _rim_tones(thumbnails)
        return np.asarray((rims > self._rims.min() - _AKIN) & (rims < self._rims.max() + _AKIN))

    def nearest(self, patch: Picture, thumbnails: Array, against: Array) -> tuple[Array, Array]:
        """The rows that a print may be, one to a design and turn, and its distance to each when aligned.

        `against` is the log probability that other evidence holds against each row.
        """
        (rough,) = self._coarse(thumbnails[None])
        seen, rows = prints.print_of(patch), self._shortlist(rough.min(axis=0) + _NET_SAY * against)
        fine = {row: self._templates[row // 4].distance(seen, row % 4, int(rough[:, row].argmin())) for row in rows}
        best = {(self.designs[row // 4].name, row % 4): row for row in sorted(rows, key=lambda row: -fine[row])}
        return np.array(list(best.values())), np.array([fine[row] for row in best.values()])

    def _coarse(self, nudged: Array) -> Array:
        """Tiles × nudges × rows."""
        apart = prints.distances(prints.descriptors(nudged.reshape(-1, *nudged.shape[2:])), self._descriptors)
        return apart.reshape(*nudged.shape[:2], -1)

    def _shortlist(self, coarse: Array) -> list[int]:
        order = np.argsort(coarse)[: 6 * _SHORTLIST]
        rows: list[int] = []
        answers: list[int] = []
        for row in order[coarse[order] < coarse[order[0]] + _OUT_OF_REACH].tolist():
            # Many copies of one answer must not crowd the others out.
            if answers.count(self.answers[row]) < 3:
                rows.append(row)
                answers.append(self.answers[row])
        return rows[:_SHORTLIST]


samples_of = lru_cache(maxsize=4)(Samples)


@lru_cache(maxsize=400)
def _measured(sample: bytes) -> Pieces:
    """By its pixels, since every answer makes a new set of the same samples."""
    return measure_pieces([np.frombuffer(sample, np.uint8).reshape(SAMPLE_PX, SAMPLE_PX, 3)])[0]


def _rim_tones(thumbnails: Array) -> Array:
    rim = np.pad(np.zeros((prints.COARSE_PX - 2,) * 2, bool), 1, constant_values=True).ravel()
    return np.asarray(np.log(np.maximum(np.median(thumbnails[:, rim].mean(axis=2), axis=1), 0) + _BLACK))
