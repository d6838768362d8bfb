"""Lets training go on from a shipped ONNX file, even into a net that has grown wider or deeper since."""

from collections.abc import Callable
from pathlib import Path

import onnx
import torch
from onnx import numpy_helper
from torch import Tensor, nn

_ROW_LENGTH = 1.3
"""About what Muon brings a layer's rows to. Behind a batch norm, it only sets how fast they learn."""


def warm_start(net: nn.Module, shipped: Path, run_a_batch: Callable[[], object]) -> None:
    """Makes the net answer as the file does. What the file lacks keeps its random weights, and has no say yet."""
    stored = {each.name: torch.tensor(numpy_helper.to_array(each)) for each in onnx.load(shipped).graph.initializer}
    layers, hooks = dict(net.named_modules()), []
    with torch.no_grad():
        for name, parameter in net.named_parameters():
            if name not in stored:
                continue
            old = stored[name]
            parameter[: len(old)] = 0
            parameter[tuple(slice(size) for size in old.shape)] = old
            if (bias := stored.get(f"{name}_bias")) is not None:
                # The export folded the batch norm that follows into this layer: take it out again.
                lengths = old.flatten(1).norm(dim=1).clamp(min=1e-6) / _ROW_LENGTH
                parameter[: len(old)] /= lengths.view(-1, *[1] * (old.ndim - 1))
                parent, number, _ = name.rsplit(".", 2)
                hooks.append(layers[f"{parent}.{int(number) + 1}"].register_forward_pre_hook(_unfolder(lengths, bias)))
        net.train()
        run_a_batch()
    for hook in hooks:
        hook.remove()


def _unfolder(lengths: Tensor, bias: Tensor) -> Callable[[nn.Module, tuple[Tensor]], None]:
    def unfold(norm: nn.Module, inputs: tuple[Tensor]) -> None:
        features = inputs[0].transpose(0, 1).flatten(1)[: len(bias)]
        norm.weight[: len(bias)] = (features.var(dim=1) + norm.eps).sqrt() * lengths
        norm.bias[: len(bias)] = features.mean(dim=1) * lengths + bias

    return unfold


def average_with(trained: Path, before: onnx.ModelProto) -> None:
    """Moves the file's weights halfway back to those that it started from.

    On real photographs that does better than either, since each has faults of its own from the drawn scenes.
    """
    model, old = onnx.load(trained), {each.name: numpy_helper.to_array(each) for each in before.graph.initializer}
    for each in model.graph.initializer:
        new = numpy_helper.to_array(each)
        if new.dtype.kind == "f" and each.name in old and old[each.name].shape == new.shape:
            each.CopyFrom(numpy_helper.from_array((new + old[each.name]) / 2, each.name))
    onnx.save(model, trained)
