import pytest

from calibration.tiles.builtin import set_from_art
from referee.robale.game import Game
from referee.robale.rulings import Verdict
from simulator.art import house_art
from simulator.film.camera import Camera, Film
from simulator.film.demo import demo_party
from simulator.film.mishaps import whole_game
from simulator.film.refereeing import Umpire, mark
from vision.tiles.scanner import Scanner


def test_the_demo_has_a_worm_and_a_foul_in_its_first_quarter_minute_and_a_winner():
    judge = demo_party().game.judge
    early = [ruling for ruling in judge.rulings if ruling.t < 15]
    assert any(ruling.points for ruling in early) and any(ruling.verdict is Verdict.FOUL for ruling in early)
    assert len(judge.winners()) == 1


@pytest.mark.slow
def test_a_whole_game_with_mishaps_and_unfamiliar_art_is_scored_with_no_help():
    game = whole_game(2)
    umpire = Umpire(Game(game.truth.setup), Scanner(set_from_art(game.art)))
    umpire.watch(game.film.frames())
    marks = mark(game.truth, umpire.game)
    assert umpire.game.judge.scores() == game.truth.judge.scores()
    assert marks.fouls_caught == marks.fouls > 0 and marks.false_fouls == 0


@pytest.mark.slow
def test_the_demos_game_is_scored_with_no_taught_set():
    party = demo_party()
    umpire = Umpire(Game(party.game.setup), Scanner())
    umpire.watch(Film(party.script, house_art(), Camera(fps=5)).frames())
    marks = mark(party.game, umpire.game)
    assert umpire.game.judge.scores() == party.game.judge.scores()
    assert marks.fouls_caught == marks.fouls > 0 and marks.false_fouls == 0
