"""A short film of Robale: Ala makes a worm of 2, and Bo lays a tile that does not fit and takes it back."""

from referee.players import Seat
from referee.robale.tiles import Cell, Tile
from simulator.art import house_art
from simulator.film.arms import Actor
from simulator.film.camera import Film
from simulator.film.script import Script
from simulator.view import View
from vision.sources.recording import Recorder


def script_of_the_game():
    script = Script(View((640, 400), 64))
    ala, bo = Actor(script.shoulder(Seat.BOTTOM)), Actor(script.shoulder(Seat.TOP))
    script.lay(ala, {Cell(0, 0): Tile.parse("red:>E")})
    script.lay(ala, {Cell(0, 1): Tile.parse("red:<W")})
    script.lay(bo, {Cell(-1, 0): Tile.parse("blue:NS")})
    script.lay(bo, {Cell(-1, 0): None})
    return script, ala, bo


def filmed(script, path):
    with Recorder(path, fps=10, patient=True) as recorder:
        for frame in Film(script, house_art()).frames():
            recorder.write(frame)
    return path
