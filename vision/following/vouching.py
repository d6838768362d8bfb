"""The players are witnesses too: a tile that they leave lying, and play on from, is likelier misread than illegal."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from referee.robale.board import Board
from referee.robale.facts import BEYOND_DOUBT
from referee.robale.tiles import Cell, Kind, Tile
from referee.robale.violations import Foul
from vision.tiles.seen import SURE, Option, SeenTile

LEFT_LYING = 1 - BEYOND_DOUBT
"""The odds that players overlook a foul. So no single one explains away a reading on which it could be called."""
MOST_SURE = 0.95
"""A reading that was reasoned out is never enough for a foul."""
_OTHER_END = {Kind.HEAD: Kind.TAIL, Kind.TAIL: Kind.HEAD}

Copies = Callable[[Cell], Mapping[Cell, int]]
"""The tiles with the same print as one, and by how many quarters each is turned from it."""


class _Mend(NamedTuple):
    """Another reading of a tile, or of all the copies of one: the nets err alike on those."""

    options: Mapping[Cell, Option]
    odds: float


def vouched(tiles: Mapping[Cell, SeenTile], played_on: Board, copies: Copies) -> dict[Cell, SeenTile]:
    """The tiles that are better read otherwise. `played_on` holds those that the players have had time to check."""
    species = sorted({fragment.species for tile in played_on.values() for fragment in tile.fragments})
    copies, mended = cache(copies), dict[Cell, SeenTile]()
    faults = (each for each in played_on.violations() if each.kind is not Foul.NOT_TOUCHING)
    suspects = sorted({cell for fault in faults for cell in (fault.cells[0], fault.cells[-1])})
    mends = (mend for cell in suspects for mend in _mends(tiles, cell, species, played_on, copies))
    for mend in sorted(mends, key=lambda mend: -_odds(played_on, mend)):
        if mended.keys().isdisjoint(mend.options) and (odds := _odds(played_on, mend)) > 1:
            for cell, option in mend.options.items():
                mended[cell] = _read_as(tiles[cell], option._replace(chance=min(odds / (1 + odds), MOST_SURE)))
                if cell in played_on:
                    played_on.put(cell, option.tile or Tile())
    return mended


def _mends(
    tiles: Mapping[Cell, SeenTile], cell: Cell, species: Collection[str], board: Board, copies: Copies
) -> Iterator[_Mend]:
    for option in _rivals(tiles[cell], species):
        alone = _Mend({cell: option}, option.chance / max(tiles[cell].confidence, option.chance))
        # What a person has said of one copy stands for them all.
        if _odds(board, alone) > alone.odds and all(tiles[each].confidence < 1 for each in copies(cell)):
            yield alone
            yield alone._replace(options={each: option.turned(quarters) for each, quarters in copies(cell).items()})


def _rivals(seen: SeenTile, species: Collection[str]) -> list[Option]:
    """What a person has said leaves no doubt, and so has none."""
    rivals = {each.tile: each for each in reversed(seen.reading.options) if each.tile is not None}
    # A true foul is seldom just one slip from a legal tile, so a slip that would remove one gets all of the doubt.
    fragments, floor = seen.tile.fragments if seen.tile and not seen.design else (), 1 - seen.confidence
    for index, fragment in enumerate(fragments):
        other_end = replace(fragment, kind=_OTHER_END.get(fragment.kind, fragment.kind))
        for slip in (other_end, *(replace(fragment, species=name) for name in species)):
            tile = Tile((*fragments[:index], slip, *fragments[index + 1 :]))
            if tile not in rivals or rivals[tile].chance < floor:
                rivals[tile] = Option(tile, None, None, floor)
    return [option for tile, option in rivals.items() if tile != seen.tile and option.chance > 0]


def _odds(board: Board, mend: _Mend) -> float:
    """With the fouls that it removes and those that it makes."""
    then = {cell: option.tile or Tile() for cell, option in mend.options.items() if cell in board}
    return float(mend.odds * LEFT_LYING ** (_fouls_with(board, then) - _fouls_with(board, {c: board[c] for c in then})))


def _fouls_with(board: Board, tiles: Mapping[Cell, Tile]) -> int:
    before = {cell: board.remove(cell) for cell in tiles}
    fouls = [each for cell, tile in tiles.items() for each in board.place(cell, tile).violations]
    for cell, tile in before.items():
        board.put(cell, tile)
    return sum(each.kind is not Foul.NOT_TOUCHING for each in fouls)


def _read_as(seen: SeenTile, option: Option) -> SeenTile:
    others = (each for each in seen.reading.options if each.tile != option.tile)
    options = (option, *(each._replace(chance=each.chance * (1 - option.chance)) for each in others))
    tile, design, turn, chance = option
    reading = replace(seen.reading, options=options)
    return SeenTile(seen.corners, tile, chance, chance < SURE, design, turn, reading, seen.impression)
