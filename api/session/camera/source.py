"""The source that is being refereed: the user's, or for a while the demo's."""

from api.wire.state import CameraJson
from referee.refusal import Refusal
from vision.sources.feed import Feed, Status
from vision.sources.frame import Frame, Orientation, Source
from vision.sources.pushed import PHOTO_A_TURN

FPS_SLACK = 0.2
"""A measured rate wanders. Within this share of the last one told, it is not news."""
FIRST_FRAME_S = 2.0
"""A page may ask for the picture just as the source is changed: it is worth a short wait."""


class Camera:
    def __init__(self) -> None:
        self.own: Feed | None = None
        self._demo: Feed | None = None
        self._told_fps = 0

    @property
    def feed(self) -> Feed | None:
        return self._demo or self.own

    @property
    def own_kind(self) -> str | None:
        return self.own.source.kind if self.own else None

    @property
    def in_demo(self) -> bool:
        return self._demo is not None

    def use(self, source: Source | None, orientation: Orientation | None = None) -> None:
        old, self.own = self.own, Feed(source, orientation=orientation) if source else None
        if old:
            old.close()

    def play_demo(self, source: Source | None) -> None:
        """With None, go back to the user's source."""
        old, self._demo = self._demo, Feed(source) if source else None
        if old:
            old.close()

    def newest(self) -> Frame:
        feed = self.feed
        if feed and feed.health().status is Status.STARTING:
            feed.newer_than(None, FIRST_FRAME_S)
        if feed is None or feed.newest is None:
            raise Refusal("no_picture", "there is no picture yet: choose a camera, and wait for it to start")
        return feed.newest

    def described(self, play_area: tuple[tuple[float, float], ...] | None) -> CameraJson:
        area = list(play_area) if play_area else None
        if (feed := self.feed) is None:
            return CameraJson(play_area=area)
        health = feed.health()
        if abs(health.fps - self._told_fps) > FPS_SLACK * self._told_fps:
            self._told_fps = round(health.fps)
        return CameraJson(
            status=health.status,
            text=health.text,
            name=health.name,
            kind=health.kind,
            fps=self._told_fps,
            size=health.size,
            mirror=feed.orientation.mirror,
            rotate=feed.orientation.rotate,
            # It was drawn on a camera's picture, and means nothing in a photo taken by hand.
            play_area=None if health.kind == PHOTO_A_TURN else area,
        )

    def close(self) -> None:
        self.play_demo(None)
        self.use(None)
