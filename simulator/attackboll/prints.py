"""Random grounds for balls to lie on: grain, printed shapes and lettering, and the colours of pieces."""

import cv2
import numpy as np

from vision.arrays import Array, Picture

GAMMA = 2.2


def random_colour(rng: np.random.Generator) -> Array:
    """Any colour, in linear light: vivid, dull, dark or near white."""
    saturation = rng.uniform(0.55, 1) if rng.random() < 0.55 else rng.uniform(0, 0.55)
    hsv = np.array([[[rng.uniform(0, 360), saturation, rng.uniform(0.05, 1) ** 0.5]]], np.float32)
    return np.asarray(cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0] ** GAMMA)


def random_blue(rng: np.random.Generator) -> Array:
    """From navy to sky, and from teal to violet."""
    hsv = np.array([[[rng.uniform(195, 245), rng.uniform(0.4, 0.95), rng.uniform(0.3, 0.95)]]], np.float32)
    return np.asarray(cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0] ** GAMMA)


def random_red(rng: np.random.Generator) -> Array:
    hsv = np.array([[[rng.uniform(-10, 10) % 360, rng.uniform(0.72, 0.95), rng.uniform(0.6, 0.95)]]], np.float32)
    return np.asarray(cv2.cvtColor(hsv, cv2.COLOR_HSV2BGR)[0, 0] ** GAMMA)


def clouds(rng: np.random.Generator, shape: tuple[int, ...], rows: int, columns: int) -> Array:
    """Smooth noise of about unit strength, height × width × 1, with this many bumps each way."""
    coarse = rng.standard_normal((max(rows, 2), max(columns, 2)), np.float32)
    return cv2.resize(coarse, (shape[1], shape[0]), interpolation=cv2.INTER_CUBIC)[..., None]


def grained(rng: np.random.Generator, shape: tuple[int, ...], colour: Array) -> Array:
    """Wood, cloth, card or plastic."""
    rough = rng.uniform(0, 0.55) ** 2
    rows, columns = np.exp(rng.uniform(0.7, np.log(shape[0] / 1.5), 2)).astype(int)
    grain = rough * clouds(rng, shape, rows, columns) + rng.uniform(0, 0.12) * clouds(rng, shape, 5, 5)
    return np.asarray(np.exp(grain) * colour.astype(np.float32))


def stamp(light: Array, mask: Array, colour: Array) -> None:
    """Print `colour` where the 8-bit `mask` is set."""
    x, y, width, height = cv2.boundingRect(mask)
    window = (slice(y, y + height), slice(x, x + width))
    light[window] += (colour.astype(np.float32) - light[window]) * (mask[window][..., None] / np.float32(255))


def random_print(rng: np.random.Generator, shape: tuple[int, ...], at: Array, ball_px: float) -> Array:
    """The mask of some lettering, a polygon, a line, a ring or a dot. No dot is of a ball's size."""
    mask = np.zeros(shape[:2], np.uint8)
    x, y = int(at[0]), int(at[1])
    kind, stroke = rng.random(), max(1, int(ball_px * rng.uniform(0.04, 0.28)))
    if kind < 0.45:
        text = "".join(rng.choice(list("0123456789234568ABCDGOQRSaeo&@"), rng.choice([1, 1, 1, 2, 4])))
        size = ball_px * rng.uniform(0.5, 1.9)
        font = int(rng.choice([cv2.FONT_HERSHEY_SIMPLEX, cv2.FONT_HERSHEY_DUPLEX, cv2.FONT_HERSHEY_TRIPLEX]))
        cv2.putText(mask, text, (int(x - size / 2), int(y + size / 2)), font, size / 22, (255,), 2, cv2.LINE_AA)
        turn = cv2.getRotationMatrix2D((x, y), rng.uniform(0, 360), 1)
        bold = np.ones((stroke // 2 + 1,) * 2, np.uint8)
        return cv2.warpAffine(cv2.dilate(mask, bold), turn, (shape[1], shape[0]))
    if kind < 0.65:
        spikes = int(rng.integers(3, 8))
        turns = np.arange(2 * spikes) * np.pi / spikes + rng.uniform(0, 6)
        radii = np.tile([1, rng.uniform(0.3, 0.55)], spikes) * ball_px * rng.uniform(0.3, 1.5)
        corners = np.stack([x + radii * np.cos(turns), y + radii * np.sin(turns)], axis=1)
        cv2.fillPoly(mask, [corners.astype(np.int32)], (255,), cv2.LINE_AA)
    elif kind < 0.82:
        dx, dy = rng.normal(0, ball_px * 3, 2).astype(int).tolist()
        cv2.line(mask, (x - dx, y - dy), (x + dx, y + dy), (255,), stroke * int(rng.integers(1, 4)), cv2.LINE_AA)
    elif kind < 0.9:
        cv2.circle(mask, (x, y), int(ball_px * rng.uniform(0.7, 2)), (255,), stroke, cv2.LINE_AA)
    else:
        radii_of_ball = rng.uniform(0.1, 0.4) if rng.random() < 0.6 else rng.uniform(2.2, 4)
        cv2.circle(mask, (x, y), int(ball_px / 2 * radii_of_ball), (255,), -1, cv2.LINE_AA)
    return mask


def develop(light: Array) -> Picture:
    """Linear light as an 8-bit picture."""
    return cv2.convertScaleAbs(cv2.pow(np.clip(light, 1e-6, 1).astype(np.float32), 1 / GAMMA), alpha=255)
