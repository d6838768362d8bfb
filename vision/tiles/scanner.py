"""The way in to tile vision: a picture goes in, tiles come out."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from referee.robale.tiles import Cell, Tile
from vision.arrays import Array, Picture, Points
from vision.tiles.advice import advise, beyond_edge, tilt_deg
from vision.tiles.cross_check import CrossCheck
from vision.tiles.finder import find_at_scale
from vision.tiles.gaps import Gaps
from vision.tiles.lattice import covers, groups, quarters_to_upright
from vision.tiles.layout import lay_out
from vision.tiles.locate import Spot, checked, locate, probed, quads_of
from vision.tiles.palette import Palette
from vision.tiles.patches import Pyramid, side_px
from vision.tiles.readers import SURE, TaughtReader, UntaughtReader
from vision.tiles.seen import Scan, SeenTile
from vision.tiles.tileset import Design, Rgb, TileSet, sample_of

_CUT_OFF = 0.12
"""Tile sides. With more than this out of the picture, a fragment may be missing."""
_LEAST_BOARD = 1.5
"""Tiles of no known print make a board only if so many lie together: one alone may be any square thing."""
_STRANGER_WEIGHT = 0.15
"""How much a thing of no known print counts towards making its group the board."""
_SIZEABLE = 4
_CLEAR_SHARE = 0.1
_PLAINLY_A_TILE = 0.7
"""The confidence of a clearly read tile that the set lacks: too little to accuse on, enough to be followed."""
_REMEMBERED = 0.12
"""The distance within which an untaught tile is a copy of one that a person corrected."""


@dataclass(frozen=True)
class _Read:
    spot: Spot
    seen: SeenTile
    known: bool
    """Whether it is of a taught design, or the net alone sees worms on it."""
    overruled: bool = False
    """Whether the net's own reading stands, since the set seems to lack its design."""


