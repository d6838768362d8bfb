"""The model of a box, on measurements that are made up so that the net errs in a known way."""

from dataclasses import replace

import numpy as np
import pytest

from referee.robale.board import Board
from referee.robale.facts import BEYOND_DOUBT
from referee.robale.tiles import Cell, Kind, Side, Tile
from simulator.deck import designs
from vision.tiles.box.clues import Ask, Clue, Piece, Placement, Standing, clues_of
from vision.tiles.box.colour_names import name_colours
from vision.tiles.box.model import Box, Evidence
from vision.tiles.box.questions import next_question, questions_ahead
from vision.tiles.box.readings import Readings
from vision.tiles.read import piece_net
from vision.tiles.read.piece_net import Pieces
from vision.tiles.seen import SURE_READING
from vision.tiles.shapes import HEAD, TAIL, side_codes

BGR = {"red": (50, 50, 210), "orange": (40, 135, 235), "green": (70, 170, 70), "blue": (205, 115, 50)}
COATS = dict(zip(BGR, 5 * np.eye(piece_net.COAT_SIZE), strict=False))
DRAWINGS = np.eye(piece_net.DRAWING_SIZE)


def measured(text, *, lean=0.0, drawing=0, coat=None, sure=12.0, shared=False):
    """`lean` is the net's log odds for the true kind of each end, and `drawing` which of several an end is."""
    tile, rng = Tile.parse(text), np.random.default_rng(list(text.encode()))
    rows = np.zeros((4, piece_net.DRAWING_SLOTS.stop + 6))
    for side, code, row in zip(Side, side_codes(tile), rows, strict=True):
        row[code], row[piece_net.SCATTER_SLOT], row[piece_net.DRAWING_SLOTS] = sure, -1.5, DRAWINGS[-1]
        if code in (HEAD, TAIL):
            row[HEAD + TAIL - code] = sure - lean
        if fragment := tile.at(side):
            own = COATS[fragment.species] if coat is None else coat
            row[piece_net.COAT_SLOTS] = own + rng.normal(0, 0.3, piece_net.COAT_SIZE)
            species = 0 if shared else list(BGR).index(fragment.species)
            row[piece_net.DRAWING_SLOTS] = DRAWINGS[6 * species + 2 * drawing + (code == TAIL)]
            row[piece_net.COLOUR_SLOTS] = row[piece_net.GROUND_SLOTS] = BGR[fragment.species]
    rows[:, piece_net.CODE_SLOTS] -= np.logaddexp.reduce(rows[:, piece_net.CODE_SLOTS], axis=1, keepdims=True)
    return Pieces(rows)


def whole_box(species=tuple(BGR), **errors):
    return {str(tile): measured(str(tile), **errors) for tile in designs(list(species))}


def played(text, known=None, *, fresh=(), clues=(), dead_ends_allowed=False, **odd):
    """Every tile is a design of its own, named for its cell. `odd` replaces some, and `known` are off the board."""
    board = Board.parse(text)
    names = {cell: f"at{cell.row}{cell.column}" for cell in board}
    tiles = {names[cell]: measured(str(tile)) for cell, tile in board.items()} | odd
    standings = {cell: Standing.FRESH if cell in fresh else Standing.PLAYED_ON for cell in board}
    placements = [Placement(names[cell], 0, cell, standings[cell], n) for n, cell in enumerate(board)]
    box = Box(Evidence((known or {}) | tiles, clues, placements, dead_ends_allowed, in_game=True))
    read = {cell: Readings(box).of(names[cell], number)[0] for number, cell in enumerate(board)}
    return Board({cell: tile for cell, (tile, _) in read.items()}), min(sure for _, sure in read.values())


def wrong(box):
    return [name for name in box.numbers if str(Readings(box).of(name)[0][0]) != name]


