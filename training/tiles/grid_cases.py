"""What the grid's weights are fitted on: every grid that is proposed for a scene, and whether it is the true one."""

from collections.abc import Iterator

import numpy as np

from benchmarks.stills import random_photo
from calibration.tiles.builtin import house_set
from simulator.art import random_art
from simulator.paint import Rng, chance, pick
from simulator.photos import Shot, board_photo
from simulator.room import Room
from simulator.view import View
from training.tiles.fitting import Cases
from training.tiles.library import Library
from training.tiles.printed import printed_scene
from training.tiles.puzzles import Face
from vision.arrays import Array, Picture, Points
from vision.tiles.finder import find_at_any_scale
from vision.tiles.grids import proposed
from vision.tiles.growing import quads_of
from vision.tiles.matching import Samples
from vision.tiles.patches import Pyramid, side_px
from vision.tiles.tileset import SAMPLE_PX, Design

_SAME_CORNERS = 0.17
"""Tile sides between the corners of an outline and those of the tile that it is of."""


def grid_cases(number: int, library: Library) -> Iterator[tuple[str, Cases]]:
    rng = np.random.default_rng([number, 3])
    picture, truth = _scene(number, library, rng)
    pyramid = Pyramid(picture)
    recognise = _taught(pyramid, truth, rng).likeness if chance(rng, 0.3) else None
    grids = proposed(pyramid, find_at_any_scale(pyramid), recognise and (lambda patches: recognise(patches, None)))
    grids = [grid for grid in grids if grid.tiles]
    if not grids:
        return
    found = np.array([_is_tile(grid.quads, truth).sum() for grid in grids])
    is_true = found >= 0.7 * np.array([len(grid.tiles) for grid in grids])
    for grid in (grid for grid, true in zip(grids, is_true, strict=True) if true):
        yield "cell", Cases.yes_or_no(grid.cell_terms, _is_tile(quads_of(list(grid.cells.values())), truth))
    names = {name for grid in grids for name in grid.rival_terms}
    terms = {name: np.array([grid.rival_terms.get(name, 0) for grid in grids]) for name in sorted(names)}
    yield "grid", Cases.yes_or_no({name: values for name, values in terms.items() if name != "area"}, is_true)
    if is_true.any():
        rivals = {name: values[None] for name, values in terms.items()}
        best = is_true & (found >= 0.7 * found[is_true].max())
        yield "rivals", Cases(rivals, best[None], np.zeros((1, len(grids))))


def _scene(number: int, library: Library, rng: Rng) -> tuple[Picture, Points]:
    """Mostly print, from a webcam's distance to a phone's close-up; and whole tables, bare or in play."""
    if chance(rng, 0.8):
        scene = printed_scene(number, library, zoom=pick(rng, (1, 1, 1.5, 2.5, 3)))
        return scene.picture, scene.tiles[scene.tiles[:, 8] != Face.HEXAGON, :8].reshape(-1, 4, 2)
    art = random_art(number)
    if chance(rng, 0.4):
        photo = random_photo(art, number, hard=True, in_play=False)
        return photo.picture, np.array(list(photo.corners.values()))
    view = View((960, 600), rng.uniform(45, 110), rng.uniform(0, 45), rng.uniform(0, 360))
    return board_photo(art, {}, Shot(view, Room.random(rng, hard=True), None, number)).picture, np.empty((0, 4, 2))


def _taught(pyramid: Pyramid, truth: Points, rng: Rng) -> Samples:
    """Some of the scene's own tiles, as another camera would have shown them, among those of another box."""
    designs = list(house_set().designs[::3])
    room, share = Room.random(rng, hard=True), pick(rng, (1, 1, 0.5, 0))
    for quad in (quad for quad in truth if chance(rng, share)):
        sample = pyramid.cut_out(quad + rng.normal(0, 0.015 * side_px(quad), (4, 2)), 80, (SAMPLE_PX - 80) // 2)
        designs.append(Design(str(len(designs)), None, (room.photograph(sample, rng),)))
    return Samples(designs)


def _is_tile(quads: Points, truth: Points) -> Array:
    ways_round = truth[:, (np.arange(4) + np.arange(4)[:, None]) % 4]
    apart = np.linalg.norm(quads[:, None, None] - ways_round, axis=4).mean(axis=3).min(axis=2)
    return np.asarray((apart < _SAME_CORNERS * side_px(truth)).any(axis=1))
