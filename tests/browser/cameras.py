"""Simulated tables behind a network camera, which play on only when a test says so."""

from collections import deque
from itertools import count

import cv2

from referee.attackboll.rules import Basket
from referee.players import Seat
from referee.robale.tiles import Cell, Tile
from simulator.art import house_art
from simulator.attackboll.arena import Arena, Style
from simulator.attackboll.film import RoundFilm
from simulator.attackboll.play import Play, Throw
from simulator.film.arms import Actor
from simulator.film.camera import Camera, Film
from simulator.film.script import Script
from simulator.view import View
from tests.mjpeg import MjpegServer

FPS = 8


class CuedCamera(MjpegServer):
    """Streams a film as far as the last cue given, and stands still there. `cues` are moments of the film."""

    def __init__(self, film, cues):
        self._cues, self._until = cues, 0.3
        super().__init__(self._held(film), fps=FPS)

    def play(self, cue):
        self._until = self._cues[cue]

    def _held(self, film):
        # Two frames in turn, since a real camera's picture is never the same twice.
        last = deque(maxlen=2)
        for frame in film.frames():
            while frame.t > self._until:
                yield from last
            last.append(frame.picture)
            yield frame.picture
        while True:
            yield from last


class StillCamera(MjpegServer):
    """Streams whatever its `picture` is, with a flicker of one grey level so that it does not pass for frozen."""

    def __init__(self, picture):
        self.picture = picture
        super().__init__((cv2.add(self.picture, (n % 2,) * 3) for n in count()), fps=FPS)


def robale_table():
    """A red head to start, a blue tail against it which Ala takes back, and her red tail, which scores 2."""
    script = Script(View((800, 450), 80), pause_s=0.8)
    ala, cues = Actor(script.shoulder(Seat.BOTTOM)), {}
    moves = {
        "start": (Cell(0, 0), Tile.parse("red:>E")),
        "foul": (Cell(0, 1), Tile.parse("blue:<W")),
        "take back": (Cell(0, 1), None),
        "worm": (Cell(0, 1), Tile.parse("red:<W")),
    }
    for cue, (cell, tile) in moves.items():
        script.lay(ala, {cell: tile})
        cues[cue] = script.t - 0.2
    return CuedCamera(Film(script, house_art(), Camera(fps=FPS)), cues)


def attackboll_field():
    """On the cue `throws`, two balls land in the middle basket and one in the left: 10 points."""
    throws = (Throw(1.5, Basket.MIDDLE), Throw(3.0, Basket.LEFT), Throw(4.5, Basket.MIDDLE))
    film = RoundFilm(Arena(1, Style(size=(640, 360), ball_px=24, printed=False)), Play(throws, length_s=6), fps=FPS)
    return CuedCamera(film, {"throws": 6})
