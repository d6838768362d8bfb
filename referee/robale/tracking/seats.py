"""Players keep their chairs when the picture is turned or mirrored, and seats are named as they were at the start."""

from dataclasses import replace
from typing import Protocol

from referee.reach import Reach
from referee.robale.tracking.heading import Heading
from referee.robale.tracking.observation import Stay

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
        first = self._noted(_SETTINGS_NOTE) or self._note(_SETTINGS_NOTE, settings)
        self._from_picture = first.after(settings.undone)

    def see(self, board: Heading, *, moved_by_hand: bool) -> None:
        """How the board lies in the picture. If no hand moved it, whatever has changed is the camera."""
        seated = None if moved_by_hand else self._noted(_BOARD_NOTE)
        self._from_picture = (seated or self._note(_BOARD_NOTE, self._from_picture.after(board))).after(board.undone)

    def as_seated(self, stay: Stay) -> Stay:
        """With each arm's bearing as it would have been in the picture in which the seats were named."""
        departure = stay.departure and replace(stay.departure, reach=self._turned(stay.departure.reach))
        return replace(stay, reach=self._turned(stay.reach), departure=departure)

    def _turned(self, reach: Reach | None) -> Reach | None:
        if reach is None:
            return None
        rival_deg = None if reach.rival_deg is None else self._from_picture.of(reach.rival_deg)
        return replace(reach, bearing_deg=self._from_picture.of(reach.bearing_deg), rival_deg=rival_deg)

    def _note(self, key: str, heading: Heading) -> Heading:
        self._notebook.note(key, f"{round(heading.deg)}{_MIRRORED * heading.mirrored}")
        return heading

    def _noted(self, key: str) -> Heading | None:
        text = self._notebook.noted(key) or ""
        try:
            return Heading(int(text.removesuffix(_MIRRORED)), text.endswith(_MIRRORED))
        except ValueError:
            return None
