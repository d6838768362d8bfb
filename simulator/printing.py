"""Our deck as a PDF to print and cut up."""

import io
from enum import StrEnum
from functools import cache

import cv2
from PIL import Image

from referee.robale.tiles import Tile
from simulator.art import house_art
from simulator.deck import deck
from vision.arrays import Picture
from vision.drawing import BLACK, Pen, flat

TILE_MM = 42
COLUMNS, ROWS = 4, 6
"""Fits both papers inside the margins that home printers leave."""
_PX_A_MM = 12
_MARK_MM = (1.5, 6)
"""Cut marks run between these distances from the tiles."""


class Paper(StrEnum):
    A4 = "a4"
    LETTER = "letter"


PAPER_MM = {Paper.A4: (210.0, 297.0), Paper.LETTER: (215.9, 279.4)}


def deck_pdf(paper: Paper = Paper.A4) -> bytes:
    """Four pages of 24 tiles, edge to edge so that one cut serves two."""
    art = house_art()
    face = cache(lambda tile: art.face(tile, TILE_MM * _PX_A_MM))
    tiles: list[Tile] = deck(art.species)
    sheets = [tiles[first : first + COLUMNS * ROWS] for first in range(0, len(tiles), COLUMNS * ROWS)]
    pages = [
        Image.fromarray(_page([face(tile) for tile in sheet], paper, f"{number} of {len(sheets)}")[..., ::-1])
        for number, sheet in enumerate(sheets, start=1)
    ]
    content = io.BytesIO()
    pages[0].save(
        content, "PDF", save_all=True, append_images=pages[1:], resolution=_PX_A_MM * 25.4, quality=90,
        title="Table Referee: a deck of worm tiles",
    )  # fmt: skip
    return content.getvalue()


def _page(faces: list[Picture], paper: Paper, page: str) -> Picture:
    width, height = PAPER_MM[paper]
    pen = Pen(flat(round(width * _PX_A_MM), round(height * _PX_A_MM), (255, 255, 255)), _PX_A_MM)
    left, top = round((width - COLUMNS * TILE_MM) / 2), round((height - ROWS * TILE_MM) / 2)
    right, bottom = left + COLUMNS * TILE_MM, top + ROWS * TILE_MM
    block = cv2.vconcat([cv2.hconcat(faces[first : first + COLUMNS]) for first in range(0, len(faces), COLUMNS)])
    pen.picture[top * _PX_A_MM : bottom * _PX_A_MM, left * _PX_A_MM : right * _PX_A_MM] = block
    for x in range(left, right + 1, TILE_MM):
        pen.line([(x, top - gap) for gap in _MARK_MM], 0.2, BLACK)
        pen.line([(x, bottom + gap) for gap in _MARK_MM], 0.2, BLACK)
    for y in range(top, bottom + 1, TILE_MM):
        pen.line([(left - gap, y) for gap in _MARK_MM], 0.2, BLACK)
        pen.line([(right + gap, y) for gap in _MARK_MM], 0.2, BLACK)
    notes = (f"Table Referee, sheet {page}", "Print on matt card", "Cut along the marks", f"Tiles are {TILE_MM} mm")
    for column, note in enumerate(notes):
        pen.text(note, (left + (column + 0.5) * TILE_MM, bottom + 4.5), 2, (110, 110, 110))
    return pen.picture
