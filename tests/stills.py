"""Simulated photos that several tests share."""

from functools import cache

import numpy as np

from simulator.art import house_art
from simulator.deck import deck, legal_board
from simulator.photos import Shot, board_photo
from simulator.view import View

HOUSE = house_art()
VIEW = View((960, 600), 62, tilt_deg=15, roll_deg=12)


@cache
def some_board(count=16, art=None, seed=1):
    species = HOUSE.species if art is None else art
    return legal_board(deck(species), count, np.random.default_rng(seed), reach=(2, 3))


def photo_of(board=None, *, art=HOUSE, view=VIEW, in_play=False, extras=(), **shot):
    board = some_board(art=tuple(art.species)) if board is None else board
    return board_photo(art, board, Shot(view, **shot), in_play=in_play, extras=extras)


def codes(scan):
    return [advice.code for advice in scan.advice]
