"""Everything that a page shows, in one value."""

from typing import Literal, Self

from pydantic import Field

from api.wire.base import Message, Shape
from api.wire.events import EventJson
from api.wire.gladiatorerna import MatchState
from api.wire.robale import RobaleState
from api.wire.show import ShowJson
from calibration.settings import GamePlan
from referee.players import Seat


class UndoableJson(Shape):
    """What Undo or Redo would act on."""

    id: int
    """For `/api/events/{id}/undo` or `redo`, which act on this entry whatever has happened since."""
    type: str
    """As an event's."""
    player: str | None
    correction: bool
    """Whether it is a correction of that event, and not the event itself."""
    pick: Literal["struck", "restored"] | None = None
    """If it is a person's word that this never happened, or that it did after all."""


class History(Shape):
    can_undo: bool = False
    can_redo: bool = False
    next_undo: UndoableJson | None = None
    next_redo: UndoableJson | None = None
    corrections: dict[int, int] = {}
    """For each corrected event, the entry to undo to take its newest correction back."""


class PlayerJson(Shape):
    name: str
    seat: Seat | None


class GameJson(Shape):
    id: str
    game: str
    players: list[PlayerJson]
    started: str
    """In ISO 8601, UTC."""
    demo: bool = False


class CameraJson(Shape):
    status: str = "none"
    """`none`, `starting`, `ok`, `frozen`, `lost` or `ended`."""
    text: str = "No camera is chosen."
    name: str = ""
    kind: str = "camera"
    """`browser` if frames come from the page /camera, `photo-a-turn` if the players send photos, else `camera`."""
    fps: int = 0
    size: tuple[int, int] | None = None
    mirror: bool = False
    rotate: int = 0
    play_area: list[tuple[float, float]] | None = None
    """As shares of the picture's width and height."""


class GameViewJson(RobaleState, MatchState, History):
    """Any one game. Those keys that belong to the other games are there too, and empty."""

    game: GameJson | None
    plan: GamePlan | None = None
    """What to send to `POST /api/games` to play this game again, with the seats as they lie in the picture now."""


class StateJson(GameViewJson):
    run: str
    """Differs after a restart."""
    show: ShowJson = Field(default_factory=ShowJson)
    camera: CameraJson
    notices: list[Message]
    """Trouble that lasts, such as `disk_full` or `journal_damaged`, and `resumed`."""

    def for_overlay(self) -> Self:
        """Without what an audience must not see: questions, advice, trouble, and fouls still in their grace."""
        events = [each.model_copy(update={"evidence": None}) for each in self.events if not each.quiet]
        called = [foul for foul in self.violations if foul.called]
        camera = self.camera.model_copy(update={"name": "", "text": "", "fps": 0})
        hidden: dict[str, object] = {"questions": [], "undone": [], "advice": [], "notices": []}
        hidden |= {"next_undo": None, "next_redo": None}
        return self.model_copy(update={"events": events, "violations": called, "camera": camera, **hidden})


class PastGameJson(GameJson):
    scores: dict[str, int]
    over: bool
    winners: list[str]


class PastGamesJson(Shape):
    games: list[PastGameJson]
    """Newest first."""
    total: int


class ExportJson(PastGameJson):
    format: int = 1
    events: list[EventJson]
