"""The way in to tile vision: a picture goes in, tiles come out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from referee.robale.tiles import Cell, Tile
from vision.arrays import Array, Picture, Points
from vision.tiles.advice import advise, beyond_edge, tilt_deg
from vision.tiles.finder import apart, find_at_scale
from vision.tiles.grids import Located, locate
from vision.tiles.growing import Spot, looked_for, quads_of
from vision.tiles.lattice import covers, groups, quarters_to_upright
from vision.tiles.layout import lay_out
from vision.tiles.other_kinds import other_kind
from vision.tiles.patches import Pyramid, side_px
from vision.tiles.reading import TileReader
from vision.tiles.seen import Scan, SeenTile
from vision.tiles.tile_net import NetView, look_at, settle
from vision.tiles.tileset import SAMPLE_OUTLINE, SAMPLE_PX, Rgb, TileSet
from vision.tiles.weights import chance_of, odds_of

_STRANGER_WEIGHT = 0.15
"""How much a thing of no known print counts towards making its group the board."""
_WORTH_SAYING = 0.25
"""The chance of a tile from which a gap in the board is pointed out."""


class Scanner:
    """Reads the tiles of one table. It keeps the light's colour and the species' names between calls.

    Not for two threads at once.
    """

    def __init__(self, tile_set: TileSet | None = None, *, species: Mapping[str, Rgb] | None = None) -> None:
        """`species` gives back an untaught scanner the names that an earlier one chose."""
        self._reader = TileReader(tile_set, species)
        self._prints = self._reader.prints

    @property
    def species(self) -> dict[str, Rgb]:
        return self._reader.nets.palette.species

    def scout(self) -> "Scanner":
        """A scanner for a picture in another light, from which this one is to learn no species."""
        return self if self._prints else Scanner(species=self.species)

    def forget_unseen_species(self) -> bool:
        """For when the last tiles read were all there are. Gives whether there was any to forget."""
        return self._reader.nets.palette.forget_unseen()

    def scan(self, picture: Picture, play_area: Points | None = None) -> Scan:
        """The board and the other tiles in a picture, or in an outlined part of it. Also refits to the light."""
        pyramid = Pyramid(picture)
        located = self._locate(pyramid)
        spots, gaps = (
            [spot for spot in each if play_area is None or covers(play_area, spot.view.quad)]
            for each in (located.spots, located.gaps)
        )
        tiles = self._tiles(pyramid, spots)
        known = [bool(tile.reading.options) and tile.reading.lacking_chance < 0.5 for tile in tiles]
        # Taught prints are the box's own, whatever else they may look like to the nets.
        untaught = [] if self._prints and 2 * sum(known) > len(tiles) else [spot.view for spot in spots]
        unlike_ours = other_kind(untaught, 0 if self._prints and any(known) else located.hexagons, pyramid.size)
        if unlike_ours:
            tiles = [] if unlike_ours.values["kind"] == "hexagons" else [_unread(tile.corners) for tile in tiles]
        quads = np.array([tile.corners for tile in tiles], np.float32).reshape(-1, 4, 2)
        layout = lay_out(quads, [1 if each else _STRANGER_WEIGHT for each in known], pyramid.size)
        on_board = [place.index for place in layout.board.values()]
        # One thing alone, of no known print, may be any square thing.
        if len(on_board) == 1 and not known[on_board[0]]:
            layout, on_board = replace(layout, board={}, askew=[]), []
        top, left = (min((cell[axis] for cell in layout.board), default=0) for axis in (0, 1))
        measured = quads[on_board or [index for index in range(len(tiles)) if known[index]]]
        scan = Scan(
            size=pyramid.size,
            board={
                Cell(cell.row - top, cell.column - left): tiles[place.index].renorthed(place.quarters)
                for cell, place in sorted(layout.board.items())
            },
            loose=[_upright(tiles[index]) for index in layout.loose if tiles[index].reading.options],
            askew=[_upright(tiles[index]) for index in layout.askew if tiles[index].reading.options],
            tile_px=float(np.median(side_px(measured))) if len(measured) else None,
            tilt_deg=tilt_deg(measured) if len(measured) else None,
        )
        if unlike_ours:
            return replace(scan, advice=[unlike_ours])
        hidden = sum(chance_of(gap.odds) > _WORTH_SAYING for gap in gaps) if scan.board else 0
        mirrored = bool(self._prints and self._prints.mirrored)
        return replace(scan, advice=advise(scan, pyramid, mirrored=mirrored, hidden=int(hidden)))

    def spread(self, picture: Picture) -> list[SeenTile]:
        """Every face-up tile in a picture, whether or not they make a board. Also refits to the light."""
        pyramid = Pyramid(picture)
        return [_upright(tile) for tile in self._tiles(pyramid, self._locate(pyramid).spots)]

    def look(self, picture: Picture, box: tuple[int, int, int, int], tile_px: float) -> list[SeenTile]:
        """The tiles of about this size inside a box of left, top, right and bottom, at a cost that goes by its area."""
        pyramid, peaks = Pyramid(picture), find_at_scale(picture, tile_px, box)
        views = zip(settle(pyramid, list(peaks.quads)), peaks.heat.tolist(), strict=True)
        spots = [Spot(view, float(odds_of(view.present) + odds_of(min(heat + 0.2, 0.95)))) for view, heat in views]
        spots = [spot for spot in spots if spot.odds > 0]
        spots = [spots[index] for index in apart(quads_of(spots), np.array([spot.odds for spot in spots]))]
        return [_upright(tile) for tile in self._read(pyramid, spots, whole_table=False) if _is_tile(tile)]

    def probe(self, picture: Picture, outlines: Sequence[Points], *, least: float = 0.5) -> list[SeenTile | None]:
        """For each outline, the face-up tile within about a quarter of a side of it, with the same north.

        None where the chance of one is under `least`.
        """
        pyramid = Pyramid(picture)
        views = looked_for(pyramid, [np.asarray(outline, np.float32) for outline in outlines])
        spots, chances = [Spot(view, float(odds_of(view.present))) for view in views], self._presence(pyramid, views)
        likely = [index for index, chance in enumerate(chances) if chance > least / 5]
        tiles = dict(zip(likely, self._read(pyramid, [spots[i] for i in likely], whole_table=False), strict=True))
        found = {index: tile for index, tile in tiles.items() if tile.reading.tile_chance > least}
        return [found.get(index) for index in range(len(outlines))]

    def read_together(self, tiles: Sequence[SeenTile], said: Mapping[int, Tile] | None = None) -> list[SeenTile]:
        """Reads again tiles that were kept from any pictures: copies alike, and the species judged over them all.

        `said` is what people have said of some, by their indexes. It holds for their copies, and a colour's name for
        all of that colour, until a call leaves it out. No net is run.
        """
        kept = [index for index, tile in enumerate(tiles) if tile.impression]
        words = {kept.index(index): tile for index, tile in (said or {}).items() if index in kept}
        impressions = [tile.impression for tile in tiles if tile.impression]
        again = dict(zip(kept, self._reader.read(impressions, whole_table=True, said=words), strict=True))
        return [replace(again[i], corners=tile.corners) if i in again else tile for i, tile in enumerate(tiles)]

    def copies_of(self, tile: SeenTile, among: Mapping[Cell, SeenTile]) -> dict[Cell, int]:
        """Those that have its print, and the quarter turns by which each is turned from it."""
        kept = {cell: each.impression for cell, each in among.items() if each.impression}
        found = self._reader.copies_of(tile.impression, list(kept.values())) if tile.impression else {}
        return {list(kept)[index]: quarters for index, quarters in found.items()}

    def read_samples(self, samples: Sequence[Picture]) -> list[SeenTile]:
        """The tiles that a set keeps pictures of, as if they lay side by side in one light."""
        pyramid = Pyramid(np.hstack(samples))
        views = look_at(pyramid, [SAMPLE_OUTLINE + np.array((SAMPLE_PX * n, 0)) for n in range(len(samples))])
        return self._read(pyramid, [Spot(view, float(odds_of(1)), enclosed=True) for view in views], whole_table=True)

    def _locate(self, pyramid: Pyramid) -> Located:
        return locate(pyramid, self._prints.recognise if self._prints else None)

    def _presence(self, pyramid: Pyramid, views: Sequence[NetView]) -> Array:
        needs_worms = not self._prints or self._prints.tile_set.has_worms
        chances = np.array([view.present * (view.worms if needs_worms else 1) for view in views])
        if self._prints and views:
            chances = 1 - (1 - chances) * (1 - self._prints.recognise([pyramid.cut_out(view.quad) for view in views]))
        in_view = [beyond_edge(view.quad, pyramid.size) < 0.5 for view in views]
        return np.asarray(chances * in_view)

    def _tiles(self, pyramid: Pyramid, spots: Sequence[Spot]) -> list[SeenTile]:
        if not self._prints and not _is_robale(spots):
            # Another game: its tiles get a place on the grid, and no more.
            return [_unread(spot.view.quad) for spot in spots]
        return [tile for tile in self._read(pyramid, spots, whole_table=True) if _is_tile(tile)]

    def _read(self, pyramid: Pyramid, spots: Sequence[Spot], *, whole_table: bool) -> list[SeenTile]:
        tiles = self._reader.measure(pyramid, spots, whole_table=whole_table)
        return self._reader.read(tiles, whole_table=whole_table)


def _is_robale(spots: Sequence[Spot]) -> bool:
    """Whether most tiles have worms, or nearly all of one group: the rest may be squares of the tablecloth."""
    wormy = np.array([spot.view.worms > 0.5 for spot in spots])
    if 2 * wormy.sum() >= len(spots):
        return True
    members = ([place.index for place in group.values()] for group in groups(quads_of(spots)))
    return any(wormy[indexes].sum() > 0.8 * max(len(indexes), 4) for indexes in members)


def _is_tile(tile: SeenTile) -> bool:
    return tile.reading.tile_chance > 0.5


def _unread(corners: Points) -> SeenTile:
    return SeenTile(corners, None, 0, True)


def _upright(seen: SeenTile) -> SeenTile:
    return seen.renorthed(quarters_to_upright(seen.corners))
