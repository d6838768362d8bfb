"""A set as one file: a ZIP archive of `set.json`, a PNG for each sample, and JPEGs for people to look at.

Sets are passed around, so a file is only ever read into memory, by names that we make up, within fixed sizes.
"""

import io
import json
import zipfile
from pathlib import Path
from typing import Annotated, Literal

import cv2
import numpy as np
from PIL import Image
from pydantic import BaseModel, Field

from calibration.jsonfile import as_shape, parse_json
from calibration.saving import write_atomically
from calibration.tiles.editing import MOST_CLUES, MOST_DESIGNS, MOST_SAMPLES, MOST_SPECIES
from calibration.tiles.labels import LONGEST_NAME, Click, Species
from referee.errors import InputError
from referee.robale.tiles import Side, Tile
from vision.arrays import Picture
from vision.tiles.box.clues import Ask, Clue, Piece
from vision.tiles.box.questions import MOST_QUESTIONS
from vision.tiles.tileset import PORTRAIT_PX, SAMPLE_PX, Design, Origin, TileSet

FORMAT, VERSION = "tableref-tile-set", 2
"""2 only added keys and members, so a file of 1 is read as it is."""
LARGEST_SET_BYTES = 64 * 2**20
"""Packed or unpacked. The most samples that a set may have take 46 MB, and its portraits 12."""
_LARGEST_MEMBER_BYTES = 2 * 2**20
_Level = Annotated[int, Field(ge=0, le=255)]


class _StoredDesign(BaseModel):
    name: Annotated[str, Field(min_length=1, max_length=200)]
    tile: str | None
    confidence: Annotated[float, Field(ge=0, le=1)]
    samples: Annotated[int, Field(ge=1, le=MOST_SAMPLES)]
    photo: Annotated[int, Field(ge=0)] | None = None
    corners: Annotated[list[Click], Field(min_length=4, max_length=4)] | None = None
    portrait: bool = False


class _StoredClue(BaseModel):
    ask: Ask
    pieces: Annotated[list[tuple[str, Literal["N", "E", "S", "W"]]], Field(min_length=1, max_length=2)]
    answer: Species


class _Stored(BaseModel):
    species: Annotated[dict[Species, tuple[_Level, _Level, _Level]], Field(max_length=MOST_SPECIES)]
    designs: Annotated[list[_StoredDesign], Field(min_length=1, max_length=MOST_DESIGNS)]
    name: Annotated[str, Field(max_length=LONGEST_NAME)] = ""
    clues: Annotated[list[_StoredClue], Field(max_length=2 * MOST_CLUES)] = []
    allowance: Annotated[int, Field(ge=0, le=MOST_QUESTIONS)] = MOST_QUESTIONS


def save_set(tile_set: TileSet, path: Path) -> None:
    write_atomically(path, encode_set(tile_set))


def load_set(path: Path) -> TileSet:
    try:
        with path.open("rb") as file:
            return decode_set(file.read(LARGEST_SET_BYTES + 1), f"the set {path}")
    except FileNotFoundError as error:
        raise InputError(f"the set {path} does not exist: check its name, or make it with `tableref teach`") from error
    except OSError as error:
        raise InputError(
            f"the set {path} cannot be read: {'it is a folder' if path.is_dir() else error.strerror}"
        ) from error


def encode_set(tile_set: TileSet) -> bytes:
    if not tile_set.designs:
        raise InputError("the set has no tiles: teach it from a photo of tiles lying face up")
    designs = [
        _StoredDesign(
            name=design.name,
            tile=None if design.tile is None else str(design.tile),
            confidence=design.confidence,
            samples=len(design.samples),
            photo=design.origin.photo if design.origin else None,
            corners=list(design.origin.corners) if design.origin else None,
            portrait=design.portrait is not None,
        )
        for design in tile_set.designs
    ]
    clues = [
        {"ask": ask, "pieces": [(design, side.name) for design, side in pieces], "answer": answer}
        for ask, pieces, answer in tile_set.clues
    ]
    stored = _Stored(species=tile_set.species, designs=designs, name=tile_set.name, allowance=tile_set.allowance)
    index = {"format": FORMAT, "version": VERSION} | stored.model_dump() | {"clues": clues}
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(zipfile.ZipInfo("set.json"), json.dumps(index, ensure_ascii=False))
        for number, design in enumerate(tile_set.designs):
            for copy, sample in enumerate(design.samples):
                archive.writestr(zipfile.ZipInfo(_member(number, copy)), cv2.imencode(".png", sample)[1].tobytes())
            if design.portrait:
                archive.writestr(zipfile.ZipInfo(f"portraits/{number}.jpg"), design.portrait)
    return content.getvalue()


