from dataclasses import replace
from itertools import count

import pytest

from referee.ledger import Amend, Undo
from referee.players import Player
from referee.reach import Reach
from referee.robale.facts import GameEnded, Laid, Lifted, Recredited, Reread, Sighting, TurnEnded
from referee.robale.game import Game
from referee.robale.setup import Setup
from referee.robale.tiles import Cell, Tile
from referee.robale.tracking.observation import Departure, TileTrack
from referee.robale.tracking.tracker import Tracker
from referee.robale.turns import Breach

BOTTOM, LEFT, TOP, RIGHT = 0, 90, 180, 270
SQUARE = ((0.0, 0.0), (9.0, 0.0), (9.0, 9.0), (0.0, 9.0))
MOVED = tuple((x + 5, y) for x, y in SQUARE)


class Table:
    """A camera that sees whatever it is told, along one row."""

    def __init__(self, *players):
        self.game = Game(Setup(tuple(map(Player.parse, players))))
        self.tracker, self.tiles, self.gone, self._numbers = Tracker(self.game), {}, [], count(100)
        self.lay(BOTTOM, "red:>E")

    def put(self, column, text="red:EW", bearing=None, **doubt):
        number, cell = next(self._numbers), Cell(0, column)
        reach = None if bearing is None else Reach(number, bearing)
        if cell in self.tiles:
            self.gone.append(replace(self.tiles[cell], departure=Departure(SQUARE)))
        self.tiles[cell] = TileTrack(number, cell, Sighting(Tile.parse(text), SQUARE), reach=reach, **doubt)

    def lay(self, bearing, text="red:EW"):
        self.put(len(self.tiles), text, bearing)
        return self.look()[-1]

    def look(self):
        facts = []
        for fact in self.tracker.facts([*self.gone, *self.tiles.values()]):
            self.game.write(0, fact)
            facts.append(fact)
        return facts

    def restart(self):
        self.tracker = Tracker(self.game)
        self.tiles, self.gone = {track.cell: track for track in self.tracker.resume()}, []

    def reread(self, column, text):
        track = self.tiles[Cell(0, column)]
        self.tiles[track.cell] = replace(track, sighting=Sighting(Tile.parse(text), MOVED), unsure=False)
        return self.look()

    def players(self):
        return [ruling.player for ruling in self.game.judge.rulings[1:]]


def players_of(table, *bearings):
    return [(fact.player, fact.player_unsure) for fact in map(table.lay, bearings)]


def test_the_arms_side_tells_a_second_tile_from_the_next_players_first():
    table = Table("Ala@bottom", "Bo@left", "Cy@top", "Dag@right")
    assert players_of(table, 10, 350, 100, 170, 255, 280) == [(n, False) for n in (0, 0, 1, 2, 3, 3)]


def test_the_order_of_play_settles_an_arm_that_crosses_a_corner():
    table = Table("Ala@bottom", "Bo@left", "Cy@top")
    assert players_of(table, BOTTOM, BOTTOM, 140) == [(0, False), (0, False), (1, False)]


def test_an_arm_between_two_who_may_both_play_is_a_question():
    assert players_of(Table("Ala@bottom", "Bo@left"), BOTTOM, 43)[1][1]


def test_two_on_one_side_sit_in_clockwise_order_also_across_the_rounds_end():
    table = Table("Ala@bottom", "Bo@top", "Cy@bottom")
    assert [player for player, _ in players_of(table, 25, TOP, 335, 25)] == [0, 1, 2, 0]


def test_with_no_seats_the_sides_are_learnt_from_the_first_round():
    table = Table("Ala", "Bo", "Cy")
    assert players_of(table, LEFT, TOP, TOP, RIGHT, LEFT, TOP) == [(n, False) for n in (0, 1, 1, 2, 0, 1)]


def test_with_no_arm_seen_the_end_turn_button_decides():
    table = Table("Ala", "Bo")
    table.lay(None)
    table.game.write(0, TurnEnded())
    assert players_of(table, None, None) == [(1, False), (1, True)]


@pytest.mark.parametrize(("bearings", "breach"), [((0, 0, 0), Breach.THIRD_TILE), ((0, 0, TOP), Breach.OUT_OF_TURN)])
def test_a_plain_arm_outweighs_the_order_of_play(bearings, breach):
    table = Table("Ala@bottom", "Bo@left", "Cy@top")
    players_of(table, *bearings)
    assert table.game.judge.rulings[-1].breach is breach


