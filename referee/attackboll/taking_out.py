"""The rulebook's own count: the balls are taken out of a basket one at a time."""

from dataclasses import dataclass

from referee.attackboll.chances import added, likeliest, poisson, tally_of
from referee.attackboll.facts import LaidOut, Rested, Sighted
from referee.attackboll.rules import Basket, Tally


@dataclass
class Emptying:
    """Counts both the balls that leave the basket and those laid beside it, as either may be out of sight."""

    basket: Basket
    _gone: int = 0
    _laid_out: int = 0
    _view: Rested | None = None

    @property
    def taken(self) -> int:
        return max(self._gone, self._laid_out)

    @property
    def left(self) -> int:
        """Balls still to be seen in the basket."""
        return self._view.seen.count if self._view else 0

    def see(self, fact: Sighted | Rested | LaidOut) -> None:
        if isinstance(fact, Sighted):
            fact = _in_whole_balls(fact)
        if isinstance(fact, LaidOut):
            self._laid_out = fact.balls
        elif fact.basket is self.basket and not fact.covered:
            if self._view:
                fewer = self.left - fact.seen.count
                # Lifting a ball off a heap may bare another, so that as many show as before.
                bared = self._view.can_hide and self._view.seen.unsure and fact.fresh > 0
                self._gone = max(0, self._gone + (max(fewer, 1) if bared else fewer))
            self._view = fact


def _in_whole_balls(view: Sighted) -> Rested:
    held, showing = tally_of(added(view.showing, poisson(view.hidden))), likeliest(view.showing)
    seen, fresh = Tally.about(showing, held.fewest, held.most), likeliest(view.fresh or (1,))
    return Rested(view.basket, view.at, view.since, seen, fresh, held.most > showing, view.covered)
