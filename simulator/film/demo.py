"""The demo: a short game with our own deck, in which a worm and a foul come early."""

from referee.players import Player, Seat
from referee.robale.setup import Setup
from simulator.art import house_art
from simulator.deck import deck
from simulator.film.arms import Actor
from simulator.film.camera import Camera, Film
from simulator.film.playing import Party
from simulator.film.script import Script
from simulator.room import Room
from simulator.view import View

DEMO_PLAYERS = (Player("Ala", Seat.LEFT), Player("Bo", Seat.RIGHT))
DEMO_DECK = 40
"""Tiles, so that the last round and the winner come within two minutes."""

_SEED = 18
_FOUL_TURNS = (1, 9)


def demo_party() -> Party:
    """The demo as a script, with its true record."""
    view = View((1280, 720), 76, tilt_deg=12, roll_deg=-3)
    script = Script(view, Room(cast=(0.97, 1, 1.03), blur_px=0.5, grain=1.5), seed=_SEED, pause_s=1.2)
    actors = [
        Actor(script.shoulder(Seat.LEFT, -0.15), skin=(160, 186, 234), sleeve=(60, 175, 235)),
        Actor(script.shoulder(Seat.RIGHT, 0.1), skin=(78, 108, 158), sleeve=(150, 105, 40), cuff=5.5),
    ]
    party = Party(script, Setup(DEMO_PLAYERS, deck=DEMO_DECK), deck(house_art().species), actors)
    for turn in range(DEMO_DECK):
        if not party.game.judge.is_over:
            party.play_turn(foul=turn in _FOUL_TURNS, second_tile=0.85)
    return party


def demo_source() -> Film:
    return Film(demo_party().script, house_art(), Camera(fps=15), name="demo")
