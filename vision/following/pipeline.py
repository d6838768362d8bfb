"""From frames to the facts of a game of Robale. The product, the tests and the benchmarks all run this object."""

import json
from typing import Protocol

from referee.robale.facts import Fact, Laid, Lifted
from referee.robale.game import Game
from referee.robale.rulings import Happening
from referee.robale.tracking.heading import AS_IT_COMES, Heading
from referee.robale.tracking.observation import Stay
from referee.robale.tracking.seats import Notebook, Seats
from referee.robale.tracking.tracker import Tracker
from vision.following.evidence import evidence
from vision.following.follower import BoardFollower
from vision.sources.frame import Frame
from vision.tiles.read.reader import KeptTile
from vision.tiles.scanner import Scanner

CLEARING_AFTER_S = 8.0
"""A tile lifted this long after the end is the board being cleared, which must not take the result with it."""
SPECIES_NOTE = "species"


class Record(Notebook, Protocol):
    def write(self, fact: Fact, *, evidence: bytes | None = None) -> int:
        """Add a fact to the game."""


class Pipeline:
    """It carries on from whatever the game already holds."""

    def __init__(self, game: Game, scanner: Scanner, record: Record, heading: Heading = AS_IT_COMES) -> None:
        """`heading` is how the settings turn the camera's picture."""
        self._game, self._scanner, self._record = game, scanner, record
        self._tracker, self._seats = Tracker(game), Seats(record, heading)
        self.follower = BoardFollower(scanner, self._tracker.resume())
        self.is_being_cleared = False
        self._frame: Frame | None = None
        self._heard_id, self._hand_moves = -1, 0
        self._is_behind = self._is_played = False

    @property
    def unrecorded(self) -> int:
        """How many tiles lie at the board that the record lacks."""
        return self.follower.loose_tiles + len(self._undone())

    def see(self, frame: Frame) -> None:
        self._frame = frame
        self.follower.see(frame, may_begin_anew=not self._is_played)
        self._catch_up(frame)

    @property
    def kept(self) -> list[KeptTile]:
        return self.follower.memory.kept

    def read_again(self) -> None:
        """The scanner has another set."""
        self.follower.memory.has_news = True
        if self._frame:
            self._catch_up(self._frame)

    def take_in(self) -> None:
        """A person says that the unrecorded tiles belong to the game."""
        self._tracker.forget(self._undone())
        self.follower.take_in()
        self._is_behind = True
        if self._frame:
            self._catch_up(self._frame)

    def _undone(self) -> list[Stay]:
        stays = self._tracker.undone(self.follower.memory.stays.values())
        return [
            stay for stay in stays if stay.sighting.corners and not stay.unsure and self.follower.outline(stay.cell)
        ]

    def _catch_up(self, frame: Frame) -> None:
        game, follower, memory = self._game, self.follower, self.follower.memory
        if self._heard_id != game.ledger.last_id:
            self._heard_id = game.ledger.last_id
            self._is_played = any(ruling.type is Happening.PLACE for ruling in game.judge.rulings)
            memory.dead_ends_allowed = game.judge.table.board.dead_ends_allowed
            memory.hear(self._tracker.said())
        if follower.locator.in_view:
            self._seats.see(follower.board.heading, moved_by_hand=follower.locator.hand_moves != self._hand_moves)
            self._hand_moves = follower.locator.hand_moves
        if memory.has_news:
            self._is_behind = True
            memory.read()
        if self._is_behind:
            self._write(frame)

    def _write(self, frame: Frame) -> None:
        memory = self.follower.memory
        # First, so that a game that is killed now comes back with the names that its facts use.
        self._record.note(SPECIES_NOTE, json.dumps(self._scanner.species))
        for fact in self._tracker.facts(map(self._seats.as_seated, memory.stays.values())):
            if self._is_clearing(fact, frame.t):
                self.is_being_cleared = True
                return
            sighting = fact.sighting if isinstance(fact, Laid | Lifted) else None
            self._record.write(fact, evidence=evidence(frame.picture, sighting.corners) if sighting else None)
        self._is_behind = False
        memory.tidy()

    def _is_clearing(self, fact: Fact, t: float) -> bool:
        judge = self._game.judge
        if judge.ended_t is None or not isinstance(fact, Lifted) or not judge.table.counts(fact.cell):
            return False
        return fact.cell not in judge.turns.retractable or t > judge.ended_t + CLEARING_AFTER_S
