"""A small table for short scenes, and the truth of what was played on it."""

import re
from collections.abc import Sequence

import numpy as np

from referee.players import Player, Seat
from referee.robale.facts import Laid, Lifted
from referee.robale.game import Game
from referee.robale.setup import Setup
from referee.robale.tiles import Cell, Tile
from simulator.art import WormArt
from simulator.film.arms import Actor
from simulator.film.camera import Camera, Film
from simulator.film.script import Script
from simulator.view import View
from vision.drawing import Colour

NAMES = ("Ala", "Bo", "Cy", "Dag")
VIEW = View((704, 440), 48, tilt_deg=14, roll_deg=5, centre=(1, 0.3))


class Stage:
    """Tiles are written with the letters a to d for the art's species, and cells as row and column."""

    def __init__(self, art: WormArt, *, seed: int = 0, table: str = "wood") -> None:
        self.art, self.camera = art, Camera()
        self.script = Script(VIEW, seed=seed)
        self._table = table
        self.seat([Seat.BOTTOM, Seat.TOP])

    def seat(self, seats: Sequence[Seat], *, along: Sequence[float] = (0, 0, 0, 0), told: bool = True) -> None:
        """Who plays. Unless `told`, the referee does not know their seats."""
        rng = np.random.default_rng(self.script.seed)
        self.actors = [Actor.random(self.script.shoulder(*place), rng) for place in zip(seats, along, strict=False)]
        self.setup = Setup(
            tuple(Player(name, seat if told else None) for name, seat in zip(NAMES, seats, strict=False))
        )

    def tile(self, text: str) -> Tile:
        return Tile.parse(re.sub(r"\b([a-d]):", lambda letter: self.art.species["abcd".index(letter[1])] + ":", text))

    def lay(self, player: int, row: int, column: int, text: str | None) -> None:
        """Lays a tile, or with None lifts the one that is there."""
        self.script.lay(self.actors[player], {Cell(row, column): self.tile(text) if text else None})

    def open(self) -> None:
        """The starting tile is a head. The first player adds a body, then the head of another worm."""
        self.lay(0, 0, 0, "a:>E")
        self.lay(0, 0, 1, "a:EW")
        self.lay(0, 1, 0, "b:>E")

    def film(self) -> Film:
        return Film(self.script, self.art, self.camera, table=self._table)

    def table_colour(self) -> Colour:
        return self.film().table_colour()

    def truth(self) -> Game:
        game = Game(self.setup)
        for move in self.script.moves:
            player = self.actors.index(move.actor) if move.actor else None
            found = move.actor is None
            game.write(move.t, Laid(move.cell, move.tile, player, found=found) if move.tile else Lifted(move.cell))
        return game