def truthful(question):
    first, *others = (Tile.parse(piece.design).at(piece.side) for piece in question.pieces)
    if question.ask is Ask.WHAT:
        return question._replace(answer=first.kind if first else "nothing")
    is_so = first == others[0] if question.ask is Ask.JOINED else first.species == others[0].species
    return question._replace(answer="yes" if is_so else "no")


def questioned(evidence):
    while question := next_question(box := Box(evidence)):
        evidence = replace(evidence, clues=[*evidence.clues, truthful(question)])
    return box


@pytest.mark.parametrize("count", [1, 2, 3, 4])
def test_as_many_species_are_found_as_there_are_and_get_their_everyday_names(count):
    box = Box(Evidence(whole_box(list(BGR)[:count], lean=6)))
    assert (set(box.species), wrong(box)) == (set(list(BGR)[:count]), [])


def test_a_mismeasured_fragment_does_not_become_a_species_and_is_doubted():
    box = Box(Evidence(whole_box(lean=6) | {"stray": measured("red:NS", coat=-3 * np.ones(piece_net.COAT_SIZE))}))
    assert set(box.species) == set(BGR)
    assert Readings(box).of("stray")[0][1] < SURE_READING


def test_names_that_are_known_stay_and_a_new_species_is_added():
    box = Box(Evidence(whole_box(["red", "blue"], lean=6), species={"Olle": BGR["red"][::-1]}))
    assert set(box.species) == {"Olle", "blue"}


@pytest.mark.parametrize("lamp", [(1, 1, 1), (0.62, 0.92, 1.12), (1.12, 1, 0.85)], ids=["white", "warm", "cold"])
def test_colours_are_named_as_they_would_look_in_white_light(lamp):
    box = {"red": (55, 55, 200), "yellow": (60, 205, 225), "green": (65, 190, 135), "blue": (215, 160, 75)}
    for names in (list(box), ["green", "blue"]):
        colours = [np.multiply(box[name], lamp) * 0.8 for name in names]
        assert name_colours(colours, {}, np.multiply(lamp, 190)) == names


def test_with_a_net_that_is_wrong_about_every_end_one_answer_a_species_puts_the_box_right():
    box = questioned(Evidence(whole_box(lean=-0.5)))
    assert (wrong(box), len(box.evidence.clues)) == ([], 4)


def test_species_that_share_their_drawings_share_an_answer():
    evidence = Evidence(whole_box(lean=0, shared=True), [Clue(Ask.WHAT, (Piece("red:>N", Side.N),), Kind.HEAD)])
    assert wrong(Box(evidence)) == []


def test_a_species_with_two_heads_gets_a_question_about_each():
    other_heads = {name: measured(name, drawing=1) for name in ("red:>S", "red:>E", "red:>W")}
    box = questioned(Evidence(whole_box(["red"]) | other_heads))
    assert wrong(box) == []
    assert 2 <= len(box.evidence.clues) <= 3


def test_the_questions_ahead_are_counted_and_a_labelled_box_has_none():
    evidence = Evidence(whole_box())
    assert len(questions_ahead(Box(evidence), 12)) == 4
    labels = [clue for name in evidence.designs for clue in clues_of(name, Tile.parse(name))]
    assert next_question(Box(replace(evidence, clues=labels))) is None


def test_a_question_that_was_skipped_is_not_asked_again():
    first = next_question(Box(evidence := Evidence(whole_box())))
    assert next_question(Box(replace(evidence, clues=[first._replace(answer="skip")]))).pieces != first.pieces


def test_an_answer_about_a_heads_species_holds_for_its_look_alikes():
    between = 0.55 * COATS["orange"] + 0.45 * COATS["red"]
    box = whole_box(lean=6)
    box |= {name: measured(name, lean=6, coat=between, drawing=1) for name in ("red:>S", "red:>E", "red:>W")}
    answer = Clue(Ask.SAME_SPECIES, (Piece("red:>E", Side.E), Piece("red:NS", Side.N)))
    assert wrong(Box(Evidence(box))) == ["red:>S", "red:>E", "red:>W"]
    assert wrong(Box(Evidence(box, [answer]))) == []


