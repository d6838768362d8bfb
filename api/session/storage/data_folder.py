"""The data folder, which one referee at a time may write to."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout
from platformdirs import user_data_path

from calibration.saving import clear_scratch
from referee.errors import InputError


class FolderInUse(InputError):
    """Another referee has the data folder."""


class DataFolder:
    def __init__(self, path: Path | None = None) -> None:
        self._lie_at(path or user_data_path("table-referee", appauthor=False))

    def _lie_at(self, path: Path) -> None:
        self.path = Path(os.path.realpath(path.expanduser()))
        self.journal = self.path / "journal.sqlite"
        self.settings = self.path / "settings.json"
        self.tile_set = self.path / "taught.tiles"
        """The first box's."""
        self.more_sets = self.path / "sets"
        self.baskets = self.path / "baskets.json"
        self.cushions = self.path / "cushions.json"
        self.recordings = self.path / "recordings"
        self.imports = self.path / "imports"
        self.texts = self.path / "obs"
        self.launcher = self.path / "obs-launcher.html"

    def make(self) -> None:
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise self._unusable(error) from error

    def _unusable(self, error: OSError) -> InputError:
        cause = "it is a file" if self.path.is_file() else error.strerror
        return InputError(f"the data folder {self.path} cannot be used ({cause}): choose another with --data")

    @contextmanager
    def locked(self) -> Iterator[None]:
        """The system lets go of the lock when the process ends, however it ends."""
        lock = FileLock(self.path / "lock", blocking=False, thread_local=False)
        self.make()
        try:
            lock.acquire()
        except Timeout as error:
            text = f"another tableref is using the data folder {self.path}: stop it, or choose another with --data"
            raise FolderInUse(text) from error
        except OSError as error:
            raise self._unusable(error) from error
        # Python from the Microsoft Store puts a new folder elsewhere than it was told, where OBS would not look.
        self._lie_at(self.path)
        for pattern in ("", "*/", f"{self.recordings.name}/*/"):
            clear_scratch(self.path, pattern)
        try:
            yield
        finally:
            lock.release()
