"""A foul is called only if no likely other reading would clear it, and a question offers those that would."""

import pytest

from referee.players import Player
from referee.robale.facts import Laid, Reread, Sighting
from referee.robale.game import Game
from referee.robale.questions import questions
from referee.robale.setup import Setup
from referee.robale.tiles import Cell, Tile
from tests.referee.robale.playing import Playing


def seen(cell, text, rival=None):
    rivals = (Tile.parse(rival),) if rival else ()
    sighting = Sighting(Tile.parse(text), (), 0.9 if rival else 1, rivals=rivals, rival_chances=(0.09,) * len(rivals))
    return Laid(cell, sighting.tile, sighting=sighting)


def played(*facts):
    game = Game(Setup((Player("Ala"), Player("Bo"))))
    for fact in facts:
        game.write(0, fact)
    return game


@pytest.mark.parametrize(
    ("first", "second", "verdict"),
    [
        (("red:>E",), ("yellow:<W+blue:NS", "red:<W+blue:NS"), "questioned"),
        (("red:>E",), ("yellow:<W+blue:NS", "yellow:<W+green:NS"), "foul"),
        (("red:>E",), ("yellow:<W", "yellow:>W"), "foul"),
        (("red:>E", "yellow:>E"), ("yellow:<W",), "questioned"),
        (("red:>E+blue:>W", "red:>E"), ("yellow:<W",), "foul"),
        (("red:>E",), ("red:>W", "red:<W"), "questioned"),
        (("red:>E",), ("red:>W+blue:>N", "red:>W+blue:<N"), "foul"),
    ],
)
def test_only_a_doubt_about_the_fault_itself_makes_it_a_question(first, second, verdict):
    assert played(seen(Cell(0, 0), *first), seen(Cell(0, 1), *second)).judge.rulings[-1].verdict == verdict


@pytest.mark.parametrize(("answer", "scores", "fouls"), [("tile-yellow:>E", [2, 0], 0), ("tile-red:>E", [0, 0], 1)])
def test_red_or_yellow_is_asked_of_the_doubtful_neighbour_and_one_answer_settles_the_verdict(answer, scores, fouls):
    game = played(seen(Cell(0, 0), "red:>E", "yellow:>E"), seen(Cell(0, 1), "yellow:<W"))
    (question,) = questions(game.judge)
    assert (question.asking, question.doubted.cell) == ("same_species", (0, 0))
    (fact,) = next(choice for choice in question.choices if choice.id == answer).comes_to
    game.write(0, fact)
    assert (game.judge.scores(), len(game.judge.table.fouls()), questions(game.judge)) == (scores, fouls, [])


def test_a_tile_that_lies_apart_is_a_foul_however_it_is_read():
    apart = Laid(Cell(0, 2), Tile.parse("red:<W"), sighting=Sighting(Tile.parse("red:<W"), (), 0.9))
    assert played(seen(Cell(0, 0), "red:>E"), apart).judge.rulings[-1].verdict == "foul"


@pytest.mark.parametrize(
    ("read", "rival", "asking", "words"),
    [
        ("red:>W+blue:>N", "red:<W+blue:>N", "what", ["head", "tail"]),
        ("blue:NS", "blue:NS+red:<W", "what", ["nothing", "tail"]),
        ("blue:<W", "red:<W", "same_species", ["no", "yes"]),
        ("blue:NW+red:ES", "red:EW+blue:NS", "joined", ["yes", "no"]),
    ],
)
def test_a_question_is_about_the_one_piece_on_which_the_readings_differ(read, rival, asking, words):
    (question,) = questions(played(seen(Cell(0, 0), "red:>E"), seen(Cell(0, 1), read, rival)).judge)
    assert (question.asking, question.sides[-1].name) == (asking, "W")
    assert [choice.word for choice in question.choices if choice.word] == words


@pytest.mark.parametrize(("again", "kept"), [("red:<W+blue:<N", "red:<W+blue:<N"), ("red:>W", "red:<W+blue:>N")])
def test_after_an_answer_about_one_piece_the_camera_may_read_the_others_again_but_not_that(again, kept):
    game = played(seen(Cell(0, 0), "red:>E"), seen(Cell(0, 1), "red:>W+blue:>N", "red:<W+blue:>N"))
    (question,) = questions(game.judge)
    game.write(0, next(choice for choice in question.choices if choice.word == "tail").comes_to[0])
    game.write(0, Reread(2, Sighting(Tile.parse(again), ())))
    assert (game.judge.table.board[Cell(0, 1)], game.judge.scores()) == (Tile.parse(kept), [2, 0])


@pytest.mark.parametrize(("answer", "fouls", "lying"), [("covered", [], 4), ("gone", ["removed"], 3)])
def test_a_played_tile_that_may_only_be_covered_is_asked_about(answer, fouls, lying):
    game = Playing()
    game.lay(0, 1), game.lay(0, 2), game.lay(0, 3)
    game.lift(0, 1, unsure=True)
    assert (game.asked, game.fouls) == (["is_gone"], [])
    game.answer(answer)
    assert (game.asked, game.fouls, len(game.judge.table.lying)) == ([], fouls, lying)


def test_a_tile_that_shows_again_ends_the_question():
    game = Playing()
    game.lay(0, 1), game.lay(0, 2), game.lay(0, 3)
    game.lift(0, 1, unsure=True)
    assert (game.lay(0, 1).verdict, game.asked, game.fouls) == ("restored", [], [])
