"""The finder: a heat map of tile centres, and at each place the offsets to the four corners."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from simulator.paint import Rng, chance
from training.common import Residual, conv
from training.tiles.jitter import recolour
from training.tiles.scenes import SCENE_PX, Scene
from vision.arrays import Array
from vision.tiles.finder import CORNER_UNIT_PX, STRIDE_PX
from vision.tiles.patches import as_logs, side_px

BATCH = 16
CROP_PX = 128
_LARGEST_PX, _TOO_LARGE_PX = 50, 62
"""Tiles up to the first must be found and those past the second must not; between them either is right."""
_PLACES = (np.stack(np.meshgrid(*[np.arange(CROP_PX // STRIDE_PX)] * 2), axis=-1).reshape(-1, 2) + 0.5) * STRIDE_PX


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            conv(3, 16, size=4, stride=2),
            conv(16, 32, size=4, stride=2),
            Residual(32),
            conv(32, 64, size=4, stride=2),
            Residual(64),
            Residual(64, dilation=2),
            Residual(64, dilation=3),
            Residual(64),
        )
        self.out = nn.Conv2d(64, 9, 1)
        nn.init.zeros_(self.out.weight)

    def forward(self, pictures: Tensor) -> Tensor:
        return self.out(self.body(pictures))


def losses(net: Finder, scenes: Sequence[Scene], rng: Rng) -> dict[str, Tensor]:
    examples = [_example(scenes[i], rng) for i in rng.integers(len(scenes), size=BATCH)]
    pictures, heat, counted, corners = (
        torch.from_numpy(np.stack(part)).float() for part in zip(*examples, strict=True)
    )
    answer = net(pictures.permute(0, 3, 1, 2)).flatten(2).transpose(1, 2)
    missed = functional.binary_cross_entropy_with_logits(answer[..., 0], heat, counted * (1 + 2 * heat))
    near = heat * counted * (heat > 0.2)
    offsets = answer[..., 1:].unflatten(-1, (4, 2))
    # A square has no first corner, so the best of the four ways round counts.
    errors = torch.stack([(offsets - corners.roll(turn, dims=2)).abs().mean(dim=(2, 3)) for turn in range(4)])
    return {"heat": 5 * missed, "corners": 2 * (errors.amin(dim=0) * near).sum() / (near.sum() + 1)}


def _example(scene: Scene, rng: Rng) -> tuple[Array, Array, Array, Array]:
    taken = int(rng.integers(round(CROP_PX * 1.8), round(CROP_PX * 2.3))) if chance(rng, 0.3) else 2 * CROP_PX
    left, top = rng.integers(SCENE_PX - taken + 1, size=2)
    crop = cv2.resize(
        scene.picture[top : top + taken, left : left + taken], (CROP_PX,) * 2, interpolation=cv2.INTER_AREA
    )
    quads = (scene.tiles[:, :8].reshape(-1, 4, 2) - (left, top)) * CROP_PX / taken
    if chance(rng, 0.5):
        crop, quads = cv2.flip(crop, 1), (quads * (-1, 1) + (CROP_PX, 0))[:, ::-1]
    if chance(rng, 0.3):
        crop, quads = cv2.flip(crop, 0), (quads * (1, -1) + (0, CROP_PX))[:, ::-1]
    if chance(rng, 0.3):
        crop, quads = cv2.transpose(crop), quads[:, ::-1, ::-1]
    picture = as_logs(recolour(crop, rng))
    quads = quads[side_px(quads) < _TOO_LARGE_PX]
    if not len(quads):
        return picture, np.zeros(len(_PLACES)), np.ones(len(_PLACES)), np.zeros((len(_PLACES), 4, 2))
    centres, sides = quads.mean(axis=1), side_px(quads)
    spread = np.maximum(0.2 * sides, 0.55 * STRIDE_PX)
    each = np.exp(-0.5 * (np.linalg.norm(_PLACES[:, None] - centres, axis=2) / spread) ** 2)
    owner, heat = each.argmax(axis=1), each.max(axis=1)
    doubtful = (sides > _LARGEST_PX) | (np.abs(centres - CROP_PX / 2).max(axis=1) > CROP_PX / 2 - 0.15 * sides)
    counted = ~(doubtful[owner] & (heat > 0.05))
    return picture, heat, counted, (quads[owner] - _PLACES[:, None]) / CORNER_UNIT_PX
