"""Checks a taught set's readings against the net's own, for a set that may be of another box."""

from collections import Counter
from collections.abc import Iterable, Sequence

from referee.robale.tiles import Tile
from vision.tiles.glance import Glance
from vision.tiles.palette import Palette
from vision.tiles.patches import Pyramid
from vision.tiles.readers import UntaughtReader


class CrossCheck:
    def __init__(self) -> None:
        self._reader = UntaughtReader(Palette())
        self._names: dict[str, str] = {}

    def agrees(
        self, pyramid: Pyramid, glances: Sequence[Glance], tiles: Sequence[Tile | None], *, whole_table: bool
    ) -> list[bool]:
        """For each glance, whether the net alone sees that tile too, whatever it would call the species."""
        own = [seen.tile for seen in self._reader.read(pyramid, glances, whole_table=whole_table)]
        if whole_table:
            self._names = paired_names(zip(own, tiles, strict=True))
        return [is_same(mine, theirs, self._names) for mine, theirs in zip(own, tiles, strict=True)]


def paired_names(readings: Iterable[tuple[Tile | None, Tile | None]]) -> dict[str, str]:
    """From the species of the first of each two readings of a tile to those of the second, one to one, by vote."""
    votes = Counter(
        (fragment.species, other.species)
        for first, second in readings
        if first and second
        for fragment in first.fragments
        if (other := second.at(fragment.sides[0]))
    )
    names: dict[str, str] = {}
    for (name, other_name), _ in votes.most_common():
        if name not in names and other_name not in names.values():
            names[name] = other_name
    return names


def is_same(first: Tile | None, second: Tile | None, names: dict[str, str]) -> bool:
    """Whether two readings differ only by these names."""
    return bool(first and all(each.species in names for each in first.fragments) and first.renamed(names) == second)
