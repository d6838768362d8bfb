"""Training scenes of real print: full-bleed art, seams no wider than a hair, and boards that fill the picture."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from referee.robale.tiles import Cell
from simulator.art import WormArt, random_art, wild_art
from simulator.art.other_games import other_game
from simulator.art.other_worms import branching_face, hexagon_centre, hexagon_face, lay_hexagon, two_lane_face
from simulator.laying import Pose, cast_shadows, lay, print_to_picture, stand_pawn
from simulator.paint import Rng, any_colour, blend, chance, log_uniform, pick
from simulator.room import Room
from simulator.view import View
from training.tiles.illustrated import IllustratedArt, illustrated_ribbons
from training.tiles.library import Library
from training.tiles.puzzles import NOTHING, Face, Print, creatures, ropes, wedges
from training.tiles.scenes import (
    COLUMNS,
    FIRST_SEED,
    SCENE_PX,
    Scene,
    cells_in_view,
    draw_hand,
    random_card,
    taken_cells,
    worm_prints,
)
from training.tiles.surroundings import surroundings
from vision.arrays import Array, Picture, Points
from vision.drawing import Pen

_DECKS = {"things": 26, "creatures": 9, "ropes": 8, "wedges": 7, "other": 13, "worms": 19, "lanes": 2, "branches": 3}
_DECKS |= {"hexagons": 2, "none": 11}
"""Scenes in a hundred."""


def printed_scene(number: int, library: Library, *, zoom: float = 1, deck: str | None = None) -> Scene:
    """`zoom` gives the same scene in so many times the pixels across."""
    rng = np.random.default_rng([number, 1])
    any_deck, deck = deck is None, deck or str(rng.choice(list(_DECKS), p=np.array(list(_DECKS.values())) / 100))
    view = _view(rng, has_worms=deck == "worms" or not any_deck)
    view = replace(view, size=(round(SCENE_PX * zoom),) * 2, tile_px=view.tile_px * zoom)
    gap = pick(rng, (0, 0, 0, 0, 0, rng.uniform(0, 0.03), rng.uniform(0, 0.06), rng.uniform(0.05, 0.35)))
    cells = cells_in_view(view, gap)
    laid = [] if deck == "none" else sorted(_block(cells, rng) if chance(rng, 0.5) else taken_cells(cells, rng))
    picture = surroundings(view, 1 + gap, library, rng, bare=not laid)
    px, sides = int(np.clip(view.tile_px * 1.3, 64, 200 * zoom**0.5)), np.zeros(view.size, np.uint8)
    slop = gap * rng.uniform(0, 0.3)
    poses = {cell: Pose.by_hand(cell, rng, slop=slop, gap=gap) for cell in cells}
    if deck == "hexagons":
        art, prints = illustrated_art(number, library, rng), [Print(picture, Face.HEXAGON)] * len(laid)
        poses = {cell: Pose(*hexagon_centre(*cell)) for cell in laid}
        for pose in poses.values():
            lay_hexagon(picture, view, hexagon_face(art, px, rng), np.array([pose.x, pose.y]), gap=0.01 + gap / 5)
    else:
        prints = deck_prints(deck, number, laid, px, library, rng)
    quads = [view.to_pixels(poses[cell].corners()) for cell in laid]
    if laid and deck != "hexagons":
        if chance(rng, 0.08):
            _tray(picture, view, np.array(laid)[:, ::-1] * (1 + gap), rng)
        if gap:
            faces = [(each.picture, poses[cell]) for cell, each in zip(laid, prints, strict=True)]
            lay(picture, view, faces, random_card(rng, deck != "other", prints[0].picture))
        else:
            _lay_tightly(picture, view, dict(zip(laid, (each.picture for each in prints), strict=True)), quads, rng)
    for each, quad in zip(prints, quads, strict=True):
        if each.sides is not None:
            warp = print_to_picture(px, quad)
            cv2.warpPerspective(each.sides, warp, view.size, sides, cv2.INTER_NEAREST, cv2.BORDER_TRANSPARENT)
    if deck not in ("worms", "creatures") and any_deck:
        obstruct(picture, view, rng)
    room = Room.random(rng, hard=chance(rng, 0.45))
    room = replace(room, glare_size=room.glare_size * 2.5, blur_px=room.blur_px * rng.uniform(0.4, 1))
    beside = [cell for cell in poses if cell not in laid and (not laid or set(laid).intersection(cell.neighbours()))]
    rows = [[*quad.ravel(), *each.labels()] for quad, each in zip(quads, prints, strict=True)]
    empty = np.array([view.to_pixels(poses[cell].corners()) for cell in beside], np.float32).reshape(-1, 4, 2)
    return Scene(
        room.photograph(picture, rng), sides, np.array(rows, np.float32).reshape(-1, COLUMNS), rng.permutation(empty)
    )


def _view(rng: Rng, *, has_worms: bool) -> View:
    # The finder must keep quiet about details inside tiles that are too large for it.
    tile_px = log_uniform(rng, 125, 280) if chance(rng, 0.11) and not has_worms else log_uniform(rng, 40, 94)
    tilt = pick(rng, (rng.uniform(0, 12), rng.uniform(0, 35), rng.uniform(0, 35), rng.uniform(30, 62)))
    roll = rng.uniform(0, 360) if chance(rng, 0.55) else rng.normal(0, 3)
    view = View((SCENE_PX, SCENE_PX), tile_px, tilt, roll, (rng.random(), rng.random()), rng.uniform(2.2, 6))
    return replace(view, oblong=rng.uniform(1.3, 2.1), tilt_deg=tilt / 3) if has_worms and chance(rng, 0.1) else view


def _block(cells: list[Cell], rng: Rng) -> set[Cell]:
    """A solved puzzle, a board that overruns the picture, or a tile or two alone."""
    rows, columns = pick(rng, ((3, 3), (3, 3), (3, 3), (4, 4), (4, 4), (2, 2), (2, 3), (9, 9), (5, 4), (1, 1), (1, 2)))
    top, left = (int(rng.integers(2)) - size // 2 for size in (rows, columns))
    return {cell for cell in cells if 0 <= cell.row - top < rows and 0 <= cell.column - left < columns}


def illustrated_art(number: int, library: Library, rng: Rng, *, ribbons: bool = False) -> WormArt:
    if ribbons:
        return illustrated_ribbons(FIRST_SEED + number, library, rng)
    return IllustratedArt.of(pick(rng, (random_art, wild_art))(FIRST_SEED + number), library, rng)


def deck_prints(deck: str, number: int, cells: list[Cell], px: int, library: Library, rng: Rng) -> list[Print]:
    if not cells:
        return []
    if deck in ("worms", "lanes", "branches"):
        art = illustrated_art(number, library, rng, ribbons=deck == "worms" and chance(rng, 0.8))
        if deck == "lanes":
            lane = rng.uniform(0.14, 0.27)
            return [Print(two_lane_face(art, px, rng, lane=lane), Face.TWO_LANES) for _ in cells]
        prints = worm_prints(art, cells, px, rng)
        forks = [deck == "branches" and chance(rng, 0.5) for _ in cells]
        return [
            Print(branching_face(art, px, rng), Face.BRANCHING) if fork else each
            for each, fork in zip(prints, forks, strict=True)
        ]
    draw: Callable[[Sequence[int]], Print]
    if deck == "other":
        printer = other_game(rng, library.photos)

        def draw(edges: Sequence[int]) -> Print:
            return Print(printer([(edge + 2) // 2 % 3 for edge in edges], px), Face.OTHER)

    elif deck in ("ropes", "wedges"):
        draw = (ropes if deck == "ropes" else wedges)(library, px, rng)
    else:
        draw = creatures(library, px, rng, told=deck == "creatures")
    blank, solved = pick(rng, (0, 0, 0, 0.35)), pick(rng, (1, 1, 1, 0.7, 0))
    edges: dict[Cell, list[int]] = {}
    for cell in cells:
        edges[cell] = [NOTHING if chance(rng, blank) else int(rng.integers(8)) for _ in range(4)]
        for side, near in enumerate(cell.neighbours()):
            if near in edges and chance(rng, solved):
                met = edges[near][(side + 2) % 4]
                edges[cell][side] = met if met == NOTHING else met ^ 1
    return [draw(edges[cell]) for cell in cells]


def _tray(picture: Picture, view: View, places: Array, rng: Rng) -> None:
    """The box or the sheet that a puzzle is laid in."""
    size = np.ptp(places, axis=0) + 1 + 2 * rng.uniform(0.05, 0.7)
    middle = (places.min(axis=0) + places.max(axis=0)) / 2
    Pen(picture).fill(view.to_pixels(middle + Pose(0, 0).corners() * size), any_colour(rng))


def _lay_tightly(picture: Picture, view: View, faces: dict[Cell, Picture], quads: list[Points], rng: Rng) -> None:
    """Joins the prints before the camera sees them: laid one by one, each would get a seam a pixel wide."""
    px, cells = len(next(iter(faces.values()))), np.array(list(faces))
    first = cells.min(axis=0)
    rows, columns = (np.ptp(cells, axis=0) + 1) * px
    board, cover = np.zeros((rows, columns, 3), np.uint8), np.zeros((rows, columns), np.float32)
    corner = pick(rng, (0, 0, 0, rng.uniform(0.01, 0.05), rng.uniform(0.04, 0.16))) * px
    beyond = np.maximum(np.abs(np.arange(px) + 0.5 - px / 2) - (px / 2 - corner), 0)
    rounded = np.clip(corner + 0.5 - np.hypot(beyond, beyond[:, None]), 0, 1) if corner > 0.5 else 1
    strength, ink = log_uniform(rng, 0.05, 0.55), pick(rng, (0, 0, 0, 230, None))
    miscut, uneven = rng.uniform(0, 0.012) * px, rng.uniform(0, 0.025)
    for (top, left), face in zip((cells - first) * px, faces.values(), strict=True):
        shift = np.column_stack([np.eye(2), rng.normal(0, miscut, 2)])
        toned = cv2.warpAffine(face, shift, (px, px), borderMode=cv2.BORDER_REPLICATE) * np.float32(
            rng.normal(1, uneven)
        )
        for side, rim in enumerate((toned[0], toned[:, -1], toned[-1], toned[:, 0])):
            # A cut edge that catches the light on one side is in shade on the other.
            rim += (230 * (side < 2) - rim if ink is None else ink - rim) * strength * rng.uniform(0.1, 1.4)
        board[top : top + px, left : left + px] = toned.clip(0, 255)
        cover[top : top + px, left : left + px] = rounded
    fall = rng.normal(0, 0.015 * view.tile_px, 2)
    cast_shadows(picture, [quad + fall for quad in quads], rng.uniform(0, 0.6), view.tile_px * 0.025)
    to_table = np.array([[1 / px, 0, first[1] - 0.5 + 0.5 / px], [0, 1 / px, first[0] - 0.5 + 0.5 / px], [0, 0, 1]])
    warp = np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]]) @ view.homography @ to_table
    printed = cv2.warpPerspective(board, warp, view.size, borderMode=cv2.BORDER_REPLICATE)
    picture[:] = blend(picture, printed, cv2.warpPerspective(cover, warp, view.size))


def obstruct(picture: Picture, view: View, rng: Rng) -> None:
    """A tile under a pawn, a finger or a flash's shine is still a tile."""
    px = len(picture)
    for at in rng.uniform(0, px, (int(rng.integers(1, 6)) * chance(rng, 0.25), 2)):
        stand_pawn(picture, at, view.tile_px * rng.uniform(0.08, 0.3), any_colour(rng))
    if chance(rng, 0.06):
        draw_hand(picture, pick(rng, (0, px)) * np.ones(2), view.tile_px * 0.8, rng)
    if chance(rng, 0.12):
        across, down = (np.arange(px, dtype=np.float32) - at for at in rng.uniform(40, px - 40, 2))
        shine = np.exp(-(across**2 + down[:, None] ** 2) / (view.tile_px * rng.uniform(0.3, 0.9)) ** 2)
        picture[:] = blend(picture, np.full_like(picture, 255), np.minimum(shine * rng.uniform(0.6, 1.5), 0.97))
