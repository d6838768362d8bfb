"""A deck has as many heads as tails. A net that sees far more of one on a table is leaning, and is set straight."""

import numpy as np

from vision.arrays import Array
from vision.tiles.shapes import HEAD, TAIL

_USUAL_LEAN = 2.0
"""In log odds: how far the net tends to lean on art that is new to it."""
_LEANS = np.linspace(-3, 3, 25)
"""No further, so that a photo of heads alone still shows heads."""


def lean_of(codes: Array) -> float:
    """The log odds by which the net favours heads, for the codes of all the tiles on a table.

    Only the totals count, never which ends meet: a worm with two heads must still be seen to have them.
    """
    ends = codes[np.logaddexp(codes[..., HEAD], codes[..., TAIL]) > np.log(0.5)]
    heads = (0.5 + 0.5 * np.tanh((ends[:, HEAD] - ends[:, TAIL] - _LEANS[:, None]) / 2)).sum(axis=1)
    surprise = (2 * heads - len(ends)) ** 2 / max(len(ends), 1) + (_LEANS / _USUAL_LEAN) ** 2
    return float(_LEANS[surprise.argmin()])


def straightened(codes: Array, lean: float) -> Array:
    """The chance that a fragment is an end at all stays as it was."""
    head, tail = codes[..., HEAD] - lean, codes[..., TAIL]
    lost = np.logaddexp(codes[..., HEAD], tail) - np.logaddexp(head, tail)
    codes = codes.copy()
    codes[..., HEAD], codes[..., TAIL] = head + lost, tail + lost
    return codes
