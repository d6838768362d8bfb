import pytest

from referee.players import Player
from referee.refusal import Refusal
from referee.robale.facts import Adjusted, GameEnded, LastRoundCalled, SpeciesPicked, TurnEnded
from referee.robale.grace import quiet_rulings
from referee.robale.setup import Setup
from tests.referee.robale.playing import ALA, BO, CY, Playing


def test_the_first_tile_starts_the_board_and_is_nobodys():
    (start,) = Playing().judge.rulings
    assert (start.type, start.player) == ("start", None)


def test_a_turn_ends_with_its_second_tile_or_when_the_next_player_lays():
    game = Playing()
    assert [game.lay(0, column).player for column in (1, 2, 3)] == [ALA, ALA, BO]
    assert game.lay(0, 4, player=ALA).breach is None
    assert game.judge.turns.current.stack == 85 - 3


def test_ending_a_turn_with_no_tile_is_a_pass():
    game = Playing()
    assert game.end_turn().type == "pass"
    game.lay(0, 1)
    assert game.end_turn().type == "end_turn"
    assert game.end_turn(BO) is None
    assert game.to_play == ALA


def test_an_illegal_tile_scores_nothing_and_uses_no_placement():
    game = Playing("red:>E+blue:>S")
    game.lay(0, -1)
    game.lay(1, -1)
    foul = game.lay(1, 0, "blue:<N+red:>W")
    assert (foul.verdict, foul.points, game.fouls) == ("foul", 0, ["dead_end"])
    assert game.lift(1, 0).verdict == "taken_back"
    assert [game.lay(1, 0, "blue:<N").player, game.lay(0, 1, "red:<W").player] == [BO, BO]
    assert (game.fouls, game.scores) == ([], [0, 4])


def test_play_goes_on_beyond_a_flagged_tile():
    game = Playing()
    game.lay(0, 1, "red:>W")
    assert game.lay(0, 2).verdict == "accepted"
    game.lay(5, 5)
    assert game.lay(5, 6).verdict == "foul"


def test_a_turns_tiles_are_taken_back_with_their_points_until_the_next_player_lays():
    game = Playing("red:>E")
    game.lay(0, 1, "red:EW")
    game.lay(0, 2, "red:<W")
    assert (game.scores, game.to_play) == ([3, 0], BO)
    assert game.lift(0, 2).points == -3
    assert (game.scores, game.to_play, game.fouls) == ([0, 0], ALA, [])
    game.lay(1, 0, player=BO)
    assert game.lift(0, 1).breach == "removed"


def test_taking_back_a_turns_first_tile_can_leave_its_second_adrift():
    game = Playing("red:>E")
    game.lay(0, 1, "red:EW")
    game.lay(0, 2, "red:<W")
    game.lift(0, 1)
    assert (game.scores, game.fouls, game.to_play) == ([0, 0], ["not_touching"], ALA)


@pytest.mark.parametrize(
    ("cell", "notation", "breach"),
    [((0, 1), "red:<N", "turned"), ((0, 1), "-", "swapped"), ((3, 3), "red:<S", "moved")],
)
def test_an_accepted_tile_is_flagged_until_it_is_put_back(cell, notation, breach):
    game = Playing("red:>E")
    game.lay(0, 1, "red:<W")
    game.lay(1, 0, player=BO)
    game.lift(0, 1)
    assert game.fouls == ["removed"]
    game.lay(*cell, notation)
    assert game.fouls == [breach]
    game.lift(*cell)
    assert game.lay(0, 1, "red:<W").verdict == "restored"
    assert (game.fouls, game.scores, game.to_play) == ([], [2, 0], BO)


def test_the_starting_tile_may_be_changed_before_play():
    game = Playing("red:>E")
    game.lift(0, 0)
    assert (game.lay(0, 0, "blue:>E").type, game.fouls) == ("start", [])


def test_the_last_games_board_may_be_cleared_after_a_new_game_has_found_it():
    game = Playing("red:>E")
    game.lay(0, 1, "red:<W", found=True)
    game.lift(0, 0), game.lift(0, 1)
    assert (game.lay(4, 4).type, game.fouls, game.judge.turns.current.stack) == ("start", [], 85)


