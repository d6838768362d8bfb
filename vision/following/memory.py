"""Every tile's stay and best picture, for as long as the game lasts, so that no first guess hardens."""

import math
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from referee.reach import Reach
from referee.robale.board import Board
from referee.robale.facts import BEYOND_DOUBT, Sighting
from referee.robale.setup import TILES_A_TURN
from referee.robale.tiles import Cell, Tile
from referee.robale.tracking.observation import Departure, Outline, Stay
from vision.following.board_map import as_outline
from vision.following.vouching import vouched
from vision.tiles.scanner import Scanner
from vision.tiles.seen import SURE, SeenTile

LIFTED_KEPT = 12
"""Tiles that have left the table and are still read again. More would let a long evening grow without bound."""
POOLED_EVERY = 6
"""The pictures are read together at the latest when one in so many is new, so that a ruling's cost does not grow."""


class Memory:
    def __init__(self, scanner: Scanner, stays: Iterable[Stay] = ()) -> None:
        self.stays = {stay.number: stay for stay in stays}
        self.has_news = False
        """Since `read`."""
        self.dead_ends_allowed = False
        self._scanner = scanner
        self._pictures: dict[int, list[SeenTile]] = {}
        """Each tile's best, and any that have been taken since it was read."""
        self._readings: dict[int, SeenTile] = {}
        self._unread = 0.0
        """Plain pictures taken since the last reading. Infinite if there is news that cannot wait."""
        self._adrift: set[int] = set()
        self._said: Mapping[int, Tile] = {}
        self._count = len(self.stays)

    @property
    def tiles(self) -> list[SeenTile]:
        """Those on the table, as they were last read."""
        return [seen for number, seen in self._readings.items() if not self.stays[number].departure]

    def arrive(self, cell: Cell, seen: SeenTile, reach: Reach | None, *, adrift: bool = False) -> int:
        """Gives the stay's number. A tile is `adrift` if all that may join it to the board is out of sight."""
        number, self._count = self._count, self._count + 1
        self.stays[number] = Stay(number, cell, sighting_of(seen, as_outline(seen.corners)), not is_sure(seen), reach)
        self._adrift |= {number} if adrift else set()
        self.add_picture(number, seen)
        return number

    def add_picture(self, number: int, seen: SeenTile, *, alone: bool = False) -> None:
        """With `alone`, the earlier picture is no good, however well it reads."""
        self._pictures[number] = [seen, *([] if alone else self._pictures.get(number, [])[-1:])]
        self._readings.setdefault(number, seen)
        known = self.stays[number].sighting
        is_plain = min(seen.confidence, known.confidence) > BEYOND_DOUBT and known.tile == (seen.tile or Tile())
        self._note(is_urgent=not (is_plain and known.corners) or bool(self._said) or number in self._adrift)

    def depart(self, number: int, departure: Departure) -> None:
        self.stays[number] = replace(self.stays[number], departure=departure)
        self.has_news = True

    def is_adrift(self, number: int) -> bool:
        return number in self._adrift

    def join(self) -> None:
        """The tile that was out of sight has shown."""
        self._adrift.clear()
        self._note(is_urgent=True)

    def hear(self, said: Mapping[int, Tile]) -> None:
        """All that people now say of tiles, by their stays. What they have taken back is forgotten."""
        if said != self._said:
            self._said = said
            self._note(is_urgent=True)

    def read(self, *, thoroughly: bool = False) -> None:
        """Reads all the pictures together, and keeps of each tile the one that reads best, or else the newest.

        That is dear, so unless it is asked for `thoroughly`, pictures that are plain by themselves wait for more.
        """
        self.has_news = False
        if not self._unread or (not thoroughly and self._unread * POOLED_EVERY < len(self._pictures)):
            return
        numbers = [number for number, pictures in self._pictures.items() for _ in pictures]
        pictures = [seen for each in self._pictures.values() for seen in each]
        said = {index: self._said[number] for index, number in enumerate(numbers) if number in self._said}
        readings, best = self._scanner.read_together(pictures, said), dict[int, SeenTile]()
        for number, picture, seen in zip(numbers, pictures, readings, strict=True):
            if number not in best or seen.confidence > best[number].confidence + (1 - BEYOND_DOUBT):
                best[number], self._pictures[number] = seen, [picture]
        best |= self._vouched(best)
        for number, seen in best.items():
            stay = self.stays[number]
            sighting = sighting_of(seen, stay.sighting.corners or as_outline(seen.corners))
            self.stays[number] = replace(stay, sighting=sighting, unsure=not is_sure(seen) or number in self._adrift)
        self._readings, self._unread = best, 0

    def tidy(self) -> None:
        """Once the record has been told of every departure."""
        for number in [number for number, stay in self.stays.items() if stay.departure][:-LIFTED_KEPT]:
            for kept in (self.stays, self._pictures, self._readings):
                kept.pop(number, None)

    def _vouched(self, readings: Mapping[int, SeenTile]) -> dict[int, SeenTile]:
        lying = {self.stays[number].cell: number for number in sorted(readings) if not self.stays[number].departure}
        tiles = {cell: readings[number] for cell, number in lying.items()}
        checked = {cell: seen.tile or Tile() for cell, seen in list(tiles.items())[:-TILES_A_TURN]}
        board = Board(checked, dead_ends_allowed=self.dead_ends_allowed)
        mended = vouched(tiles, board, lambda cell: self._scanner.copies_of(tiles[cell], tiles))
        return {lying[cell]: seen for cell, seen in mended.items()}

    def _note(self, *, is_urgent: bool) -> None:
        self._unread += math.inf if is_urgent else 1
        self.has_news = True


def is_sure(seen: SeenTile) -> bool:
    """Unlike a scan, a game goes on with a design that the set lacks, if the nets read it well."""
    return bool(seen.confidence >= SURE)


def sighting_of(seen: SeenTile, corners: Outline) -> Sighting:
    """A taught tile with no fragments has four blank edges."""
    chances: defaultdict[Tile, float] = defaultdict(float)
    for option in seen.reading.options:
        if option.tile is not None and option.tile != seen.tile:
            chances[option.tile] += option.chance
    rivals = {tile: round(chance, 3) for tile, chance in chances.items() if round(chance, 3)}
    confidence, tile = float(seen.confidence), seen.tile or Tile()
    return Sighting(tile, corners, confidence, seen.design, seen.turn, tuple(rivals), tuple(rivals.values()))
