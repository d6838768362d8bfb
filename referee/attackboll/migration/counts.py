"""Gives each round of an earlier release the count that it had there."""

from collections.abc import Mapping
from dataclasses import replace

from referee.attackboll.facts import BallEntered, Counted, Fact, Rested, Sighted, Started
from referee.attackboll.judge import Setup, judged
from referee.attackboll.migration.first_method import first_tallies
from referee.attackboll.round import Round
from referee.attackboll.rules import Basket, Tally, fitted_to_twelve
from referee.ledger import Ledger


class _EarlierRound(Round):
    """Counted by the first release's method, unless it has the views that the second release brought."""

    def __init__(self, id_: int, t: float, started: Started) -> None:
        super().__init__(id_, t, started)
        self._first_seen: dict[Basket, list[BallEntered | Rested]] = {basket: [] for basket in Basket}
        self._is_of_the_first = True

    @property
    def has_first_views(self) -> bool:
        """Then it cannot be played on, even if it was broken off: today's views do not follow from those."""
        return any(isinstance(fact, Rested) for seen in self._first_seen.values() for fact in seen)

    def hear(self, t: float, fact: Fact) -> None:
        if isinstance(fact, Sighted) and not self.emptying:
            self._is_of_the_first = False
        elif isinstance(fact, BallEntered):
            self._first_seen[fact.basket].append(fact)
        elif isinstance(fact, Rested) and not self.emptying:
            earlier = self._first_seen[fact.basket] if fact.at >= self.start else []
            self._first_seen[fact.basket] = [*earlier, fact]
        super().hear(t, fact)

    def _estimated(self, settled: Mapping[Basket, int]) -> tuple[dict[Basket, Tally], bool]:
        if not self._is_of_the_first:
            return super()._estimated(settled)
        blind_s, waiting = sum(spell.end - spell.start for spell in self._blind), not self._gave_up
        tallies = first_tallies(self._first_seen, self.end, holes=self.started.holes, blind_s=blind_s, waiting=waiting)
        tallies = {basket: tallies[basket] + Tally(-left, -left, 0) for basket, left in self._left_over.items()}
        return fitted_to_twelve(tallies | {basket: Tally.exactly(n) for basket, n in settled.items()}, settled)


def missing_counts(
    setup: Setup, ledger: Ledger[Fact], now: float, announced: Mapping[int, Mapping[Basket, int]]
) -> list[Counted]:
    """`announced` are the counts that were called, by round. They stand, whatever weights they were found with."""
    judge = judged(setup, ledger, _EarlierRound)
    over = judge.uncounted(now)
    return [
        _as_announced(each, announced.get(each.id, {}))
        for each in judge.played
        if each.filmed and each.counted is None
        if each in over or each.id in announced or (isinstance(each, _EarlierRound) and each.has_first_views)
    ]


def _as_announced(round_: Round, counts: Mapping[Basket, int]) -> Counted:
    counted, result = round_.count(), round_.result()
    kept = {
        basket: Tally.about(count + round_.struck[basket], own.fewest, own.most)
        for basket, count in counts.items()
        if basket not in round_.settled and count != result.tallies[basket].count
        for own in [counted.tallies[basket]]
    }
    return replace(counted, tallies=counted.tallies | kept)
