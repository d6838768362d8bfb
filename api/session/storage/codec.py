"""Setups and facts as the journal's text, and back."""

import json
from collections.abc import Iterable
from functools import cache
from typing import Any

from pydantic import TypeAdapter

from referee.ledger import Amend, Redo, Undo


def encode(value: object) -> str:
    return json.dumps(_plain(value), separators=(",", ":"))


def decode(text: str, types: Iterable[type]) -> Any:
    """Raises `ValueError` unless the text is what `encode` gives for one of these types or for a correction."""
    try:
        return _typed(json.loads(text), {each.__name__: each for each in (*types, Undo, Redo)})
    except (KeyError, TypeError, AttributeError) as error:
        raise ValueError(f"not an entry of this game: {error}") from error


def _plain(value: object) -> dict[str, Any]:
    if isinstance(value, Amend):
        along = {"along_with": value.along_with} if value.along_with else {}
        return {"Amend": {"target": value.target, "fact": _plain(value.fact), **along}}
    kind: type = type(value)
    return {kind.__name__: _adapter(kind).dump_python(value, mode="json", warnings=False)}


def _typed(plain: dict[str, Any], types: dict[str, type]) -> Any:
    ((name, fields),) = plain.items()
    if name == "Amend":
        return Amend(int(fields["target"]), _typed(fields["fact"], types), int(fields.get("along_with", 0)) or None)
    return _adapter(types[name]).validate_python(fields)


@cache
def _adapter(kind: Any) -> TypeAdapter[Any]:
    return TypeAdapter(kind)
