"""The user's sets, one file for each box."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from api.session.storage.data_folder import DataFolder
from calibration.settings import FIRST_BOX
from calibration.tiles.setfile import load_set, save_set
from referee.errors import InputError
from referee.refusal import unusable_as
from vision.tiles.tileset import TileSet


class TileSets:
    """A box is known by its number, which stays when it is renamed."""

    def __init__(self, folder: DataFolder) -> None:
        self._folder = folder
        self._loaded: dict[int, tuple[tuple[int, int], TileSet]] = {}

    def path(self, box: int) -> Path:
        return self._folder.tile_set if box == FIRST_BOX else self._folder.more_sets / f"{box}.tiles"

    def boxes(self) -> list[int]:
        more = (int(path.stem) for path in self._folder.more_sets.glob("*.tiles") if path.stem.isdecimal())
        return sorted(box for box in {FIRST_BOX, *more} if self.path(box).exists())

    def unused(self) -> int:
        return max(self.boxes(), default=FIRST_BOX - 1) + 1

    def load(self, box: int) -> TileSet:
        """The very same object for as long as its file does not change."""
        if box not in self._loaded or self._loaded[box][0] != self._stamp(box):
            with unusable_as("set_damaged"):
                self._loaded[box] = self._stamp(box), load_set(self.path(box))
        return self._loaded[box][1]

    def readable(self, first: int) -> Iterator[tuple[int, TileSet]]:
        """A damaged file is passed over, and left as it is."""
        for box in sorted(self.boxes(), key=lambda box: box != first):
            with suppress(InputError):
                yield box, self.load(box)

    def save(self, box: int, tile_set: TileSet) -> None:
        save_set(tile_set, self.path(box))
        self._loaded[box] = self._stamp(box), tile_set

    def delete(self, box: int) -> None:
        self.path(box).unlink(missing_ok=True)
        self._loaded.pop(box, None)

    def _stamp(self, box: int) -> tuple[int, int]:
        with suppress(OSError):
            found = self.path(box).stat()
            return found.st_mtime_ns, found.st_size
        return 0, 0
