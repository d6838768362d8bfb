"""A report as a ZIP file."""

import io
import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, Field

from api.wire.robale import Colour
from calibration.jsonfile import LARGEST_JSON_BYTES, as_versioned, parse_json
from calibration.settings import PlayArea
from calibration.tiles.setfile import LARGEST_SET_BYTES
from referee.errors import InputError
from referee.players import FEWEST_PLAYERS, MOST_PLAYERS

FORMAT = 1
LARGEST_REPORT_BYTES = 200 * 2**20
"""Packed or unpacked, as for any upload."""

INDEX = "report.json"
BEFORE, AFTER, EMPTY = PICTURES = ("before.jpg", "after.jpg", "empty.jpg")
SET, BASKETS, LOG = "set.tiles", "baskets.json", "log.txt"

_LARGEST_MEMBERS = {
    INDEX: LARGEST_JSON_BYTES,
    BASKETS: LARGEST_JSON_BYTES,
    SET: LARGEST_SET_BYTES,
    **dict.fromkeys(PICTURES, 40 * 2**20),
}
"""All that is ever read from a report. Nothing is unpacked under a name that the file chooses."""


class Index(BaseModel):
    format: int = FORMAT
    version: str = ""
    """Of the program that saved it."""
    system: str = ""
    kind: Literal["ruling", "round", "photo"]
    note: str = ""
    """The owner's own words."""
    close_up: bool = False
    """Whether `after.jpg` is only the ruling's small picture, because its frames were no longer kept."""
    play_area: PlayArea | None = None
    players: int = Field(default=FEWEST_PLAYERS, ge=FEWEST_PLAYERS, le=MOST_PLAYERS)
    dead_ends_allowed: bool = False
    species: dict[str, Colour] = Field(default={}, max_length=64)
    ruling: dict[str, Any] | None = None
    """The event or the round as it stood when the report was saved, after any correction."""
    seen: dict[str, Any] | None = None
    """The journal's entry as the camera first wrote it."""
    corrections: list[dict[str, Any]] = []
    """The later entries about it, a person's and the referee's own."""
    reading: list[dict[str, Any]] = []
    """Every tile in `after.jpg`, with what else it might have been and how likely that was."""


@dataclass(frozen=True)
class BugReport:
    index: Index
    files: dict[str, bytes]

    def zipped(self) -> bytes:
        packed = io.BytesIO()
        with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(INDEX, self.index.model_dump_json(indent=2))
            for name, content in self.files.items():
                archive.writestr(name, content)
        return packed.getvalue()


def load_report(path: Path) -> BugReport:
    """It may have been unpacked, changed and packed again, inside a folder too."""
    name = f"the report {path}"
    try:
        if path.stat().st_size > LARGEST_REPORT_BYTES:
            raise InputError(f"{name} is larger than {LARGEST_REPORT_BYTES // 2**20} MB: is it the right file?")
        with zipfile.ZipFile(path) as archive:
            members = {member.filename.rpartition("/")[2]: member for member in archive.infolist()}
            files = {each: _read(archive, members[each], each, name) for each in _LARGEST_MEMBERS if each in members}
    except InputError:
        raise
    except FileNotFoundError as error:
        raise InputError(f"{name} does not exist: check its name and folder") from error
    except (OSError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError) as error:
        raise InputError(f"{name} is damaged, locked, or no ZIP file: save the report again") from error
    if INDEX not in files:
        raise InputError(f"{path} has no {INDEX}, so it is no report: to use photos in a ZIP, unpack them first")
    given = parse_json(files.pop(INDEX), f"{INDEX} in {name}", fold_keys=False)
    return BugReport(as_versioned(given, Index, f"{INDEX} in {name}", FORMAT), files)


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo, known_as: str, name: str) -> bytes:
    # Other methods unpack without a bound on memory, whatever size is asked for.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise InputError(f"{name} is packed in an unusual way: use the file as it was saved")
    largest = _LARGEST_MEMBERS[known_as]
    with archive.open(member) as file:
        content = file.read(largest + 1)
    if len(content) > largest:
        raise InputError(f"{known_as} in {name} is larger than {largest // 2**20} MB: is it the right file?")
    return content
