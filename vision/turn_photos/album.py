"""The best pictures of every tile of a game, which are read again together as more arrive."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.robale.tiles import Cell, Tile
from vision.arrays import Array
from vision.tiles.patches import TILE_PX, UNIT_SQUARE
from vision.tiles.scanner import Scanner
from vision.tiles.seen import SeenTile

PICTURES_A_TILE = 3
"""Each is from another side. Of three, the one that a reflection spoils is outvoted."""
LIFTED_KEPT = 12
"""Tiles that have left the table and are still read again: whether one was a foul may yet become clear."""
_ASIDE_ROW = 10_000
"""Where tiles that are on no cell are read, so that they meet nothing."""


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
        self._merged: dict[tuple[object, ...], SeenTile] = {}

    def faces(self, entry_id: int) -> list[Array]:
        return [picture.face for picture in self._pictures.get(entry_id, ())]

    def add(self, entry_id: int, picture: TilePicture, reading: SeenTile | None = None) -> None:
        kept = [*self._pictures.get(entry_id, ()), picture]
        self._pictures[entry_id] = sorted(kept, key=lambda each: -each.clarity)[:PICTURES_A_TILE]
        self.readings.setdefault(entry_id, reading or picture.seen)

    def read_with(
        self, fresh: Mapping[Cell, TilePicture], cells: Mapping[int, Cell], said: Mapping[int, Tile]
    ) -> dict[Cell, SeenTile]:
        """Reads every tile again together with some of a new photo's, and gives those as they then read.

        `cells` is where the tiles on the table lie, and `said` what people have said of some.
        """
        places = [cells.get(entry_id) for entry_id in self._pictures]
        places += [None if cell in places else cell for cell in fresh]
        tiles = zip(places, [*self._pictures.values(), *([picture] for picture in fresh.values())], strict=True)
        wanted = [(place or Cell(_ASIDE_ROW, 2 * number), each) for number, (place, each) in enumerate(tiles)]
        # A tile whose pictures are the same as last time keeps what was measured of it.
        self._merged = {(at, *each): self._merged.get((at, *each)) or _merged(each, at) for at, each in wanted}
        words = {index: said[entry_id] for index, entry_id in enumerate(self._pictures) if entry_id in said}
        tiles_read = list(self._merged.values())
        again = self._scanner.read_together(tiles_read, words)
        if cells.keys() <= self._pictures.keys() and self._scanner.forget_unseen_species():
            again = self._scanner.read_together(tiles_read, words)
        self.readings = dict(zip(self._pictures, again, strict=False))
        return dict(zip(fresh, again[len(self._pictures) :], strict=True))

    def tidy(self, on_table: Collection[int]) -> None:
        for entry_id in sorted(self._pictures.keys() - set(on_table))[:-LIFTED_KEPT]:
            del self._pictures[entry_id], self.readings[entry_id]


def _merged(pictures: Sequence[TilePicture], cell: Cell) -> SeenTile:
    """One picture that stands for all of a tile's, as if the whole board had been photographed at once.

    Read side by side they would count as so many tiles, and each tile's own shade would pass for a species. It has the
    colours of the most typical, and the mean of what the nets made of their shapes.
    """
    faces = np.array([picture.face for picture in pictures])
    seen = pictures[int(np.abs(faces[:, None] - faces).sum(axis=(1, 2, 3, 4)).argmin())].seen
    if seen.impression is None:
        return seen
    shapes = [(each.seen.impression.view.codes, each.seen.confidence) for each in pictures if each.seen.impression]
    codes = np.average([codes for codes, _ in shapes], axis=0, weights=[sure + 0.01 for _, sure in shapes])
    codes -= np.logaddexp.reduce(codes, axis=1, keepdims=True)
    quad = TILE_PX * (UNIT_SQUARE + np.array([cell.column, cell.row], np.float32))
    return replace(
        seen, impression=replace(seen.impression, view=replace(seen.impression.view, codes=codes, quad=quad))
    )
