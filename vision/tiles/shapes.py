"""A tile without its species, as one code a side. A layout is a shape that does not tell heads from tails."""

from functools import cache
from itertools import product

import numpy as np

from referee.robale.tiles import Fragment, Kind, Side, Tile
from vision.arrays import Array

BLANK, HEAD, TAIL = 0, 4, 5
"""Codes 1, 2 and 3 are a body that leaves again so many sides further clockwise."""
CODES = 6
END = HEAD
"""In a layout: a head or a tail."""
LAYOUTS = np.array([
    codes
    for codes in product(range(END + 1), repeat=4)
    if all(codes[(side + code) % 4] == 4 - code for side, code in enumerate(codes) if BLANK < code < END)
])  # fmt: skip
"""Every set of four codes in which both ends of each body agree, a row each."""


def side_codes(tile: Tile) -> tuple[int, ...]:
    return tuple(_code(tile.at(side), side) for side in Side)


def _code(fragment: Fragment | None, side: Side) -> int:
    if fragment is None:
        return BLANK
    if fragment.kind is Kind.BODY:
        return (sum(fragment.sides) - 2 * side) % 4
    return HEAD if fragment.kind is Kind.HEAD else TAIL


@cache
def layout_of(tile: Tile) -> int:
    """Its row of `LAYOUTS`."""
    return int(np.flatnonzero((np.minimum(side_codes(tile), END) == LAYOUTS).all(axis=1))[0])


@cache
def fragment_sides(layout: int) -> tuple[tuple[Side, ...], ...]:
    """The sides of each fragment of a layout."""
    codes = zip(Side, LAYOUTS[layout].tolist(), strict=True)
    return tuple(sorted({tuple(sorted({side, side.turned(code)})) for side, code in codes if code != BLANK}))


def layout_scores(codes: Array) -> Array:
    """The log probability of each of `LAYOUTS`, from log probabilities of … × 4 × codes."""
    merged = np.concatenate([codes[..., :END], np.logaddexp(codes[..., HEAD, None], codes[..., TAIL, None])], axis=-1)
    scores = merged[..., np.arange(4), LAYOUTS].sum(axis=-1)
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True))
