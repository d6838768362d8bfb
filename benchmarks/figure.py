"""One measured number."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    target: str = ""
    """What it should be, in words: "at least 4"."""
