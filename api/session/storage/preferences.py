"""The settings and the tile set in use, and the table's configuration that they come to."""

import logging
import shutil
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from api.session.camera.rotation import heading_of, turned_along
from api.session.storage.data_folder import DataFolder
from api.session.storage.tile_sets import TileSets
from api.session.table_config import TableConfig
from api.wire.base import Message
from calibration.settings import SetChoice, Settings, load_settings, save_settings
from calibration.tiles.builtin import house_set
from calibration.tiles.recognising import has_prints_of
from calibration.tiles.teaching import teach_played
from referee.errors import InputError
from referee.refusal import Refusal
from vision.tiles.read.reader import KeptTile
from vision.tiles.tileset import TileSet

LEAST_TILES_LEARNT = 8
"""A shorter game says too little of which box it is played with."""

_log = logging.getLogger(__name__)


class Preferences:
    """A file that cannot be read or saved is a notice, never the end of the evening."""

    def __init__(self, folder: DataFolder, *, tile_set: TileSet | None = None) -> None:
        """A `tile_set` from the command line holds for this run."""
        self._folder = folder
        self._lock = threading.Lock()
        self._troubles: dict[str, Message] = {}
        self.settings = self._read_settings()
        self.tile_sets = TileSets(folder)
        self.box = self.tile_sets.unused() if tile_set else self.settings.box
        """The one that teaching adds to. A set from the command line becomes a box of its own if it is changed."""
        self.changing_a_set = threading.Lock()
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

    def config(self) -> TableConfig:
        settings = self.settings
        area = tuple(settings.play_area) if settings.play_area else None
        fixed = TableConfig(self.tile_set, area, settings.grace_s, self._folder.baskets, heading_of(settings))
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

    def choose_box(self, box: int) -> None:
        if box not in self.tile_sets.boxes():
            raise Refusal("no_such_box", f"there is no box {box}: choose one of those that the set lists", box=box)
        tile_set, self.box = self.tile_sets.load(box), box
        self._use(tile_set, "taught")

    def taught(self) -> TileSet:
        """The set that teaching adds to, whether or not it is in use. It has no designs if there is none yet."""
        if self.tile_set and self.set_choice == "taught":
            return self.tile_set
        return self.tile_sets.load(self.box) if self.box in self.tile_sets.boxes() else TileSet(())

    def keep_taught(self, tile_set: TileSet, box: int | None = None) -> None:
        """Save a newly taught or corrected set and use it. One with no designs is deleted, and another box is used."""
        box = box or self.box
        if tile_set.designs:
            self.tile_sets.save(box, tile_set)
            self.choose_box(box)
            return
        self.tile_sets.delete(box)
        if others := [other for other, _ in self.tile_sets.readable(box)]:
            self.choose_box(max(others, key=lambda other: self.tile_sets.path(other).stat().st_mtime_ns))
        else:
            self.box = self.tile_sets.unused()
            self._use(None, "none")

    def learn(self, kept: Sequence[KeptTile]) -> TileSet | None:
        """Add what a game has shown to its box's set, or to a new one. Gives that box's set if another was in use.

        Nothing is learnt while the user's sets are put aside, or while a set is lent on the command line.
        """
        is_in_use = self.set_choice == "taught" and not self._is_set_lent
        if not is_in_use and (self.set_choice != "none" or self.tile_sets.boxes()):
            return None
        with self.changing_a_set:
            before, tiles = self.box, [each.features for each in kept]
            found = (each for each in self.tile_sets.readable(before) if has_prints_of(each[1], tiles))
            box, known = next(found, (self.tile_sets.unused(), TileSet(())))
            try:
                learnt = teach_played(known, kept) if len(kept) >= LEAST_TILES_LEARNT else known
                if (len(learnt.designs), learnt.clues) != (len(known.designs), known.clues):
                    self.keep_taught(learnt, box)
                    self._troubles.pop("set_unsaved", None)
            except InputError as error:
                self._report("set_unsaved", f"{error}. The tiles of this game were not kept.")
            if not known.designs or box == before:
                return None
            self.choose_box(box)
            return self.tile_set

    def _use(self, tile_set: TileSet | None, choice: SetChoice) -> None:
        self.tile_set, self.set_choice, self._is_set_lent = tile_set, choice, False
        self._troubles.pop("set_unreadable", None)
        if (self.settings.tile_set, self.settings.box) != (choice, self.box):
            self.change(tile_set=choice, box=self.box)

    def _set_for(self, choice: SetChoice) -> TileSet | None:
        if choice == "none":
            return None
        if choice == "house":
            return house_set()
        if not (boxes := self.tile_sets.boxes()):
            raise Refusal("no_set", "no set has been taught yet: teach one first")
        self.box = self.box if self.box in boxes else boxes[-1]
        return self.tile_sets.load(self.box)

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
