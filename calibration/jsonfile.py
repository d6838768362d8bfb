"""The one reader of JSON that people wrote or edited."""

import json
import math
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, TypeAdapter, ValidationError

from referee.errors import InputError

T = TypeVar("T")

LARGEST_JSON_BYTES = 8 * 2**20
"""The labels of a thousand tiles take under 1 MB, even indented."""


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
        pairs = _folded if fold_keys else dict
        return json.loads(data, object_pairs_hook=pairs, parse_float=_finite, parse_constant=_finite)
    except UnicodeDecodeError as error:
        raise InputError(f"{name} is not UTF-8 or UTF-16 text: save it again as UTF-8") from error
    except RecursionError as error:
        raise InputError(f"{name} nests deeper than any file of ours: is it the right file?") from error
    except json.JSONDecodeError as error:
        wrong = f"not valid JSON: {error.msg} (line {error.lineno}, column {error.colno})"
        raise InputError(f"{name} is {wrong if error.doc.strip() else 'empty'}") from error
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


class _Versioned(BaseModel):
    format: int = 0


def as_versioned(value: Any, shape: type[T], name: str, newest: int) -> T:
    """As `as_shape`, for a file of ours. One of a later format is refused as such, whatever else it holds."""
    if as_shape(value, _Versioned, name).format > newest:
        raise InputError(f"{name} is from a newer table-referee: upgrade this one")
    return as_shape(value, shape, name)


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
