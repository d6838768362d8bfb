"""With no play area drawn, the camera's picture for OBS holds no player's tiles."""

import itertools

import numpy as np
import pytest

from referee.robale.board import Board
from simulator.art import house_art
from simulator.photos import Shot, board_photo
from simulator.room import Room
from simulator.view import View
from tests.api.server import running, until
from tests.mjpeg import MjpegServer
from tests.turn_photos import BLUE, START, photo_of
from vision.pictures import decode_picture, encode_jpeg


def shown(client):
    with client.stream("GET", "/api/camera.mjpeg") as stream:
        chunks, part = stream.iter_raw(), b""
        while b"\xff\xd9\r\n" not in part:
            part += next(chunks)
    return decode_picture(part.split(b"\r\n\r\n", 1)[1], "frame").max(axis=2) > 24


@pytest.mark.slow
def test_only_the_board_and_its_margin_are_shown_also_while_the_picture_is_turned(tmp_path):
    table = Board.parse(f"{BLUE}\n. . .\n. . .\ngreen:NS . .")
    photo = board_photo(house_art(), table, Shot(View((640, 480), 70, centre=(1.5, 2)), Room()))
    *board, hand = (corners.mean(axis=0) for _, corners in sorted(photo.corners.items()))
    pictures = itertools.cycle([photo.picture, photo.picture | 1])
    with MjpegServer(pictures, fps=5) as camera, running(tmp_path, None, source=camera.url) as client:
        client.patch("/api/settings", json={"tile_set": "house"})
        until(lambda: client.state()["camera"]["size"])
        assert not shown(client).any(), "tiles may be dealt before the game is begun"
        client.tell("games", players=[{"name": "Ala"}, {"name": "Bo"}])
        until(lambda: len(client.state()["tiles"]) == len(board))
        seen, (x, y) = shown(client), hand.astype(int)
        assert all(seen[int(y) - 55 : int(y) + 55, int(x) - 55 : int(x) + 55].mean() > 0.95 for x, y in board)
        assert not seen[y - 40 : y + 40, x - 40 : x + 40].any()

        client.patch("/api/settings", json={"rotate": 180})
        upside_down = photo.picture[::-1, ::-1].astype(int)
        until(lambda: (decode_picture(client.get("/api/frame.jpg").content, "frame") - upside_down).std() < 10)

        def board_is_back():
            turned_back = shown(client)[::-1, ::-1]
            assert (turned_back & ~seen).mean() < 0.01
            return turned_back.any()

        until(board_is_back)
        client.tell("leave")
        assert not shown(client).any()
        client.tell("games", game="attackboll")
        assert shown(client).mean() > 0.95


def test_a_turns_photo_is_cut_to_its_board_and_one_that_is_turned_down_is_not_shown(client):
    client.put("/api/source", json={"source": "photo-a-turn"})
    client.patch("/api/settings", json={"tile_set": "house"})

    def after(picture):
        client.post("/api/photo", files={"photo": encode_jpeg(picture)})
        return shown(client)

    assert 0.04 < after(photo_of(START)).mean() < 0.12
    assert not after(np.full((480, 640, 3), 200, np.uint8)).any()
