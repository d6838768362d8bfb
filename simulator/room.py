"""The light in a room and what a cheap camera makes of it."""

from dataclasses import dataclass

import cv2
import numpy as np

from simulator.paint import Rng, chance, log_uniform, noise
from vision.arrays import Array, Picture, Points

_FIELD_PX = 48
"""Light changes slowly across a picture, so it is worked out this small and enlarged."""


@dataclass(frozen=True)
class Room:
    seed: int = 0
    exposure: float = 1
    cast: tuple[float, float, float] = (1, 1, 1)
    """Gain of blue, green and red."""
    uneven: float = 0.04
    mixed: float = 0
    """How much the light's colour changes across the picture, as between a window and a lamp."""
    shadow: float = 0
    glare: float = 0
    """1 washes its middle out wholly."""
    glare_at: tuple[float, float] = (0.3, 0.3)
    """In shares of the width and height."""
    glare_size: float = 0.1
    saturation: float = 1
    gamma: float = 1
    blur_px: float = 0.6
    grain: float = 2
    jpeg: int | None = None

    @classmethod
    def random(cls, rng: Rng, *, hard: bool = False) -> "Room":
        """Any ordinary room, or with `hard` one that may be dim, glaring, shadowed or lit by two kinds of light."""
        warmth, exposure = rng.normal(0.04, 0.15 if hard else 0.09), log_uniform(rng, 0.33 if hard else 0.6, 1.2)
        return cls(
            seed=int(rng.integers(2**31)),
            exposure=exposure,
            cast=(float(np.exp(-warmth * 1.2)), float(np.exp(rng.normal(0, 0.03))), float(np.exp(warmth * 0.7))),
            uneven=rng.uniform(0.02, 0.18 if hard else 0.1),
            mixed=rng.uniform(0, 0.1) * hard,
            shadow=rng.uniform(0.15, 0.5) * (hard and chance(rng, 0.3)),
            glare=rng.uniform(0.2, 0.8) * (hard and chance(rng, 0.3)),
            glare_at=(rng.uniform(0.2, 0.8), rng.uniform(0.2, 0.8)),
            glare_size=rng.uniform(0.05, 0.14),
            saturation=rng.uniform(0.65 if hard else 0.85, 1.15),
            gamma=log_uniform(rng, 0.8, 1.25),
            blur_px=rng.uniform(0.4, 1.4 if hard else 1.0),
            grain=rng.uniform(0.5, 7 if hard else 4) / exposure**0.5,
            jpeg=int(rng.integers(55, 93)),
        )

    def light(self, picture: Picture) -> Picture:
        """The table in this light, before the camera."""
        size = picture.shape[1], picture.shape[0]
        gain, veil = self._fields(size[1] / size[0])
        lit = cv2.multiply(picture, cv2.resize(gain, size), dtype=cv2.CV_8U)
        if self.glare:
            lit = cv2.add(lit, cv2.multiply(cv2.bitwise_not(lit), cv2.resize(veil, size), dtype=cv2.CV_8U))
        if self.saturation != 1:
            lit = cv2.transform(lit, np.eye(3) * self.saturation + (1 - self.saturation) / 3)
        if self.gamma != 1:
            lit = cv2.LUT(lit, (255 * np.linspace(0, 1, 256) ** self.gamma).round().astype(np.uint8))
        return lit

    def photograph(self, picture: Picture, rng: Rng) -> Picture:
        """The table in this light, through the lens, the sensor and JPEG."""
        shot = self.light(picture)
        if self.blur_px:
            shot = cv2.GaussianBlur(shot, (0, 0), self.blur_px)
        if self.grain:
            # Bytes are quick to draw, and the colour filter and JPEG smear their shape away.
            grain = np.frombuffer(rng.bytes(shot.size), np.uint8).reshape(shot.shape)
            strength = self.grain / 74
            shot = cv2.addWeighted(shot, 1, grain, strength, -127.5 * strength)
        if self.jpeg:
            encoded = cv2.imencode(".jpg", shot, [cv2.IMWRITE_JPEG_QUALITY, self.jpeg])[1]
            shot = np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))
        return shot

    def _fields(self, aspect: float) -> tuple[Array, Array]:
        rng, px = np.random.default_rng(self.seed), _FIELD_PX
        x, y = np.meshgrid(np.linspace(0, 1, px), np.linspace(0, 1, px))
        brightness = self.exposure * np.exp(noise(rng, px, px, 3) * self.uneven)
        brightness *= 1 - self.shadow / (1 + np.exp(-8 * (noise(rng, px, px, 3) - 0.5)))
        warmth = noise(rng, px, px, 2)[..., None] * self.mixed * np.array([-1, 0, 1])
        gain = brightness[..., None] * np.array(self.cast) * np.exp(warmth)
        distance = np.hypot(x - self.glare_at[0], (y - self.glare_at[1]) * aspect) / self.glare_size
        veil = np.repeat(self.glare * np.exp(-(distance**2))[..., None], 3, axis=2)
        return gain.astype(np.float32), veil.astype(np.float32)


def bend(picture: Picture, points: Points, barrel: float) -> tuple[Picture, Points]:
    """The picture, and points in it, through a lens that bows straight lines; 0.15 is a wide webcam."""
    height, width = picture.shape[:2]
    lens = np.array([[width / 2, 0, width / 2], [0, width / 2, height / 2], [0, 0, 1]])
    distortion = np.array([barrel, 0, 0, 0])
    maps = cv2.initUndistortRectifyMap(lens, distortion, np.eye(3), lens, (width, height), cv2.CV_32FC1)
    bent = cv2.remap(picture, maps[0], maps[1], cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
    moved = cv2.undistortPoints(points.reshape(-1, 1, 2).astype(np.float64), lens, distortion, P=lens)
    return bent, moved.reshape(points.shape)
