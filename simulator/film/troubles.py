"""What goes wrong between the table and the referee. Each spoils a picture, given its time."""

from collections.abc import Callable

import cv2
import numpy as np

from vision.arrays import Picture, Points

Trouble = Callable[[Picture, float], Picture]


def black(picture: Picture, _t: float) -> Picture:
    return np.zeros_like(picture)


def card(picture: Picture, _t: float) -> Picture:
    """Something plain, of about the table's colour, right in front of the lens."""
    return np.full_like(picture, picture[::16, ::16].mean(axis=(0, 1)))


def lights_out(picture: Picture, _t: float) -> Picture:
    return picture // 24


def night_mode(picture: Picture, _t: float) -> Picture:
    return cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)


def defocus(picture: Picture, _t: float) -> Picture:
    return cv2.stackBlur(picture, (len(picture) // 6 | 1,) * 2)


def mirrored(picture: Picture, _t: float) -> Picture:
    return cv2.flip(picture, 1)


def turned(quarters: int) -> Trouble:
    """Clockwise, as a phone that lies flat may turn its picture unasked."""
    return lambda picture, _t: np.ascontiguousarray(np.rot90(picture, -quarters))


def zoomed(times: float) -> Trouble:
    def zoom(picture: Picture, _t: float) -> Picture:
        height, width = picture.shape[:2]
        return cv2.warpAffine(picture, cv2.getRotationMatrix2D((width / 2, height / 2), 0, times), (width, height))

    return zoom


def bands(depth: float, count: float = 4, rolls_a_s: float = 1.3) -> Trouble:
    """A lamp's flicker, which darkens rows by up to `depth`."""

    def band(picture: Picture, t: float) -> Picture:
        phases = 2 * np.pi * (np.linspace(0, count, len(picture)) - rolls_a_s * t)
        gains = (255 * (1 - depth * np.cos(phases / 2) ** 2)).astype(np.uint8)
        return cv2.multiply(picture, np.repeat(gains, picture[0].size).reshape(picture.shape), scale=1 / 255)

    return band


def hunting(depth: float, period_s: float = 7) -> Trouble:
    """An exposure and a white balance that never settle: they swing by this share, out of step with each other."""

    def hunt(picture: Picture, t: float) -> Picture:
        exposure, warmth = np.sin(2 * np.pi * t / period_s * np.array([1, 0.6])) * depth
        return cv2.transform(picture, np.diag(np.exp(exposure + warmth * np.array([-1, 0, 1]))))

    return hunt


def smear(at: Points, px: int) -> Trouble:
    """Grease on the lens, so many pixels to each side of a point."""
    x, y = at.astype(int).tolist()

    def smeared(picture: Picture, _t: float) -> Picture:
        window, picture = np.s_[y - px : y + px, x - px : x + px], picture.copy()
        picture[window] = cv2.stackBlur(picture[window], (px | 1, px | 1))
        return picture

    return smeared
