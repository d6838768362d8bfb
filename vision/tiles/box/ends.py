"""Which of one species' ends are heads. Every way of dividing them is scored, so that the belief is exact.

A kind has few drawings, and each end is a copy of one of them (a Chinese restaurant process). So look-alikes are of
one kind, and two large groups that differ are a head and a tail, though it may stay open which is which.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.tiles.box.clues import OVERLOOKED
from vision.tiles.read.piece_net import Pieces, same_drawing
from vision.tiles.shapes import HEAD, TAIL
from vision.weights import Terms, probability_of, softmax, weighed

NETS_WORD = 3.0
"""The most log odds that the net can give to a drawing's being a head or a tail. It errs alike on every copy."""
_NEW_DRAWING = 0.4
"""The odds that a kind's second end is another drawing than its first."""
_ALL_ALIKE = 0.01
"""The odds that the net sees no difference between a species' head and its tail, so that likeness says nothing."""
_MOST_FREE = 9
"""Groups whose kinds are tried in every combination. Ends that are most alike are joined to keep to it."""


@dataclass(frozen=True, eq=False)
class EndBelief:
    divisions: Array
    """Ways × ends: True for a head."""
    probabilities: Array

    @property
    def heads(self) -> Array:
        """The probability that each end is one."""
        return np.asarray(self.probabilities @ self.divisions)

    def same_kind(self, first: int, second: int) -> float:
        return float(self.probabilities @ (self.divisions[:, first] == self.divisions[:, second]))

    def settled_by(self) -> Array:
        """For each end, how many fewer would be wrong if its kind were known."""
        both, heads = self.divisions.T @ (self.divisions * self.probabilities[:, None]), self.heads
        if_head = np.minimum(both, heads[:, None] - both)
        if_tail = np.minimum(heads - both, 1 - heads[:, None] - heads + both)
        return np.asarray((np.minimum(heads, 1 - heads) - if_head - if_tail).sum(axis=1))


def kind_terms(ends: Pieces) -> Terms:
    lean = ends.codes[..., HEAD] - ends.codes[..., TAIL]
    return {"net": np.sign(lean) * np.log1p(np.abs(lean))}


def divide_ends(ends: Pieces, told: Array, hints: Array, worms: Sequence[tuple[int, int]]) -> EndBelief:
    """`told` is 1 for what a person calls a head, -1 for a tail, and else 0. `hints` are more log odds for a head."""
    alike = same_drawing(ends[:, None], ends[None])
    groups = _groups(ends, told)
    free = (np.arange(2 ** (groups.max() + 1))[:, None] >> np.maximum(groups, 0)) & 1
    divisions = np.where(told == 0, free, told > 0).astype(float)

    lean = np.clip(weighed("kinds", kind_terms(ends)), -NETS_WORD, NETS_WORD) + hints
    scores = divisions @ (lean / np.maximum(probability_of(alike).sum(axis=1), 1))
    earlier = np.tri(len(told), k=-1)

    def of_one_kind(members: Array) -> Array:
        copied, before = members @ (np.exp(alike) * earlier).T, members @ earlier.T
        return np.asarray((members * np.log((_NEW_DRAWING + copied) / (_NEW_DRAWING + before))).sum(axis=-1))

    all_alike = of_one_kind(np.ones(len(told))) + np.log(_ALL_ALIKE)
    scores += np.logaddexp(of_one_kind(divisions) + of_one_kind(1 - divisions), all_alike)
    for first, second in worms:
        scores += np.log(OVERLOOKED) * (divisions[:, first] == divisions[:, second])
    return EndBelief(divisions > 0, softmax(scores))


def _groups(ends: Pieces, told: Array) -> Array:
    """A number from 0 for each end that nobody has named, and -1 for the others."""
    from scipy.cluster.hierarchy import fcluster, linkage

    groups, free = np.full(len(told), -1), np.flatnonzero(told == 0)
    groups[free] = range(len(free))
    if len(free) > _MOST_FREE:
        groups[free] = fcluster(linkage(ends.drawings[free], "average"), _MOST_FREE, "maxclust") - 1
    return groups
