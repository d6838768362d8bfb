"""The ball net and its loss."""

import numpy as np
import torch
from scipy.optimize import linear_sum_assignment
from scipy.spatial.distance import cdist
from torch import nn
from torch.nn import functional

from training.common import Residual, conv
from vision.arrays import Array
from vision.balls.maps import FAINTEST_PEAK, PEAK_MASS, Plane

PAIRED_CELLS = 4.5
"""A peak may stand for a piece whose centre is this near: of one that hardly shows, the centre is a guess."""
BORDER_CELLS = 2
"""A peak this near the edge may belong to a piece beyond it."""


class Trunk(nn.Module):
    """A small U: the channels of `maps.shown` in, and 48 features out at a quarter of the size."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.edges = nn.Sequential(conv(channels, 32, size=4, stride=2), conv(32, 48, size=4, stride=2))
        self.arcs = nn.Sequential(conv(48, 48), conv(48, 48))
        self.wholes = nn.Sequential(conv(48, 64, stride=2), conv(64, 64))
        self.heaps = conv(64, 64, dilation=2)
        self.baskets = Residual(64)
        self.back = conv(64, 48, size=1)
        self.fused = nn.Sequential(conv(48, 48), conv(48, 48))
        self.rivals = Residual(48)
        for layer in (self.baskets, self.rivals):
            nn.init.constant_(layer.body[1].weight, 0.05)

    def features(self, channels: torch.Tensor) -> torch.Tensor:
        features = self.edges(channels)
        features = features + self.arcs(features)
        wholes = self.wholes(features)
        wholes = self.back(self.baskets(wholes + self.heaps(wholes)))
        features = features + functional.interpolate(wholes, scale_factor=2.0)
        return self.rivals(features + self.fused(features))


class BallNet(Trunk):
    """Gives the planes of `Plane` at half the size, probabilities as logits."""

    def __init__(self) -> None:
        super().__init__(8)
        self.out = nn.Conv2d(48, len(Plane) * 4, 1)
        # Few cells hold a centre; starting from that saves the first hundreds of steps.
        nn.init.constant_(self.out.bias[:8], -4.5)

    def forward(self, channels: torch.Tensor) -> torch.Tensor:
        return functional.pixel_shuffle(self.out(self.features(channels)), 2)


def losses(said: torch.Tensor, truth: torch.Tensor, compared: torch.Tensor) -> dict[str, torch.Tensor]:
    """`compared` is 1 for each scene that came with an earlier picture."""
    chances, measures, verdicts = said.contiguous().split([Plane.SIZE, 3, 2], dim=1)
    surprise = functional.binary_cross_entropy_with_logits(chances, truth[:, : Plane.SIZE], reduction="none").unbind(1)
    size, to_x, to_y = (measures - truth[:, Plane.SIZE : Plane.REAL]).abs().unbind(1)
    centre = truth[:, Plane.CENTRE]
    # A piece must be worth one, however unsure the net is of its exact place.
    miscount = functional.avg_pool2d(chances[:, :1].sigmoid() - centre[:, None], 8, 4) * 64 / PEAK_MASS
    return {
        "centre": 40 * surprise[Plane.CENTRE].mean(),
        "count": 3 * miscount.square().mean(),
        "peaks": _peaks_surprise(chances[:, :1].detach().sigmoid(), verdicts, truth[:, Plane.REAL].numpy()),
        "hidden": 8 * surprise[Plane.HIDDEN].mean(),
        "inside": 8 * (centre * surprise[Plane.INSIDE]).mean(),
        "new": 8 * (centre * surprise[Plane.NEW] * compared[:, None, None]).mean(),
        "cover": 0.6 * surprise[Plane.COVER].mean(),
        "body": 0.6 * surprise[Plane.BODY].mean(),
        "size": 8 * (centre * size).mean(),
        "votes": (truth[:, Plane.BODY] * (to_x + to_y)).mean(),
    }


def _peaks_surprise(heat: torch.Tensor, verdicts: torch.Tensor, centres: Array) -> torch.Tensor:
    """Pairs the net's own peaks with the pieces, one to one, so that their chances multiply into those of a count."""
    said = functional.avg_pool2d(verdicts, 3, 1, 1, count_include_pad=False)
    is_peak = (heat >= functional.max_pool2d(heat, 3, 1, 1)) & (heat > FAINTEST_PEAK)
    peaks, real = np.argwhere(is_peak[:, 0].numpy()), said[:, 0].detach().sigmoid().numpy()
    wanted = np.zeros((len(peaks), 2), np.float32)
    for scene, counts in enumerate(centres.astype(int)):
        own = np.flatnonzero(peaks[:, 0] == scene)
        pieces = np.repeat(np.argwhere(counts), counts[counts > 0], axis=0)
        if len(own) and len(pieces):
            apart = cdist(peaks[own, 1:], pieces) / PAIRED_CELLS
            # Of two peaks on one piece, the one that claims it keeps it, and the other learns to give way.
            rows, columns = linear_sum_assignment(np.where(apart < 1, apart - real[*peaks[own].T][:, None], 9))
            near = apart[rows, columns] < 1
            wanted[own[rows[near]], 0] = 1
            left = np.delete(apart, columns[near], axis=1)
            wanted[own[left.argmin(axis=0)[left.min(axis=0) < 1]], 1] = 1
    within = ((peaks[:, 1:] >= BORDER_CELLS) & (peaks[:, 1:] < np.array(heat.shape[2:]) - BORDER_CELLS)).all(axis=1)
    scenes, rows, columns = torch.from_numpy(peaks[within].T)
    at_peaks = said[scenes, :, rows, columns]
    surprise = functional.binary_cross_entropy_with_logits(at_peaks, torch.from_numpy(wanted[within]), reduction="sum")
    return 0.5 * surprise / len(heat)


def side_by_side(crops: torch.Tensor, across: int) -> torch.Tensor:
    """In squares of so many a side. The net sees further than a crop is wide, and must not lean on the padding."""
    squares = crops.unflatten(0, (-1, across, across)).permute(0, 3, 1, 4, 2, 5)
    return squares.flatten(4).flatten(2, 3)


def apart(squares: torch.Tensor, across: int) -> torch.Tensor:
    return squares.unflatten(3, (across, -1)).unflatten(2, (across, -1)).permute(0, 2, 4, 1, 3, 5).flatten(0, 2)
