"""Counts Rekylen's red and blue cushions, laid in an outlined area, as if they were balls."""

from dataclasses import dataclass

from referee.attackboll.rules import Basket, Tally
from vision.arrays import Picture, Points
from vision.balls.colours import BLUE, RED, Colour
from vision.balls.counter import Counter
from vision.balls.field import Field


@dataclass(frozen=True)
class Cushions:
    red: Tally
    blue: Tally


def count_cushions(picture: Picture, area: Points) -> Cushions:
    def tally(colour: Colour) -> Tally:
        counter = Counter(Field({Basket.MIDDLE: area}), colour)
        return counter.count(counter.locate(picture))[Basket.MIDDLE].tally

    return Cushions(tally(RED), tally(BLUE))
