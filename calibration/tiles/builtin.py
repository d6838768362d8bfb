"""The set of our own printable deck, which needs no teaching."""

from functools import cache
from pathlib import Path

import cv2
import numpy as np

from calibration.tiles.setfile import load_set
from simulator.art import WormArt, house_art
from simulator.deck import designs
from vision.tiles.box.colour_names import as_rgb
from vision.tiles.patches import MARGIN_PX, TILE_PX
from vision.tiles.tileset import Design, TileSet

BUILT_IN = "printed"
"""What `--set` calls it."""


def open_set(named: str | Path) -> TileSet:
    """The set in a file, or the built-in one."""
    return house_set() if str(named) == BUILT_IN and not Path(named).is_file() else load_set(Path(named))


@cache
def house_set() -> TileSet:
    return set_from_art(house_art())


def set_from_art(art: WormArt) -> TileSet:
    """The set of a simulated deck, from its drawings rather than from photos of them."""
    taught = []
    for number, tile in enumerate(designs(art.species), start=1):
        face = cv2.resize(art.face(tile, 4 * TILE_PX), (2 * TILE_PX,) * 2, interpolation=cv2.INTER_AREA)
        sample = np.pad(face, [(2 * MARGIN_PX,) * 2] * 2 + [(0, 0)], mode="edge")
        taught.append(Design(f"d{number:02}", tile, (sample,)))
    return TileSet(tuple(taught), {name: as_rgb(np.array(coat.colour)) for name, coat in art.coats.items()})
