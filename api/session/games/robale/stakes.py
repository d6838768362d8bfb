"""What a state of Robale holds beyond its rulings: the worms in play, and how to mend a foul."""

import secrets
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from api.wire.events import EventJson, ScoreJson
from api.wire.robale import FoulJson
from api.wire.show import GrowthJson, GrowthStepJson, MendJson, OpenWormJson, ScoredWormJson, StakesJson
from api.wire.state import GameState
from api.wire.tiles import TileJson
from referee.refusal import Refusal
from referee.robale.board import Board
from referee.robale.hints import legal_places, turn_to_fit
from referee.robale.open_worms import open_worms
from referee.robale.tiles import Cell, Fragment, Kind, Side, Tile
from referee.robale.violations import Foul

NOTED_WORM = "worm"
"""The reason of an adjustment that is a worm from the notepad."""
MOST_OPEN_WORMS = 5

_TURNS: dict[int | None, Literal["right", "around", "left"]] = {1: "right", 2: "around", 3: "left"}
_PLACING = frozenset(Foul)


def standing_lines(events: Iterable[EventJson]) -> list[ScoreJson]:
    """The score sheet: every line that was written, less the worms whose tile was taken back."""
    lines: list[ScoreJson] = []
    for line in (line for event in events for line in event.scores):
        if line.worm and line.points < 0:
            lines = [each for each in lines if (each.id, each.worm) != (line.id, line.worm)]
        else:
            lines.append(line)
    return lines


def is_worm(line: ScoreJson) -> bool:
    return line.worm is not None or (line.reason == NOTED_WORM and line.points > 0)


def board_of(state: GameState) -> Board:
    """The tiles that count."""
    illegal = {foul.cell for foul in state.violations if foul.kind != "removed"}
    newest = {event.tile.cell: event for event in state.events if event.tile and event.tile.cell}
    # A tile that is asked about stands meanwhile, unless it lies apart.
    illegal |= {
        cell
        for cell, event in newest.items()
        if event.verdict == "questioned" and any(each.kind is Foul.NOT_TOUCHING for each in event.violations)
    }
    tiles = {Cell(*tile.cell): _tile(tile) for tile in state.tiles if tile.cell and tile.cell not in illegal}
    return Board(tiles, dead_ends_allowed=bool(state.robale and state.robale.dead_ends_allowed))


def stakes_of(state: GameState) -> StakesJson | None:
    if state.robale is None:
        return None
    worms = [] if state.over else open_worms(board_of(state))[:MOST_OPEN_WORMS]
    longest = max(filter(is_worm, state.robale.sheet), key=lambda line: line.points, default=None)
    return StakesJson(
        open=[
            OpenWormJson.model_validate(vars(worm) | {"length": worm.length, "needs": str(worm.needs or "both")})
            for worm in worms
        ],
        longest=_scored(longest) if longest else None,
    )


def mend_of(state: GameState, foul: FoulJson) -> MendJson | None:
    """None for a foul that no other way of laying the tile would put right, such as a tile after the end."""
    lying = next((tile for tile in state.tiles if tile.cell == foul.cell), None)
    breach = next((event.breach for event in state.events if event.id == foul.event), None)
    if foul.kind not in _PLACING or lying is None or breach:
        return None
    board, tile = board_of(state), _tile(lying)
    quarters = turn_to_fit(board, Cell(*foul.cell), tile)
    way = _TURNS.get(quarters) or ("elsewhere" if legal_places(board, tile) else "nowhere")
    return MendJson(event=foul.event, way=way)


def growth_of(state: GameState, event: int | None, nth: int = 0) -> GrowthJson:
    """The `nth` worm that this event completed, or the last to be completed."""
    lines = [line for line in standing_lines(state.events) if line.worm]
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


def _tile(tile: TileJson) -> Tile:
    return _built(tuple((each.species, each.kind, *each.sides) for each in tile.fragments or ()))


@lru_cache(maxsize=1024)
def _built(fragments: tuple[tuple[str, ...], ...]) -> Tile:
    """Each ruling needs the whole board, and building a tile checks it."""
    return Tile(
        tuple(Fragment(species, Kind(kind), tuple(Side[s] for s in sides)) for species, kind, *sides in fragments)
    )
