"""A tile's fragments, drawn as lines on the tile itself."""

from collections.abc import Mapping

import numpy as np

from referee.robale.tiles import Fragment, Kind, Tile
from vision.arrays import Points
from vision.drawing import BLACK, WHITE, Colour, Pen
from vision.tiles.box.colour_names import Rgb
from vision.tiles.patches import UNIT_SQUARE, from_unit, mapped, side_px

DOUBT: Colour = (0, 190, 255)
FAULT: Colour = (40, 30, 255)
_SIDE_MIDDLES = (UNIT_SQUARE + np.roll(UNIT_SQUARE, -1, axis=0)) / 2
_STEPS = np.linspace(0, 1, 9)[:, None]


def draw_fragments(pen: Pen, corners: Points, tile: Tile, species: Mapping[str, Rgb], *, width: float = 0.06) -> None:
    """A head ends in a disc and a tail in a point. `width` is in tile sides."""
    to_picture, width_px = from_unit(corners), width * float(side_px(corners))
    for fragment in tile.fragments:
        line = mapped(_course(fragment, alone=len(tile.fragments) == 1), to_picture)
        ahead = (line[-1] - line[-2]) / np.linalg.norm(line[-1] - line[-2]) * width_px
        across = np.array([-ahead[1], ahead[0]])
        red, green, blue = species.get(fragment.species, (150, 150, 150))
        for colour, grown in ((BLACK, 1.7), ((blue, green, red), 1)):
            pen.line(line, width_px * grown, colour)
            if fragment.kind is Kind.HEAD:
                pen.disc(line[-1], width_px * (0.9 + 0.5 * grown), colour)
            elif fragment.kind is Kind.TAIL:
                base = line[-1] - ahead * 0.3 * grown
                pen.fill([base + across * grown, base - across * grown, base + ahead * 2.2 * grown], colour)
        if fragment.kind is Kind.HEAD:
            pen.disc(line[-1], width_px * 0.45, WHITE)


def draw_label(pen: Pen, words: str, at: Points, height_px: float, colour: Colour) -> None:
    """Light words on a plate of this colour."""
    half = np.array([height_px * (0.4 + 0.36 * len(words)), height_px * 0.85])
    pen.fill(at + half * np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]), colour)
    pen.text(words, at, height_px * 0.85, WHITE)


def _course(fragment: Fragment, alone: bool) -> Points:
    start, end = _SIDE_MIDDLES[fragment.sides[0]], _SIDE_MIDDLES[fragment.sides[-1]]
    if fragment.kind is not Kind.BODY:
        return np.asarray(start + (1 - 2 * start) * _STEPS * (0.45 if alone else 0.27))
    return np.asarray(start * (1 - _STEPS) ** 2 + _STEPS * (1 - _STEPS) + end * _STEPS**2)
