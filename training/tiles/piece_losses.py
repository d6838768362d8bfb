"""What the piece net learns from: a few boxes at a time, so that it sees pieces that are alike and unlike."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from simulator.paint import Rng, chance, log_uniform
from training.common import half_precision
from training.tiles.jitter import MIRRORED_CODE, roughly
from training.tiles.piece_net import MASK_PX, PieceNet
from training.tiles.puzzles import NOTHING, Face
from training.tiles.scenes import CODE_COLUMNS, DRAWING_COLUMNS, FACE_COLUMN, SPECIES_COLUMNS, Scene, usable
from vision.arrays import Array
from vision.tiles.patches import Pyramid, cut_out, from_unit, mapped
from vision.tiles.read.piece_net import (
    COAT_SIZE,
    COAT_SLOTS,
    CODE_SLOTS,
    DRAWING_SLOTS,
    INPUT_MARGIN_PX,
    INPUT_TILE_PX,
    LEAST_SCATTER,
    SCATTER_SLOT,
)
from vision.tiles.shapes import HEAD, TAIL

BATCH, _TILES_A_BOX = 48, 10
_EASIEST, _HARDEST = 0.15, 0.6
"""A box's share of the showings, at least; and what its surprise adds at most, or the unreadable would be learnt."""


@dataclass(frozen=True)
class Boxes:
    scenes: list[Scene]
    tiles: list[Array]
    """For each scene, the rows of its tiles that can be read."""
    surprises: Array
    """How hard each was found when last shown. Many are too easy to teach anything."""

    @classmethod
    def of(cls, scenes: Sequence[Scene]) -> "Boxes":
        found = []
        for scene in scenes:
            has_pieces = np.isin(scene.tiles[:, FACE_COLUMN], (Face.WORMS, Face.HALVES))
            found.append((scene, np.flatnonzero(has_pieces & usable(scene.tiles[:, :8].reshape(-1, 4, 2)))))
        found = [each for each in found if len(each[1]) > 2]
        return cls([scene for scene, _ in found], [rows for _, rows in found], np.full(len(found), _HARDEST))


def losses(net: PieceNet, boxes: Boxes, rng: Rng) -> dict[str, Tensor]:
    shares, examples = _EASIEST + np.minimum(boxes.surprises, _HARDEST), list[tuple[Array, ...]]()
    for number in rng.choice(len(shares), BATCH, replace=False, p=shares / shares.sum()):
        if len(examples) < BATCH:
            examples += _box(boxes, int(number), rng)
    patches, masks, labels = (torch.from_numpy(np.stack(part)) for part in zip(*examples[:BATCH], strict=True))
    with half_precision():
        rows, drawn = net.parts(patches.float().permute(0, 3, 1, 2))
    rows = rows.float().flatten(0, 1)
    codes, species, drawings, box, told = labels.long().flatten(0, 1).T
    logs = rows[:, CODE_SLOTS].log_softmax(1)
    is_end = codes >= HEAD
    shape = -torch.where(is_end, logs[:, [HEAD, TAIL]].logsumexp(1), logs.gather(1, codes[:, None])[:, 0])
    kind = (-logs.gather(1, codes[:, None])[:, 0] - shape) * told
    for number in box.unique().tolist():
        boxes.surprises[number] = 4 * (shape + 0.2 * kind)[box == number].mean().item()

    together = (box[:, None] == box) & ~torch.eye(len(box), dtype=torch.bool)
    one_species, one_drawing = species[:, None] == species, drawings[:, None] == drawings
    worms = together & (species[:, None] != NOTHING) & (species != NOTHING)
    # The likelihood ratio of two Gaussian measurements, so that each piece learns how far its own can be trusted.
    scatter = rows[:, SCATTER_SLOT].exp() + LEAST_SCATTER
    scatter = scatter[:, None] + scatter
    apart = (rows[:, None, COAT_SLOTS] - rows[:, COAT_SLOTS]).square().sum(2)
    same_coat = 6 - apart / (2 * scatter) - COAT_SIZE / 2 * scatter.log()

    unit = functional.normalize(rows[:, DRAWING_SLOTS])
    same_drawing, ends = 14 * (unit @ unit.T - 0.6), is_end[:, None] & is_end
    one_kind = codes[:, None] == codes
    # Two heads of one species may be told apart or not; a head and a tail of one species must be.
    weights = ends * (
        together * torch.where(one_species, one_drawing + 2.0 * ~one_kind, 0.5) + 0.02 * (box[:, None] != box)
    )
    return {
        "shapes": 3 * shape.mean(),
        "kinds": 0.5 * kind.sum() / (is_end.sum() + 1),
        "masks": 4 * functional.binary_cross_entropy_with_logits(drawn.float(), masks),
        "coats": 1.5 * _pair_loss(same_coat, one_species, worms.float()),
        "drawings": _pair_loss(same_drawing, one_drawing & together, weights),
    }


