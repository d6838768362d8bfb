"""From pictures to the facts of a game of Robale: joins a follower of `vision/board` to the tracker."""

import json

from api.session.referee import GameContext
from referee.robale.facts import Laid, Lifted
from referee.robale.game import Game, Written
from referee.robale.tracking.observation import TileTrack
from referee.robale.tracking.seats import Seats
from referee.robale.tracking.tracker import Tracker
from vision.board.evidence import evidence
from vision.board.tracks import TileTracks
from vision.board.video import VideoFollower
from vision.sources.frame import Frame
from vision.tiles.scanner import Scanner

CLEARING_AFTER_S = 8.0
"""A tile lifted this long after the end is the board being cleared, which must not take the result with it."""
SPECIES_NOTE = "species"


class Pipeline:
    """What video and photos share. It carries on from whatever the game already holds."""

    def __init__(self, game: Game, context: GameContext, tracker: Tracker, tracks: TileTracks) -> None:
        self.tracks = tracks
        self.is_being_cleared = False
        self._game, self._context, self._tracker = game, context, tracker
        self._frame: Frame | None = None
        self._heard_id, self._is_behind = -1, False

    def read_again(self) -> None:
        """The scanner has another set."""
        self.tracks.has_news = True
        self.catch_up()

    def catch_up(self) -> None:
        """Hear what people have said, read the tiles again if there is cause, and write what the record lacks."""
        if self._heard_id != self._game.ledger.last_id:
            self._heard_id = self._game.ledger.last_id
            self._hear()
        if self.tracks.has_news:
            self._is_behind = True
            self.tracks.read()
        if self._is_behind and self._frame:
            self._write(self._frame)

    def _hear(self) -> None:
        self.tracks.dead_ends_allowed = self._game.judge.table.board.dead_ends_allowed
        self.tracks.hear(self._tracker.said())

    def _observed(self) -> list[TileTrack]:
        return list(self.tracks.by_number.values())

    def _is_clearing(self, fact: Written, t: float) -> bool:
        return False

    def _write(self, frame: Frame) -> None:
        # First, so that a game that is killed now comes back with the names that its facts use.
        self._context.note(SPECIES_NOTE, json.dumps(self.tracks.scanner.species))
        for fact in self._tracker.facts(self._observed()):
            if self._is_clearing(fact, frame.t):
                self.is_being_cleared = True
                return
            sighting = fact.sighting if isinstance(fact, Laid | Lifted) else None
            self._context.write(fact, evidence=evidence(frame.picture, sighting.corners) if sighting else None)
        self._is_behind = False
        self.tracks.tidy()


class VideoPipeline(Pipeline):
    def __init__(self, game: Game, scanner: Scanner, context: GameContext) -> None:
        tracker = Tracker(game)
        super().__init__(game, context, tracker, TileTracks(scanner, tracker.resume()))
        self.follower = VideoFollower(self.tracks)
        self._seats, self._hand_moves = Seats(context, context.config.heading), 0
        self._is_under_way = tracker.is_under_way

    @property
    def unrecorded(self) -> int:
        """How many tiles lie at the board that the record lacks."""
        return self.follower.loose_tiles + len(self._undone())

    def see(self, frame: Frame) -> None:
        self._frame, follower = frame, self.follower
        follower.see(frame, may_begin_anew=not self._is_under_way)
        if follower.locator.in_view:
            self._seats.see(follower.board.heading, moved_by_hand=follower.locator.hand_moves != self._hand_moves)
            self._hand_moves = follower.locator.hand_moves
        self.catch_up()

    def take_in(self) -> None:
        """A person says that the unrecorded tiles belong to the game."""
        self._tracker.forget(self._undone())
        self.follower.take_in()
        self._is_behind = True
        self.catch_up()

    def _undone(self) -> list[TileTrack]:
        tracks = self._tracker.undone(self.tracks.by_number.values())
        return [
            each for each in tracks if each.sighting.corners and not each.unsure and self.follower.outline(each.cell)
        ]

    def _hear(self) -> None:
        super()._hear()
        self._is_under_way = self._tracker.is_under_way

    def _observed(self) -> list[TileTrack]:
        return list(map(self._seats.as_seated, super()._observed()))

    def _is_clearing(self, fact: Written, t: float) -> bool:
        judge = self._game.judge
        if judge.ended_t is None or not isinstance(fact, Lifted) or not judge.table.counts(fact.cell):
            return False
        return fact.cell not in judge.turns.retractable or t > judge.ended_t + CLEARING_AFTER_S
