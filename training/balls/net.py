"""The ball net and its loss."""

import torch
from torch import nn
from torch.nn import functional

from training.common import conv
from vision.balls.maps import PEAK_MASS, Plane


class BallNet(nn.Module):
    """A small U: the channels of `maps.shown` in, the planes of `Plane` out at half the size, chances as logits."""

    def __init__(self) -> None:
        super().__init__()
        self.edges = nn.Sequential(conv(8, 32, size=4, stride=2), conv(32, 48, size=4, stride=2))
        self.arcs = nn.Sequential(conv(48, 48), conv(48, 48))
        self.wholes = nn.Sequential(conv(48, 64, stride=2), conv(64, 64))
        self.heaps = conv(64, 64, dilation=2)
        self.back = conv(64, 48, size=1)
        self.fused = nn.Sequential(conv(48, 48), conv(48, 48))
        self.out = nn.Conv2d(48, len(Plane) * 4, 1)
        # Few cells hold a centre; starting from that saves the first hundreds of steps.
        nn.init.constant_(self.out.bias[:8], -4.5)

    def forward(self, channels: torch.Tensor) -> torch.Tensor:
        features = self.edges(channels)
        features = features + self.arcs(features)
        wholes = self.wholes(features)
        features = features + functional.interpolate(self.back(wholes + self.heaps(wholes)), scale_factor=2.0)
        return functional.pixel_shuffle(self.out(features + self.fused(features)), 2)


def losses(said: torch.Tensor, truth: torch.Tensor, compared: torch.Tensor) -> dict[str, torch.Tensor]:
    """`compared` is 1 for each scene that came with an earlier picture."""
    chances, measures = said.contiguous().split([Plane.SIZE, 3], dim=1)
    surprise = functional.binary_cross_entropy_with_logits(chances, truth[:, : Plane.SIZE], reduction="none").unbind(1)
    size, to_x, to_y = (measures - truth[:, Plane.SIZE :]).abs().unbind(1)
    centre = truth[:, Plane.CENTRE]
    # A piece must be worth one, however unsure the net is of its exact place: the count is made of these sums.
    miscount = functional.avg_pool2d(chances[:, :1].sigmoid() - centre[:, None], 8, 4) * 64 / PEAK_MASS
    return {
        "centre": 40 * surprise[Plane.CENTRE].mean(),
        "count": 3 * miscount.square().mean(),
        "hidden": 8 * surprise[Plane.HIDDEN].mean(),
        "inside": 8 * (centre * surprise[Plane.INSIDE]).mean(),
        "new": 8 * (centre * surprise[Plane.NEW] * compared[:, None, None]).mean(),
        "cover": 0.6 * surprise[Plane.COVER].mean(),
        "body": 0.6 * surprise[Plane.BODY].mean(),
        "size": 8 * (centre * size).mean(),
        "votes": (truth[:, Plane.BODY] * (to_x + to_y)).mean(),
    }
