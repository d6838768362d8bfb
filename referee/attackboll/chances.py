"""A count as a probability for each number of balls, and the tally that is reported of it."""

import math
from collections.abc import Iterable, Sequence

from referee.attackboll.rules import Tally

Chances = Sequence[float]
"""The chance of no ball, of one, of two and so on."""

SURE = 0.85
"""A tally's range holds this much of the probability, so a count is unsure when it alone holds less."""


def added(one: Chances, other: Chances) -> list[float]:
    """Of the sum of two counts that have nothing to do with each other."""
    sums = [0.0] * (len(one) + len(other) - 1)
    for first, chance in enumerate(one):
        for second, other_chance in enumerate(other):
            sums[first + second] += chance * other_chance
    return sums


def how_many(chances: Iterable[float]) -> list[float]:
    """Of how many things are so, given the chance of each.

    >>> how_many([0.5, 0.5])
    [0.25, 0.5, 0.25]
    """
    counts = [1.0]
    for chance in chances:
        counts = added(counts, (1 - chance, chance))
    return counts


def poisson(mean: float) -> list[float]:
    """Of things that come one by one and by chance, so many on average."""
    return [math.exp(-mean) * mean**count / math.factorial(count) for count in range(int(3 * mean) + 3)]


def chance_of(chances: Chances, count: int) -> float:
    return chances[count] if 0 <= count < len(chances) else 0.0


def likeliest(chances: Chances) -> int:
    return max(range(len(chances)), key=chances.__getitem__)


def mean_of(chances: Chances) -> float:
    return sum(count * chance for count, chance in enumerate(chances))


def tally_of(chances: Chances) -> Tally:
    """The likeliest count, in the narrowest range that is `SURE`.

    >>> print(tally_of([0.02, 0.95, 0.03]), "/", tally_of([0.02, 0.7, 0.28]))
    1 / 1 (unsure: 1 to 2)
    """
    fewest = most = count = likeliest(chances)
    while sum(chances[fewest : most + 1]) < SURE * sum(chances):
        if sum(chances[:fewest]) > sum(chances[most + 1 :]):
            fewest -= 1
        else:
            most += 1
    return Tally(count, fewest, most)
