"""Keeps our top-level packages out of the way of a program's own modules.

Ours have names as common as `api` and `models`, and `sys.modules` has room for one of each. So those two, and any
other that the program has one of, are loaded under a private name, and our own modules get an `__import__` that leads
there. The program's imports are never touched, and the rest of ours keep their names, so that `tableref.Board` is the
`Board` of `referee.robale.board`.
"""

import builtins
import sys
from collections.abc import Mapping, Sequence
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import find_spec, spec_from_file_location
from pathlib import Path
from types import ModuleType

_ROOT = Path(__file__).resolve().parents[1]
_FOLDERS = ("api", "calibration", "models", "referee", "simulator", "vision")
_ALWAYS_PRIVATE = ("api", "models")
"""A program may make its own importable later, as pytest and notebooks do. The manual shows no import from either."""


def _name_for(folder: str) -> str:
    if folder in sys.modules:
        origin = getattr(sys.modules[folder], "__file__", None)
    else:
        spec = None if folder in _ALWAYS_PRIVATE else find_spec(folder)
        origin = spec.origin if spec else None
    is_ours = origin is not None and Path(origin).resolve().parent == _ROOT / folder
    return folder if is_ours else f"_tableref_{folder}"


_NAMES = {folder: _name_for(folder) for folder in _FOLDERS}
_FOLDER_OF = {name: folder for folder, name in _NAMES.items()}


def _import(
    name: str,
    globals: Mapping[str, object] | None = None,
    locals: Mapping[str, object] | None = None,
    fromlist: Sequence[str] = (),
    level: int = 0,
) -> ModuleType:
    top, dot, rest = name.partition(".")
    return builtins.__import__(name if level else _NAMES.get(top, top) + dot + rest, globals, locals, fromlist, level)


_BUILTINS = vars(builtins) | {"__import__": _import}


class _Loader(SourceFileLoader):
    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__builtins__"] = _BUILTINS
        super().exec_module(module)


class _Finder:
    """Answers only for our own modules."""

    def find_spec(self, name: str, path: Sequence[str] | None, _target: object = None) -> ModuleSpec | None:
        if name in _FOLDER_OF:
            spec = spec_from_file_location(name, _ROOT / _FOLDER_OF[name] / "__init__.py")
        elif name.partition(".")[0] in (*_FOLDER_OF, __package__):
            spec = PathFinder.find_spec(name, path)
        else:
            return None
        if spec and spec.origin and type(spec.loader) is SourceFileLoader:
            spec.loader = _Loader(name, spec.origin)
        return spec


if any(name != folder for folder, name in _NAMES.items()):
    sys.meta_path.insert(0, _Finder())
