"""The fragment net: given a tile's outline, what leaves by each side, and where on the tile it lies."""

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from simulator.paint import Rng, chance, log_uniform
from training.common import Residual, conv, half_precision
from training.tiles.jitter import MIRRORED_CODE, recolour, roughly
from training.tiles.reader import Pools
from vision.arrays import Array
from vision.tiles.fragment_net import CLOSE_MARGIN_PX, CLOSE_MASK_PX, CLOSE_TILE_PX
from vision.tiles.patches import Pyramid, cut_out, from_unit, mapped, net_input
from vision.tiles.shapes import CODES, HEAD, TAIL

BATCH = 64
_WIDE = 112
_EASIEST, _HARDEST = 0.06, 0.4
"""A tile's share of the showings, at least; and what its surprise adds at most, or the unreadable would be learnt."""


class FragmentNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(conv(3, 32, size=4, stride=2), conv(32, 64, size=4, stride=2), Residual(64))
        self.coarse = nn.Sequential(
            conv(64, _WIDE, size=4, stride=2), *(Residual(_WIDE, dilation) for dilation in (1, 2, 1, 2, 1))
        )
        self.whole = nn.Sequential(
            conv(_WIDE, 96, stride=2), nn.Flatten(), nn.Linear(96 * 16, 160, bias=False), nn.BatchNorm1d(160), nn.ReLU()
        )
        self.up = nn.Sequential(conv(_WIDE, 32, size=1), nn.Upsample(scale_factor=2))
        self.across = conv(64, 32, size=1)
        self.out_whole = nn.Linear(160, 4 * CODES)
        self.out_places = nn.Conv2d(_WIDE, 4 + CODES, 1)
        self.out_masks = nn.Conv2d(32, 6, 3, padding=1)
        nn.init.zeros_(self.out_whole.weight)

    def parts(self, patches: Tensor) -> tuple[Tensor, Tensor]:
        """Each side's codes; and masks of each side's fragment, of heads and of tails."""
        fine = self.fine(patches)
        coarse = self.coarse(fine)
        # Each side picks a place to look at, so that a face is a face wherever on the tile its worm ends.
        heeded, seen = self.out_places(coarse).flatten(2).split([4, CODES], dim=1)
        codes = self.out_whole(self.whole(coarse)).unflatten(1, (4, CODES)) + heeded.softmax(2) @ seen.transpose(1, 2)
        return codes, self.out_masks(self.up(coarse) + self.across(fine))

    def forward(self, patches: Tensor) -> Tensor:
        codes, masks = self.parts(patches)
        return torch.cat([codes.flatten(1), masks[:, :4].flatten(1)], dim=1)


def losses(net: FragmentNet, pools: Pools, surprises: Array, rng: Rng) -> dict[str, Tensor]:
    """`surprises` keeps how hard each tile was found when last shown. Most are too easy to teach anything."""
    offered = rng.integers(len(pools.worms), size=20 * BATCH)
    shares = _EASIEST + np.minimum(surprises[offered], _HARDEST)
    chosen = rng.choice(offered, BATCH, replace=False, p=shares / shares.sum())
    examples = [_example(pools, each, rng) for each in chosen]
    patches, codes, masks = (np.stack(part) for part in zip(*examples, strict=True))
    ends = [np.einsum("nsyx,ns->nyx", masks, codes == end).clip(0, 1) for end in (HEAD, TAIL)]
    wanted = torch.from_numpy(np.concatenate([masks, np.stack(ends, axis=1)], axis=1))
    with half_precision():
        logits, drawn = net.parts(torch.from_numpy(net_input(patches)).contiguous(memory_format=torch.channels_last))
    surprise = functional.cross_entropy(
        logits.float().transpose(1, 2), torch.from_numpy(codes).long(), reduction="none"
    )
    surprises[chosen] = (surprises[chosen] + surprise.detach().sum(1).numpy()) / 2
    return {
        "codes": 2 * surprise.mean(),
        "masks": 6 * functional.binary_cross_entropy_with_logits(drawn.float(), wanted),
    }


def _example(pools: Pools, row: int, rng: Rng) -> tuple[Array, Array, Array]:
    number, index = pools.worms[row]
    scene = pools.scenes[number]
    quad, codes = scene.tiles[index, :8].reshape(4, 2), scene.tiles[index, 9:].astype(np.uint8)
    outline = mapped(roughly(rng, log_uniform(rng, 0.006, 0.035)), from_unit(quad))
    own = np.zeros_like(scene.sides)
    cv2.fillConvexPoly(own, np.round(quad - 0.5).astype(np.int32), (15,))
    bits = cut_out(scene.sides & own, outline, CLOSE_TILE_PX // 2, CLOSE_MARGIN_PX // 2, nearest=True)
    patch = Pyramid(scene.picture).cut_out(outline, CLOSE_TILE_PX, CLOSE_MARGIN_PX)
    sides, quarters = np.arange(4, dtype=np.uint8), int(rng.integers(4))
    if chance(rng, 0.5):
        patch, bits, codes, sides = patch[:, ::-1], bits[:, ::-1], MIRRORED_CODE[codes], sides[[0, 3, 2, 1]]
    patch, bits, sides = np.rot90(patch, -quarters), np.rot90(bits, -quarters), np.roll(sides, quarters)
    masks = cv2.resize(((bits[..., None] >> sides) & 1).astype(np.float32), (CLOSE_MASK_PX, CLOSE_MASK_PX))
    return recolour(np.ascontiguousarray(patch), rng), codes[sides], masks.transpose(2, 0, 1)
