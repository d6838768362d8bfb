from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from referee.ledger import Amend, Undo
from referee.players import Player
from referee.robale.crediting import recredited
from referee.robale.facts import Lifted, TurnEnded
from referee.robale.game import Game
from referee.robale.questions import questions
from referee.robale.setup import Setup
from referee.robale.sightings import Sighting
from referee.robale.tiles import Cell, Tile
from referee.robale.tracking.observation import TileTrack
from referee.robale.tracking.photo_turns import PhotoTurns

ALA, BO, CY = range(3)


class Table:
    """A red head that points east starts the board. Tiles are given as {(row, column): notation}; ? is unsure."""

    def __init__(self):
        self.game = Game(Setup(tuple(map(Player, ("Ala", "Bo", "Cy")))))
        self.turns = PhotoTurns(self.game)
        self.photo({(0, 0): "red:>E"})

    def photo(self, new, gone=()):
        """Whose photo it was, and who is then to play."""
        tracks = [
            TileTrack(0, Cell(*at), Sighting(Tile.parse(text.rstrip("?")), ()), unsure=text.endswith("?"))
            for at, text in new.items()
        ]
        self.turns.next_photo()
        for fact in self.turns.facts({Cell(*at): Lifted(Cell(*at)) for at in gone}, tracks):
            self.game.write(0, fact)
        return self.turns.player, self.named

    @property
    def named(self):
        return self.game.judge.turns.current.player

    def correct(self, at, **changes):
        entry = self.game.judge.table.lying[Cell(*at)].ruling.id
        self.game.write(
            0, Amend(entry, recredited(self.game, entry, replace(self.game.ledger.standing(entry), **changes)))
        )

    def undo(self):
        if (entry := self.game.ledger.next_to_undo({each.id for each in self.game.judge.rulings[1:]})) is not None:
            self.game.write(0, Undo(entry))

    def verdicts(self):
        return [(tuple(each.cell), each.verdict) for each in self.game.judge.rulings if each.type == "place"]


@pytest.fixture
def table():
    return Table()


def test_each_photo_is_one_turn_and_one_with_nothing_new_is_none(table):
    assert table.photo({(0, 1): "red:EW"}) == (ALA, BO)
    entries = table.game.ledger.last_id
    assert (table.photo({}), table.game.ledger.last_id) == ((BO, BO), entries)
    assert table.photo({(0, 2): "red:<W", (1, 2): "-"}) == (BO, CY)
    assert table.game.judge.scores() == [0, 3, 0]


def test_two_tiles_are_laid_in_the_order_that_makes_them_legal(table):
    table.photo({(-2, 0): "-", (-1, 0): "-"})
    assert table.verdicts() == [((-1, 0), "accepted"), ((-2, 0), "accepted")]


@pytest.mark.parametrize("put_right", [{}, {(0, 1): "red:<W"}])
def test_a_foul_keeps_the_turn_until_it_is_put_right(table, put_right):
    assert table.photo({(1, 0): "-", (0, 1): "blue:<W"}) == (ALA, ALA)
    assert table.photo({}) == (ALA, ALA)
    assert table.photo(put_right, gone=[(0, 1)]) == (ALA, BO)
    assert table.game.judge.scores() == [2 * len(put_right), 0, 0]


def test_taking_back_ones_only_tile_leaves_the_turn_to_be_played(table):
    table.photo({(0, 1): "red:<W"})
    assert table.photo({}, gone=[(0, 1)]) == (ALA, ALA)
    assert table.game.judge.scores() == [0, 0, 0]


def test_allowing_a_foul_ends_its_turn(table):
    table.photo({(0, 1): "blue:<W"})
    foul = table.game.judge.table.lying[Cell(0, 1)]
    table.game.write(0, Amend(foul.ruling.id, replace(foul.fact, allowed=True)))
    assert table.game.judge.turns.current.player == BO


def test_a_turn_that_a_person_ends_beside_a_foul_is_over(table):
    table.photo({(0, 1): "blue:<W"})
    table.game.write(0, TurnEnded(ALA))
    assert table.photo({(1, 0): "-"}) == (BO, CY)


def test_a_doubtful_foul_is_settled_by_what_the_players_do(table):
    table.photo({(0, 1): "blue:EW?"})
    assert table.photo({(0, 1): "red:EW"}, gone=[(0, 1)]) == (ALA, BO)
    table.photo({(0, 2): "blue:EW?"})
    assert table.photo({(1, 0): "-"}) == (CY, ALA)
    assert [verdict for _, verdict in table.verdicts()] == ["foul", "accepted", "questioned", "accepted"]


