"""Every tile's stay and best picture, for as long as the game lasts, so that no first guess hardens."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from referee.reach import Reach
from referee.robale.facts import BEYOND_DOUBT, Laid, Sighting
from referee.robale.setup import TILES_A_TURN
from referee.robale.tiles import Cell, Tile
from referee.robale.tracking.observation import Departure, Outline, Stay
from vision.following.board_map import as_outline
from vision.tiles.box.clues import Standing
from vision.tiles.read.piece_net import Pieces
from vision.tiles.read.reader import KeptTile
from vision.tiles.scanner import Scanner
from vision.tiles.seen import SURE_READING, SeenTile

LIFTED_KEPT = 12
"""Tiles that have left the table and are still read again. More would let a long evening grow without bound."""


class Memory:
    def __init__(self, scanner: Scanner, stays: Iterable[Stay] = ()) -> None:
        self.stays = {stay.number: stay for stay in stays}
        self.has_news = False
        """Since `read`."""
        self.dead_ends_allowed = False
        self._scanner = scanner
        self._readings: dict[int, SeenTile] = {}
        """Each tile's best picture, as it was last read."""
        self._adrift: set[int] = set()
        self._said: Mapping[int, Laid] = {}
        self._count = len(self.stays)

    @property
    def tiles(self) -> list[SeenTile]:
        """Those on the table, as they were last read."""
        return [seen for number, seen in self._readings.items() if not self.stays[number].departure]

    @property
    def kept(self) -> list[KeptTile]:
        """Every tile that has a picture, in the order of play."""
        stays = [self.stays[number] for number in sorted(self._readings)]
        return in_play_order(
            (self._readings[each.number], each.cell, not each.departure, self._said.get(each.number)) for each in stays
        )

    def arrive(self, cell: Cell, seen: SeenTile, reach: Reach | None, *, adrift: bool = False) -> int:
        """Gives the stay's number. A tile is `adrift` if all that may join it to the board is out of sight."""
        number, self._count = self._count, self._count + 1
        self.stays[number] = Stay(number, cell, sighting_of(seen, as_outline(seen.corners)), not is_sure(seen), reach)
        self._adrift |= {number} if adrift else set()
        self.add_picture(number, seen)
        return number

    def add_picture(self, number: int, seen: SeenTile, *, alone: bool = False) -> None:
        """With `alone`, the earlier picture is no good, however well it reads."""
        known = None if alone else self._readings.get(number)
        best = known if known and known.confidence > seen.confidence + (1 - BEYOND_DOUBT) else seen
        self._readings[number], self.has_news = pooled(best, [each for each in (known, seen) if each]), True

    def depart(self, number: int, departure: Departure) -> None:
        self.stays[number] = replace(self.stays[number], departure=departure)
        self.has_news = True

    def is_adrift(self, number: int) -> bool:
        return number in self._adrift

    def join(self) -> None:
        """The tile that was out of sight has shown."""
        self._adrift.clear()
        self.has_news = True

    def hear(self, said: Mapping[int, Laid]) -> None:
        """All that people now say of tiles, by their stays. What they have taken back is forgotten."""
        if said != self._said:
            self._said = said
            self.has_news = True

    def read(self) -> None:
        """Works the box out from all the pictures, and reads each by it."""
        readings = self._scanner.fit(self.kept, dead_ends_allowed=self.dead_ends_allowed)
        for number, seen in zip(sorted(self._readings), readings, strict=True):
            stay, self._readings[number] = self.stays[number], replace(seen, corners=self._readings[number].corners)
            sighting = sighting_of(seen, stay.sighting.corners or as_outline(self._readings[number].corners))
            self.stays[number] = replace(stay, sighting=sighting, unsure=not is_sure(seen) or number in self._adrift)
        self.has_news = False

    def tidy(self) -> None:
        """Once the record has been told of every departure."""
        for number in [number for number, stay in self.stays.items() if stay.departure][:-LIFTED_KEPT]:
            for kept in (self.stays, self._readings):
                kept.pop(number, None)


def in_play_order(tiles: Iterable[tuple[SeenTile, Cell, bool, Laid | None]]) -> list[KeptTile]:
    """From each tile's reading, its cell, whether it still lies there, and what a person has said of it."""
    kept, fresh = [], TILES_A_TURN
    for seen, cell, is_lying, said in reversed(list(tiles)):
        assert seen.features
        standing = Standing.LIFTED if not is_lying else Standing.FRESH if fresh > 0 else Standing.PLAYED_ON
        word, answered = (said.tile, said.answered) if said else (None, None)
        kept.append(KeptTile(seen.features, cell, standing, seen.tile, word, answered))
        fresh -= is_lying
    return kept[::-1]


def pooled(best: SeenTile, pictures: Iterable[SeenTile]) -> SeenTile:
    """The best picture of a tile, with what the piece net made of them all."""
    measured = [each.features.pieces for each in pictures if each.features and each.features.pieces]
    if not (best.features and measured):
        return best
    return replace(best, features=replace(best.features, pieces=Pieces.pooled(measured)))


def is_sure(seen: SeenTile) -> bool:
    """Unlike a scan, a game goes on with a design that the set lacks, if the nets read it well."""
    return bool(seen.confidence >= SURE_READING)


def sighting_of(seen: SeenTile, corners: Outline) -> Sighting:
    """A taught tile with no fragments has four blank edges."""
    chances: defaultdict[Tile, float] = defaultdict(float)
    for option in seen.reading.options:
        if option.tile is not None and option.tile != seen.tile:
            chances[option.tile] += option.probability
    rivals = {tile: round(chance, 3) for tile, chance in chances.items() if round(chance, 3)}
    confidence, tile = float(seen.confidence), seen.tile or Tile()
    return Sighting(tile, corners, confidence, seen.design, seen.turn, tuple(rivals), tuple(rivals.values()))
