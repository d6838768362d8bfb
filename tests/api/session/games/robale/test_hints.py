"""Hints, from pixels."""

import pytest

from referee.robale.board import Board
from referee.robale.facts import Laid, Sighting
from referee.robale.tiles import Tile
from simulator.laying import Pose
from simulator.view import View
from tests.stills import HOUSE, photo_of
from vision.sources.frame import Frame

BOARD = Board.parse("red:>E red:EW")


def show(evening, *held):
    """The board lies as the game has it, with these tiles about it."""
    extras = [(HOUSE.face(Tile.parse(tile), 96), pose) for tile, pose in held]
    photo = photo_of(BOARD, view=View((800, 400), 64), extras=extras)
    for cell, tile in BOARD.items() if not evening.state()["tiles"] else ():
        evening.camera_says(Laid(cell, tile, sighting=Sighting(tile, tuple(map(tuple, photo.corners[cell].tolist())))))
    evening.session.in_play().frame = Frame(photo.picture, 0)


@pytest.fixture
def game(evening):
    evening.client.patch("/api/settings", json={"tile_set": "house"})
    evening.begin("robale", "Ala", "Bo")
    return evening


def test_a_tile_beside_the_board_lights_its_places_only_for_a_player_who_asked(game):
    in_a_hand = ("blue:NS", Pose(-5, 0))
    show(game, ("red:>N", Pose(0.4, 1.7, 25)), in_a_hand)
    game.client.put("/api/hints", json={"player": "Bo", "on": True})
    assert game.client.get("/api/places").json() == {"tile": None, "cells": []}

    game.client.put("/api/hints", json={"player": "Ala", "on": True})
    # A second head fits anywhere but at the end of the worm.
    assert game.client.get("/api/places").json()["cells"] == [[-1, 0], [-1, 1], [0, -1], [1, 0], [1, 1]]
    show(game, in_a_hand)
    assert game.client.get("/api/places").json()["tile"] is None
    assert game.restart()["show"]["hints"] == ["Ala", "Bo"]
