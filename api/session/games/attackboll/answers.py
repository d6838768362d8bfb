"""Counting the baskets in photos."""

from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from api.session.games.attackboll.picture import draw_count
from api.session.games.attackboll.state import balls_json, doubt_message, empty_picture_warnings
from api.wire.attackboll import StillJson
from calibration.baskets.checks import balls_in_empty, with_empty
from calibration.baskets.field import load_field
from calibration.baskets.proposal import propose_baskets
from referee.attackboll.facts import Doubt
from referee.attackboll.rules import BALLS, Basket, Tally
from referee.errors import InputError
from vision.arrays import Picture, Points
from vision.balls.counter import Counter
from vision.balls.field import Field
from vision.balls.sizing import sample_at


def field_of(baskets: Path | None, empty: Picture | None) -> Field:
    """From a baskets file, from a picture of the empty field, or from both."""
    if baskets:
        field = load_field(baskets)
    elif empty is None:
        raise InputError("where are the baskets? Give their outlines with --baskets, or the empty field with --empty")
    elif outlines := propose_baskets(empty):
        field = Field(outlines)
    else:
        raise InputError("no three baskets were found in the empty field: give their outlines with --baskets")
    return field if empty is None else with_empty(field, empty)


class StillCounter:
    """Counts photos of one field. `click` is on a ball in the first of them."""

    def __init__(self, field: Field, click: Points | None = None) -> None:
        self._field, self._click = field, click
        self._left_in: dict[Basket, int] | None = None

    def count(self, picture: Picture, keep_drawing: Callable[[Picture], None] | None = None) -> StillJson:
        field = self._field.fitted_to(picture)
        view = Counter(field).locate(picture)
        if self._click is not None:
            sample = sample_at(picture, self._click, field, view.pose)
            field = self._field = replace(field, size=(picture.shape[1], picture.shape[0]), sample=sample)
            self._click = None
        if self._left_in is None:
            self._left_in = balls_in_empty(field)
        heaps = Counter(field).count(view)
        # What lay in the "empty" picture is taken for print, and may be balls.
        tallies = {
            basket: Tally.about(each.count, each.fewest, max(each.most, each.count + self._left_in[basket]))
            for basket, heap in heaps.items()
            for each in [heap.tally]
        }
        if keep_drawing:
            keep_drawing(draw_count(view, field, heaps, tallies))
        too_many = [doubt_message(Doubt.TOO_MANY)] if sum(tally.count for tally in tallies.values()) > BALLS else []
        return StillJson.of(
            tallies, doubts=empty_picture_warnings(self._left_in) + too_many, balls=balls_json(heaps, view.pose)
        )
