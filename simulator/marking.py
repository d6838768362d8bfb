"""Marks a scan against the truth of a simulated photo. The scan's north and origin are its own choice."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from referee.robale.tiles import Cell, Tile
from simulator.photos import Photo
from vision.tiles.box.colour_names import paired
from vision.tiles.seen import Scan, SeenTile

_SAME_PLACE = 0.3
"""Tile sides."""


@dataclass(frozen=True)
class Marks:
    found: dict[Cell, SeenTile]
    """By true cell, with the true north: the tiles that the scan put rightly on its grid."""
    right: set[Cell]
    invented: int

    @property
    def wrong(self) -> set[Cell]:
        return self.found.keys() - self.right


def mark(photo: Photo, scan: Scan, *, any_names: bool = False) -> Marks:
    """With `any_names` the scan may call the species what it likes, as long as it keeps them apart."""
    met: dict[Cell, tuple[SeenTile, tuple[int, int, int]]] = {}
    for cell, seen in scan.board.items():
        for true_cell, corners in photo.corners.items():
            if np.linalg.norm(corners.mean(axis=0) - seen.centre) < _SAME_PLACE * seen.side_px:
                quarters = int(np.linalg.norm(corners - seen.corners[0], axis=1).argmin())
                row, column = cell.turned(quarters)
                met[true_cell] = seen.renorthed(quarters), (quarters, true_cell.row - row, true_cell.column - column)
    shifts = [shift for shift, _ in Counter(shift for _, shift in met.values()).most_common(1)]
    found = {cell: seen for cell, (seen, shift) in met.items() if shift in shifts}
    readings = {cell: (seen.tile, photo.tiles[cell]) for cell, seen in found.items()}
    names = paired_names(readings.values())
    right = {
        cell for cell, (read, true) in readings.items() if (is_same(read, true, names) if any_names else read == true)
    }
    return Marks(found, right, len(scan.board) - len(met))


def paired_names(readings: Iterable[tuple[Tile | None, Tile | None]]) -> dict[str, str]:
    """From the species of the first of each two readings of a tile to those of the second, one to one, by vote."""
    votes = Counter(
        (fragment.species, other.species)
        for first, second in readings
        if first and second
        for fragment in first.fragments
        if (other := second.at(fragment.sides[0]))
    )
    ours, theirs = (sorted({pair[side] for pair in votes}) for side in (0, 1))
    table = np.array([[-votes[one, other] for other in theirs] for one in ours]).reshape(len(ours), len(theirs))
    return {ours[row]: theirs[column] for row, column in paired(table, 0).items()}


def is_same(first: Tile | None, second: Tile | None, names: dict[str, str]) -> bool:
    """Whether two readings differ only by these names."""
    return bool(first and all(each.species in names for each in first.fragments) and first.renamed(names) == second)
