"""How an evening begins: which source, and which game."""

import logging
from contextlib import suppress
from dataclasses import dataclass

from api.session.camera.footage import resumed
from api.session.camera.switching import RetriedSource
from api.session.game import setup_of
from api.session.plugin import GAMES, referee_of
from api.session.referee import Seated
from api.session.session import Session
from api.session.storage.past_games import summary
from api.session.storage.replayed_games import is_imported
from api.session.storage.saved_game import SavedGame
from api.wire.base import Message
from calibration.settings import GamePlan
from referee.errors import InputError
from referee.refusal import Refusal
from vision.sources.frame import Source
from vision.sources.opening import open_source
from vision.sources.webcam import list_cameras

DEMO = "demo"
"""As a source's name."""

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class StartOptions:
    """What the command line asked for."""

    source: str | None = None
    plan: GamePlan | None = None
    """None leaves the choice of a game to the page."""
    afresh: bool = False
    """Start a new game even if an unfinished one could be resumed."""
    demo: str | None = None
    """The game whose demo to play instead."""
    reopen: str | None = None
    """The id of a past game to take up instead."""


def open_table(session: Session, start_options: StartOptions) -> str:
    """Set the session up before it starts, and say in a line what is being played."""
    if start_options.demo:
        return _demo(session, start_options.demo)
    if start_options.reopen:
        saved: SavedGame | None = session.journal.read(start_options.reopen)
    else:
        saved = None if start_options.afresh else _last_played(session, start_options.plan)
    source = open_source(start_options.source) if start_options.source is not None else _usual_source(session)
    if saved:
        said = _resume(session, saved, start_options.plan)
        source = source and resumed(session.in_play(), source)
    elif start_options.plan:
        session.begin(start_options.plan)
        said = f"Started a game of {_title(session)}."
    elif source is None and not (session.journal.notices or session.journal.headings()):
        return f"No camera was found. {_demo(session, next(iter(GAMES)))}"
    else:
        said = "Choose a game on the page."
    session.use_source(source)
    return said


def _demo(session: Session, game: str) -> str:
    session.begin_demo(game)
    return "Playing the demo, which is not saved."


def _usual_source(session: Session) -> Source | None:
    """The one chosen on the page, or else the first camera."""
    chosen = session.preferences.settings.source or next((str(camera.number) for camera in list_cameras()), None)
    if not chosen:
        return None
    try:
        return open_source(chosen)
    except InputError as error:
        _log.warning("%s", error)
        return RetriedSource(chosen)


def _last_played(session: Session, plan: GamePlan | None) -> SavedGame | None:
    """The game opened last, which stays on show even when over. Naming players asks for their unfinished one."""
    wanted = (referee_of(plan.game).name, sorted(p.name.casefold() for p in plan.seated())) if plan else None
    for heading in session.journal.headings():
        with suppress(Refusal):
            if wanted in (None, (heading.kind, sorted(p.name.casefold() for p in setup_of(heading).players))):
                saved = session.journal.read(heading.id)
                if not is_imported(saved):
                    return None if plan and summary(saved).over else saved
    return None


def _resume(session: Session, saved: SavedGame, plan: GamePlan | None) -> str:
    session.reopen(saved.id)
    if session.in_play().state().over:
        return f"Showing the finished game of {_title(session)}."
    said = f"Resumed the game of {_title(session)}."
    session.notices["resumed"] = Message(code="resumed", text=said)
    if plan and plan.has_rules and _rules(referee_of(plan.game).set_up(plan)) != _rules(setup_of(saved)):
        said += " It keeps the rules that it began with: add --new to start a game with others."
    return said


def _rules(setup: Seated) -> dict[str, object]:
    return {name: rule for name, rule in vars(setup).items() if name != "players"}


def _title(session: Session) -> str:
    heading = session.in_play().heading()
    names = ", ".join(player.name for player in heading.players)
    return f"{heading.game.title()} for {names}" if names else heading.game.title()
