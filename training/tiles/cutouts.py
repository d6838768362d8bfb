"""What the fragment net learns from: tiles with worms, cut out of scenes of their own and kept on disk."""

from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np

from simulator.paint import Rng, log_uniform
from training.tiles.corpus import sample_photos
from training.tiles.jitter import roughly
from training.tiles.scenes import Face, Scene, scene, usable
from vision.arrays import Array
from vision.tiles.close_look import CLOSE_MARGIN_PX, CLOSE_MASK_PX, CLOSE_PX, CLOSE_TILE_PX
from vision.tiles.patches import Pyramid, cut_out, from_unit, mapped

SHARD = 500
"""Scenes a file."""
_FIRST_SCENE = 500_000
"""Past those of the other nets, so that the two readers do not err alike."""
_MAP_PX = 2 * CLOSE_MASK_PX
CUTOUT = np.dtype([("patch", "u1", (CLOSE_PX, CLOSE_PX, 3)), ("sides", "u1", (_MAP_PX, _MAP_PX)), ("codes", "u1", 4)])


def cutouts(folder: Path, seed: int, number: int) -> Array:
    """One shard, drawn if need be. It is mapped and not read, since all together may be more than the memory."""
    path = folder / f"cutouts-{seed}-{number:03}.npy"
    if not path.exists():
        photos, first = sample_photos(), seed * 1_000_000 + _FIRST_SCENE + number * SHARD
        rng = np.random.default_rng([seed, number])
        rows = [row for n in range(first, first + SHARD) for row in _cut(scene(n, photos, only_worms=True), rng)]
        folder.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(".part.npy")
        np.save(partial, np.array(rows, CUTOUT))
        partial.replace(path)
    return np.asarray(np.load(path, mmap_mode="r"))


def _cut(drawn: Scene, rng: Rng) -> Iterator[tuple[Array, Array, Array]]:
    pyramid, quads = Pyramid(drawn.picture), drawn.tiles[:, :8].reshape(-1, 4, 2)
    for index in np.flatnonzero(usable(quads) & (drawn.tiles[:, 8] == Face.WORMS)):
        outline = mapped(roughly(rng, log_uniform(rng, 0.006, 0.035)), from_unit(quads[index]))
        own = np.zeros_like(drawn.sides)
        cv2.fillConvexPoly(own, np.round(quads[index] - 0.5).astype(np.int32), (15,))
        sides = cut_out(drawn.sides & own, outline, CLOSE_TILE_PX // 2, CLOSE_MARGIN_PX // 2, nearest=True)
        yield pyramid.cut_out(outline, CLOSE_TILE_PX, CLOSE_MARGIN_PX), sides, drawn.tiles[index, 9:]