def test_a_tile_that_stayed_hidden_while_the_next_player_played_takes_its_place_in_its_own_turn():
    table = Table("Ala@bottom", "Bo@left", "Cy@top")
    table.lay(BOTTOM)
    table.put(-1, "blue:<W", BOTTOM)
    hidden = table.tiles.pop(Cell(0, -1))
    table.lay(LEFT)
    table.tiles[Cell(0, -1)] = hidden
    table.look()
    assert [(each.player, each.breach) for each in table.game.judge.rulings[1:]] == [(0, None), (0, None), (1, None)]
    assert table.game.judge.turns.expected() == 1


def test_the_reaches_of_a_new_camera_are_not_compared_with_the_old_ones():
    table = Table("Ala@bottom", "Bo@left", "Cy@top")
    players_of(table, BOTTOM, BOTTOM)
    table.restart()
    table.tiles[Cell(0, -1)] = TileTrack(
        9, Cell(0, -1), Sighting(Tile.parse("blue:<W"), SQUARE), reach=Reach(1, TOP + 20)
    )
    table.look()
    assert table.game.judge.rulings[-1].breach is Breach.OUT_OF_TURN


def test_tiles_seen_together_are_laid_from_the_board_outwards_and_asked_about():
    table = Table("Ala@bottom", "Bo@top")
    table.put(-2, "blue:<E")
    table.put(-1, "blue:>W")
    assert [(fact.cell.column, fact.player_unsure) for fact in table.look()] == [(-1, True), (-2, True)]
    assert table.game.judge.scores() == [2, 0]


def test_the_same_view_again_is_no_news_and_a_turned_tile_is_lifted_and_laid():
    table = Table("Ala@bottom", "Bo@top")
    table.lay(BOTTOM, "red:<N")
    assert table.look() == []
    table.put(1, "red:<W", BOTTOM)
    assert [type(fact) for fact in table.look()] == [Lifted, Laid]


def test_an_undone_tile_stays_undone_even_after_a_restart_until_it_is_laid_anew():
    table = Table("Ala@bottom", "Bo@top")
    table.lay(BOTTOM)
    table.game.write(0, Undo(table.game.ledger.last_id))
    assert table.look() == []
    table.restart()
    assert Cell(0, 1) in table.tiles and table.look() == []
    table.put(1, bearing=BOTTOM)
    assert [type(fact) for fact in table.look()] == [Laid]


def test_a_tile_entered_by_hand_is_not_lifted_while_unseen_nor_counted_twice():
    table = Table("Ala@bottom", "Bo@top")
    table.game.write(0, Laid(Cell(0, 1), Tile.parse("red:<W"), tile_confirmed=True))
    assert table.look() == []
    table.put(1, "blue:<W")
    assert [type(fact) for fact in table.look()] == [Reread]
    assert table.game.judge.scores() == [2, 0]


def test_a_better_look_mends_an_unsure_tile():
    table = Table("Ala@bottom", "Bo@top")
    table.put(1, "blue:<W", BOTTOM, unsure=True)
    table.look()
    assert [type(fact) for fact in table.reread(1, "red:<W")] == [Reread]
    assert table.game.judge.scores() == [2, 0]
    assert table.game.judge.rulings[-1].sighting.corners == SQUARE


def test_a_later_arm_puts_an_earlier_doubt_right():
    table = Table("Ala@bottom", "Bo@left", "Cy@top")
    players_of(table, BOTTOM, 40)
    assert table.players() == [0, 0]
    table.put(3, bearing=TOP)
    assert [type(fact) for fact in table.look()] == [Recredited, Laid]
    assert table.players() == [0, 1, 2]
    assert not any(ruling.breach for ruling in table.game.judge.rulings)


