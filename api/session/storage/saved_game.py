"""A game as the journal keeps it."""

import secrets
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple


class Row(NamedTuple):
    id: int
    t: float
    fact: str


@dataclass
class SavedGame:
    kind: str
    setup: str
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    started: str = field(default_factory=lambda: datetime.now(UTC).isoformat(timespec="seconds"))
    rows: list[Row] = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    pictured: set[int] = field(default_factory=set)
    """The entries that have evidence."""
    unsaved_evidence: dict[int, bytes] = field(default_factory=dict)
    """Pictures stay in memory only until the journal has them."""
