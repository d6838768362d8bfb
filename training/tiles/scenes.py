"""The training pictures: small pieces of tables, each with a deck of its own."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.robale.tiles import Cell, Fragment, Kind, Side, Tile
from simulator.art import WormArt, random_art, ribbon_art, wild_art
from simulator.art.other_games import other_game, photo_crop
from simulator.laying import Card, Pose, lay, print_to_picture, stand_pawn
from simulator.paint import Rng, any_colour, chance, hsv, log_uniform, pick, ring, shade
from simulator.room import Room
from simulator.tables import draw_printed_board, draw_squares, draw_table, drop_clutter
from simulator.view import View
from training.tiles.puzzles import NOTHING, Face, Print
from vision.arrays import Array, Picture, Points
from vision.drawing import Pen
from vision.tiles.patches import side_px
from vision.tiles.shapes import side_codes

SCENE_PX = 320
FIRST_SEED = 1_000_000
"""Art below this seed is never trained on, so tests and benchmarks may use it."""
FACE_COLUMN, CODE_COLUMNS, SPECIES_COLUMNS, DRAWING_COLUMNS, COLUMNS = 8, slice(9, 13), slice(13, 17), slice(17, 21), 21


@dataclass(frozen=True)
class Scene:
    picture: Picture
    sides: Array
    """For each pixel, a bit for each side that the fragment there leaves its tile by."""
    tiles: Array
    """A row a tile: eight corner coordinates, then its `Print.labels`."""
    empty: Array
    """The corners of cells beside the tiles that hold none."""


def usable(quads: Points) -> Array:
    """Which of these lie in a scene, and are large enough to read."""
    sides = side_px(quads)
    outside = np.abs(quads - SCENE_PX / 2).max(axis=(1, 2)) - SCENE_PX / 2
    return np.asarray((outside < 0.06 * sides) & (sides > 26))


def scene(number: int, photos: Sequence[Picture]) -> Scene:
    rng = np.random.default_rng(number)
    # The finder must keep quiet about tiles far from its own scale, and about details inside them.
    tile_px = log_uniform(rng, 130, 330) if chance(rng, 0.06) else log_uniform(rng, 38, 92)
    tilt = rng.uniform(0, 35) if chance(rng, 0.75) else rng.uniform(30, 57)
    roll = rng.uniform(0, 360) if chance(rng, 0.7) else rng.normal(0, 4)
    view = View((SCENE_PX, SCENE_PX), tile_px, tilt, roll, (rng.random(), rng.random()), rng.uniform(2.2, 6))
    apart = chance(rng, 0.14)
    gap = rng.uniform(0.12, 0.6) if apart else pick(rng, (0, 0.005, rng.uniform(0, 0.03), rng.uniform(0, 0.07)))
    cells = cells_in_view(view, gap)
    taken = set() if chance(rng, 0.1) else taken_cells(cells, rng)
    picture = _table(view, gap, photos, rng, bare=not taken)

    slop = rng.uniform(0.02, 0.12) * min(1, gap * 3) if apart else rng.uniform(0, 0.008) + gap * rng.uniform(0, 0.5)
    drift = rng.normal(0, 0.07, 99) * chance(rng, 0.15)
    poses = {cell: Pose.by_hand(cell, rng, slop=slop, gap=gap) for cell in cells}
    poses = {cell: replace(pose, x=pose.x + drift[cell.row]) for cell, pose in poses.items()}
    laid = sorted(taken)
    for cell in laid:
        if sum(near in taken for near in cell.neighbours()) == 0 and chance(rng, 0.4):
            poses[cell] = replace(poses[cell], angle_deg=rng.uniform(0, 90))

    px = int(np.clip(tile_px * 1.3, 72, 220))
    worms = chance(rng, 0.7)
    prints = (
        worm_prints(pick(rng, (random_art, wild_art, ribbon_art))(FIRST_SEED + number), laid, px, rng)
        if worms
        else _other_prints(laid, px, photos, rng)
    )
    card = random_card(rng, worms, prints[0][0] if prints else picture)
    quads = lay(picture, view, [(each.picture, poses[cell]) for cell, each in zip(laid, prints, strict=True)], card)
    sides = np.zeros(picture.shape[:2], np.uint8)
    for each, quad in zip(prints, quads, strict=True):
        if each.sides is not None:
            warp = print_to_picture(px, quad)
            cv2.warpPerspective(each.sides, warp, view.size, sides, cv2.INTER_NEAREST, cv2.BORDER_TRANSPARENT)
    for _ in range(rng.integers(1, 4) * chance(rng, 0.12 if worms else 0.35)):
        size = tile_px * rng.uniform(0.04, 0.16 if worms else 0.24)
        stand_pawn(picture, rng.uniform(0, SCENE_PX, 2), size, any_colour(rng))

    room = Room.random(rng, hard=chance(rng, 0.55))
    room = replace(room, glare_size=room.glare_size * 3, blur_px=room.blur_px * rng.uniform(0.6, 1))
    rows = [[*quad.ravel(), *each.labels()] for quad, each in zip(quads, prints, strict=True)]
    beside = [cell for cell in cells if cell not in taken and (not taken or taken.intersection(cell.neighbours()))]
    # Holes first: with tiles all round, they look the most like tiles.
    beside.sort(key=lambda cell: -len(taken.intersection(cell.neighbours())))
    empty = [view.to_pixels(poses[cell].corners()) for cell in beside]
    return Scene(
        room.photograph(picture, rng),
        sides,
        np.array(rows, np.float32).reshape(-1, COLUMNS),
        np.array(empty, np.float32).reshape(-1, 4, 2),
    )


def decoy_scene(number: int) -> Scene:
    """Squares that are no tiles, with each offered to the reader as exactly as the finder would offer it."""
    rng = np.random.default_rng(number)
    view = View((SCENE_PX, SCENE_PX), log_uniform(rng, 38, 88), rng.uniform(0, 45), rng.uniform(0, 360), (1, 1), 4)
    picture = draw_squares(view, rng, pick(rng, (1, 1, 1, 1, 1, 0.5)))
    for _ in range(rng.integers(0, 3)):
        drop_clutter(picture, view, view.to_table(rng.uniform(0, SCENE_PX, 2)), rng)
    room = Room.random(rng, hard=chance(rng, 0.6))
    squares = [view.to_pixels(Pose(cell.column, cell.row).corners()) for cell in cells_in_view(view, 0)]
    return Scene(
        replace(room, glare_size=room.glare_size * 3).photograph(picture, rng),
        np.zeros(picture.shape[:2], np.uint8),
        np.empty((0, COLUMNS), np.float32),
        rng.permutation(np.array(squares, np.float32)),
    )


def cells_in_view(view: View, gap: float) -> list[Cell]:
    cells = [Cell(row, column) for row in range(-8, 9) for column in range(-8, 9)]
    pixels = view.to_pixels(np.array(cells)[:, ::-1] * (1 + gap))
    seen = (np.abs(pixels - np.divide(view.size, 2)) < np.divide(view.size, 2) + 0.35 * view.tile_px).all(axis=1)
    return [cells[index] for index in np.flatnonzero(seen)]


def taken_cells(cells: list[Cell], rng: Rng) -> set[Cell]:
    """A blob, a few rows as in a crossword, or tiles strewn about."""
    where = np.array(cells, float).reshape(-1, 2)
    layout = pick(rng, ("blob", "blob", "blob", "blob", "rows", "strewn"))
    if layout == "rows":
        lines = [(int(rng.integers(2)), int(rng.integers(-2, 3))) for _ in range(rng.integers(1, 4))]
        return {cell for cell in cells if any(cell[axis] == line for axis, line in lines) and chance(rng, 0.9)}
    if layout == "strewn":
        share = rng.uniform(0.05, 0.4)
        return {cell for cell in cells if chance(rng, share)}
    distance = np.linalg.norm(where - rng.normal(0.5, 1.2, 2), axis=1) + rng.normal(0, 0.6, len(cells))
    filled = pick(rng, (0.95, 0.95, 0.8))
    return {cells[i] for i in np.argsort(distance)[: int(rng.integers(3, 27))] if chance(rng, filled)}


def _table(view: View, gap: float, photos: Sequence[Picture], rng: Rng, bare: bool) -> Picture:
    if photos and chance(rng, 0.4 if bare else 0.1):
        return photo_crop(rng, pick(rng, photos), SCENE_PX, SCENE_PX)
    if chance(rng, 0.07):
        return draw_printed_board(view, rng, 1 + gap)
    picture = draw_table(view, rng, pick(rng, (None, "checks", "grid")) if bare else None)
    for _ in range(rng.integers(1, 4) * chance(rng, 0.7 if bare else 0.25)):
        drop_clutter(picture, view, view.to_table(rng.uniform(0, SCENE_PX, 2)), rng)
    if chance(rng, 0.12):
        draw_hand(picture, rng.uniform(0, SCENE_PX, 2), view.tile_px, rng)
    return picture


def draw_hand(picture: Picture, at: Points, tile_px: float, rng: Rng) -> None:
    pen, skin = Pen(picture), hsv(rng.uniform(0.02, 0.09), rng.uniform(0.25, 0.6), rng.uniform(0.3, 0.95))
    around = ring(at, tile_px * 1.7, 18, rng.uniform(0, 7))
    pen.line([at, at + (around[11] - at) * 4], tile_px * 1.1, pick(rng, (skin, any_colour(rng))))
    for tip in around[:5]:
        pen.line([at, tip], tile_px * 0.4, shade(skin, -0.2))
        pen.line([at, tip], tile_px * 0.28, skin)
    pen.disc(at, tile_px * 0.8, skin)


def random_card(rng: Rng, worms: bool, face: Picture) -> Card:
    blue, green, red, _ = cv2.mean(face[:3])
    block = not worms and chance(rng, 0.35)
    thickness = rng.uniform(0.15, 0.4) if block else rng.uniform(0.005, 0.07)
    fall = rng.normal(0, 0.012 + thickness * 0.35, 2)
    return Card(
        corner_radius=pick(rng, (0, 0, 0.02, round(rng.uniform(0.03, 0.16), 2))),
        thickness=thickness,
        edge_colour=shade((blue, green, red) if block else pick(rng, ((110, 130, 150), (190, 190, 190))), -0.3),
        shadow=(fall[0], fall[1]),
        shadow_depth=rng.uniform(0.08, 0.65),
        bevel=pick(rng, (0, rng.uniform(-0.4, 0), rng.uniform(-0.4, 0), rng.uniform(0, 0.25))),
    )


def worm_prints(art: WormArt, cells: list[Cell], px: int, rng: Rng) -> list[Print]:
    board: dict[Cell, Tile] = {}
    prints: list[Print] = []
    busy, most = rng.uniform(0.35, 0.75), pick(rng, (2, 2, 4))
    for cell in cells:
        if chance(rng, 0.025):
            prints.append(Print(art.back(px), Face.OTHER))
            continue
        doors: dict[Side, str | None] = {}
        for side in Side:
            neighbour = board.get(cell.neighbour(side))
            # Many seams are wrong on purpose: the reader must not learn to guess a tile from its neighbours.
            if neighbour is not None and chance(rng, 0.7):
                met = neighbour.at(side.opposite)
                doors[side] = met.species if met else None
            else:
                doors[side] = pick(rng, art.species) if chance(rng, busy) else None
        tile = _tile_with(doors, art.species, rng)
        while len(tile.fragments) > most or not art.has_room(tile):
            tile = Tile(tuple(tile.fragments[i] for i in rng.permutation(len(tile.fragments))[1:]))
        board[cell], own = tile, [tile.at(side) for side in Side]
        species = [art.species.index(each.species) if each else NOTHING for each in own]
        drawings = [art.drawing(tile, each) if each and each.kind is not Kind.BODY else NOTHING for each in own]
        face, sides = art.face_and_sides(tile, px)
        prints.append(Print(face, Face.WORMS, side_codes(tile), sides, species, drawings))
    return prints


def _tile_with(doors: dict[Side, str | None], species: list[str], rng: Rng) -> Tile:
    open_sides = [Side(side) for side in rng.permutation(4) if doors[Side(side)]]
    if not open_sides and chance(rng, 0.92):
        open_sides = [pick(rng, list(Side))]
    fragments = []
    while open_sides:
        side = open_sides.pop()
        name = doors[side] or pick(rng, species)
        if open_sides and chance(rng, 0.62 if len(open_sides) < 3 else 0.85):
            fragments.append(Fragment(name, Kind.BODY, (side, open_sides.pop())))
        else:
            fragments.append(Fragment(name, pick(rng, (Kind.HEAD, Kind.TAIL)), (side,)))
    return Tile(tuple(fragments))


def _other_prints(cells: list[Cell], px: int, photos: Sequence[Picture], rng: Rng) -> list[Print]:
    printer, shares = other_game(rng, photos), rng.dirichlet((3, 2, 2))
    seams: dict[frozenset[Cell], int] = {}
    prints: list[Print] = []
    for cell in cells:
        edges = [seams.setdefault(frozenset((cell, near)), int(rng.choice(3, p=shares))) for near in cell.neighbours()]
        prints.append(Print(printer(edges, px), Face.OTHER))
    return prints