def test_what_a_person_has_said_of_a_tile_or_its_player_stands():
    table = Table("Ala@bottom", "Bo@left", "Cy@top")
    players_of(table, BOTTOM, 40)
    said = replace(table.game.ledger.standing(3), tile_confirmed=True, player_confirmed=True, player_unsure=False)
    table.game.write(0, Amend(3, said))
    assert {track: fact.tile for track, fact in table.tracker.said().items()} == {
        table.tiles[Cell(0, 2)].number: said.tile
    }
    assert table.reread(2, "blue:EW") == []
    table.lay(TOP)
    assert table.players() == [0, 0, 2]
    table.game.write(0, Undo(4))
    assert table.tracker.said() == {}


def test_a_fact_that_could_not_be_written_is_told_again():
    table = Table("Ala@bottom", "Bo@top")
    table.put(1, "red:<W", BOTTOM)
    next(table.tracker.facts(table.tiles.values()))
    assert [type(fact) for fact in table.look()] == [Laid]
    assert table.look() == []


def test_a_tile_that_shows_late_goes_before_the_one_that_seemed_to_touch_nothing():
    table = Table("Ala@bottom", "Bo@top")
    table.put(2, "red:<W", unsure=True)
    table.look()
    assert table.game.judge.rulings[-1].verdict == "questioned"
    table.put(1)
    table.look()
    assert table.game.judge.scores() == [3, 0]


@pytest.mark.parametrize(("rival", "player"), [(None, 0), (TOP, 1)])
def test_of_two_arms_that_worked_at_a_place_the_order_of_play_chooses(rival, player):
    table = Table("Ala@bottom", "Bo@top")
    players_of(table, BOTTOM, BOTTOM)
    table.put(3, bearing=BOTTOM)
    track = table.tiles[Cell(0, 3)]
    table.tiles[track.cell] = replace(track, reach=replace(track.reach, rival_deg=rival))
    assert table.look()[-1].player == player


def test_a_finished_game_that_is_opened_again_is_not_read_anew_until_a_person_plays_on():
    table = Table("Ala@bottom", "Bo@top")
    table.lay(BOTTOM, "red:<W")
    table.game.write(0, GameEnded())
    table.restart()
    cell = Cell(0, 1)
    table.tiles[cell] = replace(table.tiles[cell], sighting=Sighting(Tile.parse("red:EW"), SQUARE))
    assert (table.look(), table.game.judge.scores()) == ([], [2, 0])
    table.game.write(0, Undo(table.game.ledger.last_id))
    assert [type(fact) for fact in table.look()] == [Reread]


def test_a_board_that_the_camera_forgets_was_never_the_games():
    table = Table("Ala@bottom", "Bo@top")
    table.put(1, "blue:<W", unsure=True)
    table.look()
    assert not table.tracker.is_under_way
    table.tiles.clear()
    table.lay(BOTTOM, "blue:>E")
    table.lay(BOTTOM, "blue:<W")
    assert [(each.type, each.points) for each in table.game.judge.rulings] == [("start", 0), ("place", 2)]
    assert table.tracker.is_under_way


def verdicts_as_confidence_wavers(table, track, confidences):
    verdicts = []
    for confidence in confidences:
        wavering = replace(track, sighting=replace(track.sighting, confidence=confidence), unsure=confidence < 0.85)
        table.gone, table.tiles[track.cell] = [], wavering
        table.look()
        verdicts.append(table.game.judge.rulings[1].verdict)
    return verdicts


def test_a_foul_stands_until_its_reading_is_unsure_and_must_then_be_beyond_doubt_again():
    table = Table("Ala@bottom", "Bo@top")
    table.lay(BOTTOM, "blue:<W")
    verdicts = verdicts_as_confidence_wavers(table, table.tiles[Cell(0, 1)], [0.97, 0.99, 0.9, 0.7, 0.97, 0.99])
    assert verdicts == ["foul", "foul", "foul", "questioned", "questioned", "foul"]


def test_a_foul_that_was_taken_back_stands_for_as_long_as_it_is_the_likeliest_reading():
    table = Table("Ala@bottom", "Bo@top")
    table.lay(BOTTOM, "blue:<W")
    lifted = table.tiles[Cell(0, 1)] = replace(table.tiles[Cell(0, 1)], departure=Departure(SQUARE))
    table.look()
    assert verdicts_as_confidence_wavers(table, lifted, [0.9, 0.6, 0.99]) == ["foul"] * 3
    table.reread(1, "red:EW")
    assert table.game.judge.rulings[1].verdict == "accepted"
