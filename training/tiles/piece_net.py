"""The piece net: for each side of a tile, what leaves there, and how like other pieces it looks."""

import numpy as np
import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from training.common import Residual, conv
from vision.tiles.read.piece_net import COAT_SIZE, DRAWING_SIZE, INPUT_PX
from vision.tiles.shapes import CODES

PRETRAINED = "timm/resnet18.a1_in1k"
MASK_PX = INPUT_PX // 4
_WIDE = 128
_DOWN, _ACROSS = np.indices((MASK_PX, MASK_PX), np.float32) / (MASK_PX - 1)
_FROM_SIDE = np.stack([_DOWN, 1 - _ACROSS, 1 - _DOWN, _ACROSS])


class _Block(nn.Module):
    """A ResNet's basic block, under the names of the pretrained weights."""

    def __init__(self, before: int, after: int) -> None:
        super().__init__()
        stride = after // before
        self.conv1, self.bn1 = nn.Conv2d(before, after, 3, stride, 1, bias=False), nn.BatchNorm2d(after)
        self.conv2, self.bn2 = nn.Conv2d(after, after, 3, 1, 1, bias=False), nn.BatchNorm2d(after)
        shortcut = [nn.Conv2d(before, after, 1, stride, bias=False), nn.BatchNorm2d(after)] if stride > 1 else []
        self.downsample = nn.Sequential(*shortcut)

    def forward(self, features: Tensor) -> Tensor:
        inner = self.bn2(self.conv2(self.bn1(self.conv1(features)).relu_()))
        return (inner + self.downsample(features)).relu_()


class _Trunk(nn.Module):
    """The first three stages of ResNet-18. The first stays as it was pretrained, which saves a third of the work."""

    def __init__(self) -> None:
        super().__init__()
        self.conv1, self.bn1 = nn.Conv2d(3, 64, 7, 2, 3, bias=False), nn.BatchNorm2d(64)
        self.layer1 = nn.Sequential(_Block(64, 64), _Block(64, 64))
        self.layer2 = nn.Sequential(_Block(64, 128), _Block(128, 128))
        self.layer3 = nn.Sequential(_Block(128, 256), _Block(256, 256))
        weights = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
        self.load_state_dict({name: weights[name] for name in self.state_dict()})
        for frozen in (self.conv1, self.bn1, self.layer1):
            frozen.requires_grad_(False)
        for block in (*self.layer2, *self.layer3):
            for layer, norm in ((block.conv1, block.bn1), (block.conv2, block.bn2)):
                # Behind a batch norm, a layer's size only sets how fast it learns.
                scale = _PRETRAINED_ROW / layer.weight.data.flatten(1).norm(dim=1).mean()
                layer.weight.data *= scale
                norm.running_mean *= scale
                norm.running_var *= scale**2

    def forward(self, pixels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        self.bn1.eval()
        self.layer1.eval()
        fine = self.layer1(functional.max_pool2d(self.bn1(self.conv1(pixels)), 3, 2, 1).relu_())
        middle = self.layer2(fine)
        return fine, middle, self.layer3(middle)


_PRETRAINED_ROW = 2.5
"""About twice what Muon brings a fresh layer's rows to, so that the pretrained ones change half as fast."""


def _dense(before: int, after: int) -> nn.Module:
    return nn.Sequential(nn.Linear(before, after, bias=False), nn.BatchNorm1d(after), nn.ReLU())


class PieceNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.trunk = _Trunk()
        self.narrow = conv(256, _WIDE, size=1)
        self.out_position = nn.Parameter(0.3 * torch.randn(_WIDE, MASK_PX // 4, MASK_PX // 4))
        self.coarse = nn.Sequential(Residual(_WIDE), Residual(_WIDE, 2), Residual(_WIDE))
        self.whole = nn.Sequential(conv(_WIDE, 96, stride=2), nn.Flatten(), _dense(96 * (MASK_PX // 8) ** 2, 160))
        self.up = nn.Sequential(conv(_WIDE, 48, size=1), nn.Upsample(scale_factor=2))
        self.across = conv(128, 48, size=1)
        self.middle = Residual(48)
        self.out_masks = nn.Conv2d(48, 4 * 4, 1)
        self.out_heed = nn.Conv2d(48, 2, 1)
        self.out_whole = nn.Linear(160, 4 * CODES)
        self.colours = nn.Sequential(conv(3, 24, size=1), conv(24, 24, size=1))
        self.coat = nn.Sequential(_dense(24 * 2 + 9 + 64 + 48, 160), _dense(160, 96))
        self.drawing = _dense(256 + _WIDE + 48, 256)
        self.out_coat = nn.Linear(96, COAT_SIZE + 1)
        self.out_drawing = nn.Linear(256, DRAWING_SIZE + CODES)
        nn.init.zeros_(self.out_whole.weight)
        self.register_buffer("from_side", torch.from_numpy(_FROM_SIDE))

    def parts(self, patches: Tensor) -> tuple[Tensor, Tensor]:
        """From blue, green and red of 0 to 255: a row for each side, laid out as the product takes it; and masks."""
        level = patches.square().mean(dim=(1, 2, 3), keepdim=True).sqrt() + 4
        pixels = (patches.flip(1) / level - 0.9) * 2.2
        fine, middle, deep = self.trunk(pixels)
        coarse = self.coarse(self.narrow(deep) + self.out_position)
        joined = self.middle(self.up(coarse) + self.across(middle))
        masks = functional.pixel_shuffle(self.out_masks(joined), 2)
        heed = functional.interpolate(self.out_heed(joined), scale_factor=2)
        claims = functional.logsigmoid(masks)

        def pooled(scores: Tensor, features: Tensor) -> Tensor:
            weights = scores.flatten(2).softmax(2).view(scores.shape)
            step = MASK_PX // features.shape[-1]
            return (functional.avg_pool2d(weights, step) * step**2).flatten(2) @ features.flatten(2).transpose(1, 2)

        small = functional.avg_pool2d(patches, 4)
        logs = ((small + 12) / level).log()
        tones = torch.cat([self.colours(logs), logs], dim=1)
        # Away from its side a worm may be crossed by another, or turn into a face.
        on_coat = 3 * claims.detach() - 4 * self.from_side
        on_ground = 3 * functional.logsigmoid(-masks.detach()).sum(dim=1, keepdim=True)
        own, ground = pooled(on_coat + heed[:, :1], tones), pooled(on_ground, tones).expand(-1, 4, -1)
        coat = [own, ground, pooled(on_coat, logs), *(pooled(on_coat + heed[:, :1], each) for each in (fine, joined))]
        drawing = [pooled(2 * claims + heed[:, 1:], each) for each in (deep, coarse, joined)]
        coats = self.out_coat(self.coat(torch.cat(coat, dim=2).flatten(0, 1))).unflatten(0, (-1, 4))
        drawn = self.out_drawing(self.drawing(torch.cat(drawing, dim=2).flatten(0, 1))).unflatten(0, (-1, 4))
        codes = self.out_whole(self.whole(coarse)).unflatten(1, (4, CODES)) + drawn[..., DRAWING_SIZE:]
        colours = pooled(on_coat, small), pooled(on_ground, small).expand(-1, 4, -1)
        return torch.cat([codes, coats, drawn[..., :DRAWING_SIZE], *colours], dim=2), masks

    def forward(self, patches: Tensor) -> Tensor:
        return self.parts(patches)[0]
