"""A correction changes only what it says."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from api.session.game import GameSession
from api.session.games.robale.board_camera import BoardCamera
from api.session.table_config import TableConfig
from referee.players import Player
from referee.robale.facts import Laid, TurnEnded
from referee.robale.setup import Setup
from referee.robale.tiles import Cell, Tile
from vision.sources.frame import Frame

NAMES = ["Ala", "Bo", "Cy", "Di"]
SET = Path(__file__).parents[4] / "samples" / "tile-set-1.tiles"
ROW = ["red:>E", "red:<W"]
"""Laid in turn along a row, every second tile completes a worm."""


def session_of(players, deck=96):
    return GameSession.begin("robale", Setup(tuple(map(Player, NAMES[:players])), deck), TableConfig())


def lay_next(game_session, **more):
    column = len(game_session.state().tiles)
    return game_session.write(Laid(Cell(0, column), Tile.parse(ROW[column % 2]), **more))


def test_the_last_tile_given_to_the_second_player_takes_its_points_there(evening):
    evening.begin("robale", *NAMES[:3])
    evening.lay(0, 0, "red:>E")
    for column in (1, 2, 3):
        evening.lay(0, column, "red:EW")
    evening.lay(1, 0, "blue:>E"), evening.lay(1, 1, "blue:EW"), evening.lay(1, 2, "blue:EW")
    evening.lay(2, 0, "green:>E"), evening.lay(2, 1, "green:EW")
    evening.tell("end-turn"), evening.tell("end-turn"), evening.tell("last-round")
    for row, species in enumerate(["red", "blue", "green"]):
        last = [event for event in evening.lay(row, 4 - row, f"{species}:<W")["events"] if event["points"]][-1]
        state = evening.tell("end-turn")
    assert (list(state["scores"].values()), state["over"]) == ([5, 4, 3], True)
    state = evening.tell(f"events/{last['id']}/amend", player="Bo")
    assert (list(state["scores"].values()), state["winners"], state["violations"]) == ([5, 7, 0], ["Bo"], [])


@given(
    st.integers(2, 4),
    st.lists(st.sampled_from(["tile", "named tile", "end"]), min_size=1, max_size=14),
    st.lists(st.tuples(st.integers(0, 99), st.integers(0, 11)), min_size=1, max_size=3),
)
def test_giving_a_tile_to_another_player_moves_exactly_its_points_and_changes_no_verdict(players, moves, gifts):
    game_session = session_of(players, deck=5 * players + 4)
    lay_next(game_session), lay_next(game_session)
    for move in moves:
        if not game_session.state().over:
            to_play = NAMES.index(game_session.state().turn)
            if move == "end":
                game_session.write(TurnEnded())
            else:
                lay_next(game_session, player=to_play if move == "named tile" else None)
    for which, whom in gifts:
        before, name = game_session.state(), NAMES[whom % players]
        laid = [event for event in before.events if event.type == "place"]
        tile = laid[which % len(laid)]
        game_session.referee.amend(tile.id, name=name)
        after, scores = game_session.state(), dict(before.scores)
        scores[tile.player] -= tile.points
        scores[name] += tile.points
        assert (after.scores, after.over, after.robale.phase) == (scores, before.over, before.robale.phase)
        assert [(each.id, each.type, each.verdict, each.breach) for each in after.events] == [
            (each.id, each.type, each.verdict, each.breach) for each in before.events
        ]


def test_the_newest_tile_given_to_the_next_player_makes_it_their_turn():
    game_session = session_of(3)
    lay_next(game_session), lay_next(game_session)
    game_session.referee.amend(lay_next(game_session), name="Bo")
    assert (game_session.state().turn, game_session.state().robale.laid_this_turn) == ("Bo", 1)


def test_an_answer_in_the_last_round_takes_nobodys_turn_away():
    game_session = session_of(3)
    lay_next(game_session)
    game_session.referee.call_last_round(on=True)
    lay_next(game_session, player=0, player_unsure=True)
    game_session.referee.answer(None, "player-3")
    lay_next(game_session, player=1), lay_next(game_session, player=1)
    assert (game_session.state().scores, game_session.state().violations) == ({"Ala": 0, "Bo": 2, "Cy": 2}, [])


@pytest.mark.parametrize("called_by_hand", [True, False])
def test_the_stack_still_ends_a_game_whose_last_round_was_called_off(called_by_hand):
    game_session = session_of(2, deck=16)
    lay_next(game_session)
    if called_by_hand:
        game_session.referee.call_last_round(on=True)
    while game_session.state().robale.phase == "playing":
        lay_next(game_session)
    game_session.referee.call_last_round(on=False)
    phases = []
    while not game_session.state().over and len(phases) < 20:
        phases.append(game_session.state().robale.phase)
        lay_next(game_session)
    assert phases == ["playing"] * (6 if called_by_hand else 2) + ["last_round"] * 4


def test_a_picked_species_keeps_its_owner_and_its_worms_under_a_new_name(evening):
    species = list(evening.client.put("/api/set/file", files={"file": SET.read_bytes()}).json()["species"])
    old = species[0]
    evening.begin("robale", "Ala", "Bo", picked=[old, "other"])
    evening.lay(0, 0, f"{old}:>E"), evening.lay(0, 1, f"{old}:<W"), evening.lay(0, 2, f"{old}:>E")
    assert evening.client.put(f"/api/set/species/{old}", json={"name": "Żuk"}).is_success
    state = evening.lay(0, 3, "Żuk:<W")
    assert (state["scores"], state["violations"]) == ({"Ala": 4, "Bo": 0}, [])
    assert evening.restart()["scores"] == {"Ala": 4, "Bo": 0}
    assert evening.client.get("/api/settings").json()["last_game"]["picked"] == ["Żuk", "other"]
    assert list(evening.tell("set/undo")["species"]) == species
    assert (evening.state()["robale"]["picked"], evening.state()["scores"]["Ala"]) == ([old, "other"], 4)


@pytest.fixture
def last_turn(monkeypatch):
    """Bo has laid one tile in the game's last turn."""
    monkeypatch.setattr(BoardCamera, "see", lambda _camera, _frame: None)
    game_session = session_of(2)
    lay_next(game_session)
    game_session.referee.call_last_round(on=True)
    game_session.referee.end_turn()
    lay_next(game_session)
    return game_session


def test_with_no_camera_the_last_turn_waits_for_as_long_as_the_typing_takes(last_turn):
    for _ in range(3):
        last_turn.wait(600, camera_works=False)
    assert (last_turn.state().over, last_turn.state().ends_in_s) == (False, None)


def test_with_a_camera_the_wait_is_counted_down_from_when_the_camera_came(last_turn):
    last_turn.wait(600, camera_works=False)
    told = []
    for second in (0, 5, 19, 20):
        last_turn.see(Frame(np.zeros((8, 8, 3), np.uint8), second))
        told.append(last_turn.state().ends_in_s)
    assert (told, last_turn.state().winners) == ([20, 15, 1, None], ["Bo"])
