"""What a board lies on and beside: real textures, stripes, plaids, fences, keyboards and everyday things."""

import cv2
import numpy as np

from simulator.art.other_games import photo_crop
from simulator.laying import Pose, cast_shadows, paste
from simulator.paint import Rng, any_colour, chance, log_uniform, mottle, noise, pick, ring, shade
from simulator.tables import draw_printed_board, draw_squares, draw_table, drop_clutter
from simulator.view import View
from training.tiles.library import Library, recoloured, sized, stamp
from vision.arrays import Picture
from vision.drawing import BLACK, WHITE, Pen, flat

_SWATCH_PX = 256


def surroundings(view: View, pitch: float, library: Library, rng: Rng, *, bare: bool) -> Picture:
    """With no tiles to come, as often as not it has squares of its own just where tiles `pitch` apart would lie."""
    kind = pick(rng, ("squares", "woven", "woven", "photo", "mat", "drawn") if bare else _UNDER_TILES)
    if kind == "photo":
        picture = photo_crop(rng, pick(rng, library.photos), *view.size)
    elif kind == "woven":
        picture = _woven(view, pitch, library, rng, aligned=bare)
    elif kind == "mat":
        picture = draw_printed_board(view, rng, pitch)
    else:
        picture = draw_squares(view, rng, pitch) if kind == "squares" else draw_table(view, rng)
    if chance(rng, 0.2 if bare else 0.08):
        _fence(picture, view, rng)
    for at in rng.uniform(0, view.size, (int(rng.integers(1, 5)) * chance(rng, 0.7 if bare else 0.3), 2)):
        thing, sprite = rng.random(), recoloured(pick(rng, library.things), rng)
        x, y = view.to_table(at)
        if thing < 0.55:
            stamp(picture, sprite, at, sized(sprite, min(300, view.tile_px * log_uniform(rng, 0.6, 4))), at[0] * 7)
        elif thing < 0.7:
            _card(picture, view, Pose(x, y, rng.uniform(0, 360)), library, rng)
        elif thing < 0.78:
            _keyboard(picture, view, Pose(x, y, rng.uniform(0, 360)), rng)
        else:
            drop_clutter(picture, view, view.to_table(at), rng)
    return picture


_UNDER_TILES = ("drawn",) * 9 + ("photo", "photo", "woven", "woven", "mat")


def _woven(view: View, pitch: float, library: Library, rng: Rng, *, aligned: bool) -> Picture:
    """Stripes, a tartan or a patchwork, creased, and sometimes with a real texture in its weave."""
    px, colours = _SWATCH_PX, [any_colour(rng) for _ in range(rng.integers(2, 6))] + [WHITE]
    cells = pick(rng, (2, 4, 4, 8))

    def threads() -> Picture:
        row = flat(px, 1, colours[0])
        for cell in range(cells * chance(rng, 0.7)):
            row[:, cell * px // cells :] = pick(rng, colours)
        for start in rng.integers(0, px, rng.integers(0, 14)):
            row[:, start : start + int(log_uniform(rng, 1, 24))] = pick(rng, colours)
        for cell in range(cells * chance(rng, 0.4)):
            row[:, cell * px // cells :][:, : rng.integers(1, 6)] = colours[-2]
        return np.repeat(row, px, axis=0)

    warp = threads()
    weft = cv2.transpose(warp if chance(rng, 0.5) else threads())
    swatch = warp if chance(rng, 0.2) else cv2.addWeighted(warp, 0.5, weft, 0.5, 0)
    if chance(rng, 0.5):
        grey = cv2.cvtColor(photo_crop(rng, pick(rng, library.photos), px, px), cv2.COLOR_BGR2GRAY)
        swatch = mottle(swatch, (grey - grey.mean()) / (grey.std() + 5) * rng.uniform(0.03, 0.2))
    swatch = mottle(swatch, noise(rng, px, px, int(rng.integers(30, 200))) * rng.uniform(0.01, 0.1))
    scale = cells * pitch / px * (1 if aligned else log_uniform(rng, 0.4, 2))
    to_table = np.vstack([cv2.getRotationMatrix2D((0, 0), 0 if aligned else rng.uniform(0, 90), scale), (0, 0, 1)])
    to_table[:2, 2] = -pitch / 2
    cloth = cv2.warpPerspective(swatch, view.homography @ to_table, view.size, borderMode=cv2.BORDER_WRAP)
    return mottle(cloth, noise(rng, *view.size, 4, 9) * rng.uniform(0, 0.08))


def _fence(picture: Picture, view: View, rng: Rng) -> None:
    """Bars or a mesh over one side of the picture."""
    barred, step = picture.copy(), view.tile_px * log_uniform(rng, 0.3, 1.3)
    turn = cv2.getRotationMatrix2D((0, 0), rng.uniform(0, 180), 1)[:, :2]
    bars = np.array([[(i * step, -999), (i * step, 999)] for i in range(-25, 26)])
    bars = np.concatenate([bars, bars[..., ::-1] * pick(rng, (1, 1, 2.5))])
    Pen(barred).lines(bars @ turn, step * log_uniform(rng, 0.03, 0.25), pick(rng, (BLACK, WHITE, any_colour(rng))))
    edge = int(rng.integers(len(picture) // 4, len(picture)))
    picture[:, :edge] = barred[:, :edge]


def _card(picture: Picture, view: View, pose: Pose, library: Library, rng: Rng) -> None:
    """A playing card, a photograph or a packet: printed, and about a tile's size, but oblong."""
    face = flat(96, 96, pick(rng, (WHITE, WHITE, any_colour(rng))))
    sprite, count = pick(rng, library.things), pick(rng, (1, 1, 4, 6, 9))
    for at in ring((48, 48), 28 * (count > 1), count, 0.7):
        stamp(face, sprite, at, (70 / count**0.7,) * 2)
    corners, middle = pose.corners(), np.array([pose.x, pose.y])
    along, down = corners[1] - corners[0], (corners[3] - corners[0]) * rng.uniform(1.38, 1.7)
    square = Pose(0, 0).corners() * rng.uniform(0.7, 1.5)
    quad = view.to_pixels(middle + square[:, :1] * along + square[:, 1:] * down)
    cast_shadows(picture, [quad + 1], 0.3, 2)
    paste(picture, face, quad, corner_radius=0.05)


def _keyboard(picture: Picture, view: View, pose: Pose, rng: Rng) -> None:
    pen, colour, key = Pen(picture), pick(rng, (shade(BLACK, 0.15), WHITE)), rng.uniform(0.35, 1)
    corners, square = pose.corners(), Pose(0, 0).corners()
    frame = np.array([corners[1] - corners[0], corners[3] - corners[0]]) * key
    pen.fill(view.to_pixels((pose.x, pose.y) + (square * (9, 4.4)) @ frame), shade(colour, -0.6))
    for row, column in np.ndindex(4, 8):
        at = np.array([column - 3.8 + row % 3 * 0.3, row - 1.5])
        pen.fill(view.to_pixels((pose.x, pose.y) + (at + square * 0.82) @ frame), colour)
        letter = view.to_pixels((pose.x, pose.y) + (at - 0.12) @ frame)
        pen.text(pick(rng, "QWERTYASDFG"), letter, 0.22 * key * view.tile_px, (128, 128, 128))
