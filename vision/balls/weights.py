"""Turns what the net says into probabilities, by weights that `training/balls/calibrate.py` fitted on unseen fields."""

import json
from collections.abc import Mapping
from functools import cache

import cv2
import numpy as np
from scipy.special import expit, logit

from models.runtime import FOLDER
from vision.arrays import Array, Points
from vision.balls.finder import Detections
from vision.balls.maps import BALL_PX, PEAK_MASS, STRIDE, Plane
from vision.balls.window import depth_in, square

Terms = Mapping[str, Array]
Weights = Mapping[str, Mapping[str, float]]
"""For each question, a weight for each term that bears on it."""

WHOLE = 0.7
"""The share of a piece that seems to show when nothing covers it, at least."""


def peak_terms(seen: Detections) -> dict[str, Array]:
    """A value for each of its peaks."""
    said = [(ball.real, ball.double, ball.mass, ball.new, ball.inside) for ball in seen.balls]
    real, double, mass, new, inside = np.reshape(said, (-1, 5)).T
    return {
        "prior": np.ones_like(real),
        "real": real,
        "double": double,
        "surplus": mass - 1,
        "new": _logit(np.ones_like(new) if seen.earlier is None else new),
        "inside": _logit(inside),
    }


def depths(seen: Detections, outline: Points) -> Array:
    """How far within the outline each peak shows, in its own widths, up to one."""
    return np.array([min(depth_in(outline, ball.shown_at) / ball.width, 1) for ball in seen.balls])


def heap_terms(seen: Detections, outline: Points) -> dict[str, Array]:
    """The hidden balls that the net suspects, behind the near wall too; and how much of those found is covered."""
    about = cv2.dilate(seen.window.mask([outline])[::STRIDE, ::STRIDE], square(BALL_PX / STRIDE))
    inside = (ball for ball in seen.balls if ball.inside > 0.5 and depth_in(outline, ball.shown_at) > 0)
    crowding = sum(min(ball.mass, 1) * max(WHOLE - ball.showing, 0) for ball in inside if ball.real > 0)
    haze = seen.planes[Plane.HIDDEN][about > 0].sum() / PEAK_MASS
    return {"prior": np.ones(()), "haze": np.log(haze + 1e-4), "crowding": np.log(crowding + 0.05)}


def of_pieces(weights: Weights, terms: Terms) -> Array:
    """… × 2: the probabilities that a peak is a new piece, and that it is two."""
    one = expit(_weighed(weights["piece"], terms)) * expit(_weighed(weights["new"], terms))
    return np.stack([one, one * expit(_weighed(weights["second"], terms))], axis=-1)


def of_lying_in(weights: Weights, terms: Terms) -> Array:
    """The net says only that a piece is in some basket: one that shows wholly beyond this outline is in another."""
    return np.asarray(expit(_weighed(weights["inside"], terms)) * (terms["depth"] > -0.5))


def hidden_balls(weights: Weights, terms: Terms) -> Array:
    """On average."""
    return np.asarray(np.exp(_weighed(weights["hidden"], terms)))


@cache
def fitted() -> Weights:
    return dict(json.loads((FOLDER / "balls.json").read_bytes()))


def _weighed(weights: Mapping[str, float], terms: Terms) -> Array:
    return np.asarray(sum(weight * terms[name] for name, weight in weights.items()))


def _logit(probability: Array) -> Array:
    return np.asarray(logit(np.clip(probability, 1e-4, 1 - 1e-4)))
