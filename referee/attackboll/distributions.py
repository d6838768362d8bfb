"""A count as a probability for each number of balls, and the tally that is reported of it."""

import math
from collections.abc import Iterable, Sequence

from referee.attackboll.rules import Tally

Distribution = Sequence[float]
"""The probability of no ball, of one, of two and so on."""

SURE_COUNT, SURE_UNSEEN = 0.85, 0.92
"""The probability that a tally's range holds; more if no ball shows, since then nobody can see that it is wrong."""


def added(one: Distribution, other: Distribution) -> list[float]:
    """Of the sum of two counts that have nothing to do with each other."""
    sums = [0.0] * (len(one) + len(other) - 1)
    for first, p in enumerate(one):
        for second, q in enumerate(other):
            sums[first + second] += p * q
    return sums


def how_many(each: Iterable[float]) -> list[float]:
    """Of how many things are so, given the probability of each.

    >>> how_many([0.5, 0.5])
    [0.25, 0.5, 0.25]
    """
    counts = [1.0]
    for p in each:
        counts = added(counts, (1 - p, p))
    return counts


def poisson(mean: float) -> list[float]:
    """Of things that come one by one at random, so many on average."""
    return [math.exp(-mean) * mean**count / math.factorial(count) for count in range(int(3 * mean) + 3)]


def probability_of(counts: Distribution, count: int) -> float:
    return counts[count] if 0 <= count < len(counts) else 0.0


def likeliest(counts: Distribution) -> int:
    return max(range(len(counts)), key=counts.__getitem__)


def mean_of(counts: Distribution) -> float:
    return sum(count * p for count, p in enumerate(counts))


def tally_of(counts: Distribution, sure: float = SURE_COUNT) -> Tally:
    """The likeliest count, in the narrowest range that holds so much of the probability.

    >>> print(tally_of([0.02, 0.95, 0.03]), "/", tally_of([0.02, 0.7, 0.28]))
    1 / 1 (unsure: 1 to 2)
    """
    fewest = most = count = likeliest(counts)
    while sum(counts[fewest : most + 1]) < sure * sum(counts):
        if sum(counts[:fewest]) > sum(counts[most + 1 :]):
            fewest -= 1
        else:
            most += 1
    return Tally(count, fewest, most)
