"""The way in to tile vision. A scan has three stages: detect the tiles, lay them out, and read them."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from referee.robale.tiles import Cell
from vision.arrays import Picture, Points
from vision.tiles.advice import NO_WORMS, advise, tilt_deg
from vision.tiles.box.colour_names import USUAL_SPECIES, Rgb
from vision.tiles.detect.finder import apart, find_at_scale
from vision.tiles.detect.grids import Detection, detect
from vision.tiles.detect.growing import Candidate, looked_for, quads_of
from vision.tiles.lattice import covers, quarters_to_upright
from vision.tiles.layout import Layout, lay_out
from vision.tiles.other_kinds import other_kind
from vision.tiles.patches import Pyramid, beyond_edge, side_px
from vision.tiles.read.features import TileFeatures, thumbnails_of
from vision.tiles.read.light import correction
from vision.tiles.read.reader import KeptTile, TileReader
from vision.tiles.read.samples import samples_of
from vision.tiles.seen import Reading, Scan, SeenTile
from vision.tiles.tile_net import settle
from vision.tiles.tileset import TileSet
from vision.weights import log_odds_of, probability_of

_STRANGER_WEIGHT = 0.15
"""How much a thing of no known print counts towards making its group the board."""
_WORTH_SAYING = 0.25
"""The probability of a tile from which a gap in the board is pointed out."""
_FAINT_WORMS = 0.15
"""A back shows less of worms than this share of what the fronts beside it show."""
_NO_WORMS = 0.8
"""The `unfamiliar` from which a scan's tiles are not read, since nobody has said that they are worm tiles."""


