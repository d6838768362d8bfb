"""Where a game stands in the video that it is refereed from, so that a restart does not play it twice."""

from collections.abc import Iterator

from api.session.sitting import Sitting
from vision.sources.frame import Frame, Source

_NAME_NOTE, _BEGAN_NOTE = "footage", "footage_began"


class Continued(Source):
    """Footage from a given second on."""

    def __init__(self, footage: Source, from_s: float) -> None:
        self.name, self.duration_s = footage.name, footage.duration_s
        self.from_s = from_s
        self._footage = footage

    def frames(self) -> Iterator[Frame]:
        later = (frame for frame in self._footage.frames() if frame.t >= self.from_s)
        return (Frame(frame.picture, frame.t - self.from_s) for frame in later)

    def rewound(self) -> Source | None:
        return self._footage.rewound()

    def close(self) -> None:
        self._footage.close()


def note_footage(sitting: Sitting, source: Source, frame: Frame) -> None:
    """Before the game is shown this frame of the source."""
    skipped_s = source.from_s if isinstance(source, Continued) else 0.0
    sitting.note(_BEGAN_NOTE, f"{sitting.source_began(frame) - skipped_s:.3f}")
    sitting.note(_NAME_NOTE, _fingerprint(source))


def resumed(sitting: Sitting, source: Source) -> Source:
    """The source from where this game had got to, if it is the footage that the game last saw."""
    if source.live or sitting.noted(_NAME_NOTE) != _fingerprint(source):
        return source
    try:
        return Continued(source, sitting.now - float(sitting.noted(_BEGAN_NOTE) or 0))
    except ValueError:
        return source


def _fingerprint(source: Source) -> str:
    return f"{source.name} {source.duration_s}"
