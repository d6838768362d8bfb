"""One frame as the board sees it: the nets read a mirrored picture the right way round."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Picture, Points
from vision.sources.frame import Frame
from vision.tiles.scanner import Scanner
from vision.tiles.seen import Advice, SeenTile
from vision.watching.changes import Box

WORTH_A_LOOK = 0.05
"""The probability of a tile from which a place is read."""


class BoardView:
    """Corners go in and come out in the frame's own pixels."""

    def __init__(self, frame: Frame, scanner: Scanner, *, mirrored: bool, steadied: Picture | None = None) -> None:
        """The nets read the `steadied` picture, whose light has been corrected, if there is one."""
        self.frame, self._steadied = frame, frame.picture if steadied is None else steadied
        self._scanner, self._mirrored = scanner, mirrored

    def probe(self, outlines: Sequence[Points]) -> list[SeenTile | None]:
        """Also what is probably no tile, since what the film has shown of a cell may outweigh that."""
        flipped = [self._flipped(each) for each in outlines]
        found = self._scanner.probe(self._picture, flipped, least=WORTH_A_LOOK) if outlines else []
        return [seen and self._back(seen) for seen in found]

    def tiles_in(self, box: Box, tile_px: float) -> list[SeenTile]:
        inside = Box.around(np.clip(self._flipped(box.corners), 0, self.frame.size))
        left, top, right, bottom = map(round, inside)
        if left == right or top == bottom:
            return []
        return [self._back(seen) for seen in self._scanner.look(self._picture, (left, top, right, bottom), tile_px)]

    def survey(self, play_area: Points | None) -> tuple[list[SeenTile], list[Advice]]:
        """Every tile in the picture, read under its light, and what would improve it."""
        scan = self._scanner.scan(self._picture, None if play_area is None else self._flipped(play_area))
        return [self._back(seen) for seen in (*scan.board.values(), *scan.askew, *scan.loose)], scan.advice

    @cached_property
    def _picture(self) -> Picture:
        return cv2.flip(self._steadied, 1) if self._mirrored else self._steadied

    def _flipped(self, points: Points) -> Points:
        return np.asarray(points * (-1, 1) + (self.frame.size[0], 0), np.float32) if self._mirrored else points

    def _back(self, seen: SeenTile) -> SeenTile:
        return replace(seen, corners=self._flipped(seen.corners)) if self._mirrored else seen
