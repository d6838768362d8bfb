"""Runs one of the ONNX files that ship beside this module."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from referee.errors import InputError

FOLDER = Path(__file__).parent
MOST_THREADS = 2
"""These nets are small: more threads cost more than they save, and the laptop may be streaming too."""


class Net:
    """A net with one input and one output, both float32."""

    def __init__(self, path: Path) -> None:
        # onnxruntime reports to its maker unless this is set before it is imported.
        os.environ["ORT_DISABLE_TELEMETRY"] = "1"
        try:
            import onnxruntime
        except ImportError as error:
            raise InputError(
                "onnxruntime will not load: on Windows install the Microsoft Visual C++ Redistributable "
                "(https://aka.ms/vs/17/release/vc_redist.x64.exe), elsewhere install table-referee again"
            ) from error

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = min(MOST_THREADS, os.cpu_count() or 1)
        # Spinning threads burn half a core between runs.
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        # The arena would keep the memory of the largest picture ever seen.
        options.enable_cpu_mem_arena = False
        try:
            self._session = onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])
        except Exception as error:  # onnxruntime's errors share no base class
            raise InputError(f"the model {path.name} is missing or damaged: install table-referee again") from error
        self._input = self._session.get_inputs()[0].name

    def __call__(self, batch: NDArray[Any]) -> NDArray[np.float32]:
        (output,) = self._session.run(None, {self._input: np.ascontiguousarray(batch, dtype=np.float32)})
        return np.asarray(output)


@cache
def net(name: str) -> Net:
    """The shipped model of this name, loaded on first use."""
    return Net(FOLDER / f"{name}.onnx")
