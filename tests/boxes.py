"""Boxes whose species each have a build of their own, and a parent who answers questions about them truly."""

from functools import cache

import numpy as np

from referee.robale.tiles import Side
from simulator.art import ribbon_art
from simulator.deck import deck, designs, legal_board
from simulator.photos import spread_photo

art_of = cache(ribbon_art)


def spread_of(art, **options):
    return spread_photo(art, list(filter(art.has_room, designs(art.species))), **options)


def board_of(art, count=20, seed=0):
    return legal_board(list(filter(art.has_room, deck(art.species))), count, np.random.default_rng(seed), reach=(2, 3))


def true_answer(question, photos):
    """To a `question` of `/api/set`, by where it points in the photos."""

    def fragment(piece):
        photo = photos[piece["photo"]]
        cell = min(photo.corners, key=lambda cell: np.linalg.norm(photo.corners[cell].mean(axis=0) - piece["at"]))
        middles = (photo.corners[cell] + np.roll(photo.corners[cell], -1, axis=0)) / 2
        return photo.tiles[cell].at(Side(np.linalg.norm(middles - piece["side_at"], axis=1).argmin()))

    first, *others = map(fragment, question["pieces"])
    if question["ask"] == "what":
        return first.kind if first else "nothing"
    is_so = (
        first
        and others[0]
        and (first is others[0] if question["ask"] == "joined" else first.species == others[0].species)
    )
    return "yes" if is_so else "no"
