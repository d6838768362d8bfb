"""The reader: given a rough outline, whether a tile is there, exactly where, and what its fragments are."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from simulator.paint import Rng, chance, log_uniform
from training.common import Residual, conv
from training.tiles.jitter import MIRRORED_CODE, cropped_close, false_outline, recolour, roughly
from training.tiles.puzzles import Face
from training.tiles.scenes import CODE_COLUMNS, Scene, usable
from vision.arrays import Array
from vision.tiles.patches import UNIT_SQUARE, cut_out, from_unit, mapped, net_input, side_px
from vision.tiles.shapes import CODES
from vision.tiles.tile_net import (
    BRANCHING_SLOT,
    CODE_SLOTS,
    CORNER_SLOTS,
    CORNER_UNIT,
    PRESENT_SLOT,
    TWO_LANES_SLOT,
    WORMS_SLOT,
)

BATCH = 48
MASK_PX, MASK_SLOTS = 14, slice(BRANCHING_SLOT + 1, None)
"""Where each side's fragment lies is learnt only because it helps the rest, and is left out of the file."""
_ON_TILE, _OFF_TILE = 0.2, 0.33
"""An outline whose corners are on average nearer than the first to a tile's is on it; past the second it is not."""


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 24, size=4, stride=2), conv(24, 48, size=4, stride=2), Residual(48))
        self.coarse = nn.Sequential(conv(48, 80, size=4, stride=2), Residual(80), Residual(80))
        self.whole = nn.Sequential(
            conv(80, 96, stride=2), nn.Flatten(), nn.Linear(96 * 16, 160, bias=False), nn.BatchNorm1d(160), nn.ReLU()
        )
        self.up = nn.Sequential(conv(80, 32, size=1), nn.Upsample(scale_factor=2))
        self.across = conv(48, 32, size=1)
        self.out_whole = nn.Linear(160, MASK_SLOTS.start)
        self.out_masks = nn.Conv2d(32, 4, 3, padding=1)
        nn.init.zeros_(self.out_whole.weight)
        nn.init.constant_(self.out_whole.bias[TWO_LANES_SLOT:], -3)

    def forward(self, patches: Tensor) -> Tensor:
        fine = self.fine(patches)
        coarse = self.coarse(fine)
        answers = self.out_whole(self.whole(coarse))
        if not self.training:
            return answers
        return torch.cat([answers, self.out_masks(self.up(coarse) + self.across(fine)).flatten(1)], dim=1)


@dataclass(frozen=True)
class Pools:
    """Rows of a scene's number and a place in it."""

    scenes: Sequence[Scene]
    worms: Array
    others: Array
    empty: Array
    bare: Array
    """Cells of scenes with no tile at all."""

    @classmethod
    def of(cls, scenes: Sequence[Scene]) -> "Pools":
        worms: list[tuple[int, int]] = []
        others: list[tuple[int, int]] = []
        empty: list[tuple[int, int]] = []
        bare: list[tuple[int, int]] = []
        for number, scene in enumerate(scenes):
            for index in np.flatnonzero(usable(scene.tiles[:, :8].reshape(-1, 4, 2))):
                face = scene.tiles[index, 8]
                pool = worms if face == Face.WORMS else others
                pool.extend([(number, int(index))] * (3 if face == Face.BRANCHING else int(face != Face.HEXAGON)))
            cells = [(number, index) for index in np.flatnonzero(usable(scene.empty))[: 5 if len(scene.tiles) else 8]]
            (empty if len(scene.tiles) else bare).extend(cells)
        return cls(scenes, np.array(worms), np.array(others), np.array(empty), np.array(bare))


