"""Changing the source while the referee runs, and waiting for one that is not there yet."""

from collections.abc import Iterator
from contextlib import suppress
from pathlib import PureWindowsPath

from api.session.session import Session
from referee.errors import InputError
from vision.sources.files import MISSING_FILE
from vision.sources.frame import Frame, Source
from vision.sources.opening import open_source, webcam_choice
from vision.sources.stream import is_address, without_secrets
from vision.sources.webcam import find_camera


class RetriedSource(Source):
    """A source that would not open at the start. It is tried again and again, as one that was lost is."""

    live = True

    def __init__(self, text: str) -> None:
        self.name = without_secrets(text)
        self.kind = MISSING_FILE if _names_a_file(text) else self.kind
        self._text = text
        self._opened: Source | None = None

    def frames(self) -> Iterator[Frame]:
        self._opened = self._opened or open_source(self._text)
        if not self._opened.live:
            return iter(())
        self.name, self.kind = self._opened.name, self._opened.kind
        return self._opened.frames()

    def holds(self, device: str) -> bool:
        return self._opened.holds(device) if self._opened else _device(self._text) == device

    def interrupt(self) -> None:
        if self._opened:
            self._opened.interrupt()

    def close(self) -> None:
        if self._opened:
            self._opened.close()


def change_source(session: Session, text: str | None) -> None:
    """Opening can take seconds, so it is done beside the queue. Raises `InputError` and keeps the old if it fails."""
    with session.previews.suspended():
        remembered = session.preferences.settings.source
        if text and remembered and text == without_secrets(remembered):
            # A page knows the address only without its password.
            text = remembered
        device, own = text and _device(text), session.camera.own
        if own and (own.source.holds(device) if device else own.source.kind == text != Source.kind):
            session.do(session.stop_demo)
        else:
            source = None if text is None else open_source(text)
            session.do(lambda: session.use_source(source))
        session.preferences.change(source=device or text)


def _device(text: str) -> str | None:
    """The webcam that this text would choose now, if any."""
    with suppress(InputError):
        if choice := webcam_choice(text):
            return find_camera(choice).device
    return None


def _names_a_file(text: str) -> bool:
    """It has a folder or a suffix, with either system's slashes, and is no camera's address."""
    path = PureWindowsPath(text)
    return not is_address(text) and not text.startswith("/dev/") and (len(path.parts) > 1 or path.suffix[1:].isalnum())
