"""Referees a film from its pixels alone, and marks the result against the truth."""

from collections.abc import Iterable
from dataclasses import dataclass

from referee.robale.game import Game
from referee.robale.rulings import Happening, Ruling, Verdict
from referee.robale.tracking.tracker import Tracker
from vision.following.follower import Follower
from vision.sources.frame import Frame
from vision.tiles.scanner import Scanner

EARLY_S, LATE_S = 1.0, 3.0
"""How far from the moment that the arm left a ruling may be, and still be about that move."""


class Umpire:
    """The follower, the tracker and a game, with no journal, server or person."""

    def __init__(self, game: Game, scanner: Scanner) -> None:
        self.game = game
        self.follower, self._tracker = Follower(scanner), Tracker()
        self.follower.resume(self._tracker.resume(game))

    def watch(self, frames: Iterable[Frame]) -> None:
        for frame in frames:
            if observation := self.follower.see(frame):
                for fact in self._tracker.facts(observation, self.game):
                    self.game.write(frame.t, fact)


@dataclass(frozen=True)
class Marks:
    scores_exact: bool
    placements: int
    fouls: int
    fouls_caught: int
    false_fouls: int


def mark(truth: Game, refereed: Game) -> Marks:
    """A foul counts as caught if it is called at its time, or asked about. Only one that is called can be false."""
    fouls = [ruling for ruling in truth.judge.rulings if ruling.verdict is Verdict.FOUL]
    suspected = [ruling for ruling in refereed.judge.rulings if ruling.verdict in (Verdict.FOUL, Verdict.QUESTIONED)]
    called = [ruling for ruling in suspected if ruling.verdict is Verdict.FOUL]
    return Marks(
        scores_exact=truth.judge.scores() == refereed.judge.scores(),
        placements=sum(ruling.type is Happening.PLACE for ruling in truth.judge.rulings),
        fouls=len(fouls),
        fouls_caught=sum(any(_is_about(ruling, foul) for ruling in suspected) for foul in fouls),
        false_fouls=sum(not any(_is_about(ruling, foul) for foul in fouls) for ruling in called),
    )


def _is_about(ruling: Ruling, true: Ruling) -> bool:
    return ruling.type is true.type and -EARLY_S <= ruling.t - true.t <= LATE_S