@pytest.mark.parametrize(("taken", "kept"), [((0, 1), (1, 1)), ((1, 1), (0, 1))])
def test_of_two_tiles_that_clash_the_one_taken_back_was_the_foul(table, taken, kept):
    table.photo({(1, 0): "-"})
    table.photo({(0, 1): "red:SW", (1, 1): "blue:>N"})
    assert table.photo({}, gone=[taken]) == (BO, CY)
    assert table.verdicts()[1:] == [(kept, "accepted"), (taken, "foul")]


def test_more_than_two_new_tiles_are_each_asked_about(table):
    assert table.photo({(0, 1): "red:EW", (0, 2): "red:EW", (0, 3): "red:<W"}) == (ALA, CY)
    assert [question.doubt for question in questions(table.game.judge)] == ["whose_tile"] * 3


def test_an_older_tile_that_is_put_back_is_nobodys_turn(table):
    table.photo({(0, 1): "red:EW"})
    table.photo({(1, 0): "-"})
    table.photo({}, gone=[(0, 1)])
    assert table.game.judge.table.fouls()
    assert table.photo({(0, 1): "red:EW", (0, 2): "red:<W"}) == (CY, ALA)
    assert (table.game.judge.table.fouls(), table.game.judge.scores()) == ([], [0, 0, 3])


def test_after_undoing_the_end_of_a_turn_the_photo_is_still_that_players(table):
    table.photo({(0, 1): "red:EW"})
    table.undo()
    assert (table.named, table.photo({(0, 2): "red:<W"})) == (ALA, (ALA, BO))
    assert table.game.judge.scores() == [3, 0, 0]


def test_undoing_a_foul_leaves_its_player_on_turn(table):
    table.photo({(0, 1): "blue:<W"})
    table.undo()
    assert table.named == ALA


def test_a_question_that_is_answered_with_foul_gives_the_turn_back(table):
    assert table.photo({(0, 1): "blue:EW?"}) == (ALA, BO)
    table.correct((0, 1), allowed=False)
    assert table.named == ALA


def test_a_foul_that_shows_only_later_does_not_put_the_next_player_out_of_turn(table):
    table.photo({(0, 1): "blue:EW?"})
    table.photo({(1, 0): "-"})
    table.correct((0, 1), allowed=False)
    assert (questions(table.game.judge), table.named) == ([], CY)


def test_players_who_go_on_beside_a_foul_have_let_it_stand(table):
    table.photo({(0, 1): "blue:<W"})
    assert table.photo({(1, 0): "-", (2, 0): "-"}) == (BO, CY)


@given(st.lists(st.tuples(st.sampled_from(["one", "two", "undo", "credit", "pass"]), st.integers(0, 2)), max_size=14))
def test_whatever_people_have_done_a_photos_tiles_go_to_the_player_who_is_named(steps):
    table = Table()
    for step, player in steps:
        row, named = max(cell.row for cell in table.game.judge.table.lying), table.named
        if step == "undo":
            table.undo()
        elif step == "pass":
            table.game.write(0, TurnEnded(named))
        elif step == "credit" and row:
            table.correct((row, 0), player=player, player_confirmed=True, player_unsure=False)
        elif step != "credit":
            new = {(row + 1 + n, 0): "-" for n in range(1 + (step == "two"))}
            assert table.photo(new)[0] == named
            assert {table.game.judge.table.lying[Cell(*at)].ruling.player for at in new} == {named}
            assert table.named == (named + 1) % 3


@pytest.mark.parametrize(
    ("shown", "gone", "new", "is_earlier"),
    [
        ([0], [1, 2, 3], {}, True),
        ([0, 1], [2], {}, True),
        ([0, 1], [2, 3], {(0, 1): "blue:<W"}, True),
        ([0, 1], [2, 3], {(0, 1): "red:<W"}, False),
        ([0, 1, 2], [3], {}, False),
        ([0, 1, 3], [2], {}, False),
    ],
    ids=["all gone", "the rest hidden", "with an old foul", "with a new tile", "taken back", "one removed"],
)
def test_an_earlier_board_is_told_from_tiles_that_were_lifted(table, shown, gone, new, is_earlier):
    table.photo({(1, 0): "-"})
    table.photo({(0, 1): "blue:<W"})
    table.photo({(2, 0): "-"}, gone=[(0, 1)])
    table.photo({(3, 0): "-"})
    shown, gone = ({Cell(row, 0) for row in rows} for rows in (shown, gone))
    assert (
        table.turns.is_earlier_board(shown, gone, {Cell(*at): Tile.parse(text) for at, text in new.items()})
        == is_earlier
    )
