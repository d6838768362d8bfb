"""A scan drawn on its picture."""

from collections.abc import Mapping

import numpy as np

from api.pictures.tiles import DOUBT, FAULT, draw_fragments, draw_label
from api.wire.scan import ScanJson
from api.wire.tiles import SIDE_NAMES, tile_of
from vision.arrays import Picture
from vision.drawing import BLACK, WHITE, Colour, Pen
from vision.tiles.box.colour_names import Rgb

_LOOSE: Colour = (170, 170, 170)
_WORM: Colour = (70, 130, 20)


def draw_scan(picture: Picture, scan: ScanJson, species: Mapping[str, Rgb]) -> Picture:
    """The grid, fragments, each complete worm's length at its head, faults in red and doubts in amber."""
    pen, tile_px = Pen(picture.copy()), scan.tile_px or 60
    for tiles, colour in ((scan.loose, _LOOSE), (scan.askew, FAULT), (scan.tiles, WHITE)):
        for tile in tiles:
            pen.line(np.array(tile.corners), tile_px * 0.025, colour, closed=True)
    for tile in scan.tiles:
        corners = np.array(tile.corners)
        if tile.fragments is not None:
            draw_fragments(pen, corners, tile_of(tile.fragments), species)
        elif tile.design:
            draw_label(pen, tile.design[:12], corners.mean(axis=0), tile_px * 0.1, BLACK)
        if tile.unsure:
            pen.line(0.9 * corners + 0.1 * corners.mean(axis=0), tile_px * 0.04, DOUBT, closed=True)

    at = {tile.cell: np.array(tile.corners) for tile in scan.tiles}
    for worm in scan.worms:
        draw_label(pen, str(worm.length), at[worm.cells[0]].mean(axis=0), tile_px * 0.2, _WORM)
    for violations, colour, mark in ((scan.questions, DOUBT, "?"), (scan.violations, FAULT, "")):
        for violation in violations:
            outline = at[violation.cells[0]]
            if violation.edge:
                outline = np.roll(at[violation.edge.cell], -SIDE_NAMES.index(violation.edge.side), axis=0)[:2]
            pen.line(outline, tile_px * 0.1, colour, closed=True)
            words = violation.kind.replace("_", " ") + mark
            draw_label(pen, words, outline.mean(axis=0) - (0, tile_px * 0.3), tile_px * 0.17, colour)
    return pen.picture
