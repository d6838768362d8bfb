"""How what the camera has seen differs from the record, as facts."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from referee.robale.board import Board
from referee.robale.facts import Laid, Lifted, Recredited, Reread, Sighting
from referee.robale.game import Game
from referee.robale.rulings import Ruling
from referee.robale.setup import TILES_A_TURN
from referee.robale.tiles import Cell
from referee.robale.tracking.attribution import Attribution
from referee.robale.tracking.observation import Stay
from referee.robale.violations import Violation

Told = Laid | Lifted | Reread | Recredited


class Tracker:
    """Tells each coming and going of a tile once. What a person then makes of it, the camera never overrules.

    It holds no board, only the entry that tells of each stay.
    """

    def __init__(self, game: Game) -> None:
        self._game = game
        self._attribution = Attribution(game)
        self._entries: dict[int, int | None] = {}
        self._lifted: set[int] = set()
        self._came_after_the_end = game.judge.is_over

    def resume(self) -> list[Stay]:
        """What a camera last knew of this game, for it to find again."""
        game = self._game
        lying = game.judge.table.lying
        seen = {cell: each for cell, each in lying.items() if each.fact.sighting and cell not in game.dismissed}
        stays: list[Stay] = []
        # With nothing seen yet, tiles entered by hand are all there is to find the board's cells by.
        for cell, each in (seen or lying).items():
            self._entries[len(stays)] = each.ruling.id
            stays.append(Stay(len(stays), cell, each.fact.sighting or Sighting(each.tile, ()), each.fact.unsure))
        for cell, tile in game.dismissed.items():
            if seen and tile is not None:
                self._entries[len(stays)] = None
                stays.append(Stay(len(stays), cell, Sighting(tile, ())))
        return stays

    def said(self) -> dict[int, Laid]:
        """The facts in which people have said what tiles are, by the numbers of their stays."""
        facts = ((entry.id, entry.fact) for entry in self._game.ledger.in_force())
        words = {id_: fact for id_, fact in facts if isinstance(fact, Laid) and fact.tile_confirmed}
        return {stay: words[entry] for stay, entry in self._entries.items() if entry in words}

    def undone(self, stays: Iterable[Stay]) -> list[Stay]:
        """Those that still lie there, though a person has struck them from the record."""
        lying = self._game.judge.table.lying
        return [each for each in stays if each.number in self._entries and not (each.departure or each.cell in lying)]

    def forget(self, stays: Iterable[Stay]) -> None:
        """These are to be told of again."""
        for stay in stays:
            del self._entries[stay.number]

    def facts(self, stays: Iterable[Stay]) -> Iterator[Told]:
        """Write each fact to the game before taking the next. One that is not written is given again next time."""
        stays = list(stays)
        # Once for all: half way through a new reading, the board may have clashes that were never there.
        upholds = self._game.judge.fouls_to_uphold({each.cell for each in stays if each.unsure and not each.departure})
        for fact in self._differences(stays):
            # A finished game that is opened again may be read by other nets, and only a person changes its result.
            is_settled = self._came_after_the_end and self._game.judge.is_over
            if not (is_settled and isinstance(fact, Reread | Recredited)):
                yield replace(fact, upholds=upholds) if isinstance(fact, Reread) else fact

    def _differences(self, stays: list[Stay]) -> Iterator[Told]:
        rulings = {each.id: each for each in self._game.judge.rulings if each.tile is not None}
        violations = [violation for ruling in rulings.values() for violation in ruling.violations]
        for stay in stays:
            if ruling := rulings.get(self._entries.get(stay.number) or 0):
                yield from self._reread(stay, ruling, violations)
        for stay in stays:
            if stay.departure and stay.number in self._entries and stay.number not in self._lifted:
                if stay.cell in self._game.judge.table.lying:
                    reach, corners = stay.departure.reach, stay.departure.corners
                    sighting = replace(stay.sighting, corners=corners) if corners else None
                    yield Lifted(stay.cell, sighting=sighting, seat=reach.seat if reach else None)
                self._lifted.add(stay.number)
        new = [stay for stay in stays if stay.number not in self._entries and not stay.departure]
        joining = not self._game.judge.table.board and not _is_first_turn(new)
        unwatched = [stay for stay in new if stay.reach is None]
        while new:
            new.remove(stay := min(new, key=self._lateness))
            is_unordered = len(unwatched) > 1 and stay.reach is None
            yield from self._laid(stay, found=joining and stay.reach is None, is_unordered=is_unordered)

    def _laid(self, stay: Stay, *, found: bool, is_unordered: bool) -> Iterator[Told]:
        game, seen = self._game, stay.sighting
        lying = game.judge.table.lying.get(stay.cell)
        if lying and lying.seen_as in (None, seen.tile):
            yield from self._reread(stay, lying.ruling)
            self._entries[stay.number] = lying.ruling.id
            return
        if lying:
            yield Lifted(stay.cell)
        seat = stay.reach.seat if stay.reach else None
        fact = Laid(stay.cell, seen.tile, None, seen, stay.unsure, seat=seat, found=found)
        yield from [fact] if found else self._attribution.facts(fact, stay.reach, is_unordered=is_unordered)
        self._entries[stay.number] = game.ledger.last_id

    def _reread(self, stay: Stay, ruling: Ruling, violations: Iterable[Violation] = ()) -> Iterator[Reread]:
        old, new = ruling.sighting, stay.sighting
        if old is None:
            if new.corners:
                yield Reread(ruling.id, new, stay.unsure)
            return
        is_other = (old.tile, old.design, old.turn, ruling.unsure) != (new.tile, new.design, new.turn, stay.unsure)
        if is_other or any(self._is_swayed(stay, old, each) for each in violations if stay.cell in each.cells):
            fact = self._game.ledger.standing(ruling.id)
            if isinstance(fact, Laid) and not fact.is_final:
                yield Reread(ruling.id, replace(new, corners=old.corners), stay.unsure)

    def _is_swayed(self, stay: Stay, old: Sighting, violation: Violation) -> bool:
        """Chances waver, and matter only where they decide between a foul and a question."""
        before, now = (Laid(stay.cell, each.tile, sighting=each) for each in (old, stay.sighting))
        return before.is_doubted_in(violation) != now.is_doubted_in(violation)

    def _lateness(self, stay: Stay) -> tuple[bool, int, bool, Cell]:
        """Of tiles that came into view together, the first touches the board, is of the earliest reach, and is legal.

        The readings are fixed by now. This only chooses an order of play that nobody saw.
        """
        table = self._game.judge.table
        apart = bool(table.lying) and not any(near in table.lying for near in stay.cell.neighbours())
        is_illegal = not table.board.is_legal(stay.cell, stay.sighting.tile)
        return apart, stay.reach.number if stay.reach else 0, is_illegal, stay.cell


def _is_first_turn(stays: list[Stay]) -> bool:
    """Whether a board that was already lying there can pass as played, since no point and no foul hangs on it."""
    board = Board({stay.cell: stay.sighting.tile for stay in stays})
    return len(stays) <= 1 + TILES_A_TURN and not board.worms() and not board.violations()
