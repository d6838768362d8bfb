"""Players keep their chairs when the picture is turned, and seats are named as they were at the start."""

import math
from collections.abc import Mapping
from dataclasses import replace

from referee.robale.tiles import Cell
from referee.robale.tracking.observation import Observation, Observed, Outline

_WORTH_KEEPING_DEG = 15


class Compass:
    """For one unbroken view. A board that turns within it was turned on the table, and the seats stay where they are.

    One that lies turned when the view begins shows that the picture has been.
    """

    def __init__(self, north_deg: float | None) -> None:
        self.north_deg = north_deg
        """Which way the board faces in the picture in which the seats were named. Keep it for the next view."""
        self._turn_deg: int | None = None

    def see(self, outlines: Mapping[Cell, Outline]) -> None:
        if not outlines:
            return
        (x0, y0), (x1, y1), *_ = next(iter(outlines.values()))
        facing_deg = math.degrees(math.atan2(y1 - y0, x1 - x0))
        if self._turn_deg is None:
            self._turn_deg = 0 if self.north_deg is None else 90 * round((facing_deg - self.north_deg) / 90)
        north_deg = facing_deg - self._turn_deg
        if self.north_deg is None or abs(math.remainder(north_deg - self.north_deg, 360)) > _WORTH_KEEPING_DEG:
            self.north_deg = north_deg

    def as_seated(self, observation: Observation) -> Observation:
        """With each arm's bearing as it would have been in that picture."""
        tiles = {cell: self._turned_back(each) for cell, each in observation.tiles.items()}
        emptied = {cell: self._turned_back(each) for cell, each in observation.emptied.items()}
        return replace(observation, tiles=tiles, emptied=emptied)

    def _turned_back(self, observed: Observed) -> Observed:
        if not (observed.reach and self._turn_deg):
            return observed
        bearing_deg = (observed.reach.bearing_deg - self._turn_deg) % 360
        return replace(observed, reach=replace(observed.reach, bearing_deg=bearing_deg))
