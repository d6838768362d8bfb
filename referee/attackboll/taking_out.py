"""The rulebook's own count: the balls are taken out of a basket one at a time."""

from dataclasses import dataclass

from referee.attackboll.distributions import added, likeliest, poisson, tally_of
from referee.attackboll.facts import LaidOut, Sighted
from referee.attackboll.rules import Basket


@dataclass
class Emptying:
    """Counts both the balls that leave the basket and those laid beside it, as either may be out of sight."""

    basket: Basket
    _gone: int = 0
    _laid_out: int = 0
    _view: Sighted | None = None

    @property
    def taken(self) -> int:
        return max(self._gone, self._laid_out)

    @property
    def left(self) -> int:
        """Balls still to be seen in the basket."""
        return likeliest(self._view.showing) if self._view else 0

    def see(self, fact: Sighted | LaidOut) -> None:
        if isinstance(fact, LaidOut):
            self._laid_out = fact.balls
        elif fact.basket is self.basket and not fact.covered:
            if self._view:
                fewer = self.left - likeliest(fact.showing)
                # Lifting a ball off a heap may bare another, so that as many show as before.
                may_hide = tally_of(added(self._view.showing, poisson(self._view.hidden))).most > self.left
                bared = may_hide and fact.fresh is not None and likeliest(fact.fresh) > 0
                self._gone = max(0, self._gone + (max(fewer, 1) if bared else fewer))
            self._view = fact
