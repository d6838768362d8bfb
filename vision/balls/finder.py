"""Finds every ball of about one size in a window, whatever its colour."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.balls.maps import BALL_PX, PEAK_SIGMA_PX, STRIDE, Plane, read_planes
from vision.balls.window import Window, moved

FAINTEST_PEAK, FAINT_PEAK = 0.06, 0.5
FAINTEST_BELIEF = 0.15
"""Less than this is not even a doubt."""
NEAREST_CENTRES = 0.22
"""Ball widths. Of two balls closer than this, one is all but hidden."""
PEAK_REACH_CELLS = 3.2
"""A centre's bell curve ends here, even when the net has smeared it."""
PEAK_MASS = 2 * np.pi * (PEAK_SIGMA_PX / STRIDE) ** 2
OWN_VOTE = 0.35
"""Ball widths: a cell belongs to the ball whose centre it points at, if it points this near."""
FEWEST_CELLS = 6
"""To take a colour from."""
PLAIN_BELIEF, PLAIN_SHARPNESS = 0.75, 0.7
"""A ball that reaches both is beyond doubt."""
FLAT = 0.25
"""The spread of brightness over a flat face, as a share of it."""


@dataclass(frozen=True, eq=False)
class Ball:
    """Places are in pixels of the picture in which the field was set up."""

    centre: Points
    width: float
    belief: float
    """About 1 for a plain ball, less for a doubtful one, and more where two may lie nearly as one."""
    sharpness: float
    """0 to 1: how exactly the net could place it."""
    hides: float
    """The chance that another ball is hidden under it."""
    shown_at: Points
    """The middle of what shows of it."""
    places: Points
    pixels: Array
    """Points on what shows of it, and their colours."""

    @property
    def is_plain(self) -> bool:
        return self.belief > PLAIN_BELIEF and self.sharpness > PLAIN_SHARPNESS

    @property
    def is_flat(self) -> bool:
        """A disc or a printed dot: its face has neither shading nor a highlight."""
        face = self.pixels[np.linalg.norm(self.places - self.centre, axis=1) < 0.38 * self.width].sum(axis=1)
        if len(face) < FEWEST_CELLS:
            return False
        dark, usual, bright = np.quantile(face, (0.1, 0.5, 0.99))
        return bool(bright - dark < FLAT * usual)


def find_balls(picture: Picture, window: Window, pose: Array, *, looks: int) -> list[Ball]:
    """The balls in a window whose scale makes them about `BALL_PX` wide."""
    cut = window.cut(picture, pose)
    planes = read_planes(cut, looks=looks)
    heat = planes[Plane.CENTRE]
    peaks = _peaks(heat)
    if not len(peaks):
        return []
    colours = cv2.resize(cut, heat.shape[::-1], interpolation=cv2.INTER_AREA)
    warm, body = _cells(heat > FAINTEST_PEAK / 6), _cells(planes[Plane.BODY] > 0.5)
    warm_owners = _nearest(warm, peaks, PEAK_REACH_CELLS)
    votes = body + planes[[Plane.TO_X, Plane.TO_Y]][:, body[:, 1], body[:, 0]].T * BALL_PX / 2 / STRIDE
    body_owners = _nearest(votes, peaks, OWN_VOTE * BALL_PX / STRIDE)
    balls = []
    for index, peak in enumerate(peaks):
        around, own = warm[warm_owners == index], body[body_owners == index]
        said = planes[:, around[:, 1], around[:, 0]]
        weights = said[Plane.CENTRE]
        if weights.sum() < FAINTEST_BELIEF * PEAK_MASS:
            continue
        if heat[peak[1], peak[0]] < FAINT_PEAK:
            own = _uncovered(own, peak, peaks[:index], heat.shape)
        own = own if len(own) >= FEWEST_CELLS else around
        width = BALL_PX * float(np.exp(np.average(said[Plane.SIZE], weights=weights)))
        cells = np.array([np.average(around, axis=0, weights=weights**2), own.mean(axis=0)])
        centre, shown_at = moved(window.to_field, (cells + 0.5) * STRIDE - 0.5)
        balls.append(
            Ball(
                centre,
                width / window.scale,
                belief=float(weights.sum() / PEAK_MASS),
                sharpness=float(heat[peak[1], peak[0]]),
                hides=float(np.average(said[Plane.HIDES], weights=weights)),
                shown_at=shown_at,
                places=moved(window.to_field, (own + 0.5) * STRIDE - 0.5),
                pixels=colours[own[:, 1], own[:, 0]],
            )
        )
    return balls


def _cells(mask: Array) -> Array:
    return np.argwhere(mask)[:, ::-1]


def _peaks(heat: Array) -> Array:
    """The strongest first."""
    tops = _cells((heat >= cv2.dilate(heat, np.ones((3, 3), np.uint8))) & (heat > FAINTEST_PEAK))
    kept = np.empty((0, 2), int)
    for top in tops[np.argsort(-heat[tops[:, 1], tops[:, 0]])]:
        if (np.linalg.norm(kept - top, axis=1) > NEAREST_CENTRES * BALL_PX / STRIDE).all():
            kept = np.vstack([kept, top])
    return kept


def _uncovered(own: Array, peak: Array, stronger: Array, shape: tuple[int, ...]) -> Array:
    """A faint ball's cells outside plainer balls. A curve of print beside a ball must not borrow that ball's colour."""
    radius = BALL_PX / 2 / STRIDE
    own = own[_nearest(own, stronger, radius) < 0]
    if len(own) >= FEWEST_CELLS:
        return np.asarray(own)
    disc = _cells(cv2.circle(np.zeros(shape, np.uint8), peak.tolist(), int(radius), (1,), -1))
    return np.asarray(disc[_nearest(disc, stronger, radius) < 0])


def _nearest(points: Array, peaks: Array, reach: float) -> Array:
    """For each point the index of its nearest peak, or -1 if none is within reach."""
    owners, least = np.full(len(points), -1), np.full(len(points), reach**2)
    for index, (x, y) in enumerate(peaks):
        squared = (points[:, 0] - x) ** 2 + (points[:, 1] - y) ** 2
        owners[squared < least] = index
        least = np.minimum(least, squared)
    return owners
