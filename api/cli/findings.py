"""What `tableref doctor` reports, and the one check that must run before anything heavy is imported."""

import importlib
import sys
from dataclasses import dataclass
from enum import StrEnum


class Outcome(StrEnum):
    OK = "ok"
    WARNING = "warning"
    PROBLEM = "problem"


@dataclass(frozen=True)
class Finding:
    topic: str
    outcome: Outcome
    text: str


_REINSTALL = "install table-referee again, in an environment of its own"
_CURES = {
    ("onnxruntime", "win32"): "install the Microsoft Visual C++ Redistributable, from Microsoft's site",
    ("cv2", "win32"): "on an N edition of Windows, add the Media Feature Pack under Optional features",
}


def check_libraries() -> Finding:
    """The two that bring compiled code of their own, and need some of the system's."""
    versions = []
    for module, name in {"cv2": "OpenCV", "onnxruntime": "onnxruntime"}.items():
        try:
            versions.append(f"{name} {importlib.import_module(module).__version__}")
        except (ImportError, OSError) as error:
            cure = _CURES.get((module, sys.platform), _REINSTALL)
            return Finding("libraries", Outcome.PROBLEM, f"{name} will not load ({error}): {cure}")
    return Finding("libraries", Outcome.OK, f"{' and '.join(versions)} load")
