"""The match: a state and a fact give the next state. An impossible fact is refused and changes nothing."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Self, TypeAlias

from referee.gladiatorerna.facts import Amended, Entered, Fact, Redone, Setup, Undone
from referee.gladiatorerna.heats import Heat, Step, play
from referee.gladiatorerna.refusal import Refusal

Record: TypeAlias = tuple[Step, ...]


@dataclass(frozen=True)
class Standing:
    place: int
    """From 1. Equal points share a place."""
    player: str
    points: int


@dataclass(frozen=True)
class Match:
    setup: Setup
    heats: tuple[Heat, ...]
    _record: Record = ()
    _earlier: tuple[Record, ...] = ()
    _undone: tuple[Record, ...] = ()

    @classmethod
    def start(cls, setup: Setup, facts: Iterable[Fact] = ()) -> Self:
        """A new match, or with a journal's facts the match as it was left."""
        return reduce(cls.after, facts, cls(setup, play(setup, ())))

    def after(self, fact: Fact) -> Self:
        """The match once this fact is known. Raises `Refusal` if it cannot be so."""
        match fact:
            case Entered():
                return self._changed(self._with_entry(fact))
            case Amended():
                return self._changed(self._with_amendment(fact))
            case Undone():
                if not self.can_undo:
                    raise Refusal("nothing_to_undo", "there is nothing to undo")
                return self._at(self._earlier[-1], self._earlier[:-1], (*self._undone, self._record))
            case Redone():
                if not self.can_redo:
                    raise Refusal("nothing_to_redo", "there is nothing to redo")
                return self._at(self._undone[-1], (*self._earlier, self._record), self._undone[:-1])

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def current(self) -> Heat | None:
        """The heat to play now: the first that is not over, which a correction can make an old one."""
        return next((heat for heat in self.heats if not heat.is_over), None)

    @property
    def scores(self) -> dict[str, int]:
        return {player: sum(heat.points_of(player) for heat in self.heats) for player in self.setup.players}

    @property
    def standings(self) -> list[Standing]:
        scores = self.scores
        return [
            Standing(1 + sum(other > points for other in scores.values()), player, points)
            for player, points in sorted(scores.items(), key=lambda score: -score[1])
        ]

    @property
    def finalists(self) -> tuple[str, ...]:
        """The two who race for the match, the starter first; none until they are known."""
        progress = self.heats[-1].progress
        return progress.finalists if progress else ()

    @property
    def winners(self) -> tuple[str, ...]:
        """Who won the final, or in a match without one all who share the top score; none until it is over."""
        if self.current:
            return ()
        progress = self.heats[-1].progress
        if progress and progress.winner is not None:
            return (progress.winner,)
        return tuple(standing.player for standing in self.standings if standing.place == 1)

    def _with_entry(self, fact: Entered) -> Record:
        heat = self.current
        if heat is None or heat.form is None:
            raise Refusal("match_over", "the match is over: amend an entry, or start a new match")
        if fact.heat != heat.number:
            text = f"heat {fact.heat} is out of order: heat {heat.number}, {heat.event.title}, is being played"
            raise Refusal("heat_out_of_order", text, heat=fact.heat, current=heat.number)
        return (*self._record, Step(len(self._record) + 1, heat.number, heat.form, heat.form.accept(fact.entry)))

    def _with_amendment(self, fact: Amended) -> Record:
        old = next((step for heat in self.heats for step in heat.steps if step.number == fact.step), None)
        if old is None:
            raise Refusal("unknown_step", f"there is no entry {fact.step} to amend", step=fact.step)
        new = replace(old, entry=old.form.accept(fact.entry), amended=True)
        return tuple(new if step is old else step for step in self._record)

    def _changed(self, record: Record) -> Self:
        return self._at(record, (*self._earlier, self._record), ())

    def _at(self, record: Record, earlier: tuple[Record, ...], undone: tuple[Record, ...]) -> Self:
        return type(self)(self.setup, play(self.setup, record), record, earlier, undone)
