"""From a photo a turn to the facts of a game of Robale, and to the answer that its player gets."""

from dataclasses import dataclass
from enum import StrEnum

from api.session.games.robale.pipeline import Pipeline
from api.session.referee import GameContext
from referee.robale.game import Game
from referee.robale.rulings import Verdict
from referee.robale.tracking.photo_turns import PhotoTurns
from referee.robale.tracking.tracker import Tracker
from vision.board.photos import Changes, PhotoFollower, TurnedDown
from vision.board.tracks import TileTracks
from vision.sources.frame import Frame
from vision.tiles.scanner import Scanner
from vision.tiles.seen import Advice

EARLIER = Advice("photo_earlier", "that photo shows an earlier board: take a new one, or undo the turns since")


class Outcome(StrEnum):
    STARTED = "started"
    PLAYED = "played"
    FOUL = "foul"
    QUESTION = "question"
    """It may show a foul, or more tiles than a turn holds."""
    TAKEN_BACK = "taken_back"
    NOTHING_NEW = "nothing_new"
    TURNED_DOWN = "turned_down"


@dataclass(frozen=True)
class Answer:
    outcome: Outcome
    since: int
    """The entries after this one are the photo's."""
    player: int | None = None
    """Whose photo it was."""
    advice: tuple[Advice, ...] = ()
    last_turn: tuple[int, ...] = ()
    """The entries of the newest turn's tiles, from whichever photos."""


class PhotoPipeline(Pipeline):
    def __init__(self, game: Game, scanner: Scanner, context: GameContext) -> None:
        self._turns = PhotoTurns(game)
        super().__init__(game, context, Tracker(game, self._turns), TileTracks(scanner))
        self.follower = PhotoFollower(self.tracks)
        self.answer: Answer | None = None
        """To the newest photo."""

    def see(self, frame: Frame) -> None:
        self.answer, self._frame, since = None, frame, self._game.ledger.last_id
        self._hear()
        try:
            changes = self._compared(frame)
        except TurnedDown as refusal:
            self.answer = Answer(Outcome.TURNED_DOWN, since, advice=refusal.advice)
            return
        self._turns.next_photo()
        self.follower.accept(changes)
        self._heard_id = self._game.ledger.last_id
        self.catch_up()
        last_turn = tuple(each.ruling.id for each in self._turns.last_turn().values())
        self.answer = Answer(self._outcome(changes), since, self._turns.player, last_turn=last_turn)

    def _hear(self) -> None:
        self.tracks.by_number = {each.number: each for each in self._tracker.as_recorded(self._observed())}
        super()._hear()

    def _compared(self, frame: Frame) -> Changes:
        judge, flagged = self._game.judge, self._turns.flagged()
        fouls = {cell for cell, lying in judge.table.lying.items() if lying.ruling.verdict is Verdict.FOUL}
        changes = self.follower.compare(frame.picture, may_go=flagged | fouls)
        if judge.is_over and not flagged:  # the board is being cleared away
            new = {cell: seen for cell, seen in changes.new.items() if cell not in changes.gone}
            return changes._replace(gone=set(), new=new)
        new_tiles = {cell: seen.tile for cell, seen in changes.new.items()}
        if self._turns.is_earlier_board(changes.kept, changes.gone, new_tiles):
            raise TurnedDown(EARLIER)
        return changes

    def _outcome(self, changes: Changes) -> Outcome:
        judge, turn, new = self._game.judge, self._turns.last_turn(), changes.new.keys()
        if self._turns.player is None:
            return Outcome.STARTED
        if {ruling.cell for ruling in judge.table.fouls()} & (changes.gone | new | turn.keys()):
            return Outcome.FOUL
        if self._turns.flagged() or any(each.fact.ask_whose for cell, each in judge.table.lying.items() if cell in new):
            return Outcome.QUESTION
        if new or (changes.gone and turn and judge.turns.newest.is_finished):
            return Outcome.PLAYED
        return Outcome.TAKEN_BACK if changes.gone else Outcome.NOTHING_NEW
