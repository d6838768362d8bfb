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
from training.tiles.clutter import cluttered_scene
from training.tiles.fitting import Cases
from training.tiles.library import Library
from training.tiles.printed import printed_scene
from training.tiles.puzzles import Face
from vision.arrays import Array, Picture, Points
from vision.tiles.detect.finder import find_at_any_scale
from vision.tiles.detect.grids import proposed
from vision.tiles.detect.growing import quads_of
from vision.tiles.lattice import overlaps
from vision.tiles.patches import Pyramid, side_px
from vision.tiles.read.light import SAME_LIGHT
from vision.tiles.read.samples import Samples
from vision.tiles.tileset import SAMPLE_PX, Design, TileSet

_SAME_CORNERS = 0.22
"""Tile sides between the corners of an outline and those of the tile that it is of."""


def grid_cases(number: int, library: Library) -> Iterator[tuple[str, Cases]]:
    rng = np.random.default_rng([number, 3])
    picture, truth = _scene(number, library, rng)
    pyramid = Pyramid(picture)
    recognise = _taught(pyramid, truth, rng).likeness if chance(rng, 0.3) else None
    grids = proposed(
        pyramid, find_at_any_scale(pyramid), recognise and (lambda patches: recognise(patches, SAME_LIGHT))
    )
    grids = [grid for grid in grids if "seams" in grid.terms]
    if not grids:
        return
    found = np.array([_is_tile(grid.quads, truth).sum() for grid in grids])
    is_true = found >= 0.6 * np.array([len(grid.tiles) for grid in grids])
    for grid in (grid for grid, true in zip(grids, is_true, strict=True) if true):
        yield "cell", Cases.yes_or_no(grid.cell_terms, _is_tile(quads_of(list(grid.cells.values())), truth))
    names = {name for grid in grids for name in grid.rival_terms}
    terms = {name: np.array([grid.rival_terms.get(name, 0) for grid in grids]) for name in sorted(names)}
    # A wrong grid on a true board is mostly for `rivals` to see through: this question is whether a board is there.
    astray = np.array([overlaps(grid.quads, truth).mean() < 0.3 or chance(rng, 0.2) for grid in grids])
    if (asked := is_true | astray).any():
        yield "grid", Cases.yes_or_no({name: terms[name][asked] for name in terms if name != "area"}, is_true[asked])
    if is_true.any():
        rivals = {name: values[None] for name, values in terms.items()}
        best = is_true & (found >= 0.7 * found[is_true].max())
        yield "rivals", Cases(rivals, best[None], np.zeros((1, len(grids))))


def with_unfamiliar_art(cases: Cases, rng: Rng) -> Cases:
    """The same cases as if the nets had never seen their like, which in a simulation they always have.

    Without these, seams would get next to no weight, and they are all there is when real print fools the nets.
    """
    terms, shape = dict(cases.terms), cases.right.shape
    is_answer = np.broadcast_to(terms["prior"], shape)
    doubt = rng.normal(0, 1.5, shape) * is_answer
    for name in terms.keys() & {"reader", "best_reader"}:
        terms[name] = 0.3 * np.asarray(terms[name]) + doubt
    terms["finder"] = np.asarray(terms["finder"]) * rng.random(shape)
    return cases._replace(terms=terms)


def _scene(number: int, library: Library, rng: Rng) -> tuple[Picture, Points]:
    """Mostly print, from a webcam's distance to a phone's close-up; and whole tables, bare or in play."""
    if chance(rng, 0.12):
        parts = [cluttered_scene(4 * number + part, library).picture for part in range(4)]
        return np.vstack([np.hstack(parts[:2]), np.hstack(parts[2:])]), np.empty((0, 4, 2))
    if chance(rng, 0.85):
        scene = printed_scene(number, library, zoom=pick(rng, (1, 1.5, 2, 3)))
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
    return Samples(TileSet(tuple(designs)))


def _is_tile(quads: Points, truth: Points) -> Array:
    ways_round = truth[:, (np.arange(4) + np.arange(4)[:, None]) % 4]
    apart = np.linalg.norm(quads[:, None, None] - ways_round, axis=4).mean(axis=3).min(axis=2)
    return np.asarray((apart < _SAME_CORNERS * side_px(truth)).any(axis=1))
