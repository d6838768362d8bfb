"""The facts of one game, whatever the game. Nothing is erased: a correction is one more entry."""

from collections.abc import Container, Iterable
from copy import copy
from dataclasses import dataclass, replace
from typing import Any, Generic, TypeVar

from referee.refusal import Refusal

F = TypeVar("F")
F_co = TypeVar("F_co", covariant=True)


@dataclass(frozen=True)
class Entry(Generic[F_co]):
    """A fact, its number in the game (from 1) and the game time in seconds at which it was learnt."""

    id: int
    t: float
    fact: F_co
    amended: bool = False
    """Whether a person has put this fact in the place of the one first written."""


@dataclass(frozen=True)
class Undo:
    """Entry `target` did not happen."""

    target: int


@dataclass(frozen=True)
class Redo:
    """Entry `target` did happen after all."""

    target: int


@dataclass(frozen=True)
class Amend(Generic[F_co]):
    """Entry `target` should have said `fact`."""

    target: int
    fact: F_co
    along_with: int | None = None
    """An entry that the same tap wrote. This one stands and falls with it."""


class Ledger(Generic[F]):
    """Works out which facts are in force. An amendment can itself be undone and redone."""

    def __init__(self, written: Iterable[Entry[F | Undo | Redo | Amend[F]]] = ()) -> None:
        self._written: list[Entry[object]] = []
        self._facts: dict[int, Entry[F]] = {}
        self._amendments: dict[int, Amend[F]] = {}
        self._undone: dict[int, None] = {}
        self._redoable: list[int] = []
        self._kinds: tuple[type, ...] = (object,)
        for entry in written:
            self.write(entry)

    @property
    def last_id(self) -> int:
        return self._written[-1].id if self._written else 0

    @property
    def last_t(self) -> float:
        return self._written[-1].t if self._written else 0.0

    def only(self, kinds: tuple[type, ...]) -> "Ledger[Any]":
        """A live view of this same history that lists only facts of these kinds, for the judge of a part of a game."""
        view = copy(self)
        view._kinds = kinds
        return view

    def write(self, entry: Entry[F | Undo | Redo | Amend[F]]) -> None:
        """Add an entry. One that corrects nothing is refused."""
        match entry.fact:
            case Undo(target):
                if target in self._undone or target not in self:
                    raise Refusal("cannot_undo", f"there is no event {target} to undo", id=target)
                self._undone[target] = None
                self._redoable.append(target)
            case Redo(target):
                if target not in self._undone:
                    raise Refusal("cannot_redo", f"event {target} has not been undone", id=target)
                del self._undone[target]
                self._redoable[:] = [other for other in self._redoable if other != target]
            case Amend(target) as amendment:
                self.standing(target)
                self._amendments[entry.id] = amendment
                self._redoable.clear()
            case fact:
                self._facts[entry.id] = Entry(entry.id, entry.t, fact)
                self._redoable.clear()
        self._written.append(entry)

    def in_force(self) -> list[Entry[F]]:
        """What a judge is given: the facts in order, as amended, without those undone."""
        return [entry for entry in self._as_amended() if entry.id not in self._undone]

    def undone(self) -> list[Entry[F]]:
        return [entry for entry in self._as_amended() if entry.id in self._undone]

    def __contains__(self, entry_id: int) -> bool:
        about = self._facts.get(self.subject(entry_id))
        return about is not None and isinstance(about.fact, self._kinds)

    def subject(self, entry_id: int) -> int:
        """The entry that this one amends, or else itself."""
        return self._amendments[entry_id].target if entry_id in self._amendments else entry_id

    def standing(self, entry_id: int) -> F:
        """The fact of an entry as it now stands."""
        if entry_id not in self._facts or entry_id in self._undone:
            raise Refusal("no_such_event", f"there is no event {entry_id} to amend", id=entry_id)
        amendments = (each.fact for each in reversed(self._in_effect().values()) if each.target == entry_id)
        return next(amendments, self._facts[entry_id].fact)

    def first_written(self, entry_id: int) -> F:
        """The fact of an entry before anybody amended it."""
        return self._facts[entry_id].fact

    def corrections(self) -> dict[int, int]:
        """For each amended entry that stands, the entry to undo to take its newest correction back."""
        standing = ((id_, each) for id_, each in self._in_effect().items() if each.target not in self._undone)
        return {each.target: each.along_with or id_ for id_, each in standing}

    def next_to_undo(self, shown: Container[int]) -> int | None:
        """The newest entry that stands, among those whose effect a person has been `shown`, and their amendments."""
        facts = (id_ for id_ in reversed(self._facts) if id_ in shown and id_ not in self._undone)
        return max((next(facts, 0), *self.corrections().values())) or None

    def next_to_redo(self) -> int | None:
        """The entry undone last, unless something has happened since."""
        return self._redoable[-1] if self._redoable else None

    def _in_effect(self) -> dict[int, Amend[F]]:
        undone = self._undone.keys()
        return {id_: each for id_, each in self._amendments.items() if undone.isdisjoint((id_, each.along_with))}

    def _as_amended(self) -> list[Entry[F]]:
        newest = {each.target: each.fact for each in self._in_effect().values()}
        return [
            replace(entry, fact=newest[id_], amended=True) if id_ in newest else entry
            for id_, entry in self._facts.items()
            if isinstance(entry.fact, self._kinds)
        ]
