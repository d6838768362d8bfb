"""Changing the source while the referee runs, and waiting for one that is not there yet."""

from collections.abc import Iterator

from api.session.session import Session
from vision.sources.frame import Frame, Source
from vision.sources.opening import open_source
from vision.sources.stream import is_address, without_secrets
from vision.sources.webcam import list_cameras


class Awaited(Source):
    """A camera or stream that would not open at the start. It is tried again and again, as one that was lost is."""

    live = True

    def __init__(self, text: str) -> None:
        self.name = without_secrets(text)
        self._text = text
        self._opened: Source | None = None

    def frames(self) -> Iterator[Frame]:
        self._opened = self._opened or open_source(self._text)
        self.name = self._opened.name
        return self._opened.frames() if self._opened.live else iter(())

    def close(self) -> None:
        if self._opened:
            self._opened.close()


def change_source(session: Session, text: str | None) -> None:
    """Opening can take seconds, so it is done beside the queue. Raises `InputError` and keeps the old if it fails."""
    session.previews.close()
    remembered = session.preferences.settings.source
    if text and remembered and text == without_secrets(remembered):
        # A page knows the address only without its password.
        text = remembered
    if text is not None and _is_in_use(session, text):
        session.do(session.stop_demo)
    else:
        source = None if text is None else open_source(text)
        session.do(lambda: session.use_source(source))
    session.preferences.change(source=text and _lasting_name(text))


def _is_in_use(session: Session, text: str) -> bool:
    """A webcam cannot be opened a second time."""
    own = session.camera.own
    return own is not None and own.source.live and not is_address(text) and own.source.name == _lasting_name(text)


def _lasting_name(text: str) -> str:
    """A camera's number changes when another is plugged in, so remember its name, unless two share it."""
    cameras = list_cameras() if text.strip().isdecimal() else []
    name = next((camera.name for camera in cameras if str(camera.number) == text.strip()), text)
    return name if sum(camera.name == name for camera in cameras) == 1 else text