def test_the_last_round_follows_the_first_turn_that_cannot_refill():
    game = Playing("red:>W", deck=13)
    game.lay(0, 1), game.lay(0, 2)
    assert (game.judge.turns.current.stack, game.judge.turns.in_last_round) == (0, False)
    game.lay(0, 3), game.end_turn()
    assert game.judge.rulings[-1].type == "last_round"
    game.end_turn()
    assert not game.judge.winners()
    game.lay(0, 4), game.lay(0, -1, "red:<E")
    assert (game.judge.rulings[-1].type, game.judge.winners()) == ("end", [BO])
    game.lift(0, -1)
    assert not game.judge.is_over
    assert "end" not in [ruling.type for ruling in game.judge.rulings]


def test_equal_top_scores_share_the_win():
    game = Playing("red:>E", players=3)
    game.lay(0, 1, "red:<W")
    game.say(Adjusted(CY, 2, "for sharing the sweets"))
    game.say(GameEnded())
    assert game.judge.winners() == [ALA, CY]


def test_a_person_calls_the_last_round_early():
    game = Playing()
    game.lay(0, 1)
    game.say(LastRoundCalled())
    assert [(game.end_turn().player, game.judge.is_over) for _ in range(3)] == [(ALA, False), (BO, False), (ALA, True)]


def test_playing_on_after_the_counted_end_is_asked_about_and_then_scores():
    game = Playing("red:>W", deck=11)
    game.lay(0, 1), game.end_turn(), game.end_turn(), game.end_turn()
    assert game.lay(0, -1, "red:<E", BO).breach == "after_end"
    assert (game.asked, game.scores) == (["play_on"], [0, 0])
    game.answer("play_on")
    assert (game.judge.turns.in_last_round, game.scores) == (False, [0, 2])


def test_a_last_turn_that_only_timed_out_is_reopened_by_its_second_tile():
    game = Playing("red:>W", deck=11)
    game.lay(0, 1), game.end_turn(), game.end_turn(), game.lay(0, 2)
    game.say(TurnEnded(timed_out=True))
    assert game.judge.winners() == [ALA, BO]
    game.lay(0, -1, "red:<E")
    assert game.judge.winners() == [ALA]


def test_in_the_advanced_variant_a_worm_scores_for_its_owner():
    game = Playing("red:>E+green:>S", picked=("green", "Blue"))
    game.lay(0, 1, "red:<W"), game.lay(1, 0, "green:NS"), game.lay(2, 0, "green:<N")
    assert game.scores == [3, 2]
    game.say(SpeciesPicked(("red", "blue")))
    assert game.scores == [2, 3]


def test_a_game_joined_midway_counts_the_stack_and_lets_anyone_play():
    game = Playing("red:>E", players=3)
    game.lay(0, 1, "red:<W", found=True), game.lay(0, 2, "blue:>N", found=True)
    assert (game.scores, game.judge.turns.current.stack) == ([0, 0, 0], 80 - 2)
    assert game.lay(-1, 2, "blue:<S", CY).breach is None
    assert game.scores == [0, 0, 2]


def test_a_foul_is_quiet_during_its_grace_and_for_ever_if_put_right_within_it():
    game = Playing()
    righted, righting, stays = game.lay(0, 1, "red:>W"), game.lift(0, 1), game.lay(1, 0, "red:>N")
    assert quiet_rulings(game.judge.rulings, stays.t + 2.9, 3) == {righted.id, righting.id, stays.id}
    assert quiet_rulings(game.judge.rulings, stays.t + 3, 3) == {righted.id, righting.id}
    assert quiet_rulings(game.judge.rulings, stays.t, 0) == set()


@pytest.mark.parametrize(
    ("players", "rules", "code"),
    [
        ("A", {}, "player_count"),
        ("ABCDE", {}, "player_count"),
        ("AB", {"deck": 10}, "deck_size"),
        ("ABC", {"picked": ("red", "blue")}, "advanced_players"),
        ("AB", {"picked": ("red", "Red")}, "advanced_species"),
    ],
)
def test_a_game_that_cannot_be_played_is_refused(players, rules, code):
    with pytest.raises(Refusal) as refusal:
        Setup(tuple(map(Player, players)), **rules)
    assert refusal.value.code == code
