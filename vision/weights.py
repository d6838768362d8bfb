"""Adds up evidence. The weights are fitted by the scripts in `training/`, and lie beside the nets."""

import json
from collections.abc import Mapping
from functools import cache

import numpy as np

from models.runtime import FOLDER
from vision.arrays import Array

Terms = Mapping[str, Array | float]
"""Measurements by name, which broadcast against each other."""
_SUREST = 1e-3
"""No net is believed beyond this, either way: what it has never seen can fool it at any confidence."""


@cache
def weights() -> dict[str, dict[str, float]]:
    """By the question that they answer, and by term."""
    files = (json.loads(path.read_bytes()) for path in FOLDER.glob("*-weights.json"))
    return {question: terms for fitted in files for question, terms in fitted.items()}


def weighed(question: str, terms: Terms) -> Array:
    """The log odds that these measurements give to the answer, or to each of the answers."""
    return np.asarray(sum(weights()[question][name] * np.asarray(value) for name, value in terms.items()))


def log_odds_of(probability: Array | float) -> Array:
    kept = np.clip(probability, _SUREST, 1 - _SUREST)
    return np.asarray(np.log(kept / (1 - kept)))


def probability_of(log_odds: Array | float) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(np.asarray(log_odds) / 2))


def softmax(scores: Array) -> Array:
    """Along the last axis."""
    shares = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(shares / shares.sum(axis=-1, keepdims=True))
