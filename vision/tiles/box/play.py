"""The players are witnesses: a seam that they leave lying fits, and a worm that they leave lying has unlike ends."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from referee.robale.tiles import Cell, Side, Tile
from referee.robale.violations import Edge
from referee.robale.worms import Link, closed_strand
from vision.tiles.box.clues import Ask, Clue, Piece, Placement, Standing
from vision.tiles.read.piece_net import Pieces, same_coat
from vision.tiles.shapes import BLANK
from vision.weights import probability_of

_FIT_IN_PLAY, _FIT_BY_CHANCE = 0.85, 0.35
"""The share of seams that the net sees fit, on a board and among tiles that were only pushed together."""
_PLAYED = 3.0
"""The log odds that tiles which touch are a board."""


class Contact(NamedTuple):
    """Two pieces that meet at a seam; or the two ends of a strand, be that a worm or a foul."""

    placements: tuple[int, int]
    pieces: tuple[Piece, Piece]
    is_lying: bool
    is_played_on: bool


def seams_of(placements: Sequence[Placement], designs: Mapping[str, Pieces]) -> list[Clue]:
    """Those between tiles that have been played on from. None if the tiles do not seem to be a board."""
    board = {each.cell: each for each in placements if each.standing is Standing.PLAYED_ON}
    pairs = [
        tuple(sorted((own.piece(side), board[cell.neighbour(side)].piece(side.opposite))))
        for cell, own in board.items()
        for side in (Side.E, Side.S)
        if cell.neighbour(side) in board
    ]
    if not pairs:
        return []
    one, other = (Pieces.stacked([designs[pair[end].design][pair[end].side] for pair in pairs]) for end in (0, 1))
    first, second = (np.exp(each.codes[:, BLANK]) for each in (one, other))
    fit = first * second + (1 - first) * (1 - second) * probability_of(same_coat(one, other))
    ratios = fit * _FIT_IN_PLAY / _FIT_BY_CHANCE + (1 - fit) * (1 - _FIT_IN_PLAY) / (1 - _FIT_BY_CHANCE)
    return [Clue(Ask.SEAM, pair) for pair in pairs] if np.log(ratios).sum() + _PLAYED > 0 else []


def contacts_of(placements: Sequence[Placement], designs: Mapping[str, Tile]) -> tuple[list[Contact], list[Contact]]:
    """The meetings and the strands, each as it came about, also by a tile that was then taken back."""
    tiles: dict[Cell, Tile] = {}
    lying: dict[Cell, Placement] = {}
    meetings, strands = [], []
    for own in (each for each in placements if each.cell not in tiles):
        tiles[own.cell], lying[own.cell] = designs[own.design].turned(own.turn), own

        def contact(first: Edge, second: Edge, standing: Standing = own.standing) -> Contact:
            one, other = lying[first.cell], lying[second.cell]
            pieces = one.piece(first.side), other.piece(second.side)
            return Contact(
                (one.number, other.number), pieces, standing is not Standing.LIFTED, standing is Standing.PLAYED_ON
            )

        for fragment in tiles[own.cell].fragments:
            edges = [Edge(own.cell, side) for side in fragment.sides]
            meetings += [
                contact(each, each.across) for each in edges if tiles.get(each.across.cell, Tile()).at(each.across.side)
            ]
            if links := closed_strand(tiles, Link(own.cell, fragment)):
                one_end, other_end = (Edge(end.cell, end.fragment.sides[0]) for end in (links[0], links[-1]))
                strands.append(contact(one_end, other_end))
        if own.standing is Standing.LIFTED:
            del tiles[own.cell]
    return meetings, strands
