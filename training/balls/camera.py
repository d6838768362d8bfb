"""Shows a drawn scene to the net through a new camera each time."""

import cv2
import numpy as np

from simulator.attackboll.prints import GAMMA, clouds
from training.balls.scenes import HEADROOM, SIDE, Scene
from vision.arrays import Array, Picture
from vision.balls.maps import STRIDE, Plane, shown

CROP = 64
_NOISE = np.random.default_rng(0).standard_normal((512, 512, 3), np.float32)
_BLOTCHES = cv2.GaussianBlur(_NOISE, (0, 0), 0.8) * 2.8
GRAINS = [
    _NOISE,
    _BLOTCHES,
    0.4 * _BLOTCHES + 0.9 * _NOISE[..., :1],
    0.4 * _BLOTCHES + 0.9 * _BLOTCHES[::-1, :, :1],
    cv2.GaussianBlur(_NOISE, (0, 0), 1.6) * 2.5 + 0.7 * _BLOTCHES[::-1, :, :1],
]


def photographed(rng: np.random.Generator, scene: Scene) -> tuple[Array, Array, bool]:
    """The net's input, its truth, and whether the earlier picture is in it."""
    top, left = (rng.integers(0, (SIDE - CROP) // STRIDE + 1, 2) * STRIDE).tolist()
    truth = scene.truth[:, top // STRIDE : (top + CROP) // STRIDE, left // STRIDE : (left + CROP) // STRIDE]
    warmth, level = rng.normal(0.03, 0.09), rng.uniform(0.8, 1.45) if rng.random() < 0.55 else rng.uniform(0.25, 0.8)
    gain = HEADROOM ** (1 / GAMMA) * level * np.exp(np.array([-warmth, 0, warmth]) + rng.normal(0, 0.025, 3))
    order = rng.permutation(3) if rng.random() < 0.2 else np.arange(3)
    colours = np.c_[np.diag(gain)[order], np.full(3, rng.uniform(-6, 12))].astype(np.float32)
    blur, noise = 0.25 + 1.1 * rng.random() ** 2, 0.6 + 8 * rng.random() ** 2.3
    grain, sharpen, quality = GRAINS[rng.integers(len(GRAINS))], rng.uniform(-2, 1), int(rng.integers(40, 130))

    def taken(picture: Picture, shift: Array, change: float) -> Picture:
        part = cv2.getRectSubPix(picture, (CROP, CROP), (np.array([left, top]) + (CROP - 1) / 2 + shift).tolist())
        seen = cv2.GaussianBlur(cv2.transform(part.astype(np.float32), colours), (5, 5), blur)
        if change:
            shade = np.clip(clouds(rng, seen.shape, 3, 3) * rng.uniform(0.3, 4), 0, 1) * rng.random() ** 3 * -0.5
            seen *= np.exp(shade + (rng.normal(0, change) + rng.normal(0, change / 3, 3)).astype(np.float32))
        row, column = rng.integers(0, len(grain) - CROP, 2)
        seen += float(noise) * grain[row : row + CROP, column : column + CROP]
        if sharpen > 0:
            seen = cv2.addWeighted(seen, 1 + sharpen, cv2.GaussianBlur(seen, (5, 5), 1.2), -sharpen, 0)
        taken: Picture = np.clip(seen, 0, 255).astype(np.uint8)
        if quality < 95:
            return np.asarray(cv2.imdecode(cv2.imencode(".jpg", taken, [cv2.IMWRITE_JPEG_QUALITY, quality])[1], 1))
        return taken

    compared = bool(scene.needs_earlier or rng.random() < 0.62)
    earlier = taken(scene.earlier, rng.normal(0, rng.choice([0.3, 0.6, 1.5]), 2), 0) if compared else None
    picture = taken(scene.picture, np.zeros(2), float(rng.choice([0.02, 0.05, 0.13])))
    channels = shown(picture, earlier, scene.outline[top : top + CROP, left : left + CROP])
    return (*_turned(rng, channels, truth.astype(np.float32)), compared)


def _turned(rng: np.random.Generator, channels: Array, truth: Array) -> tuple[Array, Array]:
    for _ in range(2):
        if rng.random() < 0.5:
            channels, truth = channels[:, :, ::-1], truth[:, :, ::-1]
            truth[Plane.TO_X] *= -1
        if rng.random() < 0.5:
            channels, truth = channels.swapaxes(1, 2), truth.swapaxes(1, 2)
            truth[[Plane.TO_X, Plane.TO_Y]] = truth[[Plane.TO_Y, Plane.TO_X]]
    return channels, truth
