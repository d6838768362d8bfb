import pytest

from calibration.tiles.builtin import set_from_art
from referee.robale.game import Game
from referee.robale.rulings import Verdict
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
@pytest.mark.parametrize(("tiles", "taught"), [(96, True), (30, False)])
def test_a_game_with_mishaps_and_unfamiliar_art_is_scored_with_no_help(tiles, taught):
    game = whole_game(2, tiles=tiles)
    umpire = Umpire(Game(game.truth.setup), Scanner(set_from_art(game.art) if taught else None))
    umpire.watch(game.film.frames())
    marks = mark(game.truth, umpire.game)
    assert umpire.game.judge.scores() == game.truth.judge.scores()
    assert marks.fouls_caught == marks.fouls > 0 and marks.false_fouls == 0
