"""Simulated photos and taught sets for the benchmarks."""

import numpy as np

from calibration.tiles.labels import FragmentLabel, Label
from calibration.tiles.teaching import teach_labelled
from simulator.art import WormArt
from simulator.deck import deck, designs, legal_board
from simulator.paint import Rng, chance
from simulator.photos import Photo, Shot, board_photo, spread_photo
from simulator.room import Room
from simulator.view import View
from vision.tiles.patches import side_px
from vision.tiles.tileset import TileSet

_CLICK_SLOP = 0.12
"""Tile sides by which a person's clicks are off."""


def random_photo(art: WormArt, seed: int, *, hard: bool, in_play: bool = True) -> Photo:
    """A board of 8 to 40 tiles in play, at 1280 × 720, on any table and in any room."""
    rng = np.random.default_rng([seed, hard])
    tile_px, tilt = (rng.uniform(44, 62), rng.uniform(15, 55)) if hard else (rng.uniform(56, 70), rng.uniform(0, 32))
    view = View((1280, 720), tile_px, tilt, roll_deg=rng.uniform(0, 360))
    barrel, slop = (0.12 * chance(rng, 0.4), rng.uniform(0.01, 0.03)) if hard else (0, 0.012)
    shot = Shot(view, Room.random(rng, hard=hard), None, seed, barrel, slop, gap=rng.uniform(0.5, 3) * slop)
    return board_photo(
        art, legal_board(deck(art.species), int(rng.integers(8, 41)), rng, reach=(3, 3)), shot, in_play=in_play
    )


def clicked(photo: Photo, rng: Rng) -> list[Label]:
    """The labels that a person would give this photo."""
    labels = []
    for number, (cell, corners) in enumerate(photo.corners.items()):
        slop = rng.uniform(-_CLICK_SLOP, _CLICK_SLOP, (2, 2)) * side_px(corners)
        at, north = (np.array([corners.mean(axis=0), corners[:2].mean(axis=0)]) + slop).tolist()
        fragments = [
            FragmentLabel.model_construct(species=each.species, kind=each.kind, sides=each.sides)
            for each in photo.tiles[cell].fragments
        ]
        labels.append(Label(at=at, north=north, design=f"d{number:02}", fragments=fragments))
    return labels


def teaching_photo(art: WormArt, seed: int) -> Photo:
    """Taken in another room than any board."""
    return spread_photo(art, designs(art.species), room=Room.random(np.random.default_rng([seed, 2])))


def taught(photo: Photo) -> TileSet:
    return teach_labelled(TileSet(()), photo.picture, clicked(photo, np.random.default_rng(0))).tile_set
