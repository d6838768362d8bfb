"""Whose tile: the side the arm came from, the order of play and the two-tile limit, weighed together."""

import cmath
import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

from referee.players import Player, Seat
from referee.robale.tracking.observation import Reach
from referee.robale.turns import Turns

SEAT_SPREAD_DEG = 30.0
"""How far from the middle of their side a player's arm tends to come."""
HABIT_SPREAD_DEG = 15.0
"""And how far from where it came before."""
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
PASSING_S = 0.03
"""An arm that dwelt at a tile for less than this says nothing about whose it is."""
SURE = 0.8


@dataclass(frozen=True)
class Guess:
    player: int
    sure: bool


class Seating:
    """Starts from the seats, if there are any, and learns where each player's arm really comes from."""

    def __init__(self, players: Sequence[Player]) -> None:
        self._seats = [_seat_bearing(players, index) for index in range(len(players))]
        self._habits: list[deque[float]] = [deque(maxlen=HABIT_REACHES) for _ in players]
        self._last: tuple[int, int] | None = None
        """The newest reach that laid a tile, and whose it was."""

    def guess(self, reach: Reach | None, turns: Turns) -> Guess:
        odds = [self._order_odds(player, turns) * self._arm_odds(player, reach) for player in range(len(self._seats))]
        player = max(range(len(odds)), key=lambda each: (odds[each], each == turns.expected()))
        return Guess(player, odds[player] >= SURE * sum(odds))

    def learn(self, reach: Reach, player: int) -> None:
        """This reach was that player's."""
        self._last = reach.number, player
        if reach.worked_s >= PASSING_S:
            self._habits[player].append(reach.bearing_deg)

    def _order_odds(self, player: int, turns: Turns) -> float:
        if not turns.order_known:
            return 1.0
        if turns.breach(player):
            return BREACH_ODDS
        return 1.0 if player == turns.expected() else ONE_TILE_ODDS

    def _arm_odds(self, player: int, reach: Reach | None) -> float:
        if reach is None or reach.worked_s < PASSING_S:
            return 1.0
        again = SAME_REACH_ODDS if self._last == (reach.number, player) else 1.0
        seat, habits = self._seats[player], self._habits[player]
        if seat is None and not habits:
            return again * UNPLACED
        # The seat counts as one reach more, and the spread narrows as reaches add up.
        bearings = [*habits, *([] if seat is None else [seat])]
        usual = math.degrees(cmath.phase(sum(cmath.rect(1, math.radians(each)) for each in bearings)))
        spread = HABIT_SPREAD_DEG + (SEAT_SPREAD_DEG - HABIT_SPREAD_DEG) / (1 + len(habits))
        off = (reach.bearing_deg - usual + 180) % 360 - 180
        return again * (math.exp(-((off / spread) ** 2) / 2) + STRAY)


def _seat_bearing(players: Sequence[Player], index: int) -> float | None:
    """Play goes clockwise, so of those who share a side, the one who plays first sits furthest anticlockwise."""
    seat = players[index].seat
    if seat is None:
        return None
    sharing = [each for each, player in enumerate(players) if player.seat is seat]
    first = next((each for each in sharing if players[each - 1].seat is not seat), sharing[0])
    rank = sorted(sharing, key=lambda each: (each - first) % len(players)).index(index)
    step = min(SHARED_SIDE_DEG, 90 / len(sharing))
    return 90 * list(Seat).index(seat) + step * (rank - (len(sharing) - 1) / 2)
