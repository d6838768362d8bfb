"""What is known of one Attackboll field before any ball is counted."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np

from referee.attackboll.rules import Basket
from referee.refusal import Refusal
from vision.arrays import Picture, Points
from vision.balls.colours import Colour
from vision.balls.window import width_of

USUAL_BALLS_ACROSS = 3.2
SAME_SHAPE = 0.01
"""Two picture sizes whose proportions differ by less than this show the same view."""


@dataclass(frozen=True)
class Sample:
    """The ball that a person pointed at."""

    colour: Colour
    width: float


@dataclass(frozen=True, eq=False)
class Field:
    outlines: Mapping[Basket, Points]
    size: tuple[int, int] | None = None
    """Width and height of the picture on which the outlines were made, if that is known."""
    empty: Picture | None = None
    """That picture, if it showed the field without balls."""
    sample: Sample | None = None
    """Without one, the balls are whatever round things come, but for the red markers."""
    holes: bool | None = None
    """Whether balls go out of sight in the baskets. None leaves it to be seen in play."""
    ball_px: float | None = None
    """The balls' width, if it was measured when the field was set up."""

    @property
    def colour(self) -> Colour | None:
        return self.sample.colour if self.sample else None

    @property
    def ball_width(self) -> float | None:
        return self.sample.width if self.sample else self.ball_px

    @property
    def guess(self) -> float:
        """At the balls' width, until one has been seen."""
        sides = [cv2.minAreaRect(np.asarray(outline, np.float32))[1] for outline in self.outlines.values()]
        return float(np.median(np.prod(sides, axis=1)) ** 0.5 / USUAL_BALLS_ACROSS)

    @property
    def corners(self) -> Points:
        return np.concatenate(list(self.outlines.values()))

    @property
    def basket_width(self) -> float:
        return float(np.median([width_of(outline) for outline in self.outlines.values()]))

    def fitted_to(self, picture: Picture) -> "Field":
        """The field for a picture of this size. Refuses one of another shape, or one that the outlines do not fit."""
        height, width = picture.shape[:2]
        field = self if self.size in (None, (width, height)) else self._resized(width, height)
        for basket, outline in field.outlines.items():
            # Rough clicks may stray a little over the edge.
            slack = width_of(outline) / 4
            if (outline < -slack).any() or (outline > (width + slack, height + slack)).any():
                text = (
                    f"the outline of the {basket} basket lies outside the {width}×{height} picture: "
                    "it may have been made at another picture size, so outline the baskets again"
                )
                raise Refusal("outline_outside", text, basket=basket)
        return field

    def _resized(self, width: int, height: int) -> "Field":
        assert self.size
        scale = width / self.size[0]
        if abs(height / self.size[1] / scale - 1) > SAME_SHAPE:
            text = (
                f"the baskets were set up on a {self.size[0]}×{self.size[1]} picture, and this one is "
                f"{width}×{height}, another shape: outline them again"
            )
            raise Refusal("other_picture_size", text)
        return replace(
            self,
            outlines={basket: outline * scale for basket, outline in self.outlines.items()},
            size=(width, height),
            empty=None if self.empty is None else cv2.resize(self.empty, (width, height), interpolation=cv2.INTER_AREA),
            sample=self.sample and replace(self.sample, width=self.sample.width * scale),
            ball_px=self.ball_px and self.ball_px * scale,
        )
