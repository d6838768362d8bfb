"""Cuts what differs from the table into things: each is a mask of a thumbnail's dots."""

from collections.abc import Iterator

import cv2
import numpy as np

from vision.arrays import Array
from vision.watching.backdrop import Comparison
from vision.watching.shapes import touches_edge
from vision.watching.thumbnail import grown

JOIN_DOTS = 2
"""Each thing is widened by this much, so that its pieces make one part and a finger near a tile counts as on it."""
FEWEST_DOTS = 5
"""Anything smaller is noise or a crumb."""
LARGEST_ARM = 0.25
"""The share of the picture that an arm and its shadow can fill. A larger faint region is a change of light."""


def parts_of(now: Comparison) -> Iterator[tuple[Array, Array]]:
    """Each part, and its body: the part with the faint trail, if any, that joins it to the picture's edge.

    A sleeve or a hand of the table's colour leaves only scattered solid pieces, which that trail makes one arm.
    """
    wide = grown(now.solid, JOIN_DOTS)
    for body in pieces_of(wide | now.faint, now.solid):
        if touches_edge(body) and np.count_nonzero(body) < LARGEST_ARM * body.size:
            yield body & wide, body
        else:
            yield from ((piece, piece) for piece in pieces_of(body & wide, now.solid))


def pieces_of(mask: Array, solid: Array) -> list[Array]:
    """Its connected pieces that hold enough solid dots."""
    count, labels = cv2.connectedComponents(mask.view(np.uint8), ltype=cv2.CV_16U)
    sizes = np.bincount(labels[solid], minlength=count)
    return [labels == label for label in range(1, count) if sizes[label] >= FEWEST_DOTS]
