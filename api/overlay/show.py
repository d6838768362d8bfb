"""The show's part of the state, kept up with the game in play."""

import time

from api.bug_reports.drafts import Drafts
from api.bug_reports.frames import RulingFrames
from api.bug_reports.log import Log, file_log
from api.overlay.logo import Logo
from api.overlay.series import earlier_games, evening_before, series_of
from api.overlay.settings_store import SettingsStore
from api.overlay.standings import Standings
from api.session.calls.caller import Caller
from api.session.game import GameSession
from api.session.games.robale.hints import PlaceHints
from api.session.games.robale.stakes import mend_of, stakes_of
from api.session.storage.data_folder import DataFolder
from api.session.storage.journal import Journal
from api.wire.calls import CallJson
from api.wire.show import GrowthJson, LookJson, MendJson, SeriesJson, ShowJson, StakesJson
from api.wire.state import GameState, PastGameJson

NEWEST_CALLS = 12
"""In the state. A page shows those of the last few seconds, and one tile brings five at the most."""
GROWTH_KEPT_S = 30.0
"""Longer than any replay of a worm lasts."""


class Show:
    """Its own methods are for the referee's thread."""

    def __init__(self, folder: DataFolder, journal: Journal) -> None:
        self.store = SettingsStore(folder.path / "show.json")
        self.logo = Logo(folder.path)
        self.standings = Standings(journal, self.store)
        self.places = PlaceHints()
        self.frames = RulingFrames()
        self.drafts = Drafts()
        self.log = Log(folder.path)
        self.caller: Caller | None = None
        """That of the game in play, for any thread to read."""
        self._journal = journal
        self._logged = 0
        self._game_session: GameSession | None = None
        self._earlier: list[PastGameJson] | None = None
        self._growth: GrowthJson | None = None
        self._growth_until = 0.0
        self._shown = ShowJson()
        self._shown_of: tuple[object, ...] = ()
        self._board_of: object = None
        self._of_the_board: tuple[StakesJson | None, list[MendJson]] = (None, [])

    def follow(self, game_session: GameSession | None, *, demo: bool = False) -> ShowJson:
        """Call it after the game has announced. It gives the very same object for as long as nothing changes."""
        if game_session is not self._game_session:
            self._game_session, self._earlier, self._board_of = game_session, None, None
            self.caller = game_session.calls if game_session else None
            self._logged = game_session.calls.inherited if game_session else 0
            if game_session and not demo:
                self.store.meet(_names(game_session))
        if game_session:
            self.frames.follow(game_session)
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

    def forget(self, game_id: str) -> None:
        """A game has been deleted."""
        self.frames.forget(game_id)
        self._earlier, self._shown_of = None, ()

    def look(self) -> LookJson:
        settings = self.store.settings
        return LookJson(title=settings.title, accent=settings.accent, logo=self.logo.address)

    def close(self) -> None:
        self.frames.close()
        self.log.close()

    def _log(self, calls: list[CallJson]) -> None:
        for call in (each for each in calls if each.n > self._logged):
            file_log.info("call %s: %s, event %s, %+d %s", call.n, call.type, call.event, call.points, call.phrases)
            self._logged = call.n

    def _described(self, game_session: GameSession | None, *, demo: bool) -> ShowJson:
        show = ShowJson(look=self.look(), growth=self._growth)
        if game_session:
            state, names = game_session.state(), _names(game_session)
            show.calls = game_session.calls.made[-NEWEST_CALLS:]
            self._log(show.calls)
            show.stakes, show.mends = self._about_the_board(game_session, state)
            show.colours = self.store.colours(names)
            show.hints = [name for name in names if (known := self.store.known(name)) and known.hints]
            show.series = self._series(game_session, names) if len(names) > 1 and not demo else None
        return show

    def _about_the_board(self, game_session: GameSession, state: GameState) -> tuple[StakesJson | None, list[MendJson]]:
        """A state also changes when the board merely moves in the picture."""
        called = [foul for foul in state.violations if foul.called]
        if (board_of := (len(game_session.saved.rows), len(called))) != self._board_of:
            mends = [mend for foul in called[-1:] if (mend := mend_of(state, foul))]
            self._board_of, self._of_the_board = board_of, (stakes_of(state), mends)
        return self._of_the_board

    def _series(self, game_session: GameSession, names: list[str]) -> SeriesJson:
        closed = self.store.settings.closed_series
        if self._earlier is None:
            self._earlier = earlier_games(game_session.saved, names, self._journal, closed)
        return series_of(names, self._earlier, [] if game_session.saved.id in closed else game_session.state().winners)


def _names(game_session: GameSession) -> list[str]:
    return [player.name for player in game_session.referee.setup.players]
