"""Rounds from a few timed facts."""

from referee.attackboll.distributions import how_many
from referee.attackboll.facts import Sighted, Started, Tipped
from referee.attackboll.round import Round
from referee.attackboll.rules import Basket

LEFT, MIDDLE, RIGHT = Basket


def view(at, balls, *, fresh=None, since=None, basket=LEFT, **more):
    showing = tuple(how_many([0.999] * balls if isinstance(balls, int) else balls))
    fresh = None if fresh is None else tuple(how_many([0.98] * fresh))
    return at, Sighted(basket, at, at - 0.5 if since is None else since, showing, fresh=fresh, **more)


def entry(at, p=0.99, basket=LEFT, *, missed=0.0, spread=0.03):
    """`p` is the probability that the ball went into that basket, or one for each basket."""
    into = p if isinstance(p, tuple) else tuple(p * (each is basket) for each in Basket)
    return at + 0.1, Tipped(at, spread, into, missed)


def played(*facts, holes=None, close=(MIDDLE, RIGHT)):
    """A round from 0 to 20 s, whose baskets are seen empty before it, and the others after it too."""
    round_ = Round(1, -1.0, Started(countdown_s=1, holes=holes))
    empty = [view(-0.9, 0, basket=each) for each in Basket] + [view(20.1, 0, basket=b, changed=False) for b in close]
    for t, fact in sorted([*empty, *facts], key=lambda each: each[0]):
        round_.hear(t, fact)
    return round_


def left_of(*facts, **options):
    return played(*facts, **options).result().tallies[LEFT]


def one_by_one(showing, **more):
    return [
        fact for n, each in enumerate(showing, 1) for fact in (entry(2 * n), view(2 * n + 0.5, each, fresh=1, **more))
    ]
