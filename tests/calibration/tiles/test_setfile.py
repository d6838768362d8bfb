import io
import json
import zipfile
from contextlib import suppress
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration.tiles.setfile import LARGEST_SET_BYTES, decode_set, encode_set, load_set, save_set
from referee.errors import InputError
from referee.robale.board import Board
from tests.stills import photo_of
from vision.tiles.scanner import Scanner

SAMPLE = Path(__file__).parents[2] / "samples" / "tile-set-1.tiles"


def repacked(change):
    """The sample after `change` has edited its members."""
    with zipfile.ZipFile(SAMPLE) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    change(members)
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in members.items():
            archive.writestr(name, data)
    return content.getvalue()


def with_index(**changes):
    return repacked(lambda members: members.update({"set.json": json.dumps(json.loads(members["set.json"]) | changes)}))


def test_a_set_of_format_1_still_reads_its_tiles():
    scan = Scanner(load_set(SAMPLE)).scan(photo_of(Board.parse("red:>E blue:<W")).picture)
    assert [(tile.design, str(tile.tile), tile.unsure) for tile in scan.board.values()] == [
        ("głowa", "red:>E", False),
        ("tail", "blue:<W", False),
    ]


def test_a_set_of_format_2_keeps_its_name_its_answers_and_where_its_tiles_were():
    tile_set = load_set(SAMPLE.with_name("tile-set-2.tiles"))
    assert (tile_set.name, tile_set.allowance) == ("Pudełko babci", 11)
    assert [(clue.ask, clue.answer) for clue in tile_set.clues] == [("what", "tail")]
    assert all(design.origin.photo == 0 and design.face().shape == (240, 240, 3) for design in tile_set.designs)
    scan = Scanner(tile_set).scan(photo_of(Board.parse("red:>E red:<W")).picture)
    assert [str(tile.tile) for tile in scan.board.values()] == ["red:<E", "red:>W"]


@pytest.mark.parametrize("sample", ["tile-set-1.tiles", "tile-set-2.tiles"])
def test_a_set_comes_back_whole(tmp_path, sample):
    first = load_set(SAMPLE.with_name(sample))
    save_set(first, tmp_path / "Zażółć gęślą")
    again = load_set(tmp_path / "Zażółć gęślą")
    assert (again.species, again.clues, again.name) == (first.species, first.clues, first.name)
    for one, other in zip(first.designs, again.designs, strict=True):
        assert (one.name, one.tile, one.confidence) == (other.name, other.tile, other.confidence)
        assert (one.origin, one.portrait) == (other.origin, other.portrait)
        assert np.array_equal(one.samples, other.samples)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (lambda: b"", "is empty"),
        (lambda: b"not a set", "not a tile set"),
        (lambda: SAMPLE.read_bytes()[:2000], "damaged"),
        (lambda: with_index(version=3), "newer Table Referee"),
        (lambda: with_index(species={}), "damaged"),
        (lambda: with_index(designs=[]), "wrong at designs"),
        (lambda: repacked(lambda members: members.pop("samples/0-0.png")), "damaged"),
        (lambda: repacked(lambda members: members.update(big=bytes(LARGEST_SET_BYTES))), "larger than any tile set"),
    ],
)
def test_a_bad_set_is_refused_with_its_cause(content, words):
    with pytest.raises(InputError, match=words):
        decode_set(content(), "the set")


def test_a_strangers_set_writes_nothing(tmp_path, monkeypatch):
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    content = repacked(lambda members: members.update({"../escaped": b"x", "run.py": b"x"}))
    assert encode_set(decode_set(content, "the set")) == encode_set(load_set(SAMPLE))
    assert list(tmp_path.rglob("*")) == [tmp_path / "here"]


@given(st.data())
def test_damage_anywhere_is_refused_or_harmless(data):
    content = bytearray(SAMPLE.read_bytes())
    place = data.draw(st.integers(0, 500) | st.integers(len(content) - 300, len(content) - 1))
    content[place] ^= data.draw(st.integers(1, 255))
    with suppress(InputError):
        assert encode_set(decode_set(bytes(content), "the set")) == encode_set(load_set(SAMPLE))
