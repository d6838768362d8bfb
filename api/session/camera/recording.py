"""Recording a game: as a video, or as a folder of its turns' photos."""

import logging
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

from api.session.storage.saved_game import SavedGame
from api.wire.base import Message
from calibration.saving import numbered, write_atomically
from referee.errors import InputError
from vision.pictures import encode_jpeg
from vision.sources.backends import file_writers
from vision.sources.frame import Frame
from vision.sources.recording import Recorder

_log = logging.getLogger(__name__)


class Recording:
    """A file for each game. None is ever overwritten: a name that is taken gets a number.

    Only `close` waits for the encoder, so that a slow one delays no ruling.
    """

    def __init__(self, folder: Path, first_file: Path | None = None, *, on: bool) -> None:
        self.on = on
        self._folder = folder
        self._wanted = first_file
        self._game_id: str | None = None
        self._taken: set[Path] = set()
        # Opened now, so that a name that will not do is refused before the game begins.
        self._recorder = Recorder(self._unused(first_file)) if first_file else None
        self._failure: InputError | None = None
        self._background = ThreadPoolExecutor(max_workers=1, thread_name_prefix="recording")

    @property
    def notices(self) -> list[Message]:
        failure = self._failure or (self._recorder.failure if self._recorder else None)
        return [Message(code="recording_failed", text=f"The recording has stopped: {failure}.")] if failure else []

    def switch(self, *, on: bool) -> None:
        self.on = on
        if not on:
            self._finish()
            self._game_id = self._failure = None

    def write(self, game: SavedGame, frame: Frame) -> None:
        if not self.on:
            return
        name = f"{game.started[:10]}-{game.kind}-{game.id}"
        if frame.is_turn:
            if self._game_id is None:
                # The video that was named has had no frame, and would be left as an empty file.
                self._finish()
            folder = self._wanted.with_name(f"{self._wanted.stem}-{game.id}") if self._wanted else self._folder / name
            self._background.submit(self._keep_photo, folder, frame)
            return
        if game.id != self._game_id:
            if self._game_id or not self._recorder:
                self._open(self._wanted or self._folder / f"{name}{next(iter(file_writers()))}")
            self._game_id = game.id
        if self._recorder:
            self._recorder.write(frame)

    def close(self) -> None:
        self._finish()
        self._background.shutdown()

    def _finish(self) -> None:
        if self._recorder:
            self._background.submit(self._recorder.close)
        self._recorder = None

    def _open(self, path: Path) -> None:
        self._finish()
        try:
            self._recorder, self._failure = Recorder(self._unused(path)), None
        except InputError as error:
            self._failure = error

    def _keep_photo(self, folder: Path, frame: Frame) -> None:
        try:
            names = (folder / f"photo-{number:03}.jpg" for number in count(1))
            write_atomically(next(name for name in names if not name.exists()), encode_jpeg(frame.picture, quality=95))
        except (OSError, InputError) as error:
            self._failure = InputError(f"{folder} cannot be written: check the disk and the folder")
            _log.warning("%s", error)

    def _unused(self, path: Path) -> Path:
        """An empty file will do, unless it is one of ours that the encoder has yet to fill."""
        names = numbered(path)
        name = next(name for name in names if name not in self._taken and not (name.is_file() and name.stat().st_size))
        self._taken.add(name)
        return name
