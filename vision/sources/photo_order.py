"""The order in which a folder's photos were taken. Phones name them so that their names alone do not give it."""

import re
from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from pathlib import Path

from vision.pictures import taken_at

WRAPS_AT = 10_000
"""A camera's counter has four digits."""

_EDITED = re.compile(r"(?<=^img_)e(?=\d{4}$)|-edited$")
"""What an iPhone and Google Photos add to the name of an edited copy."""
_COUNTER = re.compile(r"(?<!\d)\d{4}$")


def in_order_taken(photos: Sequence[Path]) -> list[Path]:
    """By the time of capture. A photo that states none stays behind the one that its name follows.

    An edited copy is left out if its original is there: it shows the same turn, cut or in other colours.
    """
    stems = {path.stem.casefold() for path in photos}
    originals = [path for path in photos if _name(path) == path.stem.casefold() or _name(path) not in stems]
    by_name = _by_name(originals)
    stated = [taken_at(path) for path in by_name]
    # Times with a zone outlast the end of summer time, but cannot be compared with times that have none.
    if not all(time.tzinfo for time in stated if time):
        stated = [time and time.replace(tzinfo=None) for time in stated]
    if (last := min(filter(None, stated), default=None)) is None:
        return by_name
    times: dict[Path, datetime] = {}
    for path, time in zip(by_name, stated, strict=True):
        times[path] = last = time or last
    return sorted(by_name, key=times.__getitem__)


def _name(path: Path) -> str:
    return _EDITED.sub("", path.stem.casefold())


def _by_name(photos: Sequence[Path]) -> list[Path]:
    counts = sorted(int(found[0]) for path in photos if (found := _COUNTER.search(_name(path))))
    # Where the numbers are nearer each other by way of 9999 than directly, the counter has wrapped.
    first = next((high for low, high in pairwise(counts) if high - low > 0.8 * WRAPS_AT), 0)

    def key(path: Path) -> str:
        name = _COUNTER.sub(lambda count: str(int(count[0]) + WRAPS_AT * (int(count[0]) < first)), _name(path))
        # Numbers are padded so that move 10 comes after move 9.
        return re.sub(r"\d+", lambda digits: digits[0].zfill(20), name) + f"\0{path.name}"

    return sorted(photos, key=key)
