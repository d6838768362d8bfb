"""The taught set as it was before each of its last few changes, so that any of them can be undone."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, cast, get_args

from api.session.storage.preferences import Preferences
from calibration.saving import write_atomically
from calibration.settings import FIRST_BOX
from calibration.tiles.setfile import encode_set, load_set
from referee.refusal import Refusal, unusable_as
from vision.tiles.tileset import TileSet

SetChange = Literal["taught", "answered", "corrected", "dropped", "renamed", "opened"]

MOST_KEPT = 15
"""A box's set takes one or two megabytes. There is room for a photo and all the questions about it."""


class SetHistory:
    """Each is a set file named for its number and the change that replaced it. An empty one stands for no set."""

    def __init__(self, preferences: Preferences, box: int | None = None) -> None:
        """Of the box in use, unless another is given."""
        self._preferences, self._box = preferences, box or preferences.box
        self._taught_file = preferences.tile_sets.path(self._box)
        self._folder = self._taught_file.with_name("earlier-sets" if self._box == FIRST_BOX else f"earlier-{self._box}")

    @property
    def last_change(self) -> SetChange | None:
        kept = self._kept()
        return cast(SetChange, kept[-1].stem.partition("-")[2]) if kept else None

    @contextmanager
    def before(self, change: SetChange) -> Iterator[None]:
        """Keep the set as it is, while it is replaced. If it cannot be kept, it is not replaced."""
        kept = self._kept()
        path = self._folder / f"{int(kept[-1].stem[:6]) + 1 if kept else 1:06}-{change}.tiles"
        write_atomically(path, self._as_it_is())
        try:
            yield
        except BaseException:
            path.unlink()
            raise
        for old in kept[: 1 - MOST_KEPT]:
            old.unlink(missing_ok=True)

    def undo(self) -> None:
        kept = self._kept()
        if not kept:
            raise Refusal("nothing_to_undo", "no change of the set is left to undo")
        try:
            with unusable_as("not_a_set"):
                earlier = load_set(kept[-1]) if kept[-1].stat().st_size else TileSet(())
        except Refusal:
            # Out of the way of those before it, but not deleted.
            kept[-1].rename(kept[-1].with_suffix(".damaged"))
            raise
        self._preferences.keep_taught(earlier, self._box)
        kept[-1].unlink()

    def forget(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)

    def _as_it_is(self) -> bytes:
        try:
            return self._taught_file.read_bytes()
        except FileNotFoundError:
            # A set that was lent on the command line has no file here yet.
            lent = self._preferences.taught() if self._box == self._preferences.box else TileSet(())
            return encode_set(lent) if lent.designs else b""
        except OSError as error:
            raise Refusal("set_unreadable", f"{self._taught_file} cannot be read: {error.strerror}") from error

    def _kept(self) -> list[Path]:
        numbered = self._folder.glob(f"{'[0-9]' * 6}-*.tiles")
        return sorted(path for path in numbered if path.stem[7:] in get_args(SetChange))
