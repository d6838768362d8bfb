"""Which sides of each design hold an end, which are joined by a body, and which are blank."""

from collections.abc import Sequence

import numpy as np

from referee.robale.tiles import Kind
from vision.arrays import Array
from vision.tiles.box.clues import NOTHING, OVERLOOKED, YES, Ask, Piece
from vision.tiles.read.piece_net import Pieces, same_coat
from vision.tiles.shapes import BLANK, END, LAYOUTS, layout_scores
from vision.weights import Terms, softmax, weighed

IS_WORM, IS_END = LAYOUTS != BLANK, LAYOUTS == END
IS_BODY = IS_WORM & ~IS_END
"""Each is layouts × sides."""
IS_JOINED = IS_BODY[..., None] & ((np.arange(4) + LAYOUTS)[..., None] % 4 == np.arange(4))
"""Layouts × sides × sides."""
_ANSWERED = 60.0
"""The log odds for what a person has said."""
_FAMILIES = np.eye(15)[IS_END.sum(axis=1) + 5 * (IS_BODY.sum(axis=1) // 2)]
"""Layouts × families: those with as many ends and as many bodies are of one."""
_USUAL_DESIGNS = 0.7
"""Each family is taken to have been seen so often already."""
_ROUNDS = 4


def layout_terms(pieces: Pieces) -> Terms:
    """Each is designs × layouts. On art that the net doubts throughout, its word counts for less."""
    scores = layout_scores(pieces.codes)
    levelled = -np.log1p(scores.max(axis=1, keepdims=True) - scores)
    doubt = (1 - np.exp(scores.max(axis=1))).sum() / (len(scores) + 2)
    clashes = np.clip(same_coat(pieces[:, :, None], pieces[:, None]), -6, 0)
    coats = np.einsum("dst,lst->dl", clashes, IS_JOINED) / 2
    return {"net": scores, "net_levelled": levelled, "net_in_doubt": levelled * np.sqrt(doubt), "coats": coats}


def fitting(ask: Ask, pieces: Sequence[Piece], answer: str) -> Array:
    """Which layouts agree with what a person has said of these pieces of a design."""
    if ask is Ask.JOINED:
        return np.asarray(IS_JOINED[:, pieces[0].side, pieces[1].side] == (answer == YES))
    return np.asarray(
        (~IS_WORM if answer == NOTHING else IS_BODY if answer == Kind.BODY else IS_END)[:, pieces[0].side]
    )


def layout_beliefs(pieces: Pieces, contradictions: Array, seams: Array) -> Array:
    """Designs × layouts, by loopy belief propagation.

    `contradictions` counts the answers against each. `seams` are pairs of pieces, each numbered 4 × design + side,
    that are both worms or both blank.
    """
    own = weighed("layouts", layout_terms(pieces)) - _ANSWERED * contradictions
    beliefs, messages = softmax(own), np.zeros(seams.shape)
    for _ in range(_ROUNDS):
        # A box has few families of layouts, so a design is likelier of one that its other designs are of.
        families = beliefs @ _FAMILIES
        usual = np.log(families.sum(axis=0) - families + _USUAL_DESIGNS) @ _FAMILIES.T / 2
        worm, blank = (np.log(beliefs @ each + 1e-30).ravel()[seams] for each in (IS_WORM, ~IS_WORM))
        cavity, foul = (worm - blank - messages)[:, ::-1], np.log(OVERLOOKED)
        messages = np.logaddexp(cavity, foul) - np.logaddexp(0, cavity + foul)
        heard = np.bincount(seams.ravel(), messages.ravel(), 4 * len(own)).reshape(-1, 4)
        beliefs = softmax(own + usual + heard @ IS_WORM.T)
    return beliefs
