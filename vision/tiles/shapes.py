"""A tile's fragments without their colours, as one code a side: what the reader net answers."""

from functools import cache
from itertools import product

import numpy as np

from referee.robale.tiles import Fragment, Kind, Side, Tile
from vision.arrays import Array

BLANK, HEAD, TAIL = 0, 4, 5
"""Codes 1, 2 and 3 are a body that leaves again so many sides further clockwise."""
CODES = 6


def side_codes(tile: Tile) -> tuple[int, ...]:
    return tuple(_code(tile.at(side), side) for side in Side)


def _code(fragment: Fragment | None, side: Side) -> int:
    if fragment is None:
        return BLANK
    if fragment.kind is Kind.BODY:
        return (sum(fragment.sides) - 2 * side) % 4
    return HEAD if fragment.kind is Kind.HEAD else TAIL


@cache
def all_shapes() -> Array:
    """Every set of four codes in which both ends of each body agree, a row each."""
    return np.array([
        codes
        for codes in product(range(CODES), repeat=4)
        if all(codes[(side + code) % 4] == 4 - code for side, code in enumerate(codes) if BLANK < code < HEAD)
    ])  # fmt: skip


@cache
def shape_index(codes: tuple[int, ...]) -> int:
    return int(np.flatnonzero((all_shapes() == codes).all(axis=1))[0])


@cache
def fragments_of(shape: int) -> tuple[Fragment, ...]:
    """The fragments of a row of `all_shapes`, of no species yet."""
    found = set()
    for side, code in zip(Side, all_shapes()[shape].tolist(), strict=True):
        if code in (HEAD, TAIL):
            found.add(Fragment("", Kind.HEAD if code == HEAD else Kind.TAIL, (side,)))
        elif code != BLANK:
            found.add(Fragment("", Kind.BODY, (side, side.turned(code))))
    return Tile(tuple(found)).fragments