def losses(net: Reader, pools: Pools, rng: Rng) -> dict[str, Tensor]:
    patches, *labels = (np.stack(part) for part in zip(*(_example(pools, rng) for _ in range(BATCH)), strict=True))
    error, face, corners, codes, masks = (torch.from_numpy(label).float() for label in labels)
    answer = net(torch.from_numpy(net_input(patches)).contiguous(memory_format=torch.channels_last))
    on_tile = (error < _ON_TILE).float()
    readable = ((face == Face.WORMS) & (error < 0.13)).float()
    has_worms, told = (face != Face.OTHER).float(), on_tile * (face != Face.UNTOLD) * (face != Face.HALVES)
    kinds = torch.stack([face == Face.TWO_LANES, face == Face.BRANCHING], dim=1).float()

    def mean(each: Tensor, weight: Tensor) -> Tensor:
        return (each.reshape(BATCH, -1).mean(dim=1) * weight).sum() / (weight.sum() + 1e-3)

    def missed(logits: Tensor, truth: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(logits, truth, reduction="none")

    logits = answer[:, CODE_SLOTS].reshape(-1, CODES)
    return {
        "present": 2.5 * mean(missed(answer[:, PRESENT_SLOT], on_tile), on_tile + (error > _OFF_TILE)),
        "worms": 0.4 * mean(missed(answer[:, WORMS_SLOT], has_worms), told),
        "kinds": 1.5 * mean(missed(answer[:, [TWO_LANES_SLOT, BRANCHING_SLOT]], kinds), on_tile),
        "corners": 1.2 * mean((answer[:, CORNER_SLOTS] - corners.flatten(1)).abs(), (error < 0.27).float()),
        "codes": 2 * mean(functional.cross_entropy(logits, codes.long().flatten(), reduction="none"), readable),
        "masks": 6 * mean(missed(answer[:, MASK_SLOTS], masks.flatten(1)), readable),
    }


def _example(pools: Pools, rng: Rng) -> tuple[Array, ...]:
    pool = (pools.worms, pools.others, pools.empty, pools.bare)[int(np.searchsorted((0.38, 0.76, 0.85), rng.random()))]
    number, index = pool[rng.integers(len(pool))]
    scene = pools.scenes[number]
    is_tile = pool is pools.worms or pool is pools.others
    quad = scene.tiles[index, :8].reshape(4, 2) if is_tile else scene.empty[index]
    order = np.roll(np.arange(4), rng.integers(4))
    mirrored = chance(rng, 0.5)
    order = order[::-1] if mirrored else order
    sides = np.roll(order, -1) if mirrored else order
    quad = quad[order]

    rough = roughly(rng, log_uniform(rng, 0.012, 0.1))
    if chance(rng, 0.36 if pool is pools.others else 0.1):
        rough = false_outline(rng) if chance(rng, 0.6) else roughly(rng, 0.25)
    truth = mapped(UNIT_SQUARE, np.linalg.inv(from_unit(rough)))
    error = np.linalg.norm(truth - UNIT_SQUARE, axis=1).mean() if is_tile else 1
    outline = mapped(rough, from_unit(quad))
    if side_px(outline) > 68:
        patch = cv2.resize(cut_out(scene.picture, outline, 80, 16), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    else:
        patch = cut_out(scene.picture, outline)
    patch = cropped_close(patch, rng) if chance(rng, 0.1) else patch

    codes = np.zeros(4, int)
    masks: Array = np.zeros((MASK_PX, MASK_PX, 4), np.float32)
    if pool is pools.worms:
        codes = scene.tiles[index, CODE_COLUMNS].astype(int)[sides]
        codes = MIRRORED_CODE[codes] if mirrored else codes
        own = np.zeros((2 * MASK_PX,) * 2, np.uint8)
        cv2.fillConvexPoly(own, np.round((truth * 20 + 3.5) * 16).astype(np.int32), (15,), shift=4)
        bits = cut_out(scene.sides, outline, 20, 4, nearest=True) & own
        masks = cv2.resize(((bits[..., None] >> sides) & 1).astype(np.float32), (MASK_PX, MASK_PX))
    corners = (truth - UNIT_SQUARE) / CORNER_UNIT
    return (
        recolour(patch, rng),
        np.array(error),
        np.array(scene.tiles[index, 8] if is_tile else Face.OTHER),
        corners,
        codes,
        masks.transpose(2, 0, 1),
    )
