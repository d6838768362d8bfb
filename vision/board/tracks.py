"""Every tile's history and best picture, for as long as the game lasts, so that no first guess hardens."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from referee.reach import Reach
from referee.robale.setup import TILES_A_TURN
from referee.robale.sightings import Said, Sighting
from referee.robale.tiles import Cell, Tile
from referee.robale.tracking.observation import Departure, Outline, TileTrack
from vision.board.board_map import as_outline
from vision.tiles.box.clues import Standing
from vision.tiles.read.piece_net import Pieces
from vision.tiles.read.reader import SETTLED, KeptTile
from vision.tiles.scanner import Scanner
from vision.tiles.seen import SURE_READING, SeenTile

AS_SURE = 0.02
"""A newer picture takes the place of one that is no more confident than it by this."""
ARMS_REMEMBERED = 8
LIFTED_KEPT = 12
"""Tiles that have left the table and are still read again. More would let a long evening grow without bound."""


class TileTracks:
    def __init__(self, scanner: Scanner, tracks: Iterable[TileTrack] = ()) -> None:
        self.by_number = {track.number: track for track in tracks}
        self.has_news = False
        """Since `read`."""
        self.dead_ends_allowed = False
        self.scanner = scanner
        self._readings: dict[int, SeenTile] = {}
        """Each tile's best picture, as it was last read."""
        self._adrift: set[int] = set()
        self._said: Mapping[int, Said] = {}
        self._count = 0

    @property
    def lying(self) -> dict[Cell, TileTrack]:
        return {track.cell: track for track in self.by_number.values() if not track.departure}

    @property
    def tiles(self) -> list[SeenTile]:
        """Those on the table, as they were last read."""
        return [seen for number, seen in self._readings.items() if not self.by_number[number].departure]

    @property
    def share_without_arm(self) -> float:
        """Of the tiles that came last, by Jeffreys' estimate."""
        last = list(self.by_number.values())[-ARMS_REMEMBERED:]
        return (sum(track.reach is None for track in last) + 0.5) / (len(last) + 1)

    @property
    def kept(self) -> list[KeptTile]:
        """Every tile that has a picture, in the order of play."""
        kept, fresh = [], TILES_A_TURN
        for number, seen in sorted(self._readings.items(), reverse=True):
            track, (said, answered) = self.by_number[number], self._said.get(number, (None, None))
            assert seen.features
            standing = Standing.LIFTED if track.departure else Standing.FRESH if fresh > 0 else Standing.PLAYED_ON
            kept.append(KeptTile(seen.features, track.cell, standing, seen.tile, said, answered))
            fresh -= not track.departure
        return kept[::-1]

    def arrive(
        self, cell: Cell, seen: SeenTile, reach: Reach | None = None, *, adrift: bool = False, is_late: bool = False
    ) -> int:
        """Gives the track's number. A tile is `adrift` if all that may join it to the board is out of sight."""
        number = max(self._count, max(self.by_number, default=-1) + 1)
        sighting, self._count = _sighting_of(seen, as_outline(seen.corners)), number + 1
        self.by_number[number] = TileTrack(number, cell, sighting, not is_sure(seen), reach, is_late=is_late)
        self._adrift |= {number} if adrift else set()
        self.add_picture(number, seen)
        return number

    def clear(self) -> None:
        """These were no tiles of the game, so nothing is to be learnt from them."""
        self._count = max(self._count, max(self.by_number, default=-1) + 1)
        self.by_number, self._readings, self.has_news = {}, {}, True

    def add_picture(self, number: int, seen: SeenTile, *, alone: bool = False) -> None:
        """With `alone`, the earlier picture is no good, however well it reads."""
        known = None if alone else self._readings.get(number)
        best = known if known and known.confidence > seen.confidence + AS_SURE else seen
        self._readings[number] = _pooled(best, [each for each in (known, seen) if each])
        # Working the box out is dear, and a picture that only bears out a sure reading can wait for the next tile.
        self.has_news |= (
            known is None or (known.tile, known.design) != (seen.tile, seen.design) or known.confidence < SETTLED
        )

    def depart(self, number: int, departure: Departure) -> None:
        self.by_number[number] = replace(self.by_number[number], departure=departure)
        self.has_news = True

    def is_adrift(self, number: int) -> bool:
        return number in self._adrift

    def join(self) -> None:
        """The tile that was out of sight has shown."""
        self._adrift.clear()
        self.has_news = True

    def hear(self, said: Mapping[int, Said]) -> None:
        """All that people now say of tiles, by their tracks. What they have taken back is forgotten."""
        if said != self._said:
            self._said = said
            self.has_news = True

    def read(self) -> None:
        """Works the box out from all the pictures, and reads each by it."""
        readings = self.scanner.fit(self.kept, dead_ends_allowed=self.dead_ends_allowed)
        for number, seen in zip(sorted(self._readings), readings, strict=True):
            track, self._readings[number] = (
                self.by_number[number],
                replace(seen, corners=self._readings[number].corners),
            )
            sighting = _sighting_of(seen, track.sighting.corners or as_outline(self._readings[number].corners))
            self.by_number[number] = replace(
                track, sighting=sighting, unsure=not is_sure(seen) or number in self._adrift
            )
        self.has_news = False

    def tidy(self) -> None:
        """Once the record has been told of every departure."""
        for number in [number for number, track in self.by_number.items() if track.departure][:-LIFTED_KEPT]:
            for kept in (self.by_number, self._readings):
                kept.pop(number, None)


def _pooled(best: SeenTile, pictures: Iterable[SeenTile]) -> SeenTile:
    """The best picture of a tile, with what the piece net made of them all."""
    measured = [each.features.pieces for each in pictures if each.features and each.features.pieces]
    if not (best.features and measured):
        return best
    return replace(best, features=replace(best.features, pieces=Pieces.pooled(measured)))


def is_sure(seen: SeenTile) -> bool:
    """Unlike a scan, a game goes on with a design that the set lacks, if the nets read it well."""
    return bool(seen.confidence >= SURE_READING)


def _sighting_of(seen: SeenTile, corners: Outline) -> Sighting:
    """A taught tile with no fragments has four blank edges."""
    chances: defaultdict[Tile, float] = defaultdict(float)
    for option in seen.reading.options:
        if option.tile is not None and option.tile != seen.tile:
            chances[option.tile] += option.probability
    rivals = {tile: round(chance, 3) for tile, chance in chances.items() if round(chance, 3)}
    confidence, tile = float(seen.confidence), seen.tile or Tile()
    return Sighting(tile, corners, confidence, seen.design, seen.turn, tuple(rivals), tuple(rivals.values()))
