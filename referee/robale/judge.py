"""Facts in, rulings out. Each fact costs the same however large the board has grown."""

from collections.abc import Callable, Container
from dataclasses import replace
from typing import Any

from referee.ledger import Entry
from referee.robale import facts
from referee.robale.facts import Fact, Laid, Lifted
from referee.robale.rulings import Happening, Lying, Ruling, Score, Verdict
from referee.robale.setup import Setup
from referee.robale.table import Table
from referee.robale.tiles import Cell
from referee.robale.turns import Breach, Turns
from referee.robale.violations import Foul, Violation


class Judge:
    def __init__(self, setup: Setup, *, stack_decides: bool = True, upheld: Container[int] = ()) -> None:
        """An entry that is `upheld` is a foul for as long as the likeliest readings show a violation."""
        self.setup = setup
        self._upheld = upheld
        self.table = Table(dead_ends_allowed=setup.dead_ends_allowed)
        self.turns = Turns(setup, stack_decides=stack_decides)
        self.rulings: list[Ruling] = []
        self.sheet: list[Score] = []
        self._stopped = False
        self._announced: dict[Happening, Ruling] = {}
        self._hearers: dict[type, Callable[[Entry[Any]], Ruling | None]] = {
            Laid: self._laid,
            Lifted: self._lifted,
            facts.TurnEnded: self._turn_ended,
            facts.LastRoundCalled: self._last_round_called,
            facts.Adjusted: self._adjusted,
            facts.GameEnded: self._game_ended,
        }

    @property
    def is_over(self) -> bool:
        return self._stopped or self.turns.is_over

    @property
    def ended_t(self) -> float | None:
        return self._announced[Happening.END].t if Happening.END in self._announced else None

    def scores(self) -> list[int]:
        return [sum(line.points for line in self.sheet if line.player == n) for n in range(len(self.setup.players))]

    def winners(self) -> list[int]:
        """Nobody until the game is over. Equal top scores share the win."""
        scores = self.scores()
        return [player for player, score in enumerate(scores) if self.is_over and score == max(scores)]

    def fouls_to_uphold(self, unsure: set[Cell]) -> tuple[int, ...]:
        """The fouls that stand through a new reading, by which the tiles on these cells are unsure.

        It takes more to withdraw a call than to hold one back, or readings that waver would do both again and again.
        A tile that its player has taken back needs no benefit of the doubt at all.
        """
        lying = {each.ruling.id for each in self.table.lying.values()}
        return tuple(
            ruling.id
            for ruling in self.rulings
            if ruling.verdict is Verdict.FOUL
            and any(ruling.id not in lying or unsure.isdisjoint(each.cells) for each in ruling.violations)
        )

    def hear(self, entry: Entry[Fact]) -> None:
        """Rule on the next fact. Those that reach into the past are `Game`'s to fold in first."""
        if ruling := self._hearers[type(entry.fact)](entry):
            self.rulings.append(ruling)
        self._announce(entry, Happening.LAST_ROUND, self.turns.in_last_round)
        self._announce(entry, Happening.END, self.is_over)

    def _announce(self, entry: Entry[Fact], milestone: Happening, reached: bool) -> None:
        if reached and milestone not in self._announced:
            self._announced[milestone] = Ruling(entry.id, entry.t, milestone)
            self.rulings.append(self._announced[milestone])
        elif not reached and milestone in self._announced:
            self.rulings.remove(self._announced.pop(milestone))

    def _laid(self, entry: Entry[Laid]) -> Ruling | None:
        fact, table = entry.fact, self.table
        if fact.cell in table.lying:
            return None
        player = self.turns.expected() if fact.player is None else fact.player
        ruling = Ruling(entry.id, entry.t, Happening.PLACE, player, fact.cell, fact.tile, fact.sighting, fact.unsure)
        ruling = replace(ruling, amended=entry.amended)
        if not table.board or (fact.found and fact.cell not in table.board):
            return self._set_out(fact, ruling)
        if fact.cell in table.missing and fact.tile in (table.board[fact.cell], table.accepted[fact.cell].seen_as):
            del table.missing[fact.cell]
            table.lying[fact.cell] = table.accepted[fact.cell]
            return replace(ruling, verdict=Verdict.RESTORED)
        if tampering := table.tampering(fact.cell, fact.tile):
            return self._tampered(fact, replace(ruling, breach=tampering[0]), home=tampering[1])
        return self._played(fact, ruling, player)

    def _set_out(self, fact: Laid, ruling: Ruling) -> Ruling:
        """The starting tile, or one that lay there before the referee joined."""
        if self.table.board:
            self.turns.count_found_tile()
        ruling = replace(ruling, type=Happening.FOUND if self.table.board else Happening.START, player=None)
        self.table.accept(Lying(fact, ruling))
        return ruling

    def _tampered(self, fact: Laid, ruling: Ruling, *, home: Cell) -> Ruling:
        if not fact.allowed:
            return self._kept_off(fact, replace(ruling, verdict=Verdict.FOUL))
        ruling = replace(ruling, verdict=Verdict.ALLOWED)
        self.table.forget(home)
        self.table.accept(Lying(fact, ruling))
        return ruling

    def _played(self, fact: Laid, ruling: Ruling, player: int) -> Ruling:
        placement = self.table.board.check(fact.cell, fact.tile)
        violations = tuple(each for each in placement.violations if not self.table.excuses(each))
        in_turn = player if fact.turn_of is None else fact.turn_of
        breach = Breach.AFTER_END if self._stopped else self.turns.breach(in_turn)
        if breach is not Breach.AFTER_END and fact.player_confirmed and fact.allowed is not False:
            breach = None
        if fact.allowed is False and not violations:
            breach = breach or Breach.REFUSED
        verdict = self._verdict(fact, violations, breach, is_upheld=ruling.id in self._upheld)
        ruling = replace(ruling, violations=violations, breach=breach, verdict=verdict)
        lies_apart = any(each.kind is Foul.NOT_TOUCHING for each in violations)
        if ruling.verdict is Verdict.FOUL or (ruling.verdict is Verdict.QUESTIONED and lies_apart):
            if ruling.verdict is Verdict.FOUL and breach is None:
                self.turns.begin_laying(in_turn)
            return self._kept_off(fact, ruling)
        self.turns.begin_laying(in_turn)
        self.turns.newest.cells.append(fact.cell)
        worms = placement.completed
        scores = tuple(Score(ruling.id, self.setup.scorer(worm.species, player), worm.length, worm) for worm in worms)
        self.sheet.extend(scores)
        ruling = replace(ruling, scores=scores)
        self.table.accept(Lying(fact, ruling), placement)
        return ruling

    def _verdict(
        self, fact: Laid, violations: tuple[Violation, ...], breach: Breach | None, *, is_upheld: bool
    ) -> Verdict:
        if fact.allowed:
            return Verdict.ALLOWED if violations or breach else Verdict.ACCEPTED
        if fact.allowed is False or breach is Breach.AFTER_END:
            return Verdict.FOUL
        if not violations:
            return Verdict.ACCEPTED
        in_doubt = all(fact.is_doubted_in(each) or self.table.is_doubted_in(each) for each in violations)
        return Verdict.QUESTIONED if in_doubt and not is_upheld else Verdict.FOUL

    def _kept_off(self, fact: Laid, ruling: Ruling) -> Ruling:
        self.table.lying[fact.cell] = Lying(fact, ruling)
        return ruling

    def _lifted(self, entry: Entry[Lifted]) -> Ruling | None:
        fact, table = entry.fact, self.table
        lying = table.lying.pop(fact.cell, None)
        if lying is None:
            return None
        player = lying.ruling.player if fact.player is None else fact.player
        sighting = fact.sighting or lying.fact.sighting
        ruling = Ruling(entry.id, entry.t, Happening.REMOVE, player, fact.cell, lying.tile, sighting, lying.fact.unsure)
        ruling = replace(ruling, verdict=Verdict.TAKEN_BACK, amended=entry.amended)
        if not table.counts(fact.cell):
            return ruling
        if fact.cell in self.turns.retractable and not self._stopped:
            return replace(ruling, scores=self._take_back(fact.cell))
        if all(each.ruling.type is not Happening.PLACE for each in table.accepted.values()):
            # Until a tile is played, the starting tile may be changed, and the last game's board cleared away.
            table.forget(fact.cell)
            self.turns.set_out(len(table.board))
            return ruling
        if fact.allowed:
            table.forget(fact.cell)
            return replace(ruling, verdict=Verdict.ALLOWED)
        verdict = Verdict.QUESTIONED if fact.unsure and fact.allowed is None else Verdict.FOUL
        table.missing[fact.cell] = replace(ruling, verdict=verdict, breach=Breach.REMOVED)
        return table.missing[fact.cell]

    def _take_back(self, cell: Cell) -> tuple[Score, ...]:
        """Undo a tile of this turn, with the worms that ran through it. The turn's other tile may be left adrift."""
        ids = {self.table.accepted[each].ruling.id for each in self.turns.retractable}
        lost = [line for line in self.sheet if line.id in ids and line.worm and cell in line.worm.cells]
        self.sheet = [line for line in self.sheet if line not in lost]
        self.table.forget(cell)
        self.turns.take_back(cell)
        for other in set(self.turns.retractable).intersection(cell.neighbours()):
            if not any(near in self.table.board for near in other.neighbours()):
                self._cast_adrift(other)
        return tuple(replace(line, points=-line.points) for line in lost)

    def _cast_adrift(self, cell: Cell) -> None:
        lying = self.table.accepted[cell]
        self.table.forget(cell)
        self.turns.take_back(cell)
        apart = (Violation(Foul.NOT_TOUCHING, (cell,)),)
        self._kept_off(lying.fact, replace(lying.ruling, verdict=Verdict.FOUL, violations=apart, scores=()))

    def _turn_ended(self, entry: Entry[facts.TurnEnded]) -> Ruling | None:
        player = self.turns.current.player if entry.fact.player is None else entry.fact.player
        if not all(map(self.table.counts, entry.fact.photographed)):
            self.turns.hold_open(player)
            return None
        turn = None if self._stopped else self.turns.end(player, timed_out=entry.fact.timed_out)
        if turn is None:
            return None
        happening = Happening.END_TURN if turn.cells else Happening.PASS
        return Ruling(entry.id, entry.t, happening, player, amended=entry.amended)

    def _last_round_called(self, entry: Entry[facts.LastRoundCalled]) -> None:
        if entry.fact.on:
            self.turns.call_last_round()
        elif entry.fact.for_now:
            self.turns.count_again()

    def _adjusted(self, entry: Entry[facts.Adjusted]) -> Ruling:
        line = Score(entry.id, entry.fact.player, entry.fact.points, reason=entry.fact.reason)
        self.sheet.append(line)
        return Ruling(entry.id, entry.t, Happening.ADJUST, line.player, scores=(line,), amended=entry.amended)

    def _game_ended(self, _entry: Entry[facts.GameEnded]) -> None:
        self._stopped = True
