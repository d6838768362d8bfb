"""What the show remembers from one evening to the next, in the data folder."""

import logging
import shutil
import threading
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from calibration.show import COLOURS, KnownPlayer, ShowSettings, load_show_settings, save_show_settings
from referee.errors import InputError

MOST_KNOWN_PLAYERS = 200
"""Beyond that, those who have not played for longest are forgotten."""

_log = logging.getLogger(__name__)


class SettingsStore:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.RLock()
        try:
            self.settings = load_show_settings(path)
        except InputError as error:
            kept = path.with_stem(f"{path.stem}-unreadable")
            with suppress(OSError):
                shutil.copy(path, kept)
            _log.warning("%s. It is kept as %s, and the defaults are used", error, kept.name)
            self.settings = ShowSettings()

    def change(self, **changes: Any) -> None:
        """Raises `InputError`, and changes nothing, if it cannot be saved."""
        with self._lock:
            changed = self.settings.model_copy(update=changes)
            save_show_settings(self._path, changed)
            self.settings = changed

    def known(self, name: str) -> KnownPlayer | None:
        return next((each for each in self.settings.players if each.name.casefold() == name.casefold()), None)

    def meet(self, names: Sequence[str]) -> None:
        """Remember who is playing. A newcomer gets the least used colour that nobody else at this table has."""
        with self._lock:
            at_table = {name: known for name in names if (known := self.known(name))}
            others = [each for each in self.settings.players if each not in at_table.values()]
            for name in (name for name in names if name not in at_table):
                used = Counter(each.colour for each in others)
                taken = {each.colour for each in at_table.values()}
                at_table[name] = KnownPlayer(name=name, colour=min(_free(taken), key=used.__getitem__))
            players = [*others, *(at_table[name] for name in names)][-MOST_KNOWN_PLAYERS:]
            if players == self.settings.players:
                return
            self.settings = self.settings.model_copy(update={"players": players})
            # The journal is the one to tell of a full disk, and the game must go on.
            with suppress(InputError):
                self.change()

    def colours(self, names: Sequence[str]) -> dict[str, int]:
        """Where two at one table have the same colour, the later borrows another for this game."""
        own = {name: known.colour for name in names if (known := self.known(name))}
        colours: dict[str, int] = {}
        for name in names:
            is_free = name in own and own[name] not in colours.values()
            colours[name] = own[name] if is_free else _free({*own.values(), *colours.values()})[0]
        return colours

    def switch_hints(self, name: str, *, on: bool) -> None:
        with self._lock:
            self.meet([name])
            *others, player = self.settings.players
            self.change(players=[*others, player.model_copy(update={"hints": on})])


def _free(taken: set[int]) -> list[int]:
    return [colour for colour in range(COLOURS) if colour not in taken] or [0]
