"""Where a tile that is held beside the board would fit."""

import cv2
import numpy as np

from api.session.table_config import TableConfig
from api.wire.robale import RobaleState
from api.wire.scan import seen_json
from api.wire.show import PlacesJson
from referee.robale.board import Board
from referee.robale.hints import legal_places
from vision.arrays import Array
from vision.sources.frame import Frame
from vision.tiles.scanner import Scanner
from vision.tiles.seen import SeenTile

SAME_PLACE = 0.5
"""Tile sides between middles, within which a tile in the picture is one of the board's."""
BESIDE = 2.6
"""Tile sides between middles. A tile further from the board than this is part of somebody's hand."""
UNCHANGED = 12
"""Grey levels by which no patch of a still table differs from one frame to the next."""

_PATCHES = (48, 27)


class PlaceHints:
    """A page asks again and again, so a table that has not changed is not read again. For one thread at a time."""

    def __init__(self) -> None:
        self._last: tuple[Array, object, list[SeenTile]] | None = None

    def of(self, frame: Frame, config: TableConfig, state: RobaleState, board: Board) -> PlacesJson:
        # One that was put down beside the board may be in the record already, as lying apart.
        middles = [np.mean(tile.corners, axis=0) for tile in state.tiles if tile.corners and tile.cell in board]
        if not middles or state.robale is None:
            return PlacesJson(tile=None, cells=[])

        def sides_from_the_board(seen: SeenTile) -> float:
            return float(np.linalg.norm(np.array(middles) - seen.centre, axis=1).min() / seen.side_px)

        in_sight = self._in_sight(frame, config, state.robale.species)
        beside = [seen for seen in in_sight if SAME_PLACE < sides_from_the_board(seen) < BESIDE]
        held = min(beside, key=sides_from_the_board, default=None)
        if held is None or held.tile is None:
            return PlacesJson(tile=None, cells=[])
        cells = [] if held.unsure else legal_places(board, held.tile)
        return PlacesJson(tile=seen_json(held), cells=list(cells))

    def _in_sight(self, frame: Frame, config: TableConfig, species: dict[str, tuple[int, int, int]]) -> list[SeenTile]:
        patches = cv2.resize(frame.picture, _PATCHES, interpolation=cv2.INTER_AREA)
        setting = id(config.tile_set), config.play_area, tuple(species)
        if self._last is None or self._last[1] != setting or cv2.absdiff(patches, self._last[0]).max() > UNCHANGED:
            tile_set = config.tile_set and config.tile_set.named_like(species)
            scan = Scanner(tile_set, species=species, in_game=True).scan(frame.picture, config.play_area_px(frame.size))
            self._last = patches, setting, [*scan.board.values(), *scan.askew, *scan.loose]
        return self._last[2]
