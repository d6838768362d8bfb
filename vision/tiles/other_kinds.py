"""Notices tiles that are not of our kind. Read as if they were, they would give fouls that are none."""

from collections.abc import Sequence

import numpy as np

from vision.arrays import Points
from vision.tiles.detect.squaring import plane_of
from vision.tiles.lattice import groups
from vision.tiles.patches import UNIT_SQUARE
from vision.tiles.seen import Advice
from vision.tiles.tile_net import NetView

_WORDS = {
    "hexagons": "are hexagons",
    "oblongs": "are oblong",
    "two_lanes": "have two worms to a side",
    "branching": "have worms that branch",
}
_ENOUGH = 3
"""Tiles. One or two may be misread, or be something else on the table."""
_FOCAL_WIDTHS = np.geomspace(0.4, 4, 16)
"""From the widest webcam to a phone's zoom."""
_OBLONG = 1.22
_OBLONG_TILES = 6
"""With fewer, an oblong cannot be told from a square seen at a slant."""


def other_kind(views: Sequence[NetView], hexagons: int, size: tuple[int, int]) -> Advice | None:
    wormy = [view for view in views if view.worms > 0.5]
    enough = max(_ENOUGH, len(wormy) / 10)
    found = {
        "hexagons": hexagons >= max(_ENOUGH, len(views)),
        "oblongs": _least_aspect(np.array([view.quad for view in views]).reshape(-1, 4, 2), size) > _OBLONG,
        "two_lanes": sum(view.two_lanes > 0.5 for view in wormy) >= max(enough, len(wormy) / 2),
        "branching": sum(view.branching > 0.5 for view in wormy) >= enough,
    }
    kind = next((kind for kind, is_so in found.items() if is_so), None)
    if kind is None:
        return None
    text = f"these tiles {_WORDS[kind]}: only square tiles with one unbranched worm to a side can be refereed"
    return Advice("other_tiles", text, {"kind": kind})


def _least_aspect(quads: Points, size: tuple[int, int]) -> float:
    """How near to square any lens could make these. A tilt squeezes squares too, but then far ones are smaller."""
    board = max(groups(quads), key=len, default={})
    if len(board) < _OBLONG_TILES or min(np.ptp(list(board), axis=0)) == 0:
        return 1
    seen = np.array([np.roll(quads[place.index], place.quarters, axis=0) for place in board.values()])
    steps = plane_of(np.array(list(board))[:, None, ::-1] + UNIT_SQUARE, seen - np.array(size) / 2)[:, :2]
    lenses = np.column_stack([np.ones((len(_FOCAL_WIDTHS), 2)), _FOCAL_WIDTHS * max(size)])
    longer, shorter = np.linalg.svd(lenses[..., None] * steps, compute_uv=False).T
    return float((longer / shorter).min())