class Scanner:
    """Reads the tiles of one table. It keeps the light's colour and the species' names between calls.

    Not for two threads at once.
    """

    def __init__(
        self, tile_set: TileSet | None = None, *, species: Mapping[str, Rgb] | None = None, in_game: bool = False
    ) -> None:
        """`species` gives back the names that an earlier scanner chose.

        `in_game`, all tiles are worm tiles, the box is worked out by `fit` alone, and an end is in doubt only where a
        worm or a foul hangs on it.
        """
        self._in_game, self._has_set = in_game, bool(tile_set and tile_set.designs)
        self._reader = TileReader(tile_set, species or {}, in_game=in_game)

    @property
    def species(self) -> dict[str, Rgb]:
        reader = self._reader
        if reader.tile_set and not reader.box:
            return reader.tile_set.species
        found = reader.box.species if reader.box else {}
        before = (
            {each.species for tile in reader.box.evidence.earlier.values() for each in tile.fragments}
            if reader.box
            else ()
        )
        unseen = [each for each in reader.species.items() if each[0] not in {*found, *before}]
        return found | dict(unseen[: max(0, USUAL_SPECIES - len(found))])

    def use(self, tile_set: TileSet | None, kept: Sequence[TileFeatures]) -> None:
        """Changes the set in mid-game. It is brought into the light of the tiles kept, so that those stay valid."""
        before, self._has_set = self._reader, bool(tile_set and tile_set.designs)
        if tile_set and tile_set.designs and kept:
            tile_set = tile_set.relit(np.linalg.inv(correction(thumbnails_of(kept), samples_of(tile_set).thumbnails)))
        self._reader = TileReader(tile_set, before.species, in_game=self._in_game)
        self._reader.light, self._reader.unfamiliar = before.light, before.unfamiliar

    def scan(self, picture: Picture, play_area: Points | None = None) -> Scan:
        """The board and the other tiles in a picture, or in an outlined part of it. Also refits to the light."""
        pyramid, reader = Pyramid(picture), self._reader
        detection = self._detect(pyramid, play_area)
        features, is_known = self._face_up(pyramid, detection)
        quads = np.array([each.view.quad for each in features], np.float32).reshape(-1, 4, 2)
        layout = lay_out(quads, [1 if each else _STRANGER_WEIGHT for each in is_known], pyramid.size)
        on_board = [place.index for place in layout.board.values()]
        # One thing alone, of no known print, may be any square thing.
        if len(on_board) == 1 and not is_known[on_board[0]]:
            layout, on_board = replace(layout, board={}, askew=[]), []
        # Taught prints are the box's own, whatever else they may look like to the nets.
        is_taught = reader.tile_set is not None and any(is_known)
        views = [] if is_taught and 2 * sum(is_known) > len(features) else [each.view for each in features]
        unread = other_kind(views, 0 if is_taught else detection.hexagons, pyramid.size)
        if unread and unread.values["kind"] == "hexagons":
            return Scan(pyramid.size, advice=[unread])
        is_other_game = reader.tile_set is None and reader.unfamiliar > _NO_WORMS and not self._in_game
        measured = quads[on_board or np.flatnonzero(is_known)]
        scan = replace(
            self._read(features, layout, pyramid.size, can_be_read=not (unread or is_other_game)),
            tile_px=float(np.median(side_px(measured))) if len(measured) else None,
            tilt_deg=tilt_deg(measured) if len(measured) else None,
        )
        if unread:
            return replace(scan, advice=[unread])
        hidden = sum(probability_of(gap.log_odds) > _WORTH_SAYING for gap in detection.gaps) if scan.board else 0
        advice = advise(scan, pyramid, mirrored=reader.is_mirrored, hidden=int(hidden))
        has_worms = not is_other_game and (any(is_known) or any(each.worms > 0.5 for each in features))
        sees_no_worms = len(detection.candidates) > 1 and not has_worms
        return replace(scan, advice=[NO_WORMS, *advice] if sees_no_worms else advice)

    def spread(self, picture: Picture) -> list[TileFeatures]:
        """Every face-up tile in a picture, unread, in the picture's own light, whether or not they make a board.

        Someone has laid them out to be taught, so a tile on which worms are only faintly seen is kept.
        """
        pyramid = Pyramid(picture)
        raw = [TileFeatures.of(pyramid, each) for each in self._detect(pyramid, None).candidates]
        relit = self._reader.adapt(raw)
        posteriors, least = self._reader.posteriors(relit), _FAINT_WORMS * (1 - self._reader.unfamiliar)
        return [
            tile.renorthed(quarters_to_upright(tile.view.quad))
            for tile, looked_at, each in zip(raw, relit, posteriors, strict=True)
            if each.tile > 0.5 or (tile.log_odds > 0 and looked_at.worms > least)
        ]

    def look(self, picture: Picture, box: tuple[int, int, int, int], tile_px: float) -> list[SeenTile]:
        """The tiles of about this size inside a box of left, top, right and bottom, at a cost that goes by its area."""
        pyramid, peaks = Pyramid(picture), find_at_scale(picture, tile_px, box)
        views = zip(settle(pyramid, list(peaks.quads)), peaks.heat.tolist(), strict=True)
        found = [
            Candidate(view, float(log_odds_of(view.present) + log_odds_of(min(heat + 0.2, 0.95))))
            for view, heat in views
        ]
        found = [each for each in found if each.log_odds > 0]
        found = [found[index] for index in apart(quads_of(found), np.array([each.log_odds for each in found]))]
        return [_upright(seen) for seen in self._predict(pyramid, found, 0.5) if seen]

    def probe(self, picture: Picture, outlines: Sequence[Points], *, least: float = 0.5) -> list[SeenTile | None]:
        """For each outline, the face-up tile within about a quarter of a side of it, with the same north.

        None where the probability of one is under `least`.
        """
        pyramid = Pyramid(picture)
        views = looked_for(pyramid, [np.asarray(outline, np.float32) for outline in outlines])
        taught = self._reader.recognise([pyramid.cut_out(view.quad) for view in views]) if views else ()
        likely = [
            index
            for index, view in enumerate(views)
            if max(view.present, taught[index]) > least / 5 and beyond_edge(view.quad, pyramid.size) < 0.5
        ]
        candidates = [Candidate(views[index], float(log_odds_of(views[index].present))) for index in likely]
        found = dict(zip(likely, self._predict(pyramid, candidates, least), strict=True))
        return [found.get(index) for index in range(len(outlines))]

    def fit(self, kept: Sequence[KeptTile], *, dead_ends_allowed: bool = False) -> list[SeenTile]:
        """Works the box out from tiles that were kept from any pictures, in the order of play, and reads them again."""
        self._reader.dead_ends_allowed = dead_ends_allowed
        return self._reader.fit(kept)

    def _detect(self, pyramid: Pyramid, play_area: Points | None) -> Detection:
        found = detect(pyramid, self._reader.recognise if self._has_set else None)
        candidates, gaps = (
            [each for each in part if play_area is None or covers(play_area, each.view.quad)]
            for part in (found.candidates, found.gaps)
        )
        return replace(found, candidates=candidates, gaps=gaps)

    def _face_up(self, pyramid: Pyramid, detection: Detection) -> tuple[list[TileFeatures], list[bool]]:
        """The tiles among the candidates, and whether each is of a taught print or, with no set, shows worms."""
        tiles = self._reader.adapt([TileFeatures.of(pyramid, each) for each in detection.candidates])
        found = [each for each in zip(tiles, self._reader.posteriors(tiles), strict=True) if each[1].tile > 0.5]
        least = max(0.5, self._reader.unfamiliar)
        is_known = [each.lacking < 0.5 if each.matches else tile.worms > least for tile, each in found]
        return [tile for tile, _ in found], is_known

    def _read(
        self, features: Sequence[TileFeatures], layout: Layout, size: tuple[int, int], *, can_be_read: bool
    ) -> Scan:
        top, left = (min((cell[axis] for cell in layout.board), default=0) for axis in (0, 1))
        board = {Cell(cell.row - top, cell.column - left): place for cell, place in sorted(layout.board.items())}
        kept = [KeptTile(features[place.index].renorthed(place.quarters), cell) for cell, place in board.items()]
        if not can_be_read:
            return Scan(size, {each.cell: SeenTile.of(each.features, Reading()) for each in kept if each.cell})
        kept += [KeptTile(features[index]) for index in (*layout.askew, *layout.loose)]
        if self._in_game:
            tiles = self._reader.predict([each.features for each in kept])
        else:
            tiles = self._reader.fit(kept)
            self._reader.species = self.species
        askew, loose = tiles[len(board) :][: len(layout.askew)], tiles[len(board) + len(layout.askew) :]
        return Scan(
            size,
            dict(zip(board, tiles, strict=False)),
            loose=[_upright(seen) for seen in loose if seen.reading.options],
            askew=[_upright(seen) for seen in askew if seen.reading.options],
        )

    def _predict(self, pyramid: Pyramid, candidates: Sequence[Candidate], least: float) -> list[SeenTile | None]:
        tiles = self._reader.relit([TileFeatures.of(pyramid, each) for each in candidates])
        likely = [tile for tile, each in zip(tiles, self._reader.posteriors(tiles), strict=True) if each.tile > least]
        read = dict(zip(likely, self._reader.predict(likely) if likely else (), strict=True))
        return [read.get(tile) for tile in tiles]


def _upright(seen: SeenTile) -> SeenTile:
    return seen.renorthed(quarters_to_upright(seen.corners))