def decode_set(content: bytes, name: str) -> TileSet:
    """`name` is for messages: "the set box.tiles"."""
    if not content:
        raise InputError(f"{name} is empty: make it again with `tableref teach`")
    too_large = InputError(
        f"{name} is larger than any tile set ({LARGEST_SET_BYTES // 2**20} MB): is it the right file?"
    )
    if len(content) > LARGEST_SET_BYTES:
        raise too_large
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > LARGEST_SET_BYTES:
                raise too_large
            stored = _index(_read(archive, "set.json"), name)
            if sum(design.samples for design in stored.designs) > MOST_SAMPLES:
                raise too_large
            designs = tuple(_design(archive, number, design, stored) for number, design in enumerate(stored.designs))
            clues = tuple(map(_clue, stored.clues))
    except InputError:
        raise
    except Exception as error:  # zipfile and Pillow each fail in many ways
        raise InputError(f"{name} is not a tile set, or is damaged: make it again with `tableref teach`") from error
    return TileSet(designs, stored.species, clues, stored.name, stored.allowance)


def _index(content: bytes, name: str) -> _Stored:
    index = parse_json(content, name, fold_keys=False)
    if index["format"] != FORMAT:
        raise ValueError("another format")
    if index["version"] > VERSION:
        raise InputError(f"{name} was made by a newer Table Referee (format {index['version']}): update this one")
    return as_shape(index, _Stored, name)


def _design(archive: zipfile.ZipFile, number: int, design: _StoredDesign, stored: _Stored) -> Design:
    try:
        tile = None if design.tile is None else Tile.parse(design.tile)
    except InputError as error:
        raise ValueError("not a tile") from error
    if tile and any(fragment.species not in stored.species for fragment in tile.fragments):
        raise ValueError("a species with no colour")
    samples = tuple(_sample(_read(archive, _member(number, copy))) for copy in range(design.samples))
    origin = Origin(design.photo, tuple(design.corners)) if design.corners and design.photo is not None else None
    portrait = _read(archive, f"portraits/{number}.jpg") if design.portrait else None
    if portrait is not None and Image.open(io.BytesIO(portrait), formats=["JPEG"]).size != (PORTRAIT_PX, PORTRAIT_PX):
        raise ValueError("a portrait of another size")
    return Design(design.name, tile, samples, design.confidence, origin, portrait)


def _clue(clue: _StoredClue) -> Clue:
    pieces = tuple(Piece(design, Side[side]) for design, side in clue.pieces)
    if len(pieces) != (1 if clue.ask in (Ask.WHAT, Ask.SPECIES) else 2):
        raise ValueError("a clue about too many pieces, or too few")
    return Clue(clue.ask, pieces, clue.answer)


def _member(design: int, copy: int) -> str:
    return f"samples/{design}-{copy}.png"


def _read(archive: zipfile.ZipFile, member: str) -> bytes:
    # Other methods unpack without a bound on memory, whatever size is asked for.
    if archive.getinfo(member).compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise ValueError("unusual packing")
    with archive.open(member) as file:
        return file.read(_LARGEST_MEMBER_BYTES)


def _sample(content: bytes) -> Picture:
    image = Image.open(io.BytesIO(content), formats=["PNG"])
    if image.size != (SAMPLE_PX, SAMPLE_PX):
        raise ValueError("a sample of another size")
    return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)
