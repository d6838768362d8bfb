"""Giving a tile to another player, so that only its points move."""

import math
from collections.abc import Sequence
from dataclasses import replace

from referee.robale.facts import Laid
from referee.robale.game import Game, judged
from referee.robale.judge import Judge
from referee.robale.rulings import Happening, Ruling
from referee.robale.turns import Breach


def recredited(game: Game, entry_id: int, wanted: Laid) -> Laid:
    """The fact to put in an entry's place, when `wanted` says who really laid its tile.

    The order of play follows if it can: a tile credited to Bo usually means that it is Bo's turn. But that may
    imply passes, which use up a last round and shift every later tile. Then the tile stays in the turn where it is.
    """
    ruling = next((each for each in game.judge.rulings if each.id == entry_id), None)
    moved = replace(wanted, turn_of=None)
    if ruling is None or ruling.type is not Happening.PLACE or ruling.breach is Breach.AFTER_END:
        return moved
    standing = game.ledger.standing(entry_id)
    own_turn = standing.turn_of if isinstance(standing, Laid) else None
    kept = replace(wanted, turn_of=ruling.player if own_turn is None else own_turn)
    if_kept, if_moved = (_judged_with(game, entry_id, fact) for fact in (kept, moved))
    same = _outcome(if_kept.rulings) == _outcome(if_moved.rulings) and if_kept.sheet == if_moved.sheet
    harmless = _breaches(if_moved) <= _breaches(if_kept) and _turns_left(if_moved) >= _turns_left(if_kept)
    return moved if same and harmless else kept


def _judged_with(game: Game, entry_id: int, fact: Laid) -> Judge:
    entries = [replace(entry, fact=fact) if entry.id == entry_id else entry for entry in game.ledger.in_force()]
    return judged(game.setup, entries)


def _outcome(rulings: Sequence[Ruling]) -> list[object]:
    return [(each.id, each.type, each.player, each.verdict) for each in rulings]


def _turns_left(judge: Judge) -> float:
    left = judge.turns.current.turns_left
    return math.inf if left is None else left


def _breaches(judge: Judge) -> set[tuple[int, Breach]]:
    return {(each.id, each.breach) for each in judge.rulings if each.breach}
