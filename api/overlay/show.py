"""The show's part of the state, kept up with the game in play."""

import time

from api.overlay.logo import Logo
from api.overlay.series import earlier_games, evening_before, series_of
from api.overlay.settings_store import SettingsStore
from api.session.game import GameSession
from api.session.storage.data_folder import DataFolder
from api.session.storage.journal import Journal
from api.wire.show import GrowthJson, LookJson, SeriesJson, ShowJson
from api.wire.state import PastGameJson

NEWEST_CALLS = 12
"""In the state. A page shows those of the last few seconds, and one tile brings five at the most."""
GROWTH_KEPT_S = 30.0
"""Longer than any replay of a worm lasts."""


class Show:
    """Its own methods are for the referee's thread."""

    def __init__(self, folder: DataFolder, journal: Journal) -> None:
        self.store = SettingsStore(folder.path / "show.json")
        self.logo = Logo(folder.path)
        self._journal = journal
        self._game_session: GameSession | None = None
        self._earlier: list[PastGameJson] | None = None
        self._growth: GrowthJson | None = None
        self._growth_until = 0.0
        self._shown = ShowJson()
        self._shown_of: tuple[object, ...] = ()

    def follow(self, game_session: GameSession | None, *, demo: bool = False) -> ShowJson:
        """Call it after the game has announced. It gives the very same object for as long as nothing changes."""
        if game_session is not self._game_session:
            self._game_session, self._earlier = game_session, None
            if game_session and not demo:
                self.store.meet(_names(game_session))
        if time.monotonic() > self._growth_until:
            self._growth = None
        sources = game_session and game_session.state(), self.store.settings, self.logo.address, self._growth
        if not self._shown_of or any(now is not then for now, then in zip(sources, self._shown_of, strict=True)):
            self._shown_of, self._shown = sources, self._described(game_session, demo=demo)
        return self._shown

    def replay(self, growth: GrowthJson) -> None:
        self._growth, self._growth_until = growth, time.monotonic() + GROWTH_KEPT_S

    def begin_series(self, game_session: GameSession) -> None:
        """The game in play is its first, unless that is over already."""
        closed = [each.id for each in evening_before(game_session.saved, self._journal)]
        self.store.change(closed_series=[*closed, game_session.saved.id] if game_session.state().over else closed)
        self._earlier = None

    def forget_earlier_games(self) -> None:
        """A game has been deleted."""
        self._earlier, self._shown_of = None, ()

    def _described(self, game_session: GameSession | None, *, demo: bool) -> ShowJson:
        settings = self.store.settings
        show = game_session.referee.show(game_session.state()) if game_session else ShowJson()
        show.look = LookJson(title=settings.title, accent=settings.accent, logo=self.logo.address)
        show.growth = self._growth
        if game_session:
            names = _names(game_session)
            show.calls = game_session.calls.made[-NEWEST_CALLS:]
            show.colours = self.store.colours(names)
            show.hints = [name for name in names if (known := self.store.known(name)) and known.hints]
            show.series = self._series(game_session, names) if len(names) > 1 and not demo else None
        return show

    def _series(self, game_session: GameSession, names: list[str]) -> SeriesJson:
        closed = self.store.settings.closed_series
        if self._earlier is None:
            self._earlier = earlier_games(game_session.saved, names, self._journal, closed)
        return series_of(names, self._earlier, [] if game_session.saved.id in closed else game_session.state().winners)


def _names(game_session: GameSession) -> list[str]:
    return [player.name for player in game_session.referee.setup.players]
