"""The seats and the play area belong to the table, so they go round with a picture that is mirrored or rotated."""

from typing import Any

from calibration.settings import GamePlan, Settings
from referee.reach import SIDE_DEG, bearing_of, seat_at
from referee.robale.tracking.heading import AS_IT_COMES, Heading


def heading_of(settings: Settings) -> Heading:
    return Heading(settings.rotate, settings.mirror)


def turned_along(old: Settings, new: Settings) -> dict[str, Any]:
    """The old play area and seats, as they lie in the picture of the new settings."""
    turn = heading_of(new).after(heading_of(old).undone)
    if turn == AS_IT_COMES:
        return {}
    changes: dict[str, Any] = {}
    if old.play_area:
        corners = [(1 - x if turn.mirrored else x, y) for x, y in old.play_area]
        for _ in range(round(turn.deg / SIDE_DEG)):
            corners = [(1 - y, x) for x, y in corners]
        changes["play_area"] = [(round(x, 6), round(y, 6)) for x, y in corners]
    if old.last_game:
        changes["last_game"] = with_seats_turned(old.last_game, turn)
    return changes


def with_seats_turned(plan: GamePlan, turn: Heading) -> GamePlan:
    players = [
        each.model_copy(update={"seat": each.seat and seat_at(turn.of(bearing_of(each.seat)))}) for each in plan.players
    ]
    return plan.model_copy(update={"players": players})
