"""What is remembered for the show: the overlay's own look, the players, and where the series began."""

from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, StringConstraints

from calibration.jsonfile import as_versioned, read_json
from calibration.saving import write_json
from referee.players import LONGEST_NAME

FORMAT = 1
COLOURS = 8
"""As many as the pages have, and as can be told apart in a small disc."""

Title = Annotated[str, StringConstraints(strip_whitespace=True, max_length=80, pattern=r"^[^\x00-\x1f]*$")]
Accent = Annotated[str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^\s*#[0-9a-fA-F]{6}\s*$")]


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)


class KnownPlayer(_Model):
    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    colour: int = Field(ge=0, lt=COLOURS)
    hints: bool = False


class ShowSettings(_Model):
    format: int = FORMAT
    title: Title = ""
    accent: Accent | None = None
    players: list[KnownPlayer] = []
    closed_series: list[str] = []
    """The ids of the games that had been played that evening when a new series was begun."""


def load_show_settings(path: Path) -> ShowSettings:
    """The defaults if there is no such file."""
    if not path.exists():
        return ShowSettings()
    given, name = read_json(path, "show's file"), f"the show's file {path}"
    return as_versioned(given, ShowSettings, name, FORMAT)


def save_show_settings(path: Path, settings: ShowSettings) -> None:
    write_json(path, settings.model_dump(mode="json"))