class Scanner:
    """Reads the tiles of one table. It keeps the light's colour, the species' names and corrections between calls.

    Not for two threads at once.
    """

    def __init__(self, tile_set: TileSet | None = None, *, species: Mapping[str, Rgb] | None = None) -> None:
        """`species` gives back an untaught scanner the names that an earlier one chose."""
        self._taught = TaughtReader(tile_set) if tile_set else None
        self._gaps = Gaps(tile_set) if tile_set and tile_set.has_worms else None
        self._untaught = UntaughtReader(Palette(species))
        self._cross_check = CrossCheck()
        self._corrected: TaughtReader | None = None

    @property
    def species(self) -> dict[str, Rgb]:
        return self._taught.tile_set.species if self._taught else self._untaught.palette.species

    def scan(self, picture: Picture, play_area: Points | None = None) -> Scan:
        """The board and the other tiles in a picture, or in an outlined part of it. Also refits to the light."""
        pyramid = Pyramid(picture)
        spots = [spot for spot in locate(pyramid) if play_area is None or covers(play_area, spot.glance.quad)]
        reads = [read for read in self._read(pyramid, spots, whole_table=True) if read]
        quads = quads_of([read.spot for read in reads])
        layout = lay_out(quads, [1 if read.known else _STRANGER_WEIGHT for read in reads], pyramid.size)
        on_board = [reads[place.index] for place in layout.board.values()]
        if not any(read.known for read in on_board) and len(on_board) < _LEAST_BOARD:
            layout, on_board = replace(layout, board={}, askew=[]), []
        top, left = (min((cell[axis] for cell in layout.board), default=0) for axis in (0, 1))
        measured = quads_of([read.spot for read in on_board or reads if on_board or read.known])
        scan = Scan(
            size=pyramid.size,
            board={
                Cell(cell.row - top, cell.column - left): reads[place.index].seen.renorthed(place.quarters)
                for cell, place in sorted(layout.board.items())
            },
            loose=[_upright(reads[index].seen) for index in layout.loose if reads[index].known],
            askew=[_upright(reads[index].seen) for index in layout.askew if reads[index].known],
            tile_px=float(np.median(side_px(measured))) if len(measured) else None,
            tilt_deg=tilt_deg(measured) if len(measured) else None,
        )
        mirrored = bool(self._taught and self._taught.mirrored)
        strangers = sum(read.overruled or not read.known for read in on_board) if self._taught else 0
        return replace(scan, advice=advise(scan, pyramid, mirrored=mirrored, strangers=strangers))

    def spread(self, picture: Picture) -> list[SeenTile]:
        """Every face-up tile in a picture, whether or not they make a board. Also refits to the light."""
        pyramid = Pyramid(picture)
        return [_upright(read.seen) for read in self._read(pyramid, locate(pyramid), whole_table=True) if read]

    def look(self, picture: Picture, box: tuple[int, int, int, int], tile_px: float) -> list[SeenTile]:
        """The tiles of about this size inside a box of left, top, right and bottom, at a cost that goes by its area."""
        pyramid = Pyramid(picture)
        spots = checked(pyramid, find_at_scale(picture, tile_px, box))
        return [_upright(read.seen) for read in self._read(pyramid, spots, whole_table=False) if read]

    def probe(self, picture: Picture, outlines: Sequence[Points]) -> list[SeenTile | None]:
        """For each outline, the face-up tile within about a quarter of a side of it, with the same north."""
        pyramid = Pyramid(picture)
        found = probed(pyramid, [np.asarray(outline, np.float32) for outline in outlines])
        spots = {i: spot for i, spot in enumerate(found) if spot and beyond_edge(spot.glance.quad, pyramid.size) < 0.5}
        reads = dict(zip(spots, self._read(pyramid, list(spots.values()), whole_table=False), strict=True))
        return [read.seen if (read := reads.get(index)) else None for index in range(len(outlines))]

    def remember(self, picture: Picture, corners: Points, tile: Tile) -> None:
        """A person says that the tile at these corners is this one: read it and its copies so from now on."""
        sample = sample_of(Pyramid(picture), np.asarray(corners, np.float32))
        earlier = self._corrected.tile_set.designs if self._corrected else ()
        # The newest comes first, so that it wins over an earlier word on the same tile.
        self._corrected = TaughtReader(TileSet((Design(str(tile), tile, (sample,)), *earlier)))

    def _read(self, pyramid: Pyramid, spots: Sequence[Spot], *, whole_table: bool) -> list[_Read | None]:
        """A reading for each spot, or None where there is no face-up tile after all."""
        read_with = self._read_taught if self._taught else self._read_untaught
        reads = self._with_corrections(pyramid, read_with(pyramid, spots, whole_table))
        for index, read in enumerate(reads):
            if read and beyond_edge(read.seen.corners, pyramid.size) > _CUT_OFF:
                reads[index] = replace(read, seen=_doubted(read.seen))
        return reads

    def _read_untaught(self, pyramid: Pyramid, spots: Sequence[Spot], whole_table: bool) -> list[_Read | None]:
        if whole_table and not _is_robale(spots):
            # Another game: its tiles get a place on the grid, and no more.
            tiles = {spot: _Read(spot, SeenTile(spot.glance.quad, None, 0, True), False) for spot in _of_a_game(spots)}
            return [tiles.get(spot) for spot in spots]
        # Among worms, a tile with none lies face down.
        wormy = [spot for spot in spots if spot.has_worms]
        seen = self._untaught.read(pyramid, [spot.glance for spot in wormy], whole_table=whole_table)
        reads = {spot: _Read(spot, tile, True) for spot, tile in zip(wormy, seen, strict=True)}
        return [reads.get(spot) for spot in spots]

    def _read_taught(self, pyramid: Pyramid, spots: Sequence[Spot], whole_table: bool) -> list[_Read | None]:
        assert self._taught
        matches = self._taught.match(pyramid, [spot.glance for spot in spots], whole_table=whole_table)
        reads: dict[Spot, _Read] = {}
        for spot, match in zip(spots, matches, strict=True):
            confidence = self._taught.confidence(match) * match.design.confidence
            seen = SeenTile(spot.glance.quad, match.tile, confidence, confidence < SURE, match.design.name, match.turn)
            of_this_game = spot.has_worms if self._taught.tile_set.has_worms else match.akin
            known = self._taught.familiarity(match) > (0.5 if of_this_game else 0.95)
            if known or (of_this_game and spot.is_evident):
                reads[spot] = _Read(spot, seen, known)
        if self._taught.tile_set.has_worms and self._taught.fits_loosely:
            glances, tiles = [spot.glance for spot in reads], [read.seen.tile for read in reads.values()]
            agreed = self._cross_check.agrees(pyramid, glances, tiles, whole_table=whole_table)
            for read in [read for read, agrees in zip(reads.values(), agreed, strict=True) if not agrees]:
                reads[read.spot] = replace(read, seen=_doubted(read.seen))
        fit_badly = {spot for spot, match in zip(spots, matches, strict=True) if self._taught.is_odd(match)}
        odd = [read for read in reads.values() if not read.known or read.spot in fit_badly]
        reads |= {read.spot: read for read in self._overruled(pyramid, odd, self._taught.light)}
        return [reads.get(spot) for spot in spots]

    def _overruled(self, pyramid: Pyramid, odd: list[_Read], light: Array | None) -> Iterator[_Read]:
        """New readings for those of these tiles whose designs the set seems to lack."""
        if self._gaps is None:
            return
        impressions = self._gaps.first_impressions([read.spot.glance for read in odd], light)
        odd = [read for read, tile in zip(odd, impressions, strict=True) if tile != read.seen.tile or not read.known]
        for read, own in zip(odd, self._gaps.read(pyramid, [read.spot.glance for read in odd], light), strict=True):
            differs = own.tile != read.seen.tile or not read.known
            if differs and self._gaps.outweighs(own, stranger=not read.known):
                seen = _doubted(own, 0.5 if own.unsure else _PLAINLY_A_TILE)
                yield _Read(read.spot, seen, read.known or not own.unsure, overruled=True)

    def _with_corrections(self, pyramid: Pyramid, reads: list[_Read | None]) -> list[_Read | None]:
        if self._corrected:
            present = {index: read for index, read in enumerate(reads) if read}
            glances = [read.spot.glance for read in present.values()]
            matches = self._corrected.match(pyramid, glances, whole_table=False)
            for (index, read), match in zip(present.items(), matches, strict=True):
                if match.distance < _REMEMBERED:
                    reads[index] = _Read(read.spot, SeenTile(read.seen.corners, match.tile, 1, False), True)
        return reads


def _is_robale(spots: Sequence[Spot]) -> bool:
    """Whether most tiles have worms, or most of one sizeable group: the rest may be squares of the tablecloth."""
    spots = [spot for spot in spots if spot.is_evident]
    wormy = np.array([spot.glance.worms > 0.5 for spot in spots])
    if 2 * wormy.sum() >= len(spots):
        return True
    members = ([place.index for place in group.values()] for group in groups(quads_of(spots)))
    return any(len(indexes) >= _SIZEABLE and wormy[indexes].mean() > 0.8 for indexes in members)


def _of_a_game(spots: Sequence[Spot]) -> list[Spot]:
    """With neither worms nor a set to go by, a few clear squares among many faint ones are a tablecloth's."""
    evident = [spot for spot in spots if spot.is_evident]
    return evident if sum(spot.is_clear() for spot in evident) > _CLEAR_SHARE * len(evident) else []


def _upright(seen: SeenTile) -> SeenTile:
    return seen.renorthed(quarters_to_upright(seen.corners))


def _doubted(seen: SeenTile, most: float = 0.5) -> SeenTile:
    return replace(seen, confidence=min(seen.confidence, most), unsure=True)
