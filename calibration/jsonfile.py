"""The one reader of JSON that people wrote or edited, and the one way in which files are saved."""

import json
import math
import os
import re
import tempfile
import time
from pathlib import Path
from typing import Any, TypeVar

from pydantic import TypeAdapter, ValidationError

from referee.errors import InputError

T = TypeVar("T")

LARGEST_JSON_BYTES = 8 * 2**20
"""The labels of a thousand tiles take under 1 MB, even indented."""
DEEPEST_JSON = 32
"""Our deepest format nests 8 levels."""
REPLACE_WAITS_S = (0.05, 0.1, 0.2, 0.4)
"""Windows refuses to replace a file while another program, such as OBS, is reading it."""

_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[\[\]{}]', re.DOTALL)


def load_json(path: Path, shape: type[T], what: str) -> T:
    """The file as a pydantic model or dataclass. `what` names it in messages: "labels file"."""
    return as_shape(read_json(path, what), shape, f"the {what} {path}")


def read_json(path: Path, what: str) -> Any:
    """The file's plain value, as `parse_json` gives it."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_JSON_BYTES + 1)
    except FileNotFoundError as error:
        raise InputError(f"the {what} {path} does not exist: check its name") from error
    except OSError as error:
        cause = "it is a folder" if path.is_dir() else error.strerror
        raise InputError(f"the {what} {path} cannot be read: {cause}") from error
    return parse_json(data, f"the {what} {path}")


def parse_json(data: bytes, name: str, *, fold_keys: bool = True) -> Any:
    """UTF-8, -16 or -32 with or without a byte-order mark. Keys come in lower case unless they are names."""
    if len(data) > LARGEST_JSON_BYTES:
        raise InputError(f"{name} is larger than {LARGEST_JSON_BYTES // 2**20} MB: is it the right file?")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not UTF-8 or UTF-16 text: save it again as UTF-8") from error
    if not text.strip():
        raise InputError(f"{name} is empty")
    if _depth(text) > DEEPEST_JSON:
        raise InputError(f"{name} nests deeper than {DEEPEST_JSON} levels: is it the right file?")
    try:
        pairs = _folded if fold_keys else dict
        return json.loads(text, object_pairs_hook=pairs, parse_float=_finite, parse_constant=_finite)
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name} is not valid JSON: {error.msg} (line {error.lineno}, column {error.colno})"
        ) from error
    except ValueError as error:
        raise InputError(f"{name} cannot be used: {str(error)[:100]}") from error


def as_shape(value: Any, shape: type[T], name: str) -> T:
    """Check a plain value against a type. Numbers written as text are read as numbers."""
    try:
        return TypeAdapter(shape).validate_python(value)
    except ValidationError as error:
        first = error.errors()[0]
        place = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in first["loc"]).lstrip(".")
        problem = first["msg"].removeprefix("Value error, ")
        raise InputError(f"{name} is wrong at {place or 'its top level'}: {problem}") from error


def write_json(path: Path, value: object) -> None:
    write_atomically(path, (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode())


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever happens, `path` holds either all of the old file or all of the new. Only its owner may read it."""
    scratch = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=".saving-", delete=False) as file:
            scratch = Path(file.name)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(scratch, path)
    except OSError as error:
        raise InputError(f"{path} cannot be saved: {error.strerror}") from error
    finally:
        if scratch:
            scratch.unlink(missing_ok=True)


def _replace(scratch: Path, path: Path) -> None:
    for wait_s in REPLACE_WAITS_S:
        try:
            scratch.replace(path)
        except PermissionError:
            time.sleep(wait_s)
        else:
            return
    scratch.replace(path)


def _depth(text: str) -> int:
    """How deeply brackets nest, found without parsing, which recurses."""
    depth = deepest = 0
    for token in _STRING_OR_BRACKET.finditer(text):
        depth += (token[0] in "[{") - (token[0] in "]}")
        deepest = max(deepest, depth)
    return deepest


def _folded(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    folded: dict[str, Any] = {}
    for key, value in pairs:
        if folded.setdefault(key.strip().lower(), value) != value:
            raise ValueError(f"{key!r} is given twice with different values")
    return folded


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text} is not an ordinary number")
    return number
