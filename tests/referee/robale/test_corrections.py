from dataclasses import replace

import pytest

from referee.ledger import Amend, Redo, Undo
from referee.robale.facts import Laid, Reread, Sighting
from referee.robale.tiles import Cell, Tile
from tests.referee.robale.playing import ALA, BO, CY, Playing


def amend(game, ruling, **changes):
    game.say(Amend(ruling.id, replace(game.ledger.standing(ruling.id), **changes)))


def test_amending_a_misread_tile_judges_all_that_follows_again():
    game = Playing("red:>E")
    misread = game.lay(0, 1, "blue:EW")
    game.lay(0, 2, "red:<W")
    assert (game.fouls, game.scores) == (["colour_mismatch"], [0, 0])
    amend(game, misread, tile=Tile.parse("red:EW"), tile_confirmed=True)
    assert (game.fouls, game.scores) == ([], [3, 0])
    assert game.judge.table.lying[Cell(0, 1)].seen_as == Tile.parse("blue:EW")


def test_an_allowed_tile_scores_and_uses_its_placement():
    game = Playing("red:>E")
    game.lay(1, 0, "blue:>E")
    game.lay(1, 1, "blue:NW")
    amend(game, game.lay(0, 1, "red:<W"), allowed=True)
    assert (game.fouls, game.scores, game.judge.rulings[-1].verdict) == ([], [0, 2], "allowed")


def test_a_person_can_refuse_a_tile_that_the_rules_accept():
    game = Playing("red:>E")
    amend(game, game.lay(0, 1, "red:<W"), allowed=False)
    assert (game.fouls, game.scores) == (["refused"], [0, 0])


def test_undo_and_redo_reach_any_ruling_and_tell_the_camera_to_let_it_be():
    game = Playing("red:>E")
    worm = game.lay(0, 1, "red:<W")
    game.lay(1, 0)
    game.say(Undo(worm.id))
    assert (game.scores, game.dismissed) == ([0, 0], {Cell(0, 1): Tile.parse("red:<W")})
    game.say(Redo(worm.id))
    assert (game.scores, game.dismissed) == ([2, 0], {})


def test_a_removal_can_be_undone_or_allowed():
    game = Playing()
    game.lay(0, 1), game.lay(1, 0, player=BO)
    gone = game.lift(0, 1)
    amend(game, gone, allowed=True)
    assert (game.fouls, Cell(0, 1) in game.judge.table.board) == ([], False)
    game.say(Undo(gone.id))
    assert (Cell(0, 1) in game.judge.table.lying, game.dismissed) == (True, {Cell(0, 1): None})


def test_a_tile_does_not_count_twice():
    game = Playing("red:>E")
    game.lay(0, 1, "red:<W")
    assert game.lay(0, 1, "red:<W") is None
    assert game.scores == [2, 0]


def test_a_tile_noticed_late_is_judged_where_it_belongs():
    game = Playing("red:>E")
    tail = game.lay(0, 3, "red:<W", BO)
    second = game.lay(0, 2, "red:EW", ALA, before=tail.id)
    game.lay(0, 1, "red:EW", ALA, before=second.id)
    assert (game.fouls, game.scores) == ([], [0, 4])


def test_a_better_look_replaces_a_reading_but_never_a_persons():
    game = Playing("red:>E")
    blurred = game.lay(0, 1, "blue:<W", unsure=True)
    game.say(Reread(blurred.id, Sighting(Tile.parse("red:<W"), ())))
    assert (game.asked, game.scores) == ([], [2, 0])
    amend(game, blurred, tile=Tile.parse("red:EW"), tile_confirmed=True, unsure=False)
    game.say(Reread(blurred.id, Sighting(Tile.parse("red:<W"), ())))
    assert game.scores == [0, 0]


def test_a_verdict_on_a_reread_tile_is_about_the_newer_reading():
    game = Playing("red:>E")
    blurred = game.lay(0, 1, "blue:<W", unsure=True)
    game.say(Reread(blurred.id, Sighting(Tile.parse("red:<W"), ()), unsure=True))
    game.answer("fine")
    assert (game.asked, game.scores) == ([], [2, 0])


def test_a_violation_that_rests_on_an_unsure_tile_is_a_question():
    game = Playing()
    game.lay(0, 1, "red:>E", unsure=True)
    assert game.asked == []
    assert game.lay(0, 2, "blue:<W").verdict == "questioned"
    assert (game.fouls, game.asked) == ([], ["is_foul"])
    game.answer("foul")
    assert (game.fouls, game.asked) == (["colour_mismatch"], [])
    game.say(Undo(game.ledger.last_id))
    game.answer("fine")
    assert (game.fouls, game.asked) == ([], [])


@pytest.mark.parametrize(("confidence", "verdict"), [(0.9, "questioned"), (0.99, "foul")])
def test_a_foul_is_called_only_on_readings_that_are_beyond_doubt(confidence, verdict):
    game, head = Playing(), Tile.parse("red:>E")
    game.say(Laid(Cell(0, 1), head, sighting=Sighting(head, (), confidence)))
    assert game.lay(0, 2, "blue:<W").verdict == verdict


def test_a_sure_violation_is_a_foul_whatever_else_is_in_doubt():
    game = Playing()
    game.lay(0, 1, "red:>S", unsure=True), game.lay(1, 0, "blue:>E")
    assert game.lay(1, 1).verdict == "foul"


def test_whose_tile_is_asked_only_when_points_hang_on_it():
    game = Playing("red:>E")
    game.lay(1, 0, player_unsure=True)
    assert game.asked == []
    game.lay(0, 1, "red:<W", player_unsure=True)
    assert (game.asked, game.scores) == (["whose_tile"], [2, 0])
    game.answer("player-2")
    assert (game.asked, game.scores) == ([], [0, 2])


def test_a_third_tile_is_asked_about_and_may_mean_that_the_other_passed():
    game = Playing()
    assert [game.lay(0, column, player=ALA).breach for column in (1, 2, 3)] == [None, None, "third_tile"]
    assert game.asked == ["third_tile"]
    game.answer("player-1")
    assert (game.asked, game.fouls, game.to_play) == ([], [], ALA)


def test_play_out_of_turn_is_asked_about_and_may_be_a_foul():
    game = Playing("red:>E", players=3)
    game.lay(1, 0, player=ALA)
    game.lay(0, 1, "red:<W", CY)
    assert game.asked == ["out_of_turn"]
    game.answer("foul")
    assert (game.fouls, game.scores, game.to_play) == (["out_of_turn"], [0, 0, 0], ALA)
