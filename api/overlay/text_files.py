"""Text files for OBS's text sources."""

import logging
import math
from datetime import UTC, datetime, timedelta
from pathlib import Path

from api.session.background import Background
from api.session.broadcast import Broadcast
from api.session.storage.preferences import Preferences
from api.wire.state import StateJson
from calibration.saving import write_atomically
from referee.errors import InputError
from referee.players import MOST_PLAYERS

EVERY_S = 1.0
"""OBS compares whole-second times, so it would miss a second change within one."""
CALL_SHOWN = timedelta(seconds=10)
"""Longer than a banner, since OBS reads the file a second or two late."""

_log = logging.getLogger(__name__)


def texts_of(state: StateJson) -> dict[str, str]:
    """What each file says, by its name. Every file is always there, so that a text source never loses its own."""
    state = state.for_overlay()
    players = [*state.scores.items(), *[("", "")] * MOST_PLAYERS][:MOST_PLAYERS]
    texts = {
        "scores": "\n".join(f"{name} {points}" for name, points in state.scores.items()),
        "turn": state.turn or "",
        "winner": " & ".join(state.winners),
        "foul": state.violations[-1].reason if state.violations else "",
        "call": _call(state),
        "event": _event(state),
        "clock": _clock(state),
        "tiles-left": str(state.robale.tiles_left) if state.robale else "",
    }
    for number, (name, points) in enumerate(players, start=1):
        texts |= {f"player-{number}-name": name, f"player-{number}-score": str(points)}
    return {f"{name}.txt": text for name, text in texts.items()}


def _call(state: StateJson) -> str:
    now = datetime.now(UTC)
    # After the clock has been set back, old calls lie in the future.
    recent = (call for call in reversed(state.show.calls) if abs(now - call.at) < CALL_SHOWN)
    return next((call.text for call in recent if not call.routine), "")


def _event(state: StateJson) -> str:
    match = state.gladiatorerna
    return match.heats[match.current - 1].event.title if match and match.current else ""


def _clock(state: StateJson) -> str:
    round_ = state.attackboll.round if state.attackboll else None
    return str(math.ceil(round_.seconds_left)) if round_ and round_.seconds_left else ""


class TextFiles(Background):
    """Writes them on a thread of its own while the setting is on, so that a slow disk delays no ruling."""

    def __init__(self, folder: Path, broadcast: Broadcast, preferences: Preferences) -> None:
        self._folder = folder
        self._broadcast = broadcast
        self._preferences = preferences
        self._written: dict[str, str] = {}
        super().__init__()

    def _run(self) -> None:
        while not self._closing.wait(EVERY_S):
            if not self._preferences.settings.text_files:
                self._written.clear()
                continue
            for name, text in texts_of(self._broadcast.newest.state).items() - self._written.items():
                try:
                    write_atomically(self._folder / name, text.encode())
                    self._written[name] = text
                except InputError as error:
                    _log.debug("%s", error)
