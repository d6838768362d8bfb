"""Children let go of a tile, look, and turn it. So a foul is marked at once, but called only after a grace."""

from collections.abc import Iterable

from referee.robale.rulings import Ruling, Verdict
from referee.robale.tiles import Cell

GRACE_S = 3.0


def quiet_rulings(rulings: Iterable[Ruling], now: float, grace_s: float) -> set[int]:
    """The ids of fouls still in their grace, and of those put right within it together with their putting right."""
    quiet: set[int] = set()
    standing: dict[Cell, Ruling] = {}
    for ruling in rulings:
        if ruling.cell is None:
            continue
        foul = standing.pop(ruling.cell, None)
        if foul and ruling.t < foul.t + grace_s:
            quiet.add(foul.id)
            if ruling.verdict in (Verdict.TAKEN_BACK, Verdict.RESTORED):
                quiet.add(ruling.id)
        if ruling.verdict is Verdict.FOUL:
            standing[ruling.cell] = ruling
    return quiet | {foul.id for foul in standing.values() if now < foul.t + grace_s}
