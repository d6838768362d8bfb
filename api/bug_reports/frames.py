"""The frames before and after each ruling, kept in memory in case a report is asked for."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import cv2
import numpy as np

from api.bug_reports.archive import AFTER, BEFORE
from api.session.game import GameSession
from api.session.table_config import TableConfig
from vision.arrays import Picture, Points
from vision.pictures import encode_jpeg

MOST_RULINGS = 200
"""Two whole games: some 60 MB at 1080p, since one ruling's `after` is the next one's `before`."""
QUALITY = 92
"""High enough that a second reading comes out as the first did."""

_IN_PLAY = ("countdown", "running", "counting")


class Kept(NamedTuple):
    pictures: dict[str, bytes]
    """By their names in a report."""
    config: TableConfig
    """As it was at the time."""


class _Frames(NamedTuple):
    before: Future[bytes]
    after: Future[bytes]
    config: TableConfig


class RulingFrames:
    """They are encoded beside the referee's thread, so that no call waits for it. Nothing is written to disk."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str, int], _Frames] = {}
        self._lock = threading.Lock()
        self._encoder = ThreadPoolExecutor(max_workers=1, thread_name_prefix="report-frames")
        self._game_session: GameSession | None = None
        self._entries = 0
        self._before: Future[bytes] | None = None
        self._cut_to: object = None
        self._round: tuple[int, Future[bytes]] | None = None

    def follow(self, game_session: GameSession) -> None:
        """Call it after every frame and every command."""
        if game_session is not self._game_session:
            self._game_session, self._entries, self._before, self._round = (
                game_session,
                len(game_session.saved.rows),
                None,
                None,
            )
        new_ids = {row.id for row in game_session.saved.rows[self._entries :]}
        self._entries += len(new_ids)
        if game_session.frame is None:
            return
        state = game_session.state()
        if self._before is None or game_session.config.play_area != self._cut_to:
            self._before, self._cut_to = self._encoded(game_session), game_session.config.play_area
        if new_ids and (moves := [event.id for event in state.events if event.id in new_ids and event.tile]):
            frames = _Frames(self._before, self._encoded(game_session), game_session.config)
            self._before = frames.after
            for move in moves:
                self._keep(game_session, move, frames)
        round_ = state.attackboll.round if state.attackboll else None
        if round_ and round_.phase in _IN_PLAY and (self._round is None or self._round[0] != round_.id):
            self._round = round_.id, self._encoded(game_session)
        elif round_ and round_.phase not in _IN_PLAY and self._round and self._round[0] == round_.id:
            self._keep(
                game_session, round_.id, _Frames(self._round[1], self._encoded(game_session), game_session.config)
            )
            self._round = None

    def of(self, game_id: str, event: int) -> Kept | None:
        """None after a restart, and for a ruling made with no camera."""
        with self._lock:
            frames = self._kept.get((game_id, event))
        return frames and Kept({BEFORE: frames.before.result(), AFTER: frames.after.result()}, frames.config)

    def close(self) -> None:
        self._encoder.shutdown(cancel_futures=True)

    def forget(self, game_id: str) -> None:
        with self._lock:
            self._kept = {key: frames for key, frames in self._kept.items() if key[0] != game_id}

    def _keep(self, game_session: GameSession, event: int, frames: _Frames) -> None:
        with self._lock:
            self._kept[game_session.saved.id, event] = frames
            if len(self._kept) > MOST_RULINGS:
                del self._kept[next(iter(self._kept))]

    def _encoded(self, game_session: GameSession) -> Future[bytes]:
        frame = game_session.frame
        assert frame is not None
        return self._encoder.submit(cut_jpeg, frame.picture, game_session.config.play_area_px(frame.size))


def cut_jpeg(picture: Picture, play_area: Points | None = None) -> bytes:
    """Black outside the play area, and not cropped, so that every place in pixels stays what it was."""
    if play_area is not None:
        mask = cv2.fillPoly(np.zeros(picture.shape[:2], np.uint8), [np.rint(play_area).astype(np.int32)], (255,))
        picture = cv2.bitwise_and(picture, picture, mask=mask)
    return encode_jpeg(picture, quality=QUALITY)
