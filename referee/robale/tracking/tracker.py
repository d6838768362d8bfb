"""How the table differs from the record, as facts."""

from collections.abc import Iterator
from dataclasses import replace

from referee.robale.facts import Laid, Lifted, Reread, Sighting
from referee.robale.game import Game
from referee.robale.rulings import Happening, Verdict
from referee.robale.setup import TILES_A_TURN
from referee.robale.tiles import Cell
from referee.robale.tracking.observation import Observation, Observed, Reach
from referee.robale.tracking.whose import Seating

RESUMED = 0
"""The stay of a tile that was in the record before the camera began."""


class Tracker:
    """Tells each coming and going of a tile once. What a person then makes of it, the camera never overrules."""

    def __init__(self) -> None:
        self._told: dict[Cell, Observed] = {}
        self._seating: Seating | None = None
        self._reaches: dict[int, int] = {}
        """For each ruling on a tile that an arm was seen to play, the number of that reach."""

    def resume(self, game: Game) -> dict[Cell, Observed]:
        """What the camera last knew of this game, for it to find again."""
        self._reaches.clear()  # a new camera numbers its reaches afresh
        lying = game.judge.table.lying
        seen = {cell: each for cell, each in lying.items() if each.fact.sighting and cell not in game.dismissed}
        # With nothing seen yet, tiles entered by hand are all there is to find the board's cells by.
        self._told = {
            cell: Observed(RESUMED, each.fact.sighting or Sighting(each.tile, ()), each.fact.unsure)
            for cell, each in (seen or lying).items()
        }
        if seen:
            undone = {cell: tile for cell, tile in game.dismissed.items() if tile is not None}
            self._told |= {cell: Observed(RESUMED, Sighting(tile, ())) for cell, tile in undone.items()}
        return dict(self._told)

    def facts(self, observation: Observation, game: Game) -> Iterator[Laid | Lifted | Reread]:
        """Write each fact to the game before taking the next: it may change whose turn it is."""
        for cell, told in list(self._told.items()):
            now = observation.tiles.get(cell)
            if now is None or now.stay != told.stay:
                del self._told[cell]
                yield from self._lifted(cell, observation.emptied.get(cell, told), game)
            elif (now.sighting.tile, now.unsure) != (told.sighting.tile, told.unsure) or not told.sighting.corners:
                self._told[cell] = now
                yield from self._reread(cell, now, game)

        new = {cell: each for cell, each in observation.tiles.items() if cell not in self._told}
        joining = not game.judge.table.board and len(new) > 1
        unwatched = sum(each.reach is None for each in new.values())
        while new:
            cell = _earliest(new, game)
            self._told[cell] = each = new.pop(cell)
            lying = game.judge.table.lying.get(cell)
            if lying and (lying.seen_as is None or lying.seen_as == each.sighting.tile):
                yield from self._reread(cell, each, game)
                continue
            if lying:
                yield Lifted(cell)
            if joining and each.reach is None:
                yield Laid(cell, each.sighting.tile, None, each.sighting, each.unsure, found=True)
            else:
                yield from self._laid(cell, each, game, order_unknown=each.reach is None and unwatched > 1)

    def _laid(self, cell: Cell, observed: Observed, game: Game, *, order_unknown: bool) -> Iterator[Laid]:
        seating = self._seating = self._seating or Seating(game.setup.players)
        reach, guess = observed.reach, seating.guess(observed.reach, game.judge.turns)
        fact = Laid(cell, observed.sighting.tile, guess.player, observed.sighting, observed.unsure)
        if reach and guess.sure and game.judge.turns.breach(guess.player):
            fact = replace(fact, before=self._overtaken_by(cell, reach, game))
        yield replace(fact, player_unsure=order_unknown or not guess.sure, seat=reach.seat if reach else None)
        # Anybody may set out the starting tile, or put back one that was knocked.
        ruling = next((each for each in reversed(game.judge.rulings) if each.cell == cell), None)
        if reach and ruling and ruling.type is Happening.PLACE and ruling.verdict is not Verdict.RESTORED:
            self._reaches[ruling.id] = reach.number
            if guess.sure:
                seating.learn(reach, guess.player)

    def _overtaken_by(self, cell: Cell, reach: Reach, game: Game) -> int | None:
        """A tile that a resting hand hid seems out of turn. If it was, the first of the tiles that were laid since."""
        lying = game.judge.table.lying
        later = [each.ruling.id for each in lying.values() if self._reaches.get(each.ruling.id, 0) > reach.number]
        if not 0 < len(later) <= TILES_A_TURN * len(game.setup.players):
            return None
        touched = any(near in lying and lying[near].ruling.id < min(later) for near in cell.neighbours())
        return min(later) if touched else None

    def _lifted(self, cell: Cell, observed: Observed, game: Game) -> Iterator[Lifted]:
        if cell in game.judge.table.lying:
            sighting = observed.sighting if observed.sighting.corners else None
            yield Lifted(cell, sighting=sighting, seat=observed.reach.seat if observed.reach else None)

    def _reread(self, cell: Cell, observed: Observed, game: Game) -> Iterator[Reread]:
        lying = game.judge.table.lying.get(cell)
        if lying is None or not observed.sighting.corners:
            return
        if (lying.seen_as, lying.fact.unsure) != (observed.sighting.tile, observed.unsure):
            yield Reread(lying.ruling.id, observed.sighting, observed.unsure)


def _earliest(new: dict[Cell, Observed], game: Game) -> Cell:
    """Of tiles that came into view together: one that touches the board, from the earliest reach, and legal if any is.

    The readings are fixed by now. This only chooses an order of play that nobody saw.
    """
    table = game.judge.table

    def lateness(cell: Cell) -> tuple[bool, int, bool, Cell]:
        apart = bool(table.lying) and not any(near in table.lying for near in cell.neighbours())
        reach = new[cell].reach
        return apart, reach.number if reach else 0, not table.board.is_legal(cell, new[cell].sighting.tile), cell

    return min(new, key=lateness)