def test_a_later_word_on_a_design_replaces_an_earlier_one():
    words = [clue for text in ("red:NE+red:SW", "red:NS+red:EW") for clue in clues_of("it", Tile.parse(text))]
    box = Box(Evidence({"it": measured("red:NE+red:SW")}, words))
    assert str(Readings(box).of("it")[0][0]) == "red:NS+red:EW"


def test_a_worm_whose_ends_differ_scores_though_the_net_calls_both_heads():
    both_heads = {"at00": measured("red:>E", lean=9), "at02": measured("red:<W", lean=-9)}
    board, _ = played("red:>E red:EW red:<W", fresh=[(0, 2)], **both_heads)
    assert ([worm.length for worm in board.worms()], board.violations()) == ([3], [])


def test_two_look_alike_ends_are_a_foul_beyond_doubt_though_nobody_knows_what_they_are():
    board, sure = played("red:>E red:EW red:>W", fresh=[(0, 2)])
    assert [each.kind for each in board.violations()] in (["two_heads"], ["two_tails"])
    assert sure > BEYOND_DOUBT


def test_two_unlike_heads_are_a_foul_once_both_are_settled():
    words = [Clue(Ask.WHAT, (piece,), Kind.HEAD) for piece in (Piece("at00", Side.E), Piece("at01", Side.W))]
    board, sure = played("red:>E red:>W", clues=words, at01=measured("red:>W", drawing=1))
    assert ([each.kind for each in board.violations()], sure > BEYOND_DOUBT) == (["two_heads"], True)


@pytest.mark.parametrize(("fresh", "fouls"), [((), 0), ([Cell(0, 1)], 1)], ids=["played on", "just laid"])
def test_a_seam_that_is_left_lying_settles_a_doubtful_coat(fresh, fouls):
    doubtful = measured("red:<W", drawing=2)
    doubtful.rows[Side.W, piece_net.COAT_SLOTS] = 0.54 * COATS["blue"] + 0.46 * COATS["red"]
    board, sure = played("red:>E red:<W", whole_box(), fresh=fresh, at01=doubtful)
    assert len(board.violations()) == fouls
    assert sure < BEYOND_DOUBT or not fouls


def test_one_seam_does_not_explain_away_a_coat_that_is_beyond_doubt():
    board, sure = played("red:>E blue:<W", whole_box())
    assert ([each.kind for each in board.violations()], sure > SURE_READING) == (["colour_mismatch"], True)


@pytest.mark.parametrize("allowed", [False, True])
def test_a_dead_end_left_lying_is_a_fragment_that_the_net_missed_unless_the_house_allows_them(allowed):
    faint = measured("blue:NS+red:<W").rows.copy()
    faint[Side.W, piece_net.CODE_SLOTS] = np.log([0.6, 1e-6, 1e-6, 1e-6, 0.2, 0.2])
    board, _ = played("red:>E blue:NS", whole_box(), dead_ends_allowed=allowed, at01=Pieces(faint))
    assert (board[Cell(0, 1)].at(Side.W) is None) == allowed


def test_two_near_species_of_one_drawing_each_are_not_taken_for_one():
    near = {"red": COATS["red"], "orange": COATS["red"] + 0.6 * COATS["orange"]}
    copies = {
        f"{name}:>{side}": measured(f"{name}:>{side}", lean=6, coat=coat)
        for name, coat in near.items()
        for side in "NESW"
    }
    assert set(Box(Evidence(whole_box(["green", "blue"], lean=6) | copies)).species) == set(BGR)


def test_worms_left_lying_outweigh_a_net_that_sees_no_difference_between_head_and_tail():
    rows = "red:>E red:<W \n red:>E red:<W \n red:>E red:<W"
    alike = {f"at{row}0": measured("red:<E", lean=1) for row in range(3)}
    board, _ = played(rows, **alike)
    assert [worm.length for worm in board.worms()] == [2, 2, 2]
