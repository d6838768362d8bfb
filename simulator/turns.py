"""A game of Robale in hand-held photos, one a turn, with its truth."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from referee.robale.board import Board
from referee.robale.tiles import Cell, Tile
from simulator.art import WormArt
from simulator.deck import deck, legal_board
from simulator.paint import Rng, chance, pick
from simulator.photos import Shot, board_photo
from simulator.room import Room
from simulator.view import View
from vision.arrays import Picture

SMALLEST_TILE_PX = 55
"""People go closer rather than take in the whole of a large board."""


@dataclass(frozen=True)
class TurnPhoto:
    picture: Picture
    player: int | None
    """None for the starting tile's."""
    is_foul: bool
    scores: tuple[int, ...]
    """Of the legal tiles so far."""


def hand_held(
    art: WormArt, board: Mapping[Cell, Tile], about: list[Cell], rng: Rng, size: tuple[int, int] = (1280, 960)
) -> Picture:
    """The board from any side, in any light. The photo is sure to hold the cells that it is `about`."""
    return board_photo(art, board, Shot(hand_held_view(board, about, rng, size), Room.random(rng), slop=0.02)).picture


def hand_held_view(board: Mapping[Cell, Tile], about: list[Cell], rng: Rng, size: tuple[int, int]) -> View:
    places, wanted = (np.array([(cell.column, cell.row) for cell in cells]) for cells in (board, about))
    reach = np.linalg.norm(places - places.mean(axis=0), axis=1).max() + 1.5
    tile_px = min(size) / (2 * reach) * rng.uniform(0.7, 1)
    centre = places.mean(axis=0)
    if tile_px < SMALLEST_TILE_PX * min(size) / 960 or chance(rng, 0.25):
        centre = (wanted.min(axis=0) + wanted.max(axis=0)) / 2
        reach = np.linalg.norm(wanted - centre, axis=1).max() + rng.uniform(2.5, 4)
        tile_px = min(size) / (2 * reach)
    tile_px = min(tile_px, min(size) / 6)
    return View(size, tile_px, rng.uniform(0, 35), rng.uniform(0, 360), (float(centre[0]), float(centre[1])))


def photographed_game(
    art: WormArt, tiles: int, rng: Rng, *, players: int = 2, fouls: float = 0.15, size: tuple[int, int] = (1280, 960)
) -> Iterator[TurnPhoto]:
    """With the chance of `fouls`, a turn's last tile is first laid wrongly, and put right in a second photo."""
    start, *moves = legal_board(deck(art.species), tiles, rng).items()
    board, scores, player = Board(dict([start])), [0] * players, 0
    yield TurnPhoto(hand_held(art, board, [start[0]], rng, size), None, False, tuple(scores))
    while moves:
        count = int(rng.integers(1, 3))
        turn, moves = moves[:count], moves[count:]
        about = [cell for cell, _ in turn]
        for cell, tile in turn:
            if cell == about[-1] and chance(rng, fouls):
                near = [
                    free for free in board.frontier() if abs(free.row - cell.row) + abs(free.column - cell.column) < 3
                ]
                at = pick(rng, near)
                wrong = [each for each in deck(art.species) if not board.is_legal(at, each)]
                picture = hand_held(art, {**board, at: pick(rng, wrong)}, about := [*about, at], rng, size)
                yield TurnPhoto(picture, player, True, tuple(scores))
            scores[player] += sum(worm.length for worm in board.place(cell, tile).completed)
        yield TurnPhoto(hand_held(art, board, about, rng, size), player, False, tuple(scores))
        player = (player + 1) % players
