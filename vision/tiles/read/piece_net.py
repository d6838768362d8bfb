"""What the piece net measures of each side of a tile: what leaves there, its coat, and the drawing of an end."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from models.runtime import net
from vision.arrays import Array, Picture
from vision.tiles.shapes import CODES, END, HEAD, LAYOUTS, layout_scores
from vision.weights import Terms, log_odds_of, weighed

INPUT_TILE_PX, INPUT_MARGIN_PX = 80, 8
INPUT_PX = INPUT_TILE_PX + 2 * INPUT_MARGIN_PX
COAT_SIZE, DRAWING_SIZE = 8, 32
CODE_SLOTS, COAT_SLOTS, SCATTER_SLOT = slice(CODES), slice(CODES, CODES + COAT_SIZE), CODES + COAT_SIZE
DRAWING_SLOTS = slice(SCATTER_SLOT + 1, SCATTER_SLOT + 1 + DRAWING_SIZE)
COLOUR_SLOTS, GROUND_SLOTS = slice(-6, -3), slice(-3, None)
LEAST_SCATTER = 0.1

_BATCH = 8
"""Keeps the net's working memory within the processor's cache."""
_PLAIN_TO_SEE = 0.99
"""The probability of a layout above which test-time augmentation does not change it."""
_BLEED = 0.15
"""The share of the ground that the net's coarse mask takes in with a worm."""
_TAILS = 3
"""Degrees of freedom of the distance between two coats of one species."""


@dataclass(frozen=True, eq=False)
class Pieces:
    """The net's answers for any number of sides. The last axis of `rows` is one side's."""

    rows: Array

    def __getitem__(self, index: Any) -> "Pieces":
        return Pieces(self.rows[index])

    @property
    def codes(self) -> Array:
        """The log probability of each code in `shapes`."""
        return self.rows[..., CODE_SLOTS]

    @property
    def heads(self) -> Array:
        return np.asarray(np.exp(self.codes[..., HEAD]))

    @property
    def coats(self) -> Array:
        """Embeddings that lie close together for pieces of one species."""
        return self.rows[..., COAT_SLOTS]

    @property
    def scatters(self) -> Array:
        """The variance that the net expects of each coat: large for a stub, or under glare."""
        return np.asarray(np.exp(self.rows[..., SCATTER_SLOT]) + LEAST_SCATTER)

    @property
    def drawings(self) -> Array:
        """Unit embeddings that lie close together for copies of one head or tail, however each is bent."""
        rows = self.rows[..., DRAWING_SLOTS]
        return np.asarray(rows / np.linalg.norm(rows, axis=-1, keepdims=True))

    @property
    def colours(self) -> Array:
        """Blue, green and red of the worm near its side."""
        return np.asarray((self.rows[..., COLOUR_SLOTS] - _BLEED * self.rows[..., GROUND_SLOTS]).clip(0) / (1 - _BLEED))

    def turned(self, quarters: int) -> "Pieces":
        """Of a tile after so many clockwise quarter turns."""
        return Pieces(self.rows[..., (np.arange(4) - quarters) % 4, :])

    def in_coats_of(self, other: "Pieces") -> "Pieces":
        """The shapes and drawings of these, with all that the light bears on taken from the other."""
        rows = other.rows.copy()
        rows[..., CODE_SLOTS], rows[..., DRAWING_SLOTS] = self.codes, self.rows[..., DRAWING_SLOTS]
        return Pieces(rows)

    @classmethod
    def stacked(cls, each: Sequence["Pieces"]) -> "Pieces":
        return cls(np.array([one.rows for one in each]))

    @classmethod
    def pooled(cls, pictures: Sequence["Pieces"]) -> "Pieces":
        """One design from several pictures of it, the clearer ones counting more."""
        if len(pictures) == 1:
            return pictures[0]
        every = cls.stacked(pictures)
        weights = (1 / every.scatters)[..., None]
        return cls((every.rows * weights).sum(axis=0) / weights.sum(axis=0))


def measure_pieces(samples: Sequence[Picture]) -> list[Pieces]:
    """The four sides of each sample, with test-time augmentation: the net errs differently in each quarter turn."""
    if not samples:
        return []
    rim = (len(samples[0]) - INPUT_PX) // 2
    patches = np.stack([sample[rim:-rim, rim:-rim] for sample in samples])
    rows = _look(patches, 0)
    # One look does for a tile that plainly has bodies alone. An end's drawing is much steadier for all four.
    layouts = layout_scores(rows[..., CODE_SLOTS])
    again = np.exp(layouts[:, (LAYOUTS != END).all(axis=1)].max(axis=1)) < _PLAIN_TO_SEE
    if again.any():
        rows[again] = np.mean([rows[again], *(_look(patches[again], turn) for turn in (1, 2, 3))], axis=0)
    return [Pieces(each.copy()) for each in rows]


def worm_terms(reader: Array, pieces: Pieces) -> Terms:
    """For whether tiles show worms, where `reader` is the reader net's probability of that."""
    layouts = np.exp(layout_scores(pieces.codes))
    blank, plainest = log_odds_of(layouts[..., 0]), log_odds_of(layouts[..., 1:].max(axis=-1))
    return {"prior": 1.0, "reader": log_odds_of(reader), "blank": blank, "plainest": plainest}


def coat_terms(squared_distances: Array, scatters: Array, no_heads: Array) -> Terms:
    """`scatters` is the sum of the two compared. A head may be of any colour, so it counts if there are `no_heads`."""
    apart = np.log1p(squared_distances / scatters / _TAILS)
    terms: dict[str, Array | float] = {"prior": 1.0, "apart": apart, "scatter": np.log(scatters)}
    return terms | {"no_heads": no_heads, "apart_no_heads": no_heads * apart}


def pair_terms(one: Pieces, other: Pieces) -> Terms:
    apart = np.square(one.coats - other.coats).sum(axis=-1)
    return coat_terms(apart, one.scatters + other.scatters, (1 - one.heads) * (1 - other.heads))


def same_coat(one: Pieces, other: Pieces) -> Array:
    """The log likelihood ratio of one species against two. The two broadcast."""
    return weighed("coats", pair_terms(one, other))


def drawing_terms(one: Pieces, other: Pieces) -> Terms:
    likeness = (one.drawings * other.drawings).sum(axis=-1)
    return {"prior": 1.0, "likeness": likeness, "closeness": -np.log(1.01 - likeness)}


def same_drawing(one: Pieces, other: Pieces) -> Array:
    """The log likelihood ratio that two ends are one drawing, against their being a head and a tail."""
    return weighed("drawings", drawing_terms(one, other))


def _look(patches: Array, quarters: int) -> Array:
    turned = np.rot90(patches, -quarters, axes=(1, 2)).transpose(0, 3, 1, 2)
    rows = np.concatenate([net("pieces")(turned[first : first + _BATCH]) for first in range(0, len(turned), _BATCH)])
    rows[..., CODE_SLOTS] -= np.logaddexp.reduce(rows[..., CODE_SLOTS], axis=-1, keepdims=True)
    rows[..., DRAWING_SLOTS] = Pieces(rows).drawings
    return np.roll(rows, -quarters, axis=1)
