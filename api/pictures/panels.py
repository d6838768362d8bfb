"""The overlay's scoreboard and banner, in its felt theme and its typeface, for drawing on a video."""

from collections.abc import Collection, Mapping, Sequence
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Literal

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from vision.arrays import Picture

Tone = Literal["score", "foul", "plain"]

_FONTS = Path(__file__).parents[1] / "web" / "vendor"
_PANEL, _INK, _SUN, _ON_SUN = "#0c221d", "#ffffff", "#ffc83d", "#2b2100"
_TONES: dict[Tone, tuple[str, str]] = {"score": (_SUN, _ON_SUN), "foul": ("#c4202f", _INK), "plain": (_PANEL, _INK)}
_PLAYERS = ("#0b7285", "#b4480f", "#6741b8", "#b02a6b")
_REMS = 30
"""To a picture's shorter side."""
_FINE = 2
"""Panels are drawn so many times too large, since Pillow does not smooth a shape's edge."""


def scoreboard(scores: Mapping[str, int], marked: Collection[str], size: tuple[int, int]) -> Image.Image:
    """For a picture of this size."""
    rem = _rem(size)
    names = min(max(5 * rem, *(_width(name, 1.2 * rem) for name in scores)), 11 * rem)
    panel, pen = _panel(names + 7 * rem, (0.7 + 2.3 * len(scores)) * rem, rem, _PANEL)
    for place, (name, points) in enumerate(scores.items()):
        y, right = (1.5 + 2.3 * place) * rem, panel.width - 0.35 * rem
        if name in marked:
            pen.rounded_rectangle((0.35 * rem, y - 1.15 * rem, right, y + 1.15 * rem), 0.5 * rem, _SUN)
        ink = _ON_SUN if name in marked else _INK
        pen.circle((1.55 * rem, y), 0.8 * rem, _PLAYERS[place % len(_PLAYERS)])
        _write(pen, name[0].upper(), (1.55 * rem, y), 0.9 * rem, _INK, align=0.5)
        _write(pen, name, (2.85 * rem, y), _fitted(name, 1.2 * rem, names), ink)
        _write(pen, str(points), (right - 0.5 * rem, y), _fitted(str(points), 1.7 * rem, 3 * rem), ink, align=1)
    return panel.reduce(_FINE)


def banner(lines: Sequence[str], tone: Tone, size: tuple[int, int]) -> Image.Image:
    """The first line is its title."""
    rem, (ground, ink) = _rem(size), _TONES[tone]
    room = size[0] * _FINE - 5 * rem
    heights = [_fitted(line, (1.05 if place else 1.5) * rem, room) for place, line in enumerate(lines)]
    width = max(map(_width, lines, heights))
    panel, pen = _panel(width + 2.4 * rem, 1.3 * sum(heights) + rem, rem, ground)
    for place, (line, height) in enumerate(zip(lines, heights, strict=True)):
        y = 0.5 * rem + 1.3 * (sum(heights[:place]) + height / 2)
        _write(pen, line, (panel.width / 2, y), height, ink, align=0.5)
    return panel.reduce(_FINE)


def pin(picture: Picture, panel: Image.Image, x: float, y: float) -> None:
    """Lay a panel on the picture, within its margin: from 0, 0 for the top left to 1, 1 for the bottom right."""
    height, width = picture.shape[:2]
    margin = round(min(height, width) * 0.03)
    pixels = np.asarray(panel)[: height - 2 * margin, : width - 2 * margin]
    left = margin + round(x * (width - 2 * margin - pixels.shape[1]))
    top = margin + round(y * (height - 2 * margin - pixels.shape[0]))
    under, cover = picture[top : top + pixels.shape[0], left : left + pixels.shape[1]], pixels[..., 3:] / 255
    under[:] = pixels[..., 2::-1] * cover + under * (1 - cover)


def _rem(size: tuple[int, int]) -> float:
    return _FINE * min(size) / _REMS


def _panel(width: float, height: float, rem: float, colour: str) -> tuple[Image.Image, ImageDraw.ImageDraw]:
    panel = Image.new("RGBA", (round(width), round(height)), f"{colour}00")
    pen = ImageDraw.Draw(panel)
    pen.rounded_rectangle((0, 0, panel.width - 1, panel.height - 1), 0.8 * rem, colour)
    return panel, pen


def _write(
    pen: ImageDraw.ImageDraw, text: str, at: tuple[float, float], height: float, colour: str, *, align: float = 0
) -> None:
    x = at[0] - align * _width(text, height)
    for run, font in _runs(text, height):
        pen.text((x, at[1]), run, colour, font, anchor="lm")
        x += font.getlength(run)


def _fitted(text: str, height: float, room: float) -> float:
    return height * min(1, room / max(_width(text, height), 1))


def _width(text: str, height: float) -> float:
    return sum(font.getlength(run) for run, font in _runs(text, height))


def _runs(text: str, height: float) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    """The typeface comes in two files, and Polish letters are in the second."""
    runs = groupby(text, key=lambda letter: "latin-ext" if "\u0100" <= letter <= "\u1eff" else "latin")
    return [("".join(letters), _font(part, max(1, int(height)))) for part, letters in runs]


@cache
def _font(part: str, height: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(_FONTS / f"nunito-{part}-wght-normal.woff2", height)
    font.set_variation_by_axes([850])
    return font
