"""Plain comparisons of how cells look, for the questions that reading a tile does not answer. They hold for any art."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.tiles.patches import as_logs, cut_out

FACE_PX = 14
"""A face is a cell at this size, in logarithms of colour: coarse enough to forgive noise and a soft focus."""
PLAIN = 0.03
"""The spread of a face's logarithms that noise and the grain of a table give."""
UNRELATED, ALIKE = 0.45, 0.85
"""The likeness that two different prints may have, and that one print has in any light."""
TABLE_SHADE, TABLE_TINT = 0.45, 0.1
"""How much the table's logarithms may differ from place to place: a gap among tiles lies in their shadow."""


class Match(NamedTuple):
    likeness: float
    """1 for the same pattern, or for two plain ones; near 0 for unrelated ones."""
    offset: Points
    """Where it fits best, in sides east and south."""
    residue: float
    """The spread of what differs there."""

    @property
    def is_identical(self) -> bool:
        """Whether all that differs is noise, or a small share of the pattern."""
        return self.residue < 1.5 * PLAIN or self.likeness > (1 + ALIKE) / 2

    @property
    def chance(self) -> float:
        return float(same_print(self.likeness))


def same_print(likeness: Array | float) -> Array:
    """The chance that two faces of this likeness show one thing."""
    return np.asarray(np.interp(likeness, (UNRELATED, ALIKE), (0, 1)))


def face_at(picture: Picture, corners: Points, margin_px: int = 0) -> Array:
    """Corners that run anticlockwise give the face as it would be in an unmirrored picture."""
    # Cut out three times finer and averaged down, or the print would alias.
    fine = cut_out(picture, corners, 3 * FACE_PX, 3 * margin_px)
    return as_logs(cv2.resize(fine, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_AREA))


def match(face: Array, around: Array) -> Match:
    """Looks for the inside of a face, without its seams, in another face or in one with a margin."""
    inside = np.ascontiguousarray(face[1:-1, 1:-1])
    fits = cv2.matchTemplate(around, inside, cv2.TM_CCOEFF_NORMED)
    x, y = cv2.minMaxLoc(fits)[3]
    there = around[y : y + len(inside), x : x + len(inside)]
    ours, theirs = _spread(inside), _spread(there)
    differs = max(ours**2 + theirs**2 - 2 * float(fits[y, x]) * ours * theirs, 0)
    offset = (np.array([_peak(fits[y], x), _peak(fits[:, x], y)]) - len(fits) // 2) / FACE_PX
    return Match(1 - differs / (ours**2 + theirs**2 + 2 * PLAIN**2), offset, math.sqrt(differs))


def is_softer(face: Array, than: Array) -> bool:
    """Whether it has under half the fine detail, as behind a smear on the lens."""
    ours, theirs = (_spread(cv2.Laplacian(each[1:-1, 1:-1], -1)) for each in (face, than))
    return 2 * ours < theirs


def same_in_any_focus(one: Array, other: Array) -> float:
    """The chance that two faces show one print, if the sharper may be blurred to the other's softness."""
    soft, sharp = (one, other) if is_softer(one, other) else (other, one)
    blurs = [cv2.GaussianBlur(sharp, (0, 0), px) for px in (1, 2)] if is_softer(soft, sharp) else []
    return max([match(one, other).chance, *(match(soft, each).chance for each in blurs)])


def as_vectors(faces: Sequence[Array]) -> Array:
    """A row a face, whose products are likenesses with no search for an offset."""
    insides = np.array(faces)[:, 1:-1, 1:-1]
    rows = (insides - insides.mean(axis=(1, 2), keepdims=True)).reshape(len(faces), -1)
    return np.asarray(rows / np.sqrt(np.square(rows).sum(axis=1, keepdims=True) + rows.shape[1] * PLAIN**2))


def likenesses(faces: Sequence[Array], face: Array) -> list[float]:
    """How like the nearest of one tile's faces this one is, in each of four turns. Empty if it has none."""
    turns = as_vectors([np.rot90(face, quarters) for quarters in range(4)])
    return list((as_vectors(faces) @ turns.T).max(axis=0)) if faces else []


def has_grain_of(table: Array, face: Array) -> bool:
    """However faint that is. Two plain faces share only noise, so they never pass. The rims lie in tiles' shadows."""
    return bool(cv2.matchTemplate(face[1:-1, 1:-1], table[2:-2, 2:-2], cv2.TM_CCOEFF_NORMED).max() > UNRELATED)


def colourfulness(face: Array) -> float:
    return _spread(face - face.mean(axis=2, keepdims=True))


def bareness(face: Array, table: Sequence[Array], beneath: Array | None) -> float:
    """The chance that a cell shows the table: it has the colours of the cells around, or the pattern that it had."""
    by_pattern = match(beneath, face).chance if beneath is not None and _spread(beneath) > 3 * PLAIN else 0.0
    if not table:
        return by_pattern
    gains = face[2:-1:2, 2:-1:2].reshape(-1, 1, 1, 3) - np.array(table)[:, 1::3, 1::3].reshape(len(table), -1, 3)
    shade = gains.mean(axis=-1)
    alike = (np.abs(shade) < TABLE_SHADE) & (np.abs(gains - shade[..., None]).max(axis=-1) < TABLE_TINT)
    # A colour is the table's if several cells show it, since one of them may hold a mug or a player's tile.
    share = np.mean(alike.any(axis=2).sum(axis=1) >= max(1, len(table) // 3))
    return max(by_pattern, float(np.interp(share, (ALIKE, 1), (0, 1))))


def _spread(face: Array) -> float:
    return math.hypot(*cv2.meanStdDev(face)[1].flat) / math.sqrt(3)


def _peak(line: Array, at: int) -> float:
    """Between pixels, by the parabola through three."""
    if not 0 < at < len(line) - 1:
        return at
    before, here, after = line[at - 1 : at + 2].tolist()
    return float(at + (after - before) / max(2 * (2 * here - before - after), 1e-6))
