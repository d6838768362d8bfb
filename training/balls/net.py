"""The ball net and its loss."""

import torch
from torch import nn
from torch.nn import functional

from training.common import conv
from vision.balls.maps import Plane


class BallNet(nn.Module):
    """A small U: blue-green-red from 0 to 255 in, the planes of `Plane` out at half the size, chances as logits."""

    def __init__(self) -> None:
        super().__init__()
        self.edges = nn.Sequential(conv(3, 24, size=4, stride=2), conv(24, 48, size=4, stride=2))
        self.arcs = nn.Sequential(conv(48, 48), conv(48, 48))
        self.wholes = nn.Sequential(conv(48, 64, size=4, stride=2), conv(64, 64), conv(64, 48))
        self.fused = nn.Sequential(conv(48, 48), conv(48, 48))
        self.out = nn.Conv2d(48, len(Plane) * 4, 1)
        # Few cells hold a centre; starting from that saves the first hundreds of steps.
        nn.init.constant_(self.out.bias[:4], -3.5)

    def forward(self, pictures: torch.Tensor) -> torch.Tensor:
        # The logarithm makes an edge look the same in shadow as in light.
        features = self.edges(torch.log(pictures + 24) - 4.7)
        features = features + self.arcs(features)
        features = features + functional.interpolate(self.wholes(features), scale_factor=2.0)
        return functional.pixel_shuffle(self.out(features + self.fused(features)), 2)


def losses(said: torch.Tensor, truth: torch.Tensor) -> dict[str, torch.Tensor]:
    def surprise(plane: Plane) -> torch.Tensor:
        return functional.binary_cross_entropy_with_logits(said[:, plane], truth[:, plane], reduction="none")

    def error(plane: Plane) -> torch.Tensor:
        return (said[:, plane] - truth[:, plane]).abs()

    return {
        "centre": 16 * (surprise(Plane.CENTRE)).mean(),
        "size": 6 * (truth[:, Plane.CENTRE] * error(Plane.SIZE)).mean(),
        "hides": 2 * (truth[:, Plane.CENTRE] * surprise(Plane.HIDES)).mean(),
        "body": 0.5 * surprise(Plane.BODY).mean(),
        "votes": (truth[:, Plane.BODY] * (error(Plane.TO_X) + error(Plane.TO_Y))).mean(),
    }
