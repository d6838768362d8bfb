"""A photo a turn, from pixels and with no tile set."""

from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from api.session.game import GameSession
from api.session.games.robale import RobaleReferee
from api.session.table_config import TableConfig
from calibration.tiles.builtin import house_set
from simulator.art import house_art
from simulator.turns import photographed_game
from tests.api.server import ALA_AND_BO
from tests.turn_photos import BLUE, FOUL, START, WORM, photo_of
from vision.sources.frame import Frame
from vision.tiles.scanner import Scanner


class Players:
    def __init__(self, *boards, tile_set=None):
        self.game_session = GameSession.begin("robale", RobaleReferee.set_up(ALA_AND_BO), TableConfig(tile_set))
        for number, board in enumerate(boards):
            self.send(photo_of(board, 100 * number))

    def send(self, picture):
        self.game_session.see(Frame(picture, self.game_session.now + 2, is_turn=True))
        answer = self.game_session.referee.camera.photo_answer
        return answer.advice[0].code if answer.advice else answer.outcome

    def standing(self):
        state = self.game_session.state()
        return state.scores["Ala"], state.scores["Bo"], state.turn, len(state.tiles)


def test_a_foul_is_called_at_once_and_a_swapped_tile_puts_it_right():
    players = Players(START)
    assert players.send(photo_of(FOUL, 100)) == "foul"
    assert [(foul.kind, foul.called) for foul in players.game_session.state().violations] == [("colour_mismatch", True)]
    assert players.send(photo_of(WORM, 200)) == "played"
    assert players.standing() == (3, 0, "Bo", 3)


def test_photos_that_show_no_turn_change_nothing():
    players = Players(START, WORM)
    unusable = {
        "nothing_new": photo_of(WORM, 250),
        "photo_no_tile": photo_of(""),
        "photo_unknown": photo_of("green:NS blue:ES\ngreen:NS blue:NE"),
        "photo_blurred": photo_of(BLUE, blur_px=4),
    }
    assert [players.send(picture) for picture in unusable.values()] == list(unusable)
    assert players.standing() == (3, 0, "Bo", 3)


@pytest.mark.slow
def test_a_photo_of_an_earlier_board_is_passed_over():
    players = Players(START, WORM, BLUE, f"{BLUE}\n. green:>E")
    before = players.standing()
    assert players.send(photo_of(WORM, 100)) == "photo_earlier"
    assert (players.standing(), players.game_session.state().violations) == (before, [])


@pytest.mark.slow
def test_allowing_a_foul_ends_its_turn_after_a_restart_too():
    players = Players(START, "red:>E blue:<W", tile_set=house_set())
    players.game_session = GameSession(players.game_session.saved)
    assert players.standing()[2] == "Ala"
    players.game_session.referee.amend(2, allowed=True)
    assert players.standing()[2] == "Bo"


def test_a_photos_entries_are_committed_together():
    commits = []
    journal = SimpleNamespace(save=lambda game: commits.append(len(game.rows)))
    players = Players()
    players.game_session = GameSession(players.game_session.saved, journal=journal)
    players.send(photo_of(START))
    players.send(photo_of(WORM, 100))
    assert (players.standing()[3], set(commits)) == (3, {1, len(players.game_session.saved.rows)})


@pytest.mark.slow
def test_part_of_the_board_will_do_also_after_a_restart():
    players = Players(START, WORM)
    players.game_session = GameSession(players.game_session.saved)
    assert players.send(photo_of(BLUE, 180, centre=(2.6, 0.5), tile_px=130)) == "played"
    assert players.standing() == (3, 2, "Ala", 5)


@pytest.mark.slow
def test_a_tile_under_a_finger_is_not_gone_but_one_that_is_gone_is_a_foul():
    players = Players(START, WORM, BLUE)
    covered = cv2.ellipse(photo_of(BLUE).copy(), (215, 240), (65, 48), 0, 0, 360, (120, 150, 215), -1)
    assert players.send(covered) == "nothing_new"
    assert players.send(photo_of(BLUE.replace("red:>E", "."), 30)) == "foul"
    players.send(photo_of(BLUE, 60))
    assert (players.game_session.state().violations, players.standing()) == ([], (3, 2, "Ala", 5))


@pytest.mark.slow
@pytest.mark.parametrize(("tile", "breach"), [("red:>S", "turned"), ("green:NS", "swapped")])
def test_an_older_tile_that_is_changed_is_a_foul(tile, breach):
    players = Players(START, WORM, BLUE, tile_set=house_set())
    assert players.send(photo_of(BLUE.replace("red:>E", tile), 30)) == "foul"
    assert [foul.kind for foul in players.game_session.state().violations] == [breach]


@pytest.mark.slow
def test_a_tile_that_one_photo_missed_goes_to_that_photos_player(monkeypatch):
    players, scan = Players(START), Scanner.scan

    def missing_the_tail(scanner, picture):
        found = scan(scanner, picture)
        del found.board[max(found.board)]
        return found

    with monkeypatch.context() as patch:
        patch.setattr(Scanner, "scan", missing_the_tail)
        players.send(photo_of(WORM))
    assert players.standing() == (0, 0, "Bo", 2)
    players.send(photo_of(BLUE, 140))
    assert players.standing() == (3, 2, "Ala", 5)


@pytest.mark.slow
def test_a_game_in_photos_from_all_sides_and_in_changing_light_has_the_true_scores():
    players = Players()
    for photo in photographed_game(house_art(), 14, np.random.default_rng(0), fouls=0.3, size=(960, 720)):
        players.send(photo.picture)
    assert sum(photo.scores) > 0
    assert players.standing() == (*photo.scores, ("Bo", "Ala")[photo.player], 14)
