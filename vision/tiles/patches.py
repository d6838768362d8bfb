"""Square cut-outs of tiles, seen from straight above, and how the nets want their pixels."""

import math

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points

PATCH_PX = 56
TILE_PX = 40
"""The tile in the middle of a patch. The margin shows the seams, and leaves room for a rough outline to be mended."""
MARGIN_PX = (PATCH_PX - TILE_PX) // 2
UNIT_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
LOG_LEVELS = np.log((np.arange(256, dtype=np.float32) + 16) / 128)
"""In logarithms a brighter or warmer light only adds a constant. The offset keeps noise in the dark from growing."""


def as_logs(picture: Picture) -> Array:
    return cv2.LUT(picture, LOG_LEVELS)


def side_px(quads: Points) -> Array:
    """The mean side of each quad."""
    sides = quads - quads[..., [1, 2, 3, 0], :]
    return np.asarray(np.hypot(sides[..., 0], sides[..., 1]).sum(axis=-1) / 4)


def beyond_edge(quad: Points, size: tuple[int, int]) -> float:
    """How far the quad reaches out of the picture, in tile sides; below 0 if it is inside."""
    return float(max(-quad.min(), (quad - size).max()) / side_px(quad))


def from_unit(quad: Points) -> Array:
    """The homography from the unit square to a quad."""
    return cv2.getPerspectiveTransform(UNIT_SQUARE, np.asarray(quad, np.float32))


def mapped(points: Points, homography: Array) -> Points:
    points = np.asarray(points, np.float32)
    return cv2.perspectiveTransform(points.reshape(1, -1, 2), homography).reshape(points.shape)


def cut_out(
    picture: Picture, quad: Points, tile_px: int = TILE_PX, margin_px: int = MARGIN_PX, *, nearest: bool = False
) -> Picture:
    """The quad as a square of `tile_px` with a margin all round. `nearest` is for maps of labels."""
    inner = UNIT_SQUARE * tile_px + np.float32(margin_px - 0.5)
    warp = cv2.getPerspectiveTransform(inner, np.asarray(quad - 0.5, np.float32))
    flags = cv2.WARP_INVERSE_MAP | (cv2.INTER_NEAREST if nearest else cv2.INTER_LINEAR)
    size = tile_px + 2 * margin_px
    return cv2.warpPerspective(picture, warp, (size, size), flags=flags, borderMode=cv2.BORDER_REPLICATE)


def net_input(patches: Array) -> Array:
    """Patches as the nets take them: channels first, with the light's level and colour taken out."""
    px = patches.shape[-2]
    logs = as_logs(patches.reshape(-1, px, 3)).reshape(-1, px * px, 3).transpose(0, 2, 1).copy()
    logs -= logs.mean(axis=2, keepdims=True)
    logs /= np.sqrt(np.einsum("ncp,ncp->n", logs, logs) / logs[0].size)[:, None, None] + 0.08
    return logs.reshape(-1, 3, px, px)


class Pyramid:
    """A picture and its halvings, made as they are needed, so that large tiles shrink without aliasing."""

    def __init__(self, picture: Picture) -> None:
        self.size = picture.shape[1], picture.shape[0]
        self._levels = [picture]

    def level(self, halvings: int) -> Picture:
        while len(self._levels) <= halvings:
            last = self._levels[-1]
            height, width = max(1, last.shape[0] // 2), max(1, last.shape[1] // 2)
            self._levels.append(
                cv2.resize(last[: 2 * height, : 2 * width], (width, height), interpolation=cv2.INTER_AREA)
            )
        return self._levels[halvings]

    def cut_out(self, quad: Points, tile_px: int = TILE_PX, margin_px: int = MARGIN_PX) -> Picture:
        # Not `side_px`: for one quad, NumPy's overhead is a third of this whole call.
        corners = quad.tolist()
        side = sum(math.dist(corners[i - 1], corners[i]) for i in range(4)) / 4
        halvings = max(0, int(math.log2(max(side, 1) / (0.85 * tile_px))))
        return cut_out(self.level(halvings), quad / 2**halvings, tile_px, margin_px)
