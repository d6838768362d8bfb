"""Training scenes that are as busy as a real photograph, and hold no tile: heaps of things, and details of print."""

import cv2
import numpy as np

from referee.robale.tiles import Cell
from simulator.art.other_games import photo_crop
from simulator.laying import Pose
from simulator.paint import Rng, chance, log_uniform, pick
from simulator.room import Room
from simulator.view import View
from training.tiles.library import Library, recoloured, sized, stamp
from training.tiles.printed import deck_prints
from training.tiles.scenes import SCENE_PX, Scene
from training.tiles.surroundings import surroundings
from vision.arrays import Picture


def cluttered_scene(number: int, library: Library) -> Scene:
    rng = np.random.default_rng([number, 2])
    view = View((SCENE_PX, SCENE_PX), log_uniform(rng, 36, 90), rng.uniform(0, 50), rng.uniform(0, 360), focal=4)
    kind = pick(rng, ("photo", "photo", "heap", "heap", "heap", "weave", "print", "print"))
    if kind == "print":
        picture = _detail(number, library, rng)
    elif kind == "weave":
        picture = surroundings(view, log_uniform(rng, 0.12, 0.5), library, rng, bare=True)
    else:
        photo = pick(rng, library.photos)
        picture = photo_crop(rng, photo, SCENE_PX, SCENE_PX, recolour=chance(rng, 0.5))
    if kind == "heap":
        things = [recoloured(pick(rng, library.things), rng) for _ in range(pick(rng, (1, 3, 12)))]
        size, middle = log_uniform(rng, 22, 130), rng.uniform(60, SCENE_PX - 60, 2)
        for at in rng.normal(middle, rng.uniform(50, 130), (int(np.clip(1.2e5 / size**2, 6, 70)), 2)):
            left, top = np.clip(at - size, 0, SCENE_PX - 8).astype(int)
            part, thing = picture[top : top + int(2 * size), left : left + int(2 * size)], pick(rng, things)
            stamp(part, thing, at - (left, top), sized(thing, size * rng.uniform(0.6, 1.4)), rng.uniform(0, 360))
    places = view.to_table(rng.uniform(60, SCENE_PX - 60, (8, 2)))
    outlines = np.array([view.to_pixels(Pose(x, y).corners()) for x, y in places], np.float32)
    photographed = Room.random(rng, hard=chance(rng, 0.3)).photograph(picture, rng)
    return Scene(photographed, np.zeros(view.size, np.uint8), np.empty((0, 13), np.float32), outlines)


def _detail(number: int, library: Library, rng: Rng) -> Picture:
    """A part of a block of tiles so large that a quarter or a ninth of one has the size of a tile."""
    cells, px = [Cell(*cell) for cell in np.ndindex(2, 2)], int(rng.integers(190, 300))
    faces = [each.picture for each in deck_prints(pick(rng, ("things", "ropes")), number, cells, px, library, rng)]
    block = cv2.vconcat([cv2.hconcat(faces[:2]), cv2.hconcat(faces[2:])])
    block[px], block[:, px] = block[px] * 0.7, block[:, px] * 0.7
    turn = cv2.getRotationMatrix2D((px, px), pick(rng, (0, rng.uniform(0, 90))), 1)
    turn[:, 2] = turn[:, 2] - rng.uniform(0, 2 * px - SCENE_PX, 2)
    return cv2.warpAffine(block, turn, (SCENE_PX, SCENE_PX), borderMode=cv2.BORDER_REFLECT)
