"""Whose tiles they were: the likeliest sequence of turns, given the side that each arm came from.

A state is the player on turn and how many tiles they have laid. Every move is weighed by those before and after it, so
a later arm can settle an earlier doubt.
"""

import cmath
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from referee.players import Player
from referee.reach import SIDE_DEG, Reach, bearing_of
from referee.robale.setup import TILES_A_TURN

SEAT_SPREAD_DEG = 30.0
"""How far from the middle of their side a player's arm tends to come. With a known habit it is half of this."""
SHARED_SIDE_DEG = 40.0
"""Between two players on one side."""
HABIT_REACHES = 8
"""Only the latest count, so that a player may shift their chair."""
STRAY = 0.004
"""How well an arm from quite another side fits: a neighbour may lay a tile for somebody."""
UNPLACED = 0.08
"""How well any arm fits a player whose place is not known yet."""
BREACH_ODDS = 0.06
"""Of a third tile, play out of turn or an unannounced pass, against a move in good order."""
ONE_TILE_ODDS = 0.6
"""Of a turn ending after one tile, against its going on to a second."""
SAME_REACH_ODDS = 20.0
PASSING_S, PASSING = 0.03, 0.2
"""An arm that dwelt at a tile for less than this may only have passed: up to these odds, it fits any player."""
RIVAL = 0.3
"""The odds that of two arms which worked at a place, the less likely laid the tile."""
SURE = 0.8

_State = tuple[int, int]


class Act(Enum):
    LAYS = auto()
    FOULS = auto()
    """Lays a tile that uses up no placement."""
    TAKES_BACK = auto()
    ENDS_TURN = auto()


@dataclass(frozen=True)
class Step:
    act: Act
    odds: Sequence[float]
    """How well what was seen or said fits each player."""
    same_reach: bool = False
    """As the step before."""


class Credit(NamedTuple):
    player: int
    sure: bool


def credited(steps: Sequence[Step], first: int | None) -> tuple[list[Credit], float]:
    """Each step's player on the likeliest sequence, and that sequence's odds. `first` is on turn, if that is known."""
    players = len(steps[0].odds)
    states = list(product(range(players), range(TILES_A_TURN + 1)))
    ways = [[(state, *way) for state in states for way in _ways(state, step)] for step in steps]
    before = [{state: float(first is None or state == (first, 0)) for state in states}]
    for each in ways:
        before.append(dict.fromkeys(states, 0.0))
        for state, _, reached, odds in each:
            before[-1][reached] = max(before[-1][reached], before[-2][state] * odds)
    credits, after = [], dict.fromkeys(states, 1.0)
    for each, so_far in zip(reversed(ways), reversed(before[:-1]), strict=True):
        best, onwards = [0.0] * players, dict.fromkeys(states, 0.0)
        for state, player, reached, odds in each:
            onwards[state] = max(onwards[state], odds * after[reached])
            best[player] = max(best[player], so_far[state] * odds * after[reached])
        credits.append(Credit(best.index(max(best)), max(best) >= SURE * sum(best)))
        after = onwards
    return credits[::-1], max(before[-1].values())


def _ways(state: _State, step: Step) -> Iterator[tuple[int, _State, float]]:
    """Each player who may take this step, the state that it leads to, and its odds."""
    on_turn, laid = state
    players = len(step.odds)
    if step.act is Act.TAKES_BACK:
        yield on_turn, (on_turn, max(laid - 1, 0)), 1.0
        return
    for player, fit in enumerate(step.odds):
        goes_on = player == on_turn and laid < TILES_A_TURN
        follows = player == (on_turn + 1) % players and laid > 0
        order = 1.0 if goes_on else BREACH_ODDS if not follows else 1.0 if laid == TILES_A_TURN else ONE_TILE_ODDS
        if step.same_reach and player != on_turn:
            order /= SAME_REACH_ODDS
        if step.act is Act.ENDS_TURN:
            yield player, ((player + 1) % players, 0), fit * order
        else:
            yield player, (player, laid * goes_on + (step.act is Act.LAYS)), fit * order


def arm_odds(players: Sequence[Player], habits: Sequence[Sequence[Reach]], reach: Reach | None) -> list[float]:
    """How well this arm fits each player: by their seat, and by the reaches that are known to have been theirs."""
    if reach is None:
        return [1.0] * len(players)
    odds, stray = [], STRAY + PASSING * max(0, 1 - reach.worked_s / PASSING_S)
    for index, reaches in enumerate(habits):
        bearings = [each.bearing_deg for each in reaches if each.worked_s >= PASSING_S][-HABIT_REACHES:]
        spread = SEAT_SPREAD_DEG * (1 + 1 / (1 + len(bearings))) / 2
        if (seat := _seat_bearing(players, index)) is not None:
            bearings.append(seat)
        usual = math.degrees(cmath.phase(sum(cmath.rect(1, math.radians(each)) for each in bearings)))
        rival = 0 if reach.rival_deg is None else RIVAL * _fit(reach.rival_deg - usual, spread)
        odds.append(max(_fit(reach.bearing_deg - usual, spread), rival) + stray if bearings else UNPLACED)
    return odds


def _fit(off_deg: float, spread_deg: float) -> float:
    return math.exp(-((math.remainder(off_deg, 360) / spread_deg) ** 2) / 2)


def _seat_bearing(players: Sequence[Player], index: int) -> float | None:
    """Play goes clockwise, so of those who share a side, the one who plays first sits furthest anticlockwise."""
    seat = players[index].seat
    if seat is None:
        return None
    sharing = [each for each, player in enumerate(players) if player.seat is seat]
    first = next((each for each in sharing if players[each - 1].seat is not seat), sharing[0])
    rank = sorted(sharing, key=lambda each: (each - first) % len(players)).index(index)
    step = min(SHARED_SIDE_DEG, SIDE_DEG / len(sharing))
    return bearing_of(seat) + step * (rank - (len(sharing) - 1) / 2)
