"""Brings the camera's frames and the clock's ticks to the game in play."""

import logging
import time
from collections.abc import Callable
from functools import partial

from api.session.background import Background
from api.session.camera.footage import note_footage
from api.session.camera.previews import Previews
from api.session.lifecycle import Lifecycle
from api.wire.base import Message
from referee.errors import InputError
from vision.sources.feed import Feed, Status
from vision.sources.frame import Frame

TICK_S = 0.1
RETRY_SAVING_S = 5.0

_log = logging.getLogger(__name__)


class FrameLoop(Background):
    """Puts one frame or tick in the queue at a time, so that a busy referee sees only a camera's newest."""

    def __init__(self, lifecycle: Lifecycle, do: Callable[[Callable[[], None]], None], previews: Previews) -> None:
        self._lifecycle = lifecycle
        self._do = do
        self._previews = previews
        super().__init__()

    def _run(self) -> None:
        last = saved_at = time.monotonic()
        while not self._closing.is_set():
            feed = self._lifecycle.camera.feed
            frame = feed.read(TICK_S) if feed else None
            if feed is None:
                self._closing.wait(TICK_S)
            now = time.monotonic()
            try:
                self._do(partial(self._step, feed, frame, now - last))
                if now - saved_at > RETRY_SAVING_S:
                    saved_at = now
                    self._do(self._lifecycle.journal.catch_up)
            except Exception as error:  # a fault in one frame's refereeing must not end the game
                self._report_fault(error)
            last = now
            self._previews.close_if_idle()

    def _step(self, feed: Feed | None, frame: Frame | None, elapsed_s: float) -> None:
        game_session, camera = self._lifecycle.game_session, self._lifecycle.camera
        if game_session is None or feed is not camera.feed:
            return
        status = feed.health().status if feed else Status.ENDED
        if feed and frame:
            if not camera.in_demo:
                self._lifecycle.recording.write(game_session.saved, frame)
                if not feed.source.live:
                    note_footage(game_session, feed.source, frame)
            game_session.see(frame)
        elif status is Status.ENDED or (feed and feed.source.live):
            # While footage plays, only its own timestamps move the clock.
            game_session.wait(elapsed_s, camera_works=status is Status.OK)

    def _report_fault(self, error: Exception) -> None:
        if "vision_failed" not in self._lifecycle.notices:
            _log.error(
                "a picture could not be refereed: %s", error, exc_info=None if isinstance(error, InputError) else error
            )
            text = "A picture could not be refereed. The game is safe; referee.log in the data folder says why."
            self._lifecycle.notices["vision_failed"] = Message(code="vision_failed", text=text)
