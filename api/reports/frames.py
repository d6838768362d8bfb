"""The frames before and after each ruling, kept in memory in case a report is asked for."""

import threading
from concurrent.futures import Future, ThreadPoolExecutor
from typing import NamedTuple

import cv2
import numpy as np

from api.session.sitting import Sitting
from vision.arrays import Picture, Points
from vision.pictures import encode_jpeg

MOST_RULINGS = 200
"""Two whole games: some 60 MB at 1080p, since one ruling's `after` is the next one's `before`."""
QUALITY = 92
"""High enough that a second reading comes out as the first did."""

_IN_PLAY = ("countdown", "running", "counting")


class Frames(NamedTuple):
    before: Future[bytes]
    after: Future[bytes]


class KeptFrames:
    """They are encoded beside the referee's thread, so that no call waits for it. Nothing is written to disk."""

    def __init__(self) -> None:
        self._kept: dict[tuple[str, int], Frames] = {}
        self._lock = threading.Lock()
        self._encoder = ThreadPoolExecutor(max_workers=1, thread_name_prefix="report-frames")
        self._sitting: Sitting | None = None
        self._entries = 0
        self._before: Future[bytes] | None = None
        self._round: tuple[int, Future[bytes]] | None = None

    def follow(self, sitting: Sitting) -> None:
        """Call it after every frame and every command."""
        if sitting is not self._sitting:
            self._sitting, self._entries, self._before, self._round = sitting, len(sitting.saved.rows), None, None
        new_ids = {row.id for row in sitting.saved.rows[self._entries :]}
        self._entries += len(new_ids)
        if sitting.frame is None:
            return
        report = sitting.report()
        self._before = self._before or self._encoded(sitting)
        if new_ids and (moves := [event.id for event in report.events if event.id in new_ids and event.tile]):
            frames = Frames(self._before, self._encoded(sitting))
            self._before = frames.after
            for move in moves:
                self._keep(sitting, move, frames)
        round_ = report.attackboll.round if report.attackboll else None
        if round_ and round_.phase in _IN_PLAY and (self._round is None or self._round[0] != round_.id):
            self._round = round_.id, self._encoded(sitting)
        elif round_ and round_.phase not in _IN_PLAY and self._round and self._round[0] == round_.id:
            self._keep(sitting, round_.id, Frames(self._round[1], self._encoded(sitting)))
            self._round = None

    def of(self, game_id: str, event: int) -> dict[str, bytes]:
        """By their names in a report. Empty after a restart, and for a ruling made with no camera."""
        with self._lock:
            frames = self._kept.get((game_id, event))
        return {"before.jpg": frames.before.result(), "after.jpg": frames.after.result()} if frames else {}

    def forget(self, game_id: str) -> None:
        with self._lock:
            self._kept = {key: frames for key, frames in self._kept.items() if key[0] != game_id}

    def _keep(self, sitting: Sitting, event: int, frames: Frames) -> None:
        with self._lock:
            self._kept[sitting.saved.id, event] = frames
            if len(self._kept) > MOST_RULINGS:
                del self._kept[next(iter(self._kept))]

    def _encoded(self, sitting: Sitting) -> Future[bytes]:
        frame = sitting.frame
        assert frame is not None
        return self._encoder.submit(cut_jpeg, frame.picture, sitting.equipment.play_area_px(frame.size))


def cut_jpeg(picture: Picture, play_area: Points | None = None) -> bytes:
    """Black outside the play area, and not cropped, so that every place in pixels stays what it was."""
    if play_area is not None:
        mask = cv2.fillPoly(np.zeros(picture.shape[:2], np.uint8), [np.rint(play_area).astype(np.int32)], (255,))
        picture = cv2.bitwise_and(picture, picture, mask=mask)
    return encode_jpeg(picture, quality=QUALITY)
