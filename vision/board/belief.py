"""What lies on one cell: a hidden Markov model, whose weights `python -m training.cells` fits on simulated play.

A step of the chain is a change of the cell's picture. The transition depends on the circumstances, and each look at
the cell emits six cues.
"""

import math
from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

import numpy as np

from referee.robale.sightings import Sighting
from referee.robale.tiles import Tile
from vision.arrays import Array, Points
from vision.tiles.seen import SeenTile
from vision.weights import softmax, weights

SURE_STATE = 0.9
"""The one threshold: a cell is taken to be in a state of this probability, and otherwise nothing is entered."""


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
    """What one look shows. Each is the probability of a yes."""

    as_before: float
    """It looks like the known tile."""
    tile: float
    """The nets see a face-up tile."""
    another: float
    """That tile plainly reads otherwise than the known one."""
    turned: float
    """It looks like the known tile in another turn."""
    bare: float
    """It has the table's colours."""
    grain: float = 0
    """It also has the very grain that the table had before the known tile came."""


class Circumstances(NamedTuple):
    """What is known without the nets. Each is from 0 to 1."""

    changed: float
    """Its picture is not what it was."""
    handled: float
    """An arm has worked there; in a photo, its tile is flagged and so should be taken back."""
    touching: float = 0
    """A new tile here would touch the board."""
    tile_sized: float = 0
    """All that changed with it is as large as one tile."""
    wide: float = 0
    """Or larger, as a mug or a score pad is."""
    in_a_hand: float = 0
    """It is in line with a player's own tiles."""
    crowded: float = 0
    """Something moves nearby, or hid a neighbour when this cell changed."""
    beside_a_thing: float = 0
    """Something that is no tile came to lie next to it when it changed."""
    unwatched: float = 0
    """An arm could have come unseen: the footage jumped, or it seldom shows arms, as a folder of photos does not."""

    @property
    def terms(self) -> dict[str, float]:
        """Of the transition's log-linear model. The odds of a move go by how surely the picture has changed."""
        unhandled = float(not self.handled)
        no_arm = {"no_arm": unhandled * (1 - self.unwatched), "unwatched": unhandled * self.unwatched}
        return {**self._asdict(), **no_arm, "always": 1, "changed": math.log(self.changed + 0.01)}


class Look(NamedTuple):
    """All that the model was given about one cell, for fitting it."""

    chain: str
    corners: Points
    track: int | None
    cues: Cues
    given: Circumstances


class Posterior(NamedTuple):
    probabilities: Array
    """By `State`."""

    def of(self, *states: State) -> float:
        return float(self.probabilities[list(states)].sum())

    @property
    def state(self) -> State | None:
        """None while in doubt. How a cell is hidden does not matter, so the three ways count as one."""
        if self.of(State.COVERED, State.VEILED, State.CLIPPED) >= SURE_STATE:
            return State.COVERED
        return State(int(self.probabilities.argmax())) if self.probabilities.max() >= SURE_STATE else None


class Belief:
    """About one cell, since its picture last changed. There is a chain for each kind of footage, and of cell."""

    def __init__(self, footage: str, *, occupied: bool) -> None:
        self.chain, self.looks = f"{footage}, {'occupied' if occupied else 'free'}", 0
        self._log_likelihoods: Array = np.zeros(len(State))

    def update(self, cues: Cues) -> None:
        """A camera's errors repeat from frame to frame, so any number of looks weigh at most as much as two."""
        yes, emissions = np.array(cues), _chain(self.chain)[0]
        this_look = np.log(yes * emissions + (1 - yes) * (1 - emissions)).sum(axis=1)
        self._log_likelihoods, self.looks = self._log_likelihoods / 2 + this_look, self.looks + 1

    def posterior(self, given: Circumstances) -> Posterior:
        terms, transitions = given.terms, _chain(self.chain)[1]
        log_odds = [sum(terms[name] * weight for name, weight in each.items()) for each in transitions]
        return Posterior(softmax(self._log_likelihoods + log_odds))


def cues_of(known: Sighting | None, seen: SeenTile | None, alike: Sequence[float], bare: float) -> Cues:
    """`alike` has the probability that the cell shows the known print, in each of four turns, if that was ever seen."""
    tile, confidence = tile_probability(seen), seen.confidence if seen else 0.0
    if known is None:
        return Cues(0, tile, max(confidence, 0.5), 0, bare)  # a tile that cannot be read is no less a tile
    is_same = seen is not None and (seen.tile or Tile()) == known.tile
    is_same = is_same and seen is not None and (seen.tile is not None or seen.design == known.design)
    differs = 0.0 if is_same else confidence * known.confidence
    if not alike:
        return Cues(float(is_same), tile, differs, 0, bare)
    if is_same and seen and seen.tile is not None:
        return Cues(max(alike[0], confidence), tile, 0, 0, bare)
    return Cues(alike[0], tile, differs, max(alike) - alike[0], bare)


def is_readable(seen: SeenTile) -> bool:
    """Whether it has worms or is of a taught design. Tiles that are not of our kind are not read."""
    return seen.tile is not None or seen.design is not None


def tile_probability(seen: SeenTile | None) -> float:
    return float(seen.reading.tile_probability) if seen and is_readable(seen) else 0.0


@cache
def _chain(name: str) -> tuple[Array, list[dict[str, float]]]:
    """By state: how often each cue says yes, and the transition's weights. A state that it lacks is never entered."""
    names, unknown = [f"{name}: {state.name.lower()}" for state in State], dict.fromkeys(Cues._fields, 0.5)
    emissions = np.array([Cues(**weights().get(f"{each}, cues", unknown)) for each in names])
    return emissions, [weights().get(each, {"always": -math.inf}) for each in names]
