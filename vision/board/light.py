"""Keeps a video's colours steady while the camera's exposure and white balance hunt. The known tiles are the chart."""

from collections.abc import Mapping

import cv2
import numpy as np

from vision.arrays import Array, Picture, Points
from vision.board.appearance import face_at, match
from vision.board.registration import ENOUGH_TILES
from vision.tiles.patches import LOG_LEVELS

STEADY, OTHER_LIGHT = 0.06, 0.5
"""In logarithms of colour: a drift under the first is noise, and one over the second is another lamp."""


class Light:
    def __init__(self) -> None:
        self._faces: dict[int, Array] = {}
        """Of some tracks, in the light that is kept."""

    def forget(self) -> None:
        """The scanner has fitted itself to the light as it is now."""
        self._faces = {}

    def steadied(self, picture: Picture, tiles: Mapping[int, Points]) -> Picture:
        """The picture with a gain for each colour and one black level, so that these tracks look as they did."""
        now = {number: face_at(picture, tiles[number]) for number in self._faces if number in tiles}
        self._faces = {n: self._faces[n] for n, face in now.items() if match(self._faces[n], face).chance > 0.9}
        pairs = [(face, now[number]) for number, face in self._faces.items()]
        drift = np.abs(np.median([(was - face).mean(axis=(0, 1)) for was, face in pairs] or [0], axis=0)).max()
        if drift > OTHER_LIGHT:
            self.forget()
        elif drift > STEADY:
            picture = cv2.LUT(picture, _curves(np.array(pairs)))
        for number in [number for number in tiles if number not in self._faces][: ENOUGH_TILES - len(self._faces)]:
            self._faces[number] = face_at(picture, tiles[number])
        return picture


def _curves(pairs: Array) -> Array:
    """By the tiles' means and contrasts, which need no exact alignment. The median forgives a shadow on a few."""
    levels = np.interp(pairs[:, :, 1:-1, 1:-1], LOG_LEVELS, np.arange(256))
    before, now = (levels.mean(axis=(2, 3)) + 1).swapaxes(0, 1)
    contrast = np.divide(*(levels.std(axis=(2, 3)) + 0.1).swapaxes(0, 1))
    black = np.median(before - contrast * now)
    gains = np.median((before - black) / now, axis=0)
    return np.asarray(np.clip(np.arange(256)[:, None, None] * gains + black + 0.5, 0, 255), np.uint8)
