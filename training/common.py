"""What every net's training shares: layers, the optimiser, the loop with its checkpoints, and the export."""

import time
from collections.abc import Callable, Iterable
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from torch import Tensor, nn

_CHECKPOINT_STEPS = 250


def set_up(seed: int, threads: int = 1) -> None:
    """Seeds torch, and keeps a training to its share of the processor."""
    cv2.setNumThreads(1)
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    torch.manual_seed(seed)


def conv(before: int, after: int, *, size: int = 3, stride: int = 1, dilation: int = 1) -> nn.Module:
    padding = dilation * ((size - 1) // 2)
    return nn.Sequential(
        nn.Conv2d(before, after, size, stride, padding, dilation, bias=False), nn.BatchNorm2d(after), nn.ReLU(True)
    )


class Residual(nn.Module):
    def __init__(self, channels: int, dilation: int = 1) -> None:
        super().__init__()
        self.body = conv(channels, channels, dilation=dilation)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.body(features)


def half_precision() -> torch.autocast:
    """Nearly twice as fast where the processor has bfloat16, and far slower where it has not."""
    return torch.autocast("cpu", torch.bfloat16, enabled=torch.cpu._is_avx512_bf16_supported())


class _Muon:
    """Momentum with each layer's step made orthogonal: small nets learn in far fewer steps than with Adam alone."""

    def __init__(self, weights: Iterable[Tensor]) -> None:
        self.weights = list(weights)
        self.momenta = [torch.zeros_like(weight) for weight in self.weights]

    def step(self, rate: float) -> None:
        for weight, momentum in zip(self.weights, self.momenta, strict=True):
            momentum.lerp_(weight.grad, 0.1)
            step = weight.grad.lerp(momentum, 0.9).reshape(len(weight), -1)
            step = step / (step.norm() + 1e-7)
            # Newton-Schulz on the Gram matrix alone, which is far smaller than the layer.
            gram, turn = step @ step.T, torch.eye(len(step))
            for _ in range(4):
                factor = 3.4445 * torch.eye(len(step)) - 4.775 * gram + 2.0315 * gram @ gram
                gram, turn = factor @ gram @ factor, factor @ turn
            step = turn @ step
            weight.data.mul_(1 - rate * 0.03).sub_(step.view(weight.shape), alpha=rate)


def train(
    net: nn.Module,
    losses: Callable[[np.random.Generator], dict[str, Tensor]],
    steps: int,
    seed: int,
    checkpoint: Path,
    *,
    rate: float = 1,
) -> None:
    """Lowers the sum of `losses`, which draws a batch and scores the net on it. Resumes from the checkpoint.

    `rate` scales every step: a net that is trained already wants smaller ones.
    """
    learning = {name: p for name, p in net.named_parameters() if p.requires_grad}
    hidden = {name: p for name, p in learning.items() if p.ndim > 1 and not name.startswith("out")}
    muon = _Muon(hidden.values())
    adam = torch.optim.AdamW([p for name, p in learning.items() if name not in hidden], weight_decay=0)
    first = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        net.load_state_dict(saved["net"])
        adam.load_state_dict(saved["adam"])
        first = saved["step"]
    net.to(memory_format=torch.channels_last).train()
    recent: list[list[float]] = []
    for step in range(first, steps):
        pace = rate * min((step + 1) / 100, 1, (1 - step / steps) / 0.7)
        adam.param_groups[0]["lr"] = 0.004 * pace
        parts = losses(np.random.default_rng([seed, step]))
        net.zero_grad()
        torch.stack(list(parts.values())).sum().backward()
        adam.step()
        muon.step(0.015 * pace)
        recent.append([part.item() for part in parts.values()])
        if (step + 1) % _CHECKPOINT_STEPS == 0 or step + 1 == steps:
            means = " ".join(f"{name} {mean:.4f}" for name, mean in zip(parts, np.mean(recent, axis=0), strict=True))
            print(f"step {step + 1}/{steps}, {time.process_time() / 60:.1f} CPU minutes: {means}", flush=True)
            recent.clear()
            partial = checkpoint.with_suffix(".part")
            torch.save({"net": net.state_dict(), "adam": adam.state_dict(), "step": step + 1}, partial)
            partial.replace(checkpoint)


def export(net: nn.Module, example: Tensor, free_axes: Iterable[int], path: Path) -> None:
    """Writes one self-contained ONNX file whose input may have any length along `free_axes`."""
    shapes = (dict.fromkeys(free_axes, torch.export.Dim.DYNAMIC),)
    net.to(memory_format=torch.contiguous_format).eval()
    program = torch.onnx.export(net, (example,), opset_version=18, dynamic_shapes=shapes, verbose=False)
    model = program.model_proto
    # These hold the paths of the machine that trained it.
    for part in (model, model.graph, *model.graph.node, *model.graph.value_info, *model.graph.input):
        del part.metadata_props[:]
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".part")
    onnx.save(model, partial, format="protobuf")
    partial.replace(path)