def _pair_loss(log_odds: Tensor, truth: Tensor, weights: Tensor) -> Tensor:
    each = functional.binary_cross_entropy_with_logits(log_odds, truth.float(), reduction="none")
    # Levelled off, or a pair that nobody could tell would outweigh all the others.
    return (3 * (each / 3).log1p() * weights).sum() / (weights.sum() + 1)


def _box(boxes: Boxes, number: int, rng: Rng) -> list[tuple[Array, ...]]:
    """Some of a scene's tiles, in other colours, and each in a light and a focus of its own."""
    scene, examples = boxes.scenes[number], list[tuple[Array, ...]]()
    saturation, pyramid = rng.uniform(0.65, 1.2), Pyramid(scene.picture)
    mixing = (np.eye(3) * saturation + (1 - saturation) / 3)[rng.permutation(3) if chance(rng, 0.5) else slice(3)]
    casts = log_uniform(rng, 0.01, 0.1)
    for index in rng.permutation(boxes.tiles[number])[:_TILES_A_BOX]:
        row = scene.tiles[index]
        quad, codes = row[:8].reshape(4, 2), row[CODE_COLUMNS].astype(np.uint8)
        outline = mapped(roughly(rng, log_uniform(rng, 0.006, 0.035)), from_unit(quad))
        own = np.zeros_like(scene.sides)
        cv2.fillConvexPoly(own, np.round(quad - 0.5).astype(np.int32), (15,))
        bits = cut_out(scene.sides & own, outline, INPUT_TILE_PX // 2, INPUT_MARGIN_PX // 2, nearest=True)
        patch = pyramid.cut_out(outline, INPUT_TILE_PX, INPUT_MARGIN_PX)
        sides, quarters = np.arange(4, dtype=np.uint8), int(rng.integers(4))
        if chance(rng, 0.5):
            patch, bits, codes, sides = patch[:, ::-1], bits[:, ::-1], MIRRORED_CODE[codes], sides[[0, 3, 2, 1]]
        patch, bits, sides = np.rot90(patch, -quarters), np.rot90(bits, -quarters), np.roll(sides, quarters)
        masks = cv2.resize(((bits[..., None] >> sides) & 1).astype(np.float32), (MASK_PX, MASK_PX))
        gain, veil = np.exp(rng.normal(0, casts, (3, 1)) + rng.normal(0, 0.12)), rng.uniform(0, 0.25) * chance(rng, 0.1)
        relit = np.column_stack([mixing * gain * (1 - veil), np.full(3, 255 * veil + rng.uniform(-6, 8))])
        patch = cv2.transform(np.ascontiguousarray(patch), relit)
        if chance(rng, 0.25):
            patch = cv2.addWeighted(patch, 2, cv2.GaussianBlur(patch, (0, 0), 1.5), -1, 0)
        each = codes, row[SPECIES_COLUMNS], row[DRAWING_COLUMNS], [number] * 4, [row[FACE_COLUMN] == Face.WORMS] * 4
        examples.append((patch, masks.transpose(2, 0, 1), np.column_stack(each)[sides].astype(np.int32)))
    return examples
