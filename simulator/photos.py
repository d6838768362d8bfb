"""Whole photographs with their truth: a board in play, or a deck spread out for teaching."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from referee.robale.tiles import Cell, Tile
from simulator.art import WormArt
from simulator.deck import deck
from simulator.laying import Card, Pose, lay
from simulator.paint import pick
from simulator.room import Room, bend
from simulator.tables import draw_table, drop_clutter
from simulator.view import View
from vision.arrays import Picture, Points


@dataclass(frozen=True)
class Shot:
    """How a photograph is taken."""

    view: View
    room: Room = Room()  # noqa: RUF009 (it is frozen)
    table: str | None = "wood"
    seed: int = 0
    barrel: float = 0
    slop: float = 0.012
    """How carelessly tiles are laid, in tile sides."""
    gap: float = 0.03


@dataclass(frozen=True)
class Photo:
    picture: Picture
    tiles: dict[Cell, Tile]
    corners: dict[Cell, Points]


def board_photo(
    art: WormArt,
    board: Mapping[Cell, Tile],
    shot: Shot,
    *,
    in_play: bool = False,
    extras: Sequence[tuple[Picture, Pose]] = (),
) -> Photo:
    """The board, with any `extras` laid too. `in_play` adds two players' hands, the stack and clutter."""
    rng, view = np.random.default_rng(shot.seed), shot.view
    px = round(view.tile_px * 1.5)
    picture = draw_table(view, rng, shot.table)
    poses = {cell: Pose.by_hand(cell, rng, slop=shot.slop, gap=shot.gap) for cell in board}
    laid = [(art.face(board[cell], px), pose) for cell, pose in poses.items()] + list(extras)
    if in_play:
        taken = np.array([(pose.x, pose.y) for _, pose in laid]).reshape(-1, 2)

        def spot(across: float, down: float, room: float) -> Points | None:
            at = view.to_table(np.array([across, down]) * view.size)
            return at if not len(taken) or np.linalg.norm(taken - at, axis=1).min() > room else None

        if (at := spot(0.88, 0.14, 3.5)) is not None:
            drop_clutter(picture, view, at, rng)
        if (at := spot(0.2, 0.12, 2.5)) is not None:
            laid.append((art.back(px), Pose(at[0], at[1], rng.uniform(0, 90))))
        for across in (0.05, 0.95):
            angle = 90 - view.roll_deg + rng.normal(0, 3)
            along = np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle))]) * 1.08
            if (at := spot(across, 0.6, 3.8)) is not None:
                hand = [
                    Pose(at[0] + along[0] * i, at[1] + along[1] * i, angle + rng.normal(0, 2)) for i in range(-2, 3)
                ]
                laid += [(art.face(pick(rng, deck(art.species)), px), pose) for pose in hand]
    quads = np.array(lay(picture, view, laid, Card(art.corner_radius))).reshape(-1, 4, 2)
    if shot.barrel:
        picture, quads = bend(picture, quads, shot.barrel)
    return Photo(shot.room.photograph(picture, rng), dict(board), dict(zip(poses, quads, strict=False)))


def spread_photo(art: WormArt, tiles: Sequence[Tile], *, room: Room | None = None, tile_px: int = 100) -> Photo:
    """The tiles in rows, a little apart, as a person spreads them to teach the set."""
    gap, columns = 0.25, math.ceil(math.sqrt(len(tiles) * 1.6))
    rows = math.ceil(len(tiles) / columns)
    pitch = 1 + gap
    size = round((columns * pitch + 1.2) * tile_px), round((rows * pitch + 1.2) * tile_px)
    view = View(size, tile_px, tilt_deg=6, centre=((columns - 1) * pitch / 2, (rows - 1) * pitch / 2))
    spread = {Cell(*divmod(i, columns)): tile for i, tile in enumerate(tiles)}
    return board_photo(art, spread, Shot(view, room or Room(), slop=0.03, gap=gap))
