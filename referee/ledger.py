"""The facts of one game, whatever the game. Nothing is erased: a correction is one more entry."""

from bisect import bisect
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
    picked: bool = False
    """A person picked it out of the history. That is a step of its own, which can be undone in its turn."""


@dataclass(frozen=True)
class Redo:
    """Entry `target` did happen after all."""

    target: int
    picked: bool = False


@dataclass(frozen=True)
class Amend(Generic[F_co]):
    """Entry `target` should have said `fact`."""

    target: int
    fact: F_co
    along_with: int | None = None
    """An entry that the same tap wrote. This one stands and falls with it."""


class Ledger(Generic[F]):
    """Works out which facts are in force. An amendment can itself be undone and redone.

    Undo and Redo walk through the steps: facts, amendments, and entries that were picked to be undone or redone.
    """

    def __init__(self, written: Iterable[Entry[F | Undo | Redo | Amend[F]]] = ()) -> None:
        self._written: list[Entry[object]] = []
        self._facts: dict[int, Entry[F]] = {}
        self._amendments: dict[int, Amend[F]] = {}
        self._picks: dict[int, Undo | Redo] = {}
        self._undone: set[int] = set()
        self._switched: dict[int, list[int]] = {}
        """For each entry, those at which it fell and stood again, in turn."""
        self._steps: dict[int, None] = {}
        self._redoable: dict[int, None] = {}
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

    def write(self, entry: Entry[F | Undo | Redo | Amend[F]], *, by_camera: bool = False) -> None:
        """Add an entry. One that corrects nothing is refused. Only a person's new step leaves nothing to redo."""
        fact = entry.fact
        if isinstance(fact, Undo | Redo):
            self._switch(entry.id, fact)
        elif isinstance(fact, Amend):
            self._check_stands(fact.target)
            self._amendments[entry.id] = fact
        else:
            self._facts[entry.id] = Entry(entry.id, entry.t, fact)
        if isinstance(fact, Undo | Redo) and not fact.picked:
            left, joined = (self._steps, self._redoable) if isinstance(fact, Undo) else (self._redoable, self._steps)
            left.pop(fact.target, None)
            joined.pop(fact.target, None)
            joined[fact.target] = None
        else:
            self._steps[entry.id] = None
            if not by_camera:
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
        """The fact that this entry amends, undoes or redoes, or else itself."""
        entry_id = self._picks[entry_id].target if entry_id in self._picks else entry_id
        return self._amendments[entry_id].target if entry_id in self._amendments else entry_id

    def pick(self, entry_id: int) -> Undo | Redo | None:
        """What this entry did, if it is a step that undid or redid another."""
        return self._picks.get(entry_id)

    def stood_at(self, entry_id: int, later_id: int) -> bool:
        """Whether an entry was in force when a later one was written."""
        return bisect(self._switched.get(entry_id, ()), later_id) % 2 == 0

    def standing(self, entry_id: int) -> F:
        """The fact of an entry as it now stands."""
        self._check_stands(entry_id)
        amendments = (each.fact for each in reversed(self._in_effect().values()) if each.target == entry_id)
        return next(amendments, self._facts[entry_id].fact)

    def corrections(self) -> dict[int, int]:
        """For each amended entry that stands, the entry to undo to take its newest correction back."""
        standing = ((id_, each) for id_, each in self._in_effect().items() if each.target not in self._undone)
        return {each.target: each.along_with or id_ for id_, each in standing}

    def next_to_undo(self, shown: Container[int]) -> int | None:
        """The newest step that stands. Of the facts, only those count whose effect a person has been `shown`."""
        amendments = self._in_effect()
        for id_ in (each for each in reversed(self._steps) if each not in self._undone):
            if pick := self._picks.get(id_):
                if isinstance(pick, Undo) == (pick.target in self._undone):
                    return id_
            elif id_ in amendments and amendments[id_].target not in self._undone:
                return amendments[id_].along_with or id_
            elif id_ in self._facts and id_ in shown:
                return id_
        return None

    def redoable(self) -> list[int]:
        """The steps undone since a person last did something new, the last one first."""
        return [id_ for id_ in reversed(self._redoable) if id_ in self._undone]

    def _check_stands(self, entry_id: int) -> None:
        if entry_id not in self._facts or entry_id in self._undone:
            raise Refusal("no_such_event", f"there is no event {entry_id} to amend", id=entry_id)

    def _switch(self, entry_id: int, fact: Undo | Redo) -> None:
        target, falls = fact.target, isinstance(fact, Undo)
        pick = self._picks.get(target)
        if falls and (target in self._undone or target not in self or (pick and fact.picked)):
            raise Refusal("cannot_undo", f"there is no event {target} to undo", id=target)
        if not falls and (target not in self._undone or (pick and fact.picked)):
            raise Refusal("cannot_redo", f"event {target} has not been undone", id=target)
        outcomes = {target: falls} | ({pick.target: falls != isinstance(pick, Undo)} if pick else {})
        for id_, is_undone in outcomes.items():
            if is_undone != (id_ in self._undone):
                self._undone ^= {id_}
                self._switched.setdefault(id_, []).append(entry_id)
        if fact.picked:
            self._picks[entry_id] = fact

    def _in_effect(self) -> dict[int, Amend[F]]:
        undone = self._undone
        return {id_: each for id_, each in self._amendments.items() if undone.isdisjoint((id_, each.along_with))}

    def _as_amended(self) -> list[Entry[F]]:
        newest = {each.target: each.fact for each in self._in_effect().values()}
        return [
            replace(entry, fact=newest[id_], amended=True) if id_ in newest else entry
            for id_, entry in self._facts.items()
            if isinstance(entry.fact, self._kinds)
        ]
