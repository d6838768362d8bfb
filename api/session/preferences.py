"""The settings and the tile set in use, and the equipment that they come to."""

import logging
import shutil
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from api.session.equipment import Equipment
from api.session.folder import DataFolder
from api.session.turning import heading_of, turned_along
from api.wire.base import Message
from calibration.settings import SetChoice, Settings, load_settings, save_settings
from calibration.tiles.builtin import house_set
from calibration.tiles.setfile import load_set, save_set
from referee.errors import InputError
from referee.refusal import Refusal, unusable_as
from vision.tiles.tileset import TileSet

_log = logging.getLogger(__name__)


class Preferences:
    """A file that cannot be read or saved is a notice, never the end of the evening."""

    def __init__(self, folder: DataFolder, *, tile_set: TileSet | None = None) -> None:
        """A `tile_set` from the command line holds for this run."""
        self._folder = folder
        self._lock = threading.Lock()
        self._troubles: dict[str, Message] = {}
        self.settings = self._read_settings()
        self.tile_set = tile_set
        self._is_set_lent = tile_set is not None
        self.set_choice: SetChoice = "taught" if tile_set else "none"
        if tile_set is None:
            try:
                self.tile_set, self.set_choice = self._set_for(self.settings.tile_set), self.settings.tile_set
            except InputError as error:
                self._report("set_unreadable", f"{error}. Tiles are read untaught meanwhile.")

    @property
    def notices(self) -> list[Message]:
        return list(self._troubles.values())

    def equipment(self) -> Equipment:
        settings = self.settings
        area = tuple(settings.play_area) if settings.play_area else None
        fixed = Equipment(self.tile_set, area, settings.grace_s, self._folder.baskets, heading_of(settings))
        return replace(fixed, learn=self.learn, keep_play_area=lambda corners: self.change(play_area=corners))

    def change(self, **changes: Any) -> None:
        with self._lock:
            turned = turned_along(self.settings, self.settings.model_copy(update=changes))
            self.settings = self.settings.model_copy(update=turned | changes)
            try:
                save_settings(self._folder.settings, self.settings)
                self._troubles.pop("settings_unsaved", None)
            except InputError as error:
                self._report("settings_unsaved", f"{error}. The settings hold until the referee is stopped.")

    def choose_set(self, choice: SetChoice) -> None:
        if choice != self.set_choice:
            self._use(self._set_for(choice), choice)

    def taught(self) -> TileSet:
        """The set that teaching adds to, whether or not it is in use. It has no designs if there is none yet."""
        if self.tile_set and self.set_choice == "taught":
            return self.tile_set
        return self._saved_set() if self._folder.tile_set.exists() else TileSet(())

    def keep_taught(self, tile_set: TileSet) -> None:
        """Save a newly taught or corrected set and use it. One with no designs is deleted."""
        if tile_set.designs:
            save_set(tile_set, self._folder.tile_set)
            self._use(tile_set, "taught")
        else:
            self._folder.tile_set.unlink(missing_ok=True)
            self._use(None, "none")

    def learn(self, lesson: Callable[[TileSet], TileSet]) -> None:
        """Add what a game has shown to the user's set. One that is put aside, lent or built in is left alone."""
        is_saved = self._folder.tile_set.exists()
        is_in_use = self.set_choice == "taught" and not self._is_set_lent
        if is_in_use or (self.set_choice == "none" and not is_saved):
            try:
                known = self.taught()
                if len((learnt := lesson(known)).designs) > len(known.designs):
                    self.keep_taught(learnt)
            except InputError as error:
                self._report("set_unsaved", f"{error}. The tiles of this game were not kept.")

    def _use(self, tile_set: TileSet | None, choice: SetChoice) -> None:
        self.tile_set, self.set_choice, self._is_set_lent = tile_set, choice, False
        self._troubles.pop("set_unreadable", None)
        self.change(tile_set=choice)

    def _set_for(self, choice: SetChoice) -> TileSet | None:
        if choice == "none":
            return None
        if choice == "house":
            return house_set()
        if not self._folder.tile_set.exists():
            raise Refusal("no_set", "no set has been taught yet: teach one first")
        return self._saved_set()

    def _saved_set(self) -> TileSet:
        with unusable_as("set_damaged"):
            return load_set(self._folder.tile_set)

    def _read_settings(self) -> Settings:
        path = self._folder.settings
        try:
            return load_settings(path)
        except InputError as error:
            kept = path.with_stem("settings-unreadable")
            with suppress(OSError):
                shutil.copy(path, kept)
            self._report("settings_unreadable", f"{error}. It is kept as {kept.name}, and the defaults are used.")
            return Settings()

    def _report(self, code: str, text: str) -> None:
        self._troubles[code] = Message(code=code, text=text[0].upper() + text[1:])
        _log.warning("%s", text)
