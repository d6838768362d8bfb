"""Refereeing recorded footage with no server, whichever game it shows."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from api.session.games.attackboll import AttackbollReferee
from api.session.games.attackboll.replay import RoundReplay
from api.session.games.robale import RobaleReferee
from api.session.games.robale.replay import GameReplay
from api.wire import attackboll, robale
from calibration.settings import GamePlan
from referee.refusal import Unusable
from vision.arrays import Points
from vision.balls.field import Field
from vision.sources.frame import Source
from vision.sources.opening import open_footage
from vision.tiles.tileset import TileSet

Replay = GameReplay | RoundReplay
Result = robale.ReplayJson | attackboll.ReplayJson
UNNAMED = ("Player 1", "Player 2")


def replay_maker(
    plan: GamePlan,
    tile_set: TileSet | None = None,
    field: Field | None = None,
    start: float = 0,
    click: Points | None = None,
) -> Callable[[Source], Replay]:
    """A plan that will not do is refused here, before any footage is opened. The last three are for Attackboll."""
    if plan.game == RobaleReferee.name:
        return partial(GameReplay, setup=RobaleReferee.set_up(plan), tile_set=tile_set)
    if plan.game == AttackbollReferee.name:
        return partial(RoundReplay, field=field, start=start, click=click, players=plan.seated())
    raise Unusable("not_for_recordings", "that game cannot be refereed from a recording: choose robale or attackboll")


def replayed(path: Path, make: Callable[[Source], Replay], *, photo_a_turn: bool = False) -> Result:
    with open_footage(path, photo_a_turn=photo_a_turn) as footage:
        replay = make(footage)
        for _ in replay.frames():
            pass
    return replay.result()
