import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration.jsonfile import LARGEST_JSON_BYTES, load_json, parse_json, read_json
from calibration.saving import write_atomically
from referee.errors import InputError


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_every_editors_file_reads_the_same(tmp_path, encoding):
    path = tmp_path / "zażółć.json"
    path.write_bytes('{\r\n "Żuk": ["1", 2.0]\r\n}\r\n'.encode(encoding))
    assert load_json(path, dict[str, list[int]], "file") == {"żuk": [1, 2]}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b" \r\n", "is empty"),
        (b'{"a": 1,\n oops}', "line 2, column 2"),
        ('{"ż": 1}'.encode("cp1250"), "save it again as UTF-8"),
        (b"[" * 100_000, "nests deeper"),
        (b'{"a": NaN}', "NaN"),
        (b"[1e999]", "1e999"),
        (b"1" * 5000, "cannot be used"),
        (b'{"a": 1, "A": 2}', "twice"),
        (b" " * (LARGEST_JSON_BYTES + 1), "larger than"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_gets_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        parse_json(data, "the file")


def test_brackets_in_text_are_not_nesting():
    assert parse_json(json.dumps(['\\"' + "[" * 99]).encode(), "the file") == ['\\"' + "[" * 99]


def test_a_wrong_value_is_named_by_its_place(tmp_path):
    (tmp_path / "f").write_text('{"at": [1, "two"]}')
    with pytest.raises(InputError, match=r"wrong at at\[1\]"):
        load_json(tmp_path / "f", dict[str, list[int]], "labels file")


def test_a_missing_file_and_a_folder_are_told_apart(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        read_json(tmp_path / "none", "file")
    with pytest.raises(InputError, match="is a folder"):
        read_json(tmp_path, "file")


@given(st.binary() | st.text('[]{}",:\\0e-.1 tnu').map(str.encode))
def test_any_bytes_give_a_value_or_one_line(data):
    try:
        json.dumps(parse_json(data, "the file"), allow_nan=False)
    except InputError as error:
        assert str(error).startswith("the file")
        assert "\n" not in str(error)


def test_a_save_that_fails_leaves_the_old_file_and_no_litter(tmp_path, monkeypatch):
    write_atomically(tmp_path / "f", b"old")

    def full(_descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(InputError, match="No space left"):
        write_atomically(tmp_path / "f", b"new")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
