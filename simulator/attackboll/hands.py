"""Draws hands, spades and a ball in flight over a finished picture."""

from dataclasses import dataclass, replace

import cv2
import numpy as np

from simulator.attackboll.pieces import Piece
from simulator.attackboll.prints import GAMMA, develop
from simulator.attackboll.relief import Lamp, Relief
from vision.arrays import Array, Picture, Points

_SHIFT = 3
"""OpenCV draws to an eighth of a pixel when given whole numbers shifted by this."""
SHADOW = 0.72
"""The share of its brightness that a place keeps in a hand's shadow."""


@dataclass(frozen=True)
class Hand:
    """A hand that reaches in from the top or the bottom, holding a spade unless that has no width."""

    ball_px: float
    spade_px: float
    way: int
    """1 if the arm lies down the picture from the spade, -1 if up."""
    skin: Array
    sleeve: Array
    spade: Array
    """Colours are blue, green, red from 0 to 255."""

    def draw(self, picture: Picture, at: Points) -> None:
        unit, blade = self.ball_px, self.spade_px / 2
        grip = blade + (1.2 * unit if blade else 0)

        def place(across: float, along: float) -> Points:
            return np.asarray(at + self.way * np.array([across + 0.25 * along, along]))

        fingers = [
            (
                place(n * 0.75 * unit, grip + abs(n) * 0.5 * unit),
                place(n * unit, grip + 3 * unit),
                unit,
                self.skin * tone,
            )
            for n, tone in ((2, 0.86), (-1, 0.9), (1, 0.95), (0, 1))
        ]
        strokes = [
            *([(place(0, 0), place(0, grip + unit), 0.4 * unit, self.spade * 0.85)] if blade else []),
            *fingers,
            (place(0.5 * unit, grip + 4 * unit), place(0.5 * unit, grip + 7 * unit), 4.2 * unit, self.skin),
            (place(0.5 * unit, grip + 9 * unit), place(0.5 * unit, grip + 40 * unit), 4.8 * unit, self.sleeve),
        ]
        corners = np.array([place(x * blade, y * blade) for x, y in ((-0.8, -1), (0.8, -1), (1, 0.9), (-1, 0.9))])
        shade = np.zeros(picture.shape[:2], np.uint8)
        fall = np.array([0.35, 0.3]) * unit
        cv2.fillPoly(shade, [_fine(corners + fall)], (255,), shift=_SHIFT)
        for start, end, width, _ in strokes:
            cv2.line(shade, _fine(start + fall).tolist(), _fine(end + fall).tolist(), (255,), int(width), shift=_SHIFT)
        x, y, wide, high = cv2.boundingRect(shade)
        if wide:
            about = np.s_[y : y + high, x : x + wide]
            cv2.copyTo(cv2.convertScaleAbs(picture[about], alpha=SHADOW), shade[about], picture[about])
        cv2.fillPoly(picture, [_fine(corners)], self.spade.tolist(), cv2.LINE_AA, _SHIFT)
        for start, end, width, colour in strokes:
            cv2.line(
                picture, _fine(start).tolist(), _fine(end).tolist(), colour.tolist(), int(width), cv2.LINE_AA, _SHIFT
            )


def draw_ball(picture: Picture, ball: Piece, lamp: Lamp) -> None:
    reach = int(2.2 * ball.radius)
    left, top = max(int(ball.x) - reach, 0), max(int(ball.y) - reach, 0)
    part = picture[top : max(int(ball.y) + reach, 0), left : max(int(ball.x) + reach, 0)]
    if part.size:
        relief = Relief((part / np.float32(255)) ** GAMMA)
        relief.lay(replace(ball, x=ball.x - left, y=ball.y - top))
        part[:] = cv2.GaussianBlur(develop(relief.lit(lamp)), (3, 3), 0.4)


def _fine(points: Points) -> Array:
    return np.round(points * (1 << _SHIFT)).astype(np.int32)
