import pytest

from api.session.games.robale.replay import refereed
from calibration.tiles.builtin import set_from_art
from referee.robale.rulings import Verdict
from simulator.art import house_art
from simulator.film.camera import Camera, Film
from simulator.film.demo import demo_party
from simulator.film.marks import mark
from simulator.film.mishaps import whole_game


def test_the_demo_has_a_worm_and_a_foul_in_its_first_quarter_minute_and_a_winner():
    judge = demo_party().game.judge
    early = [ruling for ruling in judge.rulings if ruling.t < 15]
    assert any(ruling.points for ruling in early) and any(ruling.verdict is Verdict.FOUL for ruling in early)
    assert len(judge.winners()) == 1


@pytest.mark.slow
def test_a_whole_game_with_mishaps_and_unfamiliar_art_is_scored_with_no_help():
    game = whole_game(2)
    got = refereed(game.truth.setup, game.film, set_from_art(game.art))
    marks = mark(game.truth, got)
    assert got.judge.scores() == game.truth.judge.scores()
    assert marks.fouls_caught == marks.fouls > 0 and marks.false_fouls == 0


@pytest.mark.slow
def test_the_demos_game_is_scored_with_no_taught_set():
    party = demo_party()
    got = refereed(party.game.setup, Film(party.script, house_art(), Camera(fps=5)), None)
    marks = mark(party.game, got)
    assert got.judge.scores() == party.game.judge.scores()
    assert marks.fouls_caught == marks.fouls > 0 and marks.false_fouls == 0


@pytest.mark.slow
def test_tiles_beyond_one_that_was_never_entered_are_not_called_apart_when_a_later_tile_joins_them():
    game = whole_game(1005)
    marks = mark(game.truth, refereed(game.truth.setup, game.film, set_from_art(game.art)))
    assert marks.fouls_caught == marks.fouls > 0 and marks.false_fouls == 0
