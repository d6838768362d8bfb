"""What the box model's weights are fitted on: the piece net's answers for boxes that it has not seen."""

from collections.abc import Iterator

import numpy as np

from referee.robale.tiles import Cell
from simulator.art import random_art
from simulator.paint import pick
from training.tiles.fitting import Cases
from training.tiles.library import Library
from training.tiles.printed import deck_prints
from training.tiles.puzzles import NOTHING, Face
from training.tiles.reading_cases import measured, photo_of
from training.tiles.scenes import worm_prints
from vision.arrays import Array
from vision.tiles.box.colour_names import USUAL_SPECIES
from vision.tiles.box.ends import kind_terms
from vision.tiles.box.layouts import layout_terms
from vision.tiles.read.features import pieces_of
from vision.tiles.read.piece_net import Pieces, drawing_terms, pair_terms, worm_terms
from vision.tiles.shapes import END, HEAD, LAYOUTS

_CELLS, _FACE_PX = [Cell(0, 2 * column) for column in range(20)], 96
_PAIRS = 200
"""Of each box, at most."""


def box_cases(number: int, library: Library) -> Iterator[tuple[str, Cases]]:
    rng = np.random.default_rng([number, 5])
    deck = pick(rng, ("held out", "worms", "worms", "worms", "worms", "creatures"))
    if deck == "held out":
        prints = worm_prints(random_art(number, held_out=True), _CELLS, _FACE_PX, rng)
    else:
        prints = deck_prints(deck, number, _CELLS, _FACE_PX, library, rng)
    prints = [each for each in prints if each.face == Face.WORMS]
    faces = [*(each.picture for each in prints), random_art(number).back(_FACE_PX)]
    tiles = measured(*photo_of(faces, library, rng, played=number % 2 == 0, clear=True), rng)
    every, worms = Pieces.stacked(pieces_of(tiles)), np.array([each.view.worms for each in tiles])
    # Bare cells are asked about only as far as they pass for tiles.
    asked = np.array([each.view.present for each in tiles]) > 0.05
    yield "worms", Cases.yes_or_no(worm_terms(worms[asked], every[asked]), np.flatnonzero(asked) < len(prints))
    pieces = every[: len(prints)]
    codes, species, drawings = (np.array([each[field] for each in prints]) for field in (2, 4, 5))
    right = (np.minimum(codes, END)[:, None] == LAYOUTS).all(axis=2)
    yield "layouts", Cases(layout_terms(pieces), right, np.zeros(right.shape))
    yield "kinds", Cases.yes_or_no(kind_terms(pieces[codes >= END]), codes[codes >= END] == HEAD)

    def pairs(among: Array) -> tuple[tuple[Array, ...], tuple[Array, ...]]:
        """Of sides on different tiles."""
        sides = np.argwhere(among)
        chosen = rng.permutation(np.argwhere(sides[:, None, 0] < sides[:, 0]))[:_PAIRS]
        return tuple(sides[chosen[:, 0]].T), tuple(sides[chosen[:, 1]].T)

    one, other = pairs(species != NOTHING)
    cases = Cases.yes_or_no(pair_terms(pieces[one], pieces[other]), species[one] == species[other])
    # What is wanted is a likelihood ratio, so the odds of a pair's being of one species are given, and not fitted.
    yield "coats", cases._replace(prior=cases.prior + np.log([1, USUAL_SPECIES - 1]))
    for own in range(USUAL_SPECIES):
        one, other = pairs((species == own) & (codes >= END))
        is_copy = drawings[one] == drawings[other]
        told = is_copy | (codes[one] != codes[other])
        yield "drawings", Cases.yes_or_no(drawing_terms(pieces[one][told], pieces[other][told]), is_copy[told])
