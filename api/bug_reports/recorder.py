"""What a running referee keeps in case a report is asked for: the log, each ruling's frames, and the drafts."""

import secrets
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple

from api.bug_reports.archive import BugReport
from api.bug_reports.log import Log, file_log
from api.session.camera.pictures import Area, masked
from api.session.game import GameSession
from api.session.table_config import TableConfig
from api.wire.state import StateJson
from vision.arrays import Picture
from vision.pictures import encode_jpeg
from vision.sources.frame import Frame

MOST_RULINGS = 200
"""Two whole games: some 60 MB at 1080p, since one ruling's `after` is the next one's `before`."""
QUALITY = 92
"""High enough that a second reading comes out as the first did."""

MOST_DRAFTS = 3
"""Reports that their owner is still looking at. Each may hold a tile set of tens of megabytes."""
_IN_PLAY = ("countdown", "running", "counting")


class RulingFrames(NamedTuple):
    before: Future[bytes]
    after: Future[bytes]
    config: TableConfig
    """As it was at the time."""


class ReportRecorder:
    """Frames are encoded beside the referee's thread, so that no call waits for it. Only the log is written to disk."""

    def __init__(self, folder: Path) -> None:
        self.log = Log(folder)
        self.frames: dict[tuple[str, int], RulingFrames] = {}
        """By game and event. There are none after a restart, nor for a ruling that was made with no camera."""
        self.drafts: dict[str, BugReport] = {}
        self._encoder = ThreadPoolExecutor(max_workers=1, thread_name_prefix="report-frames")
        self._game_session: GameSession | None = None
        self._entries = self._calls = 0
        self._before: Future[bytes] | None = None
        self._cut_to: object = None
        self._round: tuple[int, Future[bytes]] | None = None

    def follow(self, game_session: GameSession, state: StateJson) -> None:
        """For the referee's thread, after every frame and every command."""
        rows, calls = game_session.saved.rows, game_session.calls.made
        if game_session is not self._game_session:
            self._game_session, self._before, self._round = game_session, None, None
            self._entries, self._calls = len(rows), sum(call.n <= game_session.calls.inherited for call in calls)
        for call in calls[self._calls :]:
            file_log.info("call %s: %s, event %s, %+d %s", call.n, call.type, call.event, call.points, call.phrases)
        new_ids = {row.id for row in rows[self._entries :]}
        self._entries, self._calls = len(rows), len(calls)
        if game_session.frame:
            self._keep_frames(game_session, game_session.frame, state, new_ids)

    def add_draft(self, report: BugReport) -> str:
        id_ = secrets.token_hex(4)
        self.drafts = dict([*self.drafts.items(), (id_, report)][-MOST_DRAFTS:])
        return id_

    def forget(self, game_id: str) -> None:
        self.frames = {key: frames for key, frames in self.frames.items() if key[0] != game_id}

    def close(self) -> None:
        self._encoder.shutdown(cancel_futures=True)
        self.log.close()

    def _keep_frames(self, game_session: GameSession, frame: Frame, state: StateJson, new_ids: set[int]) -> None:
        config, game_id = game_session.config, game_session.saved.id
        encoded = partial(self._encoder.submit, cut_jpeg, frame.picture, config.play_area)
        if self._before is None or config.play_area != self._cut_to:
            self._before, self._cut_to = encoded(), config.play_area
        if new_ids and (moves := [event.id for event in state.events if event.id in new_ids and event.tile]):
            frames = RulingFrames(self._before, encoded(), config)
            self._before = frames.after
            self.frames |= {(game_id, move): frames for move in moves}
        round_ = state.attackboll.round if state.attackboll else None
        if round_ and round_.phase in _IN_PLAY and (self._round is None or self._round[0] != round_.id):
            self._round = round_.id, encoded()
        elif round_ and round_.phase not in _IN_PLAY and self._round and self._round[0] == round_.id:
            self.frames[game_id, round_.id] = RulingFrames(self._round[1], encoded(), config)
            self._round = None
        while len(self.frames) > MOST_RULINGS:
            del self.frames[next(iter(self.frames))]


def cut_jpeg(picture: Picture, play_area: Area | None = None) -> bytes:
    """Black outside the play area, and not cropped, so that every place in pixels stays what it was."""
    return encode_jpeg(masked(picture, (play_area,)) if play_area else picture, quality=QUALITY)
