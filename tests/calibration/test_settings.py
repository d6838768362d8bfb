from pathlib import Path

import pytest

from calibration.settings import Settings, load_settings, save_settings
from referee.errors import InputError

SAMPLE = Path(__file__).parents[1] / "samples" / "settings-1.json"


def test_the_first_format_still_loads_and_saves_the_same(tmp_path):
    settings = load_settings(SAMPLE)
    assert (settings.source, settings.rotate, settings.last_game.players[1].name) == ("HD Webcam", 180, "Åsa")
    save_settings(tmp_path / "again.json", settings)
    assert load_settings(tmp_path / "again.json") == settings


def test_the_second_format_loads():
    assert load_settings(SAMPLE.with_name("settings-2.json")).last_game.both_climb


def test_the_third_format_loads_and_an_older_one_means_the_first_box():
    assert [load_settings(SAMPLE.with_name(f"settings-{number}.json")).box for number in (2, 3)] == [1, 2]


def test_a_file_edited_by_hand_reads_as_a_clean_one(tmp_path):
    text = '{"Format": "1.0",\r\n"SOURCE": 0, "Rotate": "90", "mirror": "yes", "grace_s": "1.5", "tile_set": "House"}'
    (tmp_path / "settings.json").write_text(text, encoding="utf-16")
    clean = Settings(source="0", rotate=90, mirror=True, grace_s=1.5, tile_set="house")
    assert load_settings(tmp_path / "settings.json") == clean


@pytest.mark.parametrize(
    ("text", "cause"), [('{"format": 4}', "newer"), ('{"grace": 1}', "grace"), ("[]", "top level")]
)
def test_a_file_that_cannot_be_meant_gets_its_cause(tmp_path, text, cause):
    (tmp_path / "settings.json").write_text(text)
    with pytest.raises(InputError, match=cause):
        load_settings(tmp_path / "settings.json")
