"""Brings each photo into the light of those before it. The tiles that they share are the colour chart.

Otherwise one species, seen against the window from one seat and under the lamp from another, is taken for two.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace

import cv2
import numpy as np

from referee.robale.tiles import Cell
from vision.arrays import Array, Picture
from vision.following.appearance import UNRELATED
from vision.tiles.patches import LOG_LEVELS, as_logs
from vision.turn_photos.album import TilePicture
from vision.turn_photos.comparison import likeness
from vision.turn_photos.registration import Known

STEADY = 8.0
"""Levels of spread that are granted to both pictures, so that a channel in which a print is plain is only shifted."""


def in_earlier_light(pictures: Mapping[Cell, TilePicture], known: Mapping[Cell, Known]) -> dict[Cell, TilePicture]:
    """A taught set is a colour chart of its own, so pictures that were matched with one are left as they are."""
    pairs = [
        (pictures[cell].face, face)
        for cell in sorted(pictures.keys() & known.keys())
        for face in known[cell].faces
        if not known[cell].may_go and likeness([face], pictures[cell].face) > UNRELATED
    ]
    if not pairs or any(each.seen.impression and each.seen.impression.matches for each in pictures.values()):
        return dict(pictures)
    table = _light_change(*zip(*pairs, strict=True))
    return {cell: _relit(picture, table) for cell, picture in pictures.items()}


def _light_change(faces: Sequence[Array], earlier: Sequence[Array]) -> Array:
    """A table for `cv2.LUT` that gives these faces the mean and spread, in each channel, that they had earlier.

    A gain alone would not do: a reflection lays a veil over the print, which adds to every channel.
    """
    now, before = (_levels(np.array(each)[:, 1:-1, 1:-1]).reshape(-1, 3) for each in (faces, earlier))
    shift = before.mean(axis=0) / np.maximum(now.mean(axis=0), 1)
    gain = np.hypot(before.std(axis=0), STEADY * shift) / np.hypot(now.std(axis=0), STEADY)
    table = before.mean(axis=0) + gain * (np.arange(256)[:, None] - now.mean(axis=0))
    return np.asarray(table.round().clip(0, 255)[None], np.uint8)


def _relit(picture: TilePicture, table: Array) -> TilePicture:
    """What the nets made of its shape stays. Its colours are measured again when it is next read."""

    def changed(pixels: Picture) -> Picture:
        return cv2.LUT(np.ascontiguousarray(pixels), table)

    seen = picture.seen
    if (old := seen.impression) is not None:
        view = replace(old.view, patch=changed(old.view.patch))
        seen = replace(seen, impression=replace(old, view=view, sample=changed(old.sample)))
    return TilePicture(seen, as_logs(changed(_levels(picture.face).round().astype(np.uint8))))


def _levels(logs: Array) -> Array:
    return np.asarray(np.interp(logs, LOG_LEVELS, np.arange(256)))
