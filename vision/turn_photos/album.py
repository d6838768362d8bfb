"""The best pictures of every tile of a game, which are read again together as more arrive."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from referee.robale.tiles import Tile
from vision.arrays import Array
from vision.tiles.scanner import Scanner
from vision.tiles.seen import SURE, SeenTile

PICTURES_A_TILE = 3
"""Each is from another side and in another light. More would only make every photo slower."""
LIFTED_KEPT = 12
"""Tiles that have left the table and are still read again: whether one was a foul may yet become clear."""
_LEAST_DOUBT = 0.02
"""Added to a picture's doubt before it is weighed by the inverse, so that no one picture outweighs all others."""


@dataclass(frozen=True, eq=False)
class TilePicture:
    seen: SeenTile
    face: Array
    """For telling whether another photo shows the same print."""


class Album:
    """Tiles are known by the entries that laid them."""

    def __init__(self, scanner: Scanner) -> None:
        self._scanner = scanner
        self._pictures: dict[int, list[TilePicture]] = {}

    def __contains__(self, entry_id: int) -> bool:
        return entry_id in self._pictures

    def faces(self, entry_id: int) -> list[Array]:
        return [picture.face for picture in self._pictures.get(entry_id, ())]

    def readings(self) -> dict[int, SeenTile]:
        return {entry_id: pooled([each.seen for each in kept]) for entry_id, kept in self._pictures.items()}

    def read_with(self, fresh: Sequence[TilePicture], said: Mapping[int, Tile]) -> list[TilePicture]:
        """Reads all that is kept again, together with a new photo's tiles, and gives those back as they now read.

        `said` is what people have said of tiles, by their entries.
        """
        owners = [entry_id for entry_id, kept in self._pictures.items() for _ in kept]
        pictures = [*(each for kept in self._pictures.values() for each in kept), *fresh]
        words = {index: said[entry_id] for index, entry_id in enumerate(owners) if entry_id in said}
        again = self._scanner.read_together([each.seen for each in pictures], words)
        pictures = [replace(picture, seen=seen) for picture, seen in zip(pictures, again, strict=True)]
        self._pictures = {}
        for entry_id, picture in zip(owners, pictures, strict=False):
            self._pictures.setdefault(entry_id, []).append(picture)
        return pictures[len(owners) :]

    def add(self, entry_id: int, picture: TilePicture) -> None:
        kept = [picture, *self._pictures.get(entry_id, ())]
        self._pictures[entry_id] = sorted(kept, key=lambda each: -each.seen.confidence)[:PICTURES_A_TILE]

    def tidy(self, on_table: Collection[int]) -> None:
        for entry_id in sorted(self._pictures.keys() - set(on_table))[:-LIFTED_KEPT]:
            del self._pictures[entry_id]


def pooled(pictures: Sequence[SeenTile]) -> SeenTile:
    """One reading from several pictures of one tile.

    Their chances are averaged, not multiplied, since they share the print's own pitfalls. The clearest count most.
    """
    weights = [1 / (1 - seen.confidence + _LEAST_DOUBT) for seen in pictures]
    chances: defaultdict[Tile | None, float] = defaultdict(float)
    for seen, weight in zip(pictures, weights, strict=True):
        for option in seen.reading.options:
            chances[option.tile] += option.chance * weight / sum(weights)
    best = max(pictures, key=lambda seen: (chances[seen.tile], seen.confidence))
    chance = min(chances[best.tile], 1)
    return replace(best, confidence=chance, unsure=chance < SURE or best.reading.lacking_chance > 0.5)
