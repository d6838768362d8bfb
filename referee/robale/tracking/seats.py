"""Players keep their chairs when the picture is turned or mirrored, and seats are named as they were at the start."""

from dataclasses import replace
from typing import Protocol

from referee.reach import Reach
from referee.robale.tracking.heading import Heading
from referee.robale.tracking.observation import TileTrack

_SETTINGS_NOTE, _BOARD_NOTE = "first_heading", "north"
"""How the settings turned the picture in which the seats were named, and how the board lies in that picture."""
_MIRRORED = " mirrored"


class Notebook(Protocol):
    """What is kept with a game, and is not a fact."""

    def note(self, key: str, text: str) -> None: ...

    def noted(self, key: str) -> str | None: ...


class Seats:
    """Once there is a board, the seats are tied to it. Until then, they go by the settings."""

    def __init__(self, notebook: Notebook, settings: Heading) -> None:
        self._notebook = notebook
        self._from_picture = note_first_heading(notebook, settings).after(settings.undone)

    def see(self, board: Heading, *, moved_by_hand: bool) -> None:
        """How the board lies in the picture. If no hand moved it, whatever has changed is the camera."""
        seated = None if moved_by_hand else _noted(self._notebook, _BOARD_NOTE)
        seated = seated or _note(self._notebook, _BOARD_NOTE, self._from_picture.after(board))
        self._from_picture = seated.after(board.undone)

    def as_seated(self, track: TileTrack) -> TileTrack:
        """With each arm's bearing as it would have been in the picture in which the seats were named."""
        departure = track.departure and replace(track.departure, reach=self._turned(track.departure.reach))
        return replace(track, reach=self._turned(track.reach), departure=departure)

    def _turned(self, reach: Reach | None) -> Reach | None:
        if reach is None:
            return None
        rival_deg = None if reach.rival_deg is None else self._from_picture.of(reach.rival_deg)
        return replace(reach, bearing_deg=self._from_picture.of(reach.bearing_deg), rival_deg=rival_deg)


def note_first_heading(notebook: Notebook, settings: Heading) -> Heading:
    """The settings under which the seats were named. They are these, unless others have been noted."""
    return _noted(notebook, _SETTINGS_NOTE) or _note(notebook, _SETTINGS_NOTE, settings)


def turn_since_seating(notebook: Notebook, settings: Heading) -> Heading:
    """How the settings have turned the picture since the seats were named."""
    return settings.after((_noted(notebook, _SETTINGS_NOTE) or settings).undone)


def _note(notebook: Notebook, key: str, heading: Heading) -> Heading:
    notebook.note(key, f"{round(heading.deg)}{_MIRRORED * heading.mirrored}")
    return heading


def _noted(notebook: Notebook, key: str) -> Heading | None:
    text = notebook.noted(key) or ""
    try:
        return Heading(int(text.removesuffix(_MIRRORED)), text.endswith(_MIRRORED))
    except ValueError:
        return None
