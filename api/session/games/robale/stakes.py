"""What the judge knows beyond its rulings: the worms in play, how a worm grew, and how to mend a foul."""

import secrets
from typing import Literal

from api.wire.events import ScoreJson
from api.wire.robale import RobaleState
from api.wire.show import GrowthJson, GrowthStepJson, MendJson, OpenWormJson, ScoredWormJson, StakesJson
from api.wire.tiles import WormJson
from referee.refusal import Refusal
from referee.robale.hints import legal_places, turn_to_fit
from referee.robale.judge import Judge
from referee.robale.open_worms import open_worms
from referee.robale.rulings import Ruling, Score
from referee.robale.setup import Setup

NOTED_WORM = "worm"
"""The reason of an adjustment that is a worm from the notepad."""
MOST_OPEN_WORMS = 5

_TURNS: dict[int | None, Literal["right", "around", "left"]] = {1: "right", 2: "around", 3: "left"}


def score_json(line: Score, setup: Setup) -> ScoreJson:
    worm, player = WormJson.of(line.worm) if line.worm else None, setup.players[line.player].name
    return ScoreJson(id=line.id, player=player, points=line.points, worm=worm, reason=line.reason)


def sheet_of(judge: Judge) -> list[ScoreJson]:
    return [score_json(line, judge.setup) for line in judge.sheet]


def is_worm(line: ScoreJson) -> bool:
    return line.worm is not None or (line.reason == NOTED_WORM and line.points > 0)


def stakes_of(judge: Judge) -> StakesJson:
    worms = [] if judge.is_over else open_worms(judge.table.board)[:MOST_OPEN_WORMS]
    longest = max(filter(is_worm, sheet_of(judge)), key=lambda line: line.points, default=None)
    return StakesJson(
        open=[
            OpenWormJson.model_validate(vars(worm) | {"length": worm.length, "needs": str(worm.needs or "both")})
            for worm in worms
        ],
        longest=_scored(longest) if longest else None,
    )


def mend_of(judge: Judge, foul: Ruling) -> MendJson | None:
    """None for a foul that no other way of laying the tile would put right, such as a tile after the end."""
    if foul.breach or not foul.violations or foul.cell is None or foul.tile is None:
        return None
    board = judge.table.board
    way = _TURNS.get(turn_to_fit(board, foul.cell, foul.tile))
    return MendJson(event=foul.id, way=way or ("elsewhere" if legal_places(board, foul.tile) else "nowhere"))


def growth_of(state: RobaleState, event: int | None, nth: int = 0) -> GrowthJson:
    """The `nth` worm that this event completed, or the last to be completed."""
    lines = [line for line in state.robale.sheet if line.worm] if state.robale else []
    wanted = event or (lines[-1].id if lines else None)
    line = next(iter([each for each in lines if each.id == wanted][nth:]), None)
    if line is None or line.worm is None or state.robale is None:
        raise Refusal("no_such_worm", "there is no such worm to replay: choose a move that completed one")
    last = next(place for place, each in enumerate(state.events) if line in each.scores)
    laid = {
        each.tile.cell: (place, GrowthStepJson(tile=each.tile, player=each.player))
        for place, each in enumerate(state.events[: last + 1])
        if each.tile and each.tile.cell in line.worm.cells and each.type != "remove"
        if each.verdict not in ("foul", "restored")
    }
    steps = [step for _, step in sorted(laid.values(), key=lambda placed: placed[0])]
    return GrowthJson(id=secrets.token_hex(4), worm=_scored(line), steps=steps, species=state.robale.species)


def _scored(line: ScoreJson) -> ScoredWormJson:
    species, cells = (line.worm.species, line.worm.cells) if line.worm else ("", [])
    return ScoredWormJson(species=species, length=line.points, cells=cells, player=line.player, event=line.id)
