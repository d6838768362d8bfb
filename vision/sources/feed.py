"""Plays a source in the background, keeps its newest frame, and says how the camera is doing."""

import logging
import math
import threading
import time
from collections import deque
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from referee.errors import InputError
from vision.sources.browser import BROWSER
from vision.sources.files import MISSING_FILE
from vision.sources.frame import Frame, Orientation, Source
from vision.sources.pushed import PHOTO_A_TURN

FROZEN_S = 3.0
"""No frame for this long is a frozen camera; the slowest that we follow gives five a second."""
UNCHANGED_S = 30.0
"""Real sensors are noisy, so the very same pixels for this long are a stuck driver or a placeholder picture."""
RETRY_S = 1.0
MOST_WAITING = 8
"""Frames of a file that may wait for a busy reader before the file waits too. A camera's are dropped instead."""

_log = logging.getLogger(__name__)


class Status(StrEnum):
    STARTING = "starting"
    OK = "ok"
    FROZEN = "frozen"
    LOST = "lost"
    ENDED = "ended"


_WORDS = {
    Status.STARTING: "Waiting for the first picture from {name}.",
    Status.OK: "{name} is working.",
    Status.FROZEN: "The picture from {name} has frozen. Check its cable; the game will catch up.",
    Status.LOST: "{name} is lost. Reconnecting; the game will catch up.",
    Status.ENDED: "{name} has ended.",
}
_OWN_WORDS = {
    (BROWSER, Status.STARTING): "Waiting for a browser to open the page /camera.",
    (BROWSER, Status.FROZEN): "The browser has stopped sending. Wake the phone; the game will catch up.",
    (PHOTO_A_TURN, Status.STARTING): "Waiting for the first photo.",
    (PHOTO_A_TURN, Status.OK): "Waiting for the next photo.",
    (MISSING_FILE, Status.LOST): "{name} is not there any more. Choose another source.",
}


@dataclass(frozen=True)
class Health:
    status: Status
    name: str
    fps: float
    """As measured: cameras and streams misreport their rate."""
    size: tuple[int, int] | None
    kind: str = "camera"

    @property
    def text(self) -> str:
        return _OWN_WORDS.get((self.kind, self.status), _WORDS[self.status]).format(name=self.name)


class Feed:
    """Takes over a source, and closes it in the end. A camera that is lost is opened again for as long as it takes.

    Footage plays at its own pace times `speed`, and loses no frame, so it gives the rulings that a replay gives.
    """

    def __init__(self, source: Source, *, orientation: Orientation | None = None, speed: float = 1.0) -> None:
        self.source = source
        self.orientation = orientation or Orientation()
        """May be changed while it plays."""
        self.newest: Frame | None = None
        self._speed = speed
        self._status = Status.STARTING
        self._waiting: deque[Frame] = deque(maxlen=1 if source.live else None)
        self._arrivals: deque[float] = deque(maxlen=30)
        self._changed_at = time.monotonic()
        self._read_t = self._refereed_t = -math.inf
        self._news = threading.Condition()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="feed", daemon=True)
        self._thread.start()

    def read(self, timeout_s: float) -> Frame | None:
        """The next frame for the one reader that referees; None if none comes in time."""
        with self._news:
            # The reader comes back only when it has finished with the frame before.
            self._refereed_t = self._read_t
            self._news.notify_all()
            if not self._news.wait_for(lambda: self._waiting or self._closing.is_set(), timeout_s) or not self._waiting:
                return None
            self._news.notify_all()
            self._read_t = self._waiting[0].t
            return self._waiting.popleft()

    def is_refereed(self, frame: Frame, timeout_s: float) -> bool:
        """Wait until the reader has finished with this frame or a later one. False if it has not in time."""
        with self._news:
            self._news.wait_for(lambda: self._refereed_t >= frame.t or self._closing.is_set(), timeout_s)
            return self._refereed_t >= frame.t

    def newer_than(self, frame: Frame | None, timeout_s: float) -> Frame | None:
        """For any number of onlookers: the newest frame once it is not `frame`; None if none comes in time."""
        with self._news:
            self._news.wait_for(lambda: self.newest is not frame or self._closing.is_set(), timeout_s)
            return self.newest if self.newest is not frame else None

    def health(self) -> Health:
        with self._news:
            status, arrivals, now = self._status, self._arrivals, time.monotonic()
            if status is Status.ENDED and self._waiting:
                status = Status.OK
            elif status is Status.OK and self.source.live and self.source.can_freeze:
                frozen = now - arrivals[-1] > FROZEN_S or now - self._changed_at > UNCHANGED_S
                status = Status.FROZEN if frozen else status
            span_s = arrivals[-1] - arrivals[0] if arrivals and status is Status.OK else 0.0
            fps = (len(arrivals) - 1) / span_s if span_s else 0.0
            return Health(status, self.source.name, fps, self.newest.size if self.newest else None, self.source.kind)

    def close(self) -> None:
        self._closing.set()
        self.source.interrupt()
        with self._news:
            self._news.notify_all()
        # A silent camera can block its read for ten seconds; the thread then closes the source by itself.
        self._thread.join(timeout=2.0)

    def _run(self) -> None:
        with self.source:
            while True:
                try:
                    self._play()
                except InputError as error:
                    _log.debug("%s", error)
                except Exception:  # drivers fail in ways of their own, and the game must outlive them
                    _log.exception("%s failed", self.source.name)
                with self._news:
                    self._status = Status.LOST if self.source.live else Status.ENDED
                    self._arrivals.clear()
                if not self.source.live or self._closing.wait(RETRY_S):
                    return

    def _play(self) -> None:
        started = time.monotonic()
        for frame in self.source.frames():
            if not self.source.live:
                with self._news:
                    self._news.wait_for(lambda: len(self._waiting) < MOST_WAITING or self._closing.is_set())
                early_s = started + frame.t / self._speed - time.monotonic()
                started -= min(early_s, 0.0)  # after a hold-up it goes on at its pace, and does not rush
                self._closing.wait(max(early_s, 0.0))
            if self._closing.is_set():
                return
            # Mirror and Rotate are for a camera that stays where it is.
            self._offer(frame if frame.is_turn else replace(frame, picture=self.orientation.apply(frame.picture)))

    def _offer(self, frame: Frame) -> None:
        last = self.newest
        same = last is not None and np.array_equal(last.picture[::16, ::16], frame.picture[::16, ::16])
        with self._news:
            self.newest, self._status = frame, Status.OK
            self._arrivals.append(time.monotonic())
            self._changed_at = self._changed_at if same else self._arrivals[-1]
            self._waiting.append(frame)
            self._news.notify_all()
