import pytest

from referee.robale.board import Board
from simulator.art import house_art
from simulator.photos import Shot, board_photo
from simulator.view import View
from tests.api.server import fragments, until
from vision.pictures import decode_picture, encode_jpeg

BOARD = Board.parse("red:>E red:EW red:<W\nblue:>E blue:>W .")


@pytest.fixture(scope="module")
def photo():
    return encode_jpeg(board_photo(house_art(), BOARD, Shot(View((640, 480), 80, centre=(1, 0.5)))).picture)


@pytest.mark.slow
def test_an_uploaded_photo_gives_its_worms_and_faults(client, photo):
    client.patch("/api/settings", json={"tile_set": "house"})
    scan = client.post("/api/scan", files={"photo": ("board.jpg", photo)}).json()
    assert ([worm["length"] for worm in scan["worms"]], scan["violations"][0]["kind"]) == ([3], "two_heads")
    assert "red" in scan["species"]
    assert client.state()["tiles"] == []


def test_an_upload_that_is_no_photo_or_no_set_is_named(client):
    assert "notes.jpg" in client.post("/api/scan", files={"photo": ("notes.jpg", b"words")}).json()["text"]
    assert "x.tiles" in client.put("/api/set/file", files={"file": ("x.tiles", b"words")}).json()["text"]
    assert client.patch("/api/settings", json={"tile_set": "taught"}).json()["code"] == "no_set"


@pytest.mark.slow
def test_aiming_tells_the_tile_size_and_the_room_in_the_play_area(client, photo, tmp_path):
    (tmp_path / "table.jpg").write_bytes(photo)
    client.tell("leave")
    client.put("/api/source", json={"source": str(tmp_path)})
    client.patch("/api/settings", json={"play_area": [[0.1, 0.05], [0.9, 0.05], [0.9, 0.95], [0.1, 0.95]]})
    until(lambda: client.state()["camera"]["size"])
    aim = client.get("/api/aim").json()
    assert (aim["tile_px"], aim["room"], len(aim["tiles"])) == (pytest.approx(80, rel=0.05), [6, 5], 5)


@pytest.mark.slow
def test_a_set_is_taught_corrected_carried_to_another_computer_and_forgotten(client, photo):
    taught = client.post("/api/set/photos", files=[("photos", ("a.jpg", photo))]).json()
    assert (taught["kind"], sum(design["copies"] for design in taught["designs"])) == ("taught", 5)
    design = taught["designs"][0]
    assert decode_picture(client.get(design["picture"]).content, "it").size

    client.put(f"/api/set/designs/{design['name']}", json={"fragments": fragments("violet:NS")})
    scan = client.post("/api/scan", files={"photo": ("a.jpg", photo)}).json()
    assert sum(tile["fragments"][0]["species"] == "violet" for tile in scan["tiles"]) == design["copies"]

    assert client.put("/api/set/species/violet", json={"name": "a:b"}).status_code == 422
    assert "no species mauve" in client.put("/api/set/species/mauve", json={"name": "lilac"}).json()["text"]

    carried = client.get("/api/set/file").content
    assert client.delete("/api/set").json()["has_taught"] is False
    assert "violet" in client.put("/api/set/file", files={"file": ("our.tiles", carried)}).json()["species"]
    assert "violet" not in client.delete(f"/api/set/designs/{design['name']}").json()["species"]
    assert client.delete(f"/api/set/designs/{design['name']}").status_code == 404
    client.delete("/api/set")


@pytest.mark.slow
def test_the_demos_tiles_are_never_taught_into_the_users_set(client):
    client.tell("demo")
    until(lambda: client.state()["tiles"])
    assert "demo's tiles" in client.post("/api/set/frame").json()["text"]
    client.tell("leave")
    assert client.get("/api/set").json()["has_taught"] is False
