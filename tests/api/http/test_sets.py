"""Teaching a box by questions, and keeping several, through the real server."""

import pytest

from calibration.tiles.setfile import decode_set
from simulator.art import house_art, random_art
from simulator.marking import mark
from tests.api.server import running
from tests.boxes import art_of, board_of, spread_of, true_answer
from tests.stills import photo_of
from vision.pictures import decode_picture, encode_jpeg
from vision.tiles.scanner import Scanner

pytestmark = pytest.mark.slow


@pytest.fixture
def server(tmp_path):
    with running(tmp_path) as client:
        yield client


def teach(server, *photos, **params):
    files = [("photos", (f"{number}.jpg", encode_jpeg(each.picture, quality=92))) for number, each in enumerate(photos)]
    return server.post("/api/set/photos", files=files, params=params).json()


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_dozen_answers_at_most_teach_a_box_of_creatures(server, seed):
    art, answers = art_of(seed), 0
    taught = teach(server, spread := spread_of(art))
    while question := taught["question"]:
        assert 1 <= taught["questions_left"] <= 12 - answers
        assert decode_picture(server.get(question["pieces"][0]["picture"]).content, "it").shape[0] >= 240
        taught = server.tell("set/answer", question=question["id"], answer=true_answer(question, [spread]))
        answers += 1
    assert taught["questions_left"] == 0
    photo = photo_of(board_of(art), art=art)
    scan = Scanner(decode_set(server.get("/api/set/file").content, "the set")).scan(photo.picture)
    assert mark(photo, scan, any_names=True).right == photo.tiles.keys()


def test_a_stale_or_impossible_answer_is_refused_and_an_answer_can_be_undone(server):
    first = teach(server, spread_of(art_of(1)))["question"]
    assert (
        server.post("/api/set/answer", json={"question": first["id"], "answer": "maybe"}).json()["code"]
        == "no_such_choice"
    )
    server.tell("set/answer", question=first["id"], answer="skip")
    assert (
        server.post("/api/set/answer", json={"question": first["id"], "answer": "skip"}).json()["code"]
        == "no_such_question"
    )
    assert server.tell("set/undo")["question"] == first


def test_moving_one_piece_moves_its_look_alikes_and_no_others(server):
    def sizes(taught):
        return {(group["species"], group["kind"]): len(group["pieces"]) for group in taught["groups"]}

    taught = teach(server, spread_of(house_art()))
    before, group = (
        sizes(taught),
        next(each for each in taught["groups"] if (each["species"], each["kind"]) == ("red", "body")),
    )
    piece = group["pieces"][0]
    moved = server.tell("set/move", design=piece["design"], side=piece["sides"][0], species="blue", kind="body")
    assert sizes(moved) == before | {
        ("red", "body"): before["red", "body"] - 1,
        ("blue", "body"): before["blue", "body"] + 1,
    }

    heads = next(each for each in moved["groups"] if (each["species"], each["kind"]) == ("green", "head"))["pieces"]
    moved = server.tell("set/move", design=heads[0]["design"], side=heads[0]["sides"][0], species="green", kind="tail")
    tails = next(each for each in moved["groups"] if (each["species"], each["kind"]) == ("green", "tail"))["pieces"]
    assert {(each["design"], *each["sides"]) for each in heads} <= {(each["design"], *each["sides"]) for each in tails}


def test_each_box_keeps_its_own_set_and_name_and_is_known_again_by_its_tiles(server):
    ours, theirs = house_art(), random_art(5)
    first = teach(server, spread_of(ours))
    server.put("/api/set/name", json={"name": "Babcia <b>"})
    second = teach(server, spread_of(theirs))
    assert [(each["box"], each["name"], each["designs"]) for each in second["boxes"]] == [
        (1, "Babcia <b>", 42),
        (2, "", 42),
    ]
    assert (first["box"], second["box"], teach(server, photo_of(art=ours))["box"]) == (1, 2, 1)
    assert teach(server, photo_of(art=ours), new_box=True)["box"] == 3
    assert [each["box"] for each in server.tell("set/undo")["boxes"]] == [1, 2]
    assert server.put("/api/set/box", json={"box": 2}).json()["species"] == second["species"]
    assert server.put("/api/set/box", json={"box": 9}).json()["code"] == "no_such_box"
    assert [each["box"] for each in server.delete("/api/set").json()["boxes"]] == [1]
