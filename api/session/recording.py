"""Recording a game's frames."""

from itertools import count
from pathlib import Path

from api.session.saved import SavedGame
from api.wire.base import Message
from referee.errors import InputError
from vision.sources.frame import Frame
from vision.sources.recording import Recorder


class Recording:
    """A file for each game. None is ever overwritten: a name that is taken gets a number."""

    def __init__(self, folder: Path, first_file: Path | None = None, *, on: bool) -> None:
        self.on = on
        self._folder = folder
        self._wanted = first_file
        self._game_id: str | None = None
        # Opened now, so that a name that will not do is refused before the game begins.
        self._recorder = Recorder(_unused(first_file)) if first_file else None
        self._failure: InputError | None = None

    @property
    def notices(self) -> list[Message]:
        failure = self._failure or (self._recorder.failure if self._recorder else None)
        return [Message(code="recording_failed", text=f"The recording has stopped: {failure}.")] if failure else []

    def switch(self, *, on: bool) -> None:
        self.on = on
        if not on:
            self.close()
            self._game_id = self._failure = None

    def write(self, game: SavedGame, frame: Frame) -> None:
        if not self.on:
            return
        if game.id != self._game_id:
            if self._game_id or not self._recorder:
                self._open(self._wanted or self._folder / f"{game.started[:10]}-{game.kind}-{game.id}.mkv")
            self._game_id = game.id
        if self._recorder:
            self._recorder.write(frame)

    def close(self) -> None:
        if self._recorder:
            self._recorder.close()
        self._recorder = None

    def _open(self, path: Path) -> None:
        self.close()
        try:
            self._recorder, self._failure = Recorder(_unused(path)), None
        except InputError as error:
            self._failure = error


def _unused(path: Path) -> Path:
    names = (path.with_stem(f"{path.stem}-{number}") if number > 1 else path for number in count(1))
    return next(name for name in names if not name.is_file() or not name.stat().st_size)
