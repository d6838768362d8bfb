"""The rulebook's figures, and a count that knows how sure it is."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

ROUND_S = 20.0
COUNTDOWN_S = 3.0
BALLS = 12


class Basket(StrEnum):
    LEFT = "left"
    MIDDLE = "middle"
    RIGHT = "right"


POINTS_A_BALL = {Basket.LEFT: 2, Basket.MIDDLE: 4, Basket.RIGHT: 2}


@dataclass(frozen=True)
class Tally:
    """The likeliest number of balls, and the fewest and the most that there could be."""

    count: int
    fewest: int
    most: int

    @classmethod
    def exactly(cls, count: int) -> Self:
        return cls(count, count, count)

    @classmethod
    def about(cls, count: int, fewest: int, most: int) -> Self:
        """With the range widened to hold the count, and nothing below zero."""
        count = max(count, 0)
        return cls(count, max(min(fewest, count), 0), max(most, count))

    @property
    def unsure(self) -> bool:
        return self.fewest < self.most

    def __add__(self, other: "Tally") -> "Tally":
        return Tally.about(self.count + other.count, self.fewest + other.fewest, self.most + other.most)

    def __str__(self) -> str:
        return f"{self.count} (unsure: {self.fewest} to {self.most})" if self.unsure else str(self.count)


def points(tallies: Mapping[Basket, Tally]) -> int:
    """
    >>> points({Basket.LEFT: Tally.exactly(1), Basket.MIDDLE: Tally.exactly(3)})
    14
    """
    return sum(POINTS_A_BALL[basket] * tally.count for basket, tally in tallies.items())


def within_twelve(tallies: Mapping[Basket, Tally]) -> dict[Basket, Tally]:
    """Narrow each range by the balls that are surely elsewhere. More than twelve sure balls are left as they are."""
    spare = BALLS - sum(tally.fewest for tally in tallies.values())
    if spare < 0:
        return dict(tallies)
    narrowed = {
        basket: Tally(min(tally.count, tally.fewest + spare), tally.fewest, min(tally.most, tally.fewest + spare))
        for basket, tally in tallies.items()
    }
    while sum(tally.count for tally in narrowed.values()) > BALLS:
        basket, boldest = max(narrowed.items(), key=lambda each: each[1].count - each[1].fewest)
        narrowed[basket] = Tally(boldest.count - 1, boldest.fewest, boldest.most)
    return narrowed


def fitted_to_twelve(tallies: Mapping[Basket, Tally], settled: Container[Basket]) -> tuple[dict[Basket, Tally], bool]:
    """Also says whether they hold too many. Then any ball may be the false one, unless a person counted it."""
    if sum(tally.fewest for tally in tallies.values()) <= BALLS:
        return within_twelve(tallies), False
    doubt = Tally(0, BALLS - sum(tally.count for tally in tallies.values()), 0)
    return {basket: tally if basket in settled else tally + doubt for basket, tally in tallies.items()}, True
