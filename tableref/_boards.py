"""Robale's `Board` and `Tile` from what the API, the commands and `replay` give."""

from collections.abc import Iterable, Mapping
from itertools import takewhile
from typing import Any

from pydantic import BaseModel

from api.wire import tiles as wire
from api.wire.events import EventJson
from calibration.jsonfile import as_shape
from referee.errors import InputError
from referee.robale.board import Board
from referee.robale.tiles import Cell, Tile
from referee.robale.violations import Foul

_Json = Mapping[str, Any] | BaseModel


class _Rules(BaseModel):
    dead_ends_allowed: bool = False


class _Game(BaseModel):
    """What a state, an export and a replay have in common."""

    events: list[EventJson]
    robale: _Rules | None = None


def tile_of(tile: _Json) -> Tile:
    """The `tile` of an event, or one of the `tiles` of a state or a scan, as it lies."""
    fragments = as_shape(_plain(tile), wire.TileJson, "the tile").fragments
    if fragments is None:
        raise InputError("that tile has no worms that were read: give a tile of Robale")
    return wire.tile_of(fragments)


def board_of(game: _Json, before: int | None = None) -> Board:
    """The tiles that count in a `Replay`, or in the JSON of a state, an export or a replay.

    With `before`, an event's id, it is the board on which that move was made. A foul is not on it, and a played tile
    that somebody has lifted still is. An export does not say whether dead ends were allowed, so there they are not.
    """
    given = as_shape(_plain(game), _Game, "the game")
    if before is not None and all(event.id != before for event in given.events):
        raise InputError(f"the game has no event {before!r}: give the `id` of one of its events")
    tiles = _counting(takewhile(lambda event: event.id != before, given.events))
    return Board(tiles, dead_ends_allowed=bool(given.robale and given.robale.dead_ends_allowed))


def _plain(given: _Json) -> object:
    return given.model_dump() if isinstance(given, BaseModel) else given


def _counting(events: Iterable[EventJson]) -> dict[Cell, Tile]:
    """Follows the verdicts that the judge gave, and judges nothing anew."""
    board: dict[Cell, Tile] = {}
    illegal: set[Cell] = set()
    lifted: dict[Cell, None] = {}
    """Tiles that count though they are not in their place, in the order in which they were lifted."""
    turn: list[Cell] = []
    player = None
    for event in events:
        if event.type in ("end_turn", "pass"):
            player = None
        if not (event.tile and event.tile.cell):
            continue
        cell, tile = Cell(*event.tile.cell), tile_of(event.tile)
        lies_apart = event.verdict == "questioned" and any(each.kind is Foul.NOT_TOUCHING for each in event.violations)
        if event.type != "remove" and (event.verdict == "foul" or lies_apart):
            illegal.add(cell)
        elif event.verdict == "restored":
            del lifted[cell]
        elif event.type != "remove":
            if event.breach == "moved":
                home = next(each for each in lifted if each not in illegal and board[each].upright() == tile.upright())
                del board[home], lifted[home]
            elif event.type == "place" and cell not in board:
                turn, player = [*(turn if event.player == player and len(turn) < 2 else []), cell], event.player
            lifted.pop(cell, None)
            board[cell] = tile
        elif cell in illegal:
            illegal.remove(cell)
        elif event.verdict == "foul":
            lifted[cell] = None
        else:
            del board[cell]
            if event.verdict == "taken_back" and cell in turn:
                turn, player = [each for each in turn if each != cell], event.player
                # The turn's other tile is a foul if it touched the board only by this one.
                if turn and turn[0] in cell.neighbours() and board.keys().isdisjoint(turn[0].neighbours()):
                    illegal.add(turn[0])
                    board.pop(turn.pop(), None)
    return board
