"""Whole games in which everything is drawn by lot: art, table, room, camera, players, fouls and mishaps."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from referee.players import Player, Seat
from referee.robale.game import Game
from referee.robale.setup import DECK, Setup
from simulator.art import WormArt, random_art
from simulator.deck import deck
from simulator.film import troubles
from simulator.film.arms import Actor
from simulator.film.camera import Camera, Film
from simulator.film.playing import Party
from simulator.film.script import Script
from simulator.film.setting import Mug, Piece
from simulator.film.stage import NAMES
from simulator.laying import Pose
from simulator.paint import Rng, chance, pick
from simulator.room import Room
from simulator.view import View

FOUL_SHARE, MISHAP_SHARE = 0.15, 0.25
"""Of turns."""
_SEATINGS = (
    (Seat.BOTTOM, Seat.TOP),
    (Seat.LEFT, Seat.RIGHT),
    (Seat.BOTTOM, Seat.LEFT, Seat.RIGHT),
    (Seat.BOTTOM, Seat.LEFT, Seat.TOP, Seat.RIGHT),
)


@dataclass(frozen=True)
class WholeGame:
    art: WormArt
    film: Film
    truth: Game


def whole_game(seed: int, *, tiles: int = DECK) -> WholeGame:
    """The art is of a family that the nets were not trained on."""
    rng, art = np.random.default_rng([seed, 1]), random_art(seed, held_out=True)
    view = View((1024, 640), 46, tilt_deg=rng.uniform(0, 22), roll_deg=rng.uniform(-10, 10))
    script = Script(view, Room.random(rng), seed=seed, pause_s=rng.uniform(0.2, 0.6), slop=rng.uniform(1, 5))
    table = pick(rng, ("wood", "wood", "plain", "cloth", "checks", "floral"))
    players = tuple(Player(name, seat) for name, seat in zip(NAMES, pick(rng, _SEATINGS), strict=False))
    actors = [Actor.random(script.shoulder(player.seat or Seat.BOTTOM), rng) for player in players]
    if chance(rng, 0.3):
        actors[-1] = replace(actors[-1], sleeve=Film(script, art, table=table).table_colour())
    party = Party(script, Setup(players, deck=tiles), deck(art.species), actors)
    for _ in range(tiles):
        if party.game.judge.is_over:
            break
        party.play_turn(foul=chance(rng, FOUL_SHARE))
        if chance(rng, MISHAP_SHARE):
            pick(rng, _MISHAPS)(party, rng)
    fps, dropped = pick(rng, ((5, 0), (8, 0.1), (8, 0.2)))
    camera = Camera(fps, tremble_px=2.0 * chance(rng, 0.2), flicker=0.08 * chance(rng, 0.2), dropped=dropped)
    return WholeGame(art, Film(script, art, camera, table=table), party.game)


def _bump(party: Party, rng: Rng) -> None:
    first = party.script.settings[0][1].view
    x, y = rng.uniform(-0.3, 0.3, 2).tolist()
    party.script.aim(replace(first, centre=(x, y), roll_deg=first.roll_deg + rng.uniform(-2, 2)))
    party.script.wait(0.8)


def _relight(party: Party, rng: Rng) -> None:
    room, new = party.script.setting.room, Room.random(rng)
    party.script.relight(replace(room, seed=new.seed, exposure=new.exposure, cast=new.cast))


def _hunt(party: Party, _rng: Rng) -> None:
    room = party.script.setting.room
    party.script.relight(replace(room, blur_px=3, exposure=room.exposure * 1.2), room, each_s=0.5)


def _try_a_tile(party: Party, rng: Rng) -> None:
    if cells := party.free_cells():
        tile = pick(rng, list(party.game.judge.table.board.values()))
        party.script.try_out(pick(rng, party.actors), cells[0], tile, hold_s=rng.uniform(0.5, 2))


def _move_the_mug(party: Party, rng: Rng) -> None:
    board = list(party.game.judge.table.board)
    if party.script.setting.mugs:
        party.script.move_mugs(pick(rng, party.actors))
    elif len(board) > 20:
        party.script.move_mugs(pick(rng, party.actors), Mug(party.script.place_of(pick(rng, board))))


def _nudge(party: Party, rng: Rng) -> None:
    cell = pick(rng, list(party.game.judge.table.board))
    at = party.script.place_of(cell) + complex(*rng.uniform(-0.06, 0.06, 2))
    piece = Piece(party.game.judge.table.board[cell], Pose(at.real, at.imag, rng.uniform(-4, 4)))
    party.script.put(pick(rng, party.actors), cell, piece)


def _rest_a_hand(party: Party, rng: Rng) -> None:
    at = party.script.on_table(pick(rng, (0.06, 0.94)), 0.9)
    actor = min(party.actors, key=lambda actor: abs(actor.shoulder - at))
    outwards = at - party.script.on_table(0.5, 0.5)
    party.script.rest_hand(replace(actor, shoulder=at + outwards), at, rng.uniform(5, 25), fidget=pick(rng, (0, 0.05)))


def _blind(party: Party, rng: Rng) -> None:
    trouble = pick(rng, (troubles.black, troubles.card, troubles.lights_out, troubles.night_mode, troubles.defocus))
    party.script.trouble(trouble, for_s=rng.uniform(0.5, 4))
    party.script.wait(0.8)


def _turn_the_picture(party: Party, rng: Rng) -> None:
    """Or turns it back."""
    if party.script.setting.troubles:
        party.script.clear_troubles()
    else:
        party.script.trouble(pick(rng, (troubles.mirrored, troubles.turned(1), troubles.turned(2))))
    party.script.wait(1.5)


_MISHAPS: tuple[Callable[[Party, Rng], None], ...] = (
    _bump, _relight, _hunt, _try_a_tile, _move_the_mug, _nudge, _rest_a_hand, _blind, _turn_the_picture,
)  # fmt: skip
