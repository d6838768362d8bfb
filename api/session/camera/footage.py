"""Playing footage to a game with no server, and where the game stands in it: for chapters, and to play none twice."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from api.session.game import GameSession
from api.session.storage.saved_game import SavedGame
from vision.sources.frame import Frame, Source

_NAME_NOTE, _BEGAN_NOTE = "footage", "footage_began"


class FootageSpan(NamedTuple):
    """A video's place in game time."""

    began: float
    duration_s: float
    """Infinite if the file does not state it."""


class ResumedFootage(Source):
    """Footage from a given second on."""

    def __init__(self, footage: Source, from_s: float) -> None:
        self.name, self.duration_s = footage.name, footage.duration_s
        self.from_s = from_s
        self._footage = footage

    def frames(self) -> Iterator[Frame]:
        later = (frame for frame in self._footage.frames() if frame.t >= self.from_s)
        return (Frame(frame.picture, frame.t - self.from_s) for frame in later)

    def rewound(self) -> Source | None:
        return self._footage.rewound()

    def close(self) -> None:
        self._footage.close()


def played(game_session: GameSession, frames: Iterable[Frame], footage: Source | None = None) -> Iterator[Frame]:
    """The one loop that referees with no server. It gives each frame once the referee has seen it.

    A new game's time is the frames' own. With the `footage` that they are from, the game keeps its place in it.
    """
    for frame in frames:
        game_session.now = game_session.now or frame.t
        if footage:
            note_footage(game_session, footage, frame)
        yield game_session.see(frame)


def play(game_session: GameSession, frames: Iterable[Frame]) -> GameSession:
    """The game after all these frames."""
    for _ in played(game_session, frames):
        pass
    return game_session


def note_footage(game_session: GameSession, source: Source, frame: Frame) -> None:
    """Before the game is shown this frame of the source."""
    skipped_s = source.from_s if isinstance(source, ResumedFootage) else 0.0
    game_session.note(_BEGAN_NOTE, f"{game_session.source_began(frame) - skipped_s:.3f}")
    game_session.note(_NAME_NOTE, _fingerprint(source))


def resumed(game_session: GameSession, source: Source) -> Source:
    """The source from where this game had got to, if it is the footage that the game last saw."""
    if source.live or not is_footage_of(game_session.saved, source) or not (span := footage_span(game_session.saved)):
        return source
    return ResumedFootage(source, game_session.now - span.began)


def is_footage_of(saved: SavedGame, source: Source) -> bool:
    return saved.notes.get(_NAME_NOTE) == _fingerprint(source)


def footage_span(saved: SavedGame) -> FootageSpan | None:
    """None for a game that has seen no footage."""
    try:
        length = saved.notes[_NAME_NOTE].rpartition(" ")[2]
        return FootageSpan(float(saved.notes.get(_BEGAN_NOTE) or 0), math.inf if length == "None" else float(length))
    except (KeyError, ValueError):
        return None


def _fingerprint(source: Source) -> str:
    return f"{source.name} {source.duration_s}"
