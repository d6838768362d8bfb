"""The box teaches itself: what a game has shown becomes the user's set."""

from dataclasses import replace

import numpy as np
import pytest

from api.session.game import GameSession
from api.session.storage.data_folder import DataFolder
from api.session.storage.preferences import Preferences
from api.wire.tiles import FragmentJson, tile_of
from calibration.tiles.builtin import house_set
from simulator.art import house_art, random_art
from simulator.deck import deck, legal_board
from simulator.film.stage import Stage
from simulator.turns import photographed_game
from tests.api.server import ALA_AND_BO, running, until
from tests.boxes import art_of, board_of, spread_of
from tests.stills import photo_of
from vision.pictures import encode_jpeg

pytestmark = pytest.mark.slow


def played(folder, tiles):
    """Gives the upright tiles of the board."""
    stage = Stage(house_art())
    board = dict(legal_board(deck(stage.art.species), tiles, np.random.default_rng(0), reach=(2, 3)).items())
    stage.script.set_board(board)
    game_session = GameSession.begin("robale", stage.setup, Preferences(folder).config())
    *frames, last = stage.film().frames()
    for frame in frames:
        game_session.see(frame)
    game_session.referee.end_game()
    game_session.see(last)
    return {tile.upright() for tile in board.values()}


def designs(folder):
    tile_set = Preferences(folder).tile_set
    return tile_set and {design.tile.upright() for design in tile_set.designs}


def test_the_second_evening_is_taught_unless_the_first_was_too_short(tmp_path):
    folder = DataFolder(tmp_path)
    played(folder, 6)
    assert designs(folder) is None
    assert played(folder, 24) == designs(folder)


def test_a_taught_set_learns_the_designs_that_it_lacks_and_one_put_aside_is_left_alone(tmp_path):
    folder, whole = DataFolder(tmp_path), house_set()
    half = replace(whole, designs=whole.designs[::2])
    Preferences(folder).keep_taught(half)
    Preferences(folder).choose_set("none")
    before = folder.tile_set.read_bytes()
    played(folder, 24)
    assert folder.tile_set.read_bytes() == before
    Preferences(folder).choose_set("taught")
    known = designs(folder)
    assert played(folder, 24) | known == designs(folder) != known


def by_photos(server, art, tiles, seed=0):
    """Plays a game, and gives the true scores and the referee's."""
    server.put("/api/source", json={"source": "photo-a-turn"})
    server.tell("games", **ALA_AND_BO.model_dump())
    for turn in photographed_game(art, tiles, np.random.default_rng(seed), fouls=0):
        send(server, turn.picture)
    return list(turn.scores), list(server.state()["scores"].values())


def send(server, picture):
    return server.post("/api/photo", files={"photo": ("turn.jpg", encode_jpeg(picture, quality=92))}).json()


@pytest.mark.parametrize("ending", ["end-game", "leave", None])
def test_what_a_game_by_photos_has_shown_is_kept_however_it_ends(tmp_path, ending):
    with running(tmp_path, None) as server:
        by_photos(server, house_art(), 10)
        shown = {
            tile_of([FragmentJson(**each) for each in tile["fragments"]]).upright() for tile in server.state()["tiles"]
        }
        if ending:
            server.tell(ending)
            until(lambda: len(server.get("/api/set").json()["designs"]) == len(shown))
    assert len(designs(DataFolder(tmp_path))) >= len(shown)


def test_a_game_with_another_box_is_read_as_with_no_set_and_the_first_box_is_known_again(tmp_path):
    with running(tmp_path, None) as server:
        for art, seed, box in ((house_art(), 0, 1), (random_art(5), 1, 2), (house_art(), 2, 1)):
            true, refereed = by_photos(server, art, 18, seed)
            assert (refereed, server.state()["violations"]) == (true, [])
            assert server.get("/api/set").json()["box"] == box
        assert len(server.get("/api/set").json()["boxes"]) == 2


def test_teaching_in_mid_game_reads_the_game_again_and_play_goes_on(tmp_path):
    art = art_of(1)
    tiles = list(board_of(art, 6).items())
    with running(tmp_path) as server:
        server.put("/api/source", json={"source": "photo-a-turn"})
        for count in (1, 3, 5):
            send(server, photo_of(dict(tiles[:count]), art=art).picture)
        assert not any("design" in tile for tile in server.state()["tiles"])
        server.post("/api/set/photos", files={"photos": ("a.jpg", encode_jpeg(spread_of(art).picture))})
        assert send(server, photo_of(dict(tiles), art=art).picture)["outcome"] == "played"
        *earlier, newest = server.state()["tiles"]
        assert (len(earlier), any("design" in tile for tile in earlier), "design" in newest) == (5, True, True)
