"""What may lie on one cell, and how looks and circumstances make each state more or less likely."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from vision.arrays import Array


class State(IntEnum):
    KEPT = 0
    """The tile that was known to lie there."""
    NEW = 1
    """Another tile of the board, or the same one turned."""
    LOOSE = 2
    """A tile that was not played, such as one of a player's own."""
    EMPTY = 3
    COVERED = 4
    """Anything else: a hand, a mug, a glare."""
    VEILED = 5
    """Covered by something of the table's own colours."""
    CLIPPED = 6
    """The known tile, with the rim of something over a part of it, so that it reads as another."""


class Cues(NamedTuple):
    """What one look shows. Each is the chance of a yes."""

    as_before: float
    """It looks like the known tile."""
    tile: float
    """The nets see a face-up tile."""
    another: float
    """That tile is plainly not the known one as it lay."""
    bare: float


class Circumstances(NamedTuple):
    """What is known without looking. Each is a chance."""

    occupied: bool
    changed: float
    """Its picture is not what it was."""
    handled: float
    """An arm has worked there."""
    touching: float
    """A tile here would touch the board."""
    width: float | None = None
    """In tiles, of all that changed with it. A mug or a score pad is wider than a tile."""
    in_a_hand: bool = False
    """Other tiles that are not the board's lie beside it."""
    crowded: bool = False
    """Something moves nearby, or hid a neighbour when this cell changed."""
    beside_a_thing: bool = False
    """Something that is no tile came to lie next to it when it changed."""


CUE_CHANCES = np.array([
    # as before, a tile, another, bare
    [0.900, 0.900, 0.003, 0.005],  # kept
    [0.030, 0.970, 0.700, 0.005],  # new
    [0.030, 0.970, 0.700, 0.005],  # loose
    [0.002, 0.005, 0.002, 0.900],  # empty
    [0.020, 0.040, 0.005, 0.010],  # covered
    [0.002, 0.005, 0.002, 0.900],  # veiled
    [0.100, 0.700, 0.500, 0.005],  # clipped
])  # fmt: skip
"""How often each cue says yes in each state."""
LAID_UNSEEN, LIFTED_UNSEEN = 0.1, 0.005
"""The odds of a tile's coming and going where the picture changed but no arm was seen, as between two photos."""
RARE = 0.002
"""The odds of what needs no move: a loose tile on a cell. Its square is the odds of what should not happen at all."""
APART = 0.05
"""The odds that a tile is played where it touches none."""
WIDEST_TILE = 1.4
"""In sides: the change that one tile makes, however crooked it lies."""
STIRRED = 0.3
"""The odds that a cell is as empty as before, though an arm has left a change of a tile's size on it."""
COVER = 0.05
"""The odds that something else lies there."""
SURE = 0.9


class Belief:
    """About one cell, since its picture last changed."""

    def __init__(self) -> None:
        self.looks = 0
        self._evidence: Array = np.zeros(len(State))

    def update(self, cues: Cues) -> None:
        """A camera's errors repeat from frame to frame, so any number of looks weigh at most as much as two."""
        yes = np.array(cues)
        self._evidence = self._evidence / 2 + np.log(yes * CUE_CHANCES + (1 - yes) * (1 - CUE_CHANCES)).sum(axis=1)
        self.looks += 1

    def chances(self, given: Circumstances) -> Array:
        """By `State`."""
        odds = _prior(given) * np.exp(self._evidence - self._evidence.max())
        return np.asarray(odds / odds.sum())


def _prior(given: Circumstances) -> Array:
    odds = np.zeros(len(State))
    odds[State.COVERED] = COVER * (1 if given.width is None or given.occupied else min(given.width / 2, 2) ** 2)
    if given.occupied:
        lifted = given.changed * max(given.handled, LIFTED_UNSEEN) + RARE**2
        odds[State.KEPT], odds[State.EMPTY], odds[State.NEW] = 1, lifted, lifted * max(given.handled / 2, LAID_UNSEEN)
        odds[State.VEILED] = 1 if given.crowded else RARE * COVER
        odds[State.CLIPPED] = given.changed * given.beside_a_thing
    else:
        laid = given.changed * max(given.handled, LAID_UNSEEN) + RARE**2
        is_tile_sized = given.width is not None and 1 / WIDEST_TILE < given.width < WIDEST_TILE
        odds[State.EMPTY] = 1 - (1 - STIRRED) * given.changed * given.handled * is_tile_sized
        odds[State.NEW] = laid * max(given.touching, APART)
        odds[State.LOOSE] = 1 if given.in_a_hand else RARE
    return odds
