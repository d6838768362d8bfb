"""Drawing on a picture with smooth edges."""

from collections.abc import Sequence

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points

Colour = tuple[float, float, float]
"""Blue, green, red from 0 to 255."""
Spot = Sequence[float] | Array

WHITE: Colour = (250, 250, 250)
BLACK: Colour = (18, 18, 18)
_SUBPIXEL_BITS = 4


def flat(width: int, height: int, colour: Colour) -> Picture:
    picture = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(picture, (0, 0), (width, height), colour, -1)
    return picture


class Pen:
    """Draws smoothly on a picture in units of `scale` pixels."""

    def __init__(self, picture: Picture, scale: float = 1) -> None:
        self.picture = picture
        self.scale = scale
        self._fine = scale * (1 << _SUBPIXEL_BITS)

    def _fixed(self, points: Points | Sequence[Spot]) -> Array:
        return np.asarray(np.asarray(points) * self._fine - (1 << _SUBPIXEL_BITS) / 2, np.int32)

    def _thickness(self, width: float) -> int:
        # OpenCV's smooth lines come out a pixel wider than asked.
        return max(1, round(width * self.scale - 0.7))

    def disc(self, centre: Spot, radius: float, colour: Colour, outline: float = 0) -> None:
        """A filled circle, or with `outline` only its rim."""
        at = int(centre[0] * self._fine) - 8, int(centre[1] * self._fine) - 8
        thickness = self._thickness(outline) if outline else -1
        fine_radius = max(1, int(radius * self._fine) - 6)
        cv2.circle(self.picture, at, fine_radius, colour, thickness, cv2.LINE_AA, _SUBPIXEL_BITS)

    def fill(self, points: Points | Sequence[Spot], colour: Colour) -> None:
        cv2.fillPoly(self.picture, [self._fixed(points)], colour, cv2.LINE_AA, _SUBPIXEL_BITS)

    def line(self, points: Points | Sequence[Spot], width: float, colour: Colour, closed: bool = False) -> None:
        self.lines(np.asarray(points)[None], width, colour, closed)

    def lines(self, strokes: Array, width: float, colour: Colour, closed: bool = False) -> None:
        """Several strokes at once, given as strokes × points × 2."""
        fixed = list(self._fixed(strokes))
        cv2.polylines(self.picture, fixed, closed, colour, self._thickness(width), cv2.LINE_AA, _SUBPIXEL_BITS)

    def text(self, words: str, centre: Spot, height: float, colour: Colour) -> None:
        size = height * self.scale / 22
        thickness = max(1, round(size * 2))
        (wide, high), _ = cv2.getTextSize(words, cv2.FONT_HERSHEY_SIMPLEX, size, thickness)
        at = round(centre[0] * self.scale - wide / 2), round(centre[1] * self.scale + high / 2)
        cv2.putText(self.picture, words, at, cv2.FONT_HERSHEY_SIMPLEX, size, colour, thickness, cv2.LINE_AA)
