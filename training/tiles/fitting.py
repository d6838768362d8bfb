"""Fits the weights of named terms, so that the answers that they favour are right as often as they claim."""

import json
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import logsumexp, softmax

from models.runtime import FOLDER
from vision.arrays import Array
from vision.weights import Terms

_HOLD = 0.3
"""Pulls each weight towards 0, by its term's spread: without it a rare term is fitted to a handful of cases."""


class Cases(NamedTuple):
    """Choices among the same number of answers. All arrays are cases × answers."""

    terms: Terms
    right: Array
    prior: Array
    """Log odds that are given and not fitted; minus infinity for an answer that a case does not have."""

    @classmethod
    def yes_or_no(cls, terms: Terms, is_so: Array) -> "Cases":
        paired = {
            name: np.column_stack([np.broadcast_to(value, len(is_so)), 0 * is_so]) for name, value in terms.items()
        }
        return cls(paired, np.column_stack([is_so, ~is_so]), np.zeros((len(is_so), 2)))


def fit(batches: Sequence[Cases], *, never_negative: Container[str] = ()) -> tuple[dict[str, float], str]:
    """The weights, and a line that says how well they do."""
    names, width = (
        list(dict.fromkeys(name for each in batches for name in each.terms)),
        max(each.right.shape[1] for each in batches),
    )

    def widened(table: Array, fill: float) -> Array:
        return np.pad(table.astype(float), [(0, 0), (0, width - table.shape[1])], constant_values=fill)

    def term(cases: Cases, name: str) -> Array:
        return widened(np.broadcast_to(cases.terms.get(name, 0.0), cases.right.shape), 0)

    terms = np.concatenate([np.stack([term(each, name) for name in names], axis=2) for each in batches])
    prior = np.concatenate([widened(each.prior, -np.inf) for each in batches])
    if_right = np.where(np.concatenate([widened(each.right, 0) for each in batches]) > 0, 0, -np.inf)

    hold = _HOLD * np.maximum(terms[np.isfinite(prior)].var(axis=0), 0.2)

    def surprise(weights: Array) -> tuple[float, Array]:
        odds = terms @ weights + prior
        total = (logsumexp(odds, axis=1) - logsumexp(odds + if_right, axis=1)).sum()
        slope = np.einsum("ca,cat->t", softmax(odds, axis=1) - softmax(odds + if_right, axis=1), terms)
        return float(total + hold @ weights**2 / 2), slope + hold * weights

    bounds = [(0 if name in never_negative else None, None) for name in names]
    best = minimize(surprise, np.zeros(len(names)), jac=True, method="L-BFGS-B", bounds=bounds, tol=1e-12)
    chosen = (terms @ best.x + prior).argmax(axis=1)
    right = np.isfinite(if_right[np.arange(len(chosen)), chosen]).mean()
    summary = f"{len(chosen)} cases, {right:.1%} right, {best.fun / len(chosen):.3f} nats each"
    return dict(zip(names, np.round(best.x, 3).tolist(), strict=True)), summary


def store(name: str, fitted: Mapping[str, Mapping[str, float]]) -> None:
    (FOLDER / f"{name}-weights.json").write_text(json.dumps(fitted, indent=2) + "\n")
