"""A species that gets another name in mid-game is still the same species."""

from collections.abc import Sequence
from dataclasses import fields, is_dataclass, replace
from typing import Any

from referee.ledger import Entry
from referee.robale.facts import Fact, SpeciesPicked, SpeciesRenamed
from referee.robale.setup import Setup
from referee.robale.tiles import Tile


def renamed_picks(picked: Sequence[str], old: str, new: str) -> tuple[str, ...]:
    """If both picks have been joined into one, the old name stays: the referee then asks for another pick."""
    if new.casefold() in {name.casefold() for name in picked}:
        return tuple(picked)
    return tuple(new if name.casefold() == old.casefold() else name for name in picked)


def as_renamed(setup: Setup, entries: Sequence[Entry[Fact]]) -> tuple[Setup, list[Entry[Fact]]]:
    """The game as if each species had always had its newest name."""
    before: list[Entry[Fact]] = []
    for entry in entries:
        if isinstance(renaming := entry.fact, SpeciesRenamed):
            setup = replace(setup, picked=renamed_picks(setup.picked, renaming.old, renaming.new))
            before = [replace(each, fact=_renamed(each.fact, renaming)) for each in before]
        else:
            before.append(entry)
    return setup, before


def _renamed(value: Any, renaming: SpeciesRenamed) -> Any:
    """Wherever in a fact a tile or a pick is."""
    if isinstance(value, Tile):
        return value.renamed({renaming.old: renaming.new})
    if isinstance(value, SpeciesPicked):
        return SpeciesPicked(renamed_picks(value.species, renaming.old, renaming.new))
    if type(value) is tuple:
        return tuple(_renamed(each, renaming) for each in value)
    if is_dataclass(value) and not isinstance(value, type):
        return replace(value, **{each.name: _renamed(getattr(value, each.name), renaming) for each in fields(value)})
    return value
