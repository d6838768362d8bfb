"""Each design of a set beside what was understood of it."""

import math

import cv2
import numpy as np

from api.pictures.tiles import DOUBT, draw_fragments
from calibration.tiles.editing import doubts_first, is_doubtful
from vision.arrays import Picture
from vision.drawing import BLACK, WHITE, Pen, flat
from vision.tiles.patches import UNIT_SQUARE
from vision.tiles.tileset import TileSet

_TILE_PX, _GAP_PX, _CAPTION_PX = 120, 24, 48
_COLUMNS = 5


def contact_sheet(tile_set: TileSet) -> Picture:
    """Doubts come first, framed in amber. The top of each picture is north in the notation under it."""
    designs = doubts_first(tile_set)
    pitch = np.array([2 * _TILE_PX + _GAP_PX, _TILE_PX + _CAPTION_PX + _GAP_PX])
    width, height = pitch * (_COLUMNS, math.ceil(len(designs) / _COLUMNS)) + _GAP_PX
    pen = Pen(flat(int(width), int(height), WHITE))
    for number, design in enumerate(designs):
        left, top = origin = pitch * (number % _COLUMNS, number // _COLUMNS) + _GAP_PX
        pen.picture[top : top + _TILE_PX, left : left + _TILE_PX] = cv2.resize(design.face(), (_TILE_PX, _TILE_PX))
        understood = origin + (UNIT_SQUARE + np.array([1, 0])) * _TILE_PX
        pen.fill(understood, (228, 232, 232))
        caption = f"{design.name[:20]}  x{len(design.samples)}"
        if design.tile is not None:
            draw_fragments(pen, understood, design.tile, tile_set.species, width=0.1)
            notation = str(design.tile)
            pen.text(notation, np.add(origin, (_TILE_PX, _TILE_PX + 38)), min(11, 300 / len(notation)), BLACK)
        if is_doubtful(design):
            caption += "  check this"
            pen.line(origin + UNIT_SQUARE * (2 * _TILE_PX, _TILE_PX), 5, DOUBT, closed=True)
        pen.text(caption, np.add(origin, (_TILE_PX, _TILE_PX + 17)), 12, BLACK)
    return pen.picture
