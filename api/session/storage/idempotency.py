"""Remembers the commands that have been carried out, so that a repeat of one has no effect."""

import threading
import time
from concurrent.futures import Future
from contextvars import ContextVar
from dataclasses import dataclass, field

from api.session.storage.saved_game import SavedGame

MOST_ANSWERS = 128
"""Each is a whole state, of up to a few hundred kilobytes. An older command is still known by its game's notes."""

command_key: ContextVar[str | None] = ContextVar("command_key", default=None)
"""The key of the command that is being carried out."""


@dataclass(frozen=True)
class Answer:
    status: int
    headers: list[tuple[bytes, bytes]]
    body: bytes


@dataclass(frozen=True)
class Command:
    fingerprint: str
    """Of what was asked."""
    expires: float
    answer: Future[Answer | None] = field(default_factory=Future)
    """None if it came to nothing, and may be tried again."""


class AnswerCache:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._commands: dict[str, Command] = {}

    def claim(self, key: str, fingerprint: str, lasts_s: float) -> tuple[Command, bool]:
        """The command with this key, and whether it is new. Whoever gets a new one must `settle` it."""
        now = time.monotonic()
        with self._lock:
            known = self._commands.get(key)
            if known and (now < known.expires or not known.answer.done()):
                return known, False
            self._commands.pop(key, None)
            command = self._commands[key] = Command(fingerprint, now + lasts_s)
            if len(self._commands) > MOST_ANSWERS:
                del self._commands[next(iter(self._commands))]
            return command, True

    def settle(self, key: str, command: Command, answer: Answer | None) -> None:
        with self._lock:
            if answer is None and self._commands.get(key) is command:
                del self._commands[key]
        command.answer.set_result(answer)


def note_command(game: SavedGame) -> None:
    """Before a change is saved, so that the key is in the same commit and a repeat after a restart is known too."""
    if key := command_key.get():
        game.notes[f"command {key}"] = ""


def was_carried_out(game: SavedGame, key: str) -> bool:
    return f"command {key}" in game.notes
