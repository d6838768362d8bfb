"""The finder: a heat map of tile centres, the offsets to their four corners, and a heat map of hexagons."""

from collections.abc import Sequence

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from simulator.paint import Rng, chance, pick
from training.common import Residual, conv
from training.tiles.jitter import recolour
from training.tiles.puzzles import Face
from training.tiles.scenes import SCENE_PX, Scene
from vision.arrays import Array, Picture, Points
from vision.tiles.detect.finder import CORNER_PLANES, CORNER_UNIT_PX, HEAT_PLANE, HEXAGON_PLANE, STRIDE_PX
from vision.tiles.patches import as_logs, side_px

BATCH = 10
CROP_PX = 160
_TOO_SMALL_PX, _SMALLEST_PX, _LARGEST_PX, _TOO_LARGE_PX = 11, 15, 50, 62
"""Tiles between the inner two must be found and those past the outer two must not; otherwise either is right."""
_PLACES = (np.stack(np.meshgrid(*[np.arange(CROP_PX // STRIDE_PX)] * 2), axis=-1).reshape(-1, 2) + 0.5) * STRIDE_PX


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            conv(3, 32, size=4, stride=2),
            conv(32, 32, size=4, stride=2),
            Residual(32),
            conv(32, 64, size=4, stride=2),
            Residual(64),
            Residual(64, dilation=2),
            Residual(64, dilation=3),
            Residual(64),
        )
        # Sees several tiles at once: where seams are faint, the board's outline and the print's rhythm give the grid.
        self.context = nn.Sequential(conv(64, 96, size=4, stride=2), Residual(96), Residual(96, dilation=2))
        self.out_context = nn.Conv2d(96, 64 * 4, 1)
        self.out = nn.Conv2d(64, HEXAGON_PLANE + 1, 1)
        for weights in (self.out.weight, *self.out_context.parameters()):
            nn.init.zeros_(weights)
        nn.init.constant_(self.out.bias[HEXAGON_PLANE:], -6)

    def forward(self, pictures: Tensor) -> Tensor:
        near = self.body[:6](pictures)
        return self.out(self.body[6:](near + functional.pixel_shuffle(self.out_context(self.context(near)), 2)))


def losses(net: Finder, scenes: Sequence[Scene], rng: Rng) -> dict[str, Tensor]:
    examples = [_example(scenes, rng) for _ in range(BATCH)]
    pictures, heat, hexagons, counted, corners = (
        torch.from_numpy(np.stack(part)).float() for part in zip(*examples, strict=True)
    )
    answer = net(pictures.permute(0, 3, 1, 2)).flatten(2).transpose(1, 2)

    def missed(plane: int, truth: Tensor) -> Tensor:
        return functional.binary_cross_entropy_with_logits(answer[..., plane], truth, counted * (1 + 2 * truth))

    near = heat * counted * (heat > 0.2)
    offsets = answer[..., CORNER_PLANES].unflatten(-1, (4, 2))
    # A square has no first corner, so the best of the four ways round counts.
    errors = torch.stack([(offsets - corners.roll(turn, dims=2)).abs().mean(dim=(2, 3)) for turn in range(4)])
    return {
        "heat": 6 * missed(HEAT_PLANE, heat),
        "hexagons": 4 * missed(HEXAGON_PLANE, hexagons),
        "corners": 1.5 * (errors.amin(dim=0) * near).sum() / (near.sum() + 1),
    }


def _shrunk(scene: Scene, px: int, rng: Rng) -> tuple[Picture, Points, Array]:
    taken = int(rng.integers(round(SCENE_PX * 0.85), SCENE_PX)) if chance(rng, 0.3) else SCENE_PX
    left, top = rng.integers(SCENE_PX - taken + 1, size=2)
    crop = cv2.resize(scene.picture[top : top + taken, left : left + taken], (px, px), interpolation=cv2.INTER_AREA)
    return crop, (scene.tiles[:, :8].reshape(-1, 4, 2) - (left, top)) * px / taken, scene.tiles[:, 8] == Face.HEXAGON


def _from_afar(scenes: Sequence[Scene], rng: Rng) -> tuple[Picture, Points, Array]:
    """Several scenes side by side, so small that a block of tiles has the size of one."""
    px = CROP_PX // pick(rng, (2, 2, 4))
    mosaic, quads, hexagons = np.empty((CROP_PX, CROP_PX, 3), np.uint8), [], []
    for left, top in px * np.array(list(np.ndindex(CROP_PX // px, CROP_PX // px))):
        mosaic[top : top + px, left : left + px], own, is_hexagon = _shrunk(pick(rng, scenes), px, rng)
        inside = np.abs(own.mean(axis=1) - px / 2).max(axis=1) < px / 2
        quads.append(own[inside] + (left, top))
        hexagons.append(is_hexagon[inside])
    return mosaic, np.concatenate(quads), np.concatenate(hexagons)


def _example(scenes: Sequence[Scene], rng: Rng) -> tuple[Array, ...]:
    crop, quads, is_hexagon = _from_afar(scenes, rng) if chance(rng, 0.09) else _shrunk(pick(rng, scenes), CROP_PX, rng)
    if chance(rng, 0.5):
        crop, quads = cv2.flip(crop, 1), (quads * (-1, 1) + (CROP_PX, 0))[:, ::-1]
    if chance(rng, 0.3):
        crop, quads = cv2.flip(crop, 0), (quads * (1, -1) + (0, CROP_PX))[:, ::-1]
    if chance(rng, 0.3):
        crop, quads = cv2.transpose(crop), quads[:, ::-1, ::-1]
    picture, nothing = as_logs(recolour(crop, rng)), np.zeros(len(_PLACES))
    sized = (side_px(quads) > _TOO_SMALL_PX) & (side_px(quads) < _TOO_LARGE_PX)
    quads, is_hexagon = quads[sized], is_hexagon[sized]
    if not len(quads):
        return picture, nothing, nothing, 1 - nothing, np.zeros((len(_PLACES), 4, 2))
    centres, sides = quads.mean(axis=1), side_px(quads)
    spread = np.maximum(0.2 * sides, 0.55 * STRIDE_PX)
    each = np.exp(-0.5 * (np.linalg.norm(_PLACES[:, None] - centres, axis=2) / spread) ** 2)
    owner, heat = each.argmax(axis=1), each.max(axis=1)
    doubtful = (sides > _LARGEST_PX) | (sides < _SMALLEST_PX)
    doubtful |= np.abs(centres - CROP_PX / 2).max(axis=1) > CROP_PX / 2 - 0.15 * sides
    counted = ~(doubtful[owner] & (heat > 0.05))
    corners = (quads[owner] - _PLACES[:, None]) / CORNER_UNIT_PX
    return picture, heat * ~is_hexagon[owner], heat * is_hexagon[owner], counted, corners
