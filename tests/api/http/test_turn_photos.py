import json

import cv2
import pytest

from tests.turn_photos import START, WORM, photo_of
from vision.pictures import decode_picture, encode_jpeg, save_picture


def send(client, content):
    return client.post("/api/photo", files={"photo": ("turn.jpg", content)})


def test_a_photo_is_answered_with_its_points_whatever_the_cameras_settings(client):
    start = encode_jpeg(photo_of(START))
    assert send(client, start).json()["code"] == "not_by_photos"
    client.put("/api/source", json={"source": "photo-a-turn"})
    client.patch("/api/settings", json={"mirror": True, "rotate": 90, "play_area": [[0, 0], [0.1, 0], [0, 0.1]]})
    assert send(client, b"junk").status_code == 422
    assert send(client, start).json()["outcome"] == "started"
    told = send(client, encode_jpeg(photo_of(WORM, 100))).json()
    assert (told["player"], told["scores"], told["turn"]) == ("Ala", {"Ala": 3, "Bo": 0}, "Bo")
    assert [worm["length"] for event in told["events"] for worm in event["worms"]] == [3]
    assert decode_picture(client.get("/api/frame.jpg?masked=true").content, "frame")[240, 320].any()
    client.tell("leave")
    assert send(client, start).json()["code"] == "no_game"


@pytest.mark.slow
def test_the_answer_to_a_mended_foul_or_a_photo_sent_again_has_all_that_the_turn_scored(client):
    client.put("/api/source", json={"source": "photo-a-turn"})
    for board in ("red:>E", "red:>E red:<W blue:>W"):
        send(client, encode_jpeg(photo_of(board)))
    for outcome in ("played", "nothing_new"):
        told = send(client, encode_jpeg(photo_of("red:>E red:<W", 100))).json()
        assert (told["outcome"], told["turn"]) == (outcome, "Bo")
        assert [(each["player"], each["points"]) for each in told["last_turn"]] == [("Ala", 2)]


def test_a_folder_is_replayed_with_times_and_corners_of_its_own_photos(tableref, tmp_path):
    for name, picture in {"1": photo_of(START), "2": photo_of(""), "10": photo_of(WORM)}.items():
        save_picture(tmp_path / f"{name}.jpg", cv2.resize(picture, None, fx=5, fy=5) if name == "10" else picture)
    status, said, complaints = tableref(
        "replay", tmp_path, "--photo-a-turn", "--player", "A", "--player", "B", "--json"
    )
    replay = json.loads(said)
    assert (status, replay["scores"], [event["t"] for event in replay["events"]]) == (0, {"A": 3, "B": 0}, [0, 4, 4])
    assert abs(sum(x for x, _ in replay["events"][1]["tile"]["corners"]) / 4 - 1600) < 40
    assert "photo 2: no tile can be made out" in complaints
