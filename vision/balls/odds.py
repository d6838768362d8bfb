"""Turns what the net says into chances, by weights that `training/balls/calibrate.py` fitted on unseen fields."""

import json
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import expit, logit

from models.runtime import FOLDER
from vision.arrays import Array


class Odds(NamedTuple):
    """Weights of logistic models. Each `*_steep` is a slope, and `*_at` is where the chance is a half."""

    one_steep: float
    one_at: float
    sharp: float
    shows: float
    two_steep: float
    two_at: float
    new: float
    inside: float
    deep: float
    inside_at: float
    hidden: float
    hidden_power: float
    crowded: float

    def of_pieces(self, mass: Array, sharpness: Array, showing: Array, new: Array) -> Array:
        """n × 2: the chances that a peak is a piece, and that it is two."""
        one = self.one_steep * (mass - self.one_at) + self.sharp * sharpness
        one += self.shows * np.log(np.minimum(showing, 0.5) + 0.05)
        pieces = expit(np.stack([one, self.two_steep * (mass - self.two_at)], axis=-1))
        return np.asarray(pieces * expit(self.new * _logit(new))[..., None])

    def of_lying_in(self, inside: Array, depth: Array) -> Array:
        """`depth` is how far within the outline a piece shows, in its own widths."""
        return np.asarray(expit(self.inside * _logit(inside) + self.deep * (np.minimum(depth, 1) - self.inside_at)))

    def hidden_balls(self, haze: float, crowding: float) -> float:
        """`crowding` is how much of the pieces that were found is out of sight: where all show whole, few hide."""
        return float(self.hidden * haze**self.hidden_power * (crowding + 0.05) ** self.crowded)


def _logit(chance: Array) -> Array:
    return np.asarray(logit(np.clip(chance, 1e-4, 1 - 1e-4)))


@cache
def fitted_odds() -> Odds:
    return Odds(**json.loads((FOLDER / "balls.json").read_bytes()))
