"""The best pictures of every tile of a game, which are read again together as more arrive."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.robale.facts import Laid
from referee.robale.tiles import Cell
from vision.arrays import Array
from vision.following.memory import in_play_order, pooled
from vision.tiles.read.reader import KeptTile
from vision.tiles.scanner import Scanner
from vision.tiles.seen import SeenTile

PICTURES_A_TILE = 3
"""Each is from another side. Of three, the one that a reflection spoils is outvoted."""
LIFTED_KEPT = 12
"""Tiles that have left the table and are still read again: whether one was a foul may yet become clear."""


@dataclass(frozen=True, eq=False)
class TilePicture:
    seen: SeenTile
    """As its own photo read it."""
    face: Array
    """For telling whether another photo shows the same print."""

    @property
    def clarity(self) -> float:
        """The nets are sure of a shape even under a reflection, which takes the contrast and the colours."""
        return self.seen.confidence * float(self.face.std(axis=(0, 1)).mean())


class Album:
    """Tiles are known by the entries that laid them."""

    def __init__(self, scanner: Scanner) -> None:
        self.readings: dict[int, SeenTile] = {}
        self._scanner = scanner
        self._pictures: dict[int, list[TilePicture]] = {}
        self._cells: dict[int, Cell] = {}

    def faces(self, entry_id: int) -> list[Array]:
        return [picture.face for picture in self._pictures.get(entry_id, ())]

    def add(self, entry_id: int, cell: Cell, picture: TilePicture, reading: SeenTile | None = None) -> None:
        kept = [*self._pictures.get(entry_id, ()), picture]
        self._pictures[entry_id] = sorted(kept, key=lambda each: -each.clarity)[:PICTURES_A_TILE]
        last = self.readings.get(entry_id) or reading or picture.seen
        self.readings[entry_id] = replace(last, features=_merged(self._pictures[entry_id]).features)
        self._cells[entry_id] = cell

    def kept(self, lying: Mapping[int, Laid], fresh: Mapping[Cell, TilePicture]) -> list[KeptTile]:
        """Every tile in the order of play, and then some of a new photo's. `lying` are those on the table."""
        tiles = []
        for entry_id, seen in sorted(self.readings.items()):
            fact, cell = lying.get(entry_id), self._cells[entry_id]
            tiles.append((seen, cell, bool(fact) and cell not in fresh, fact if fact and fact.tile_confirmed else None))
        return in_play_order([*tiles, *((picture.seen, cell, True, None) for cell, picture in fresh.items())])

    def read_with(
        self, fresh: Mapping[Cell, TilePicture], lying: Mapping[int, Laid], *, dead_ends_allowed: bool
    ) -> dict[Cell, SeenTile]:
        """Reads every tile again together with some of a new photo's, and gives those as they then read."""
        again = self._scanner.fit(self.kept(lying, fresh), dead_ends_allowed=dead_ends_allowed)
        self.readings = dict(zip(sorted(self.readings), again, strict=False))
        return dict(zip(fresh, again[len(self.readings) :], strict=True))

    def tidy(self, on_table: Collection[int]) -> None:
        for entry_id in sorted(self._pictures.keys() - set(on_table))[:-LIFTED_KEPT]:
            del self._pictures[entry_id], self.readings[entry_id], self._cells[entry_id]


def _merged(pictures: Sequence[TilePicture]) -> SeenTile:
    """The most typical of a tile's pictures stands for them all."""
    faces = np.array([picture.face - picture.face.mean(axis=(0, 1)) for picture in pictures])
    typical = pictures[int(np.abs(faces[:, None] - faces).sum(axis=(1, 2, 3, 4)).argmin())]
    return pooled(typical.seen, [picture.seen for picture in pictures])
