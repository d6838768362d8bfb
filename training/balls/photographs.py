"""Round things cut from photographs, to give drawn pieces real surfaces."""

from pathlib import Path

import cv2
import numpy as np

from simulator.attackboll.prints import GAMMA
from vision.arrays import Array

STAMPS = Path("/usr/share/tuxpaint/stamps")
"""Where Debian's tuxpaint-stamps-default puts its cut-out photographs."""
ROUND_THINGS = ("food/fruit", "food/vegetables", "animals/shellfish", "space/planets", "sports", "symbols/money/euro")
ROUNDNESS = 0.68
"""The share of its enclosing circle that a cut-out must fill."""
SIDE = 32


def round_things(stamps: Path, *, held_out: bool) -> list[Array]:
    """Squares of linear light, each filled to its inscribed circle. Every fourth is held out, to calibrate on."""
    paths = sorted(path for name in ROUND_THINGS for path in (stamps / name).rglob("*.png"))
    things = [thing for path in paths if "cartoon" not in path.parts and (thing := _cut_out(path)) is not None]
    if not things:
        raise SystemExit(f"{stamps} has no photographs: install tuxpaint-stamps-default, or give --stamps")
    return [thing for index, thing in enumerate(things) if (index % 4 == 0) == held_out]


def _cut_out(path: Path) -> Array | None:
    stamp = cv2.imread(str(path), cv2.IMREAD_UNCHANGED)
    if stamp is None or stamp.shape[2:] != (4,) or stamp.dtype != np.uint8:
        return None
    solid = (stamp[..., 3] > 127).astype(np.uint8)
    if solid.sum() < ROUNDNESS * np.pi * cv2.minEnclosingCircle(np.argwhere(solid).astype(np.float32))[1] ** 2:
        return None
    x, y, width, height = cv2.boundingRect(solid)
    small = cv2.resize(stamp[y : y + height, x : x + width], (SIDE, SIDE), interpolation=cv2.INTER_AREA)
    filled = cv2.inpaint(small[..., :3].copy(), (small[..., 3] < 250).astype(np.uint8), 2, cv2.INPAINT_TELEA)
    return np.asarray((filled / np.float32(255)) ** GAMMA)
