"""A game of Robale: its ledger, and a judge that is kept up with it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from referee.ledger import Amend, Entry, Ledger, Redo, Undo
from referee.robale.facts import (
    BoardReplaced,
    Fact,
    Laid,
    LastRoundCalled,
    Lifted,
    Recredited,
    Reread,
    SpeciesPicked,
    SpeciesRenamed,
)
from referee.robale.judge import Judge
from referee.robale.renaming import as_renamed
from referee.robale.rulings import Ruling
from referee.robale.setup import Setup
from referee.robale.tiles import Cell, Tile

Written = Fact | Undo | Redo | Amend[Fact]


class Game:
    """
    >>> from referee.players import Player
    >>> game = Game(Setup((Player("Ala"), Player("Bo"))))
    >>> _ = game.write(0.0, Laid(Cell(0, 0), Tile.parse("red:>E")))
    >>> [ruling.points for ruling in game.write(4.0, Laid(Cell(0, 1), Tile.parse("red:<W")))]
    [2]
    """

    def __init__(self, setup: Setup, ledger: Ledger[Fact] | None = None) -> None:
        self.setup = setup
        self.ledger = ledger or Ledger()
        self.dismissed: dict[Cell, Tile | None] = {}
        """Cells where a person undid what the camera saw: its reading, or None where it saw the tile go."""
        self.choices: list[Entry[Fact]] = []
        """The entries that pick species or call the last round off: they change other rulings, but bring none."""
        self.rehear()

    def write(self, t: float, fact: Written) -> list[Ruling]:
        """Add a fact or a correction, and give the rulings that it brought."""
        entry = Entry(self.ledger.last_id + 1, t, fact)
        self.ledger.write(entry)
        self.follow(entry)
        return [ruling for ruling in self.judge.rulings if ruling.id == entry.id]

    def follow(self, entry: Entry[Written]) -> None:
        """Take in the entry that has just been written to the ledger."""
        fact = entry.fact
        if isinstance(fact, Undo | Redo | Amend) or _reaches_back(fact):
            self.rehear()
            return
        self.judge.hear(Entry(entry.id, entry.t, fact))
        if isinstance(fact, Laid | Lifted):
            self.dismissed.pop(fact.cell, None)

    def rehear(self) -> None:
        """Judge the whole ledger anew."""
        entries = self.ledger.in_force()
        self.judge = judged(self.setup, entries)
        self.choices = [entry for entry in (*entries, *self.ledger.undone()) if _is_choice(entry.fact)]
        newest = {entry.fact.cell: entry.id for entry in entries if isinstance(entry.fact, Laid | Lifted)}
        self.dismissed = {
            fact.cell: fact.sighting.tile if isinstance(fact, Laid) and fact.sighting else None
            for entry in self.ledger.undone()
            if isinstance(fact := entry.fact, Laid | Lifted) and entry.id > newest.get(fact.cell, 0)
            if isinstance(fact, Lifted) == (fact.cell in self.judge.table.lying)
        }


def judged(setup: Setup, entries: Sequence[Entry[Fact]]) -> Judge:
    """A judge that has heard these facts, with those that reach into the past folded into it."""
    setup, entries = as_renamed(setup, _of_the_last_board(entries))
    picked = [entry.fact.species for entry in entries if isinstance(entry.fact, SpeciesPicked)]
    postponed = max((entry.id for entry in entries if _postpones(entry.fact)), default=0)
    upheld = next((entry.fact.upholds for entry in reversed(entries) if isinstance(entry.fact, Reread)), ())
    judge = Judge(replace(setup, picked=picked[-1]) if picked else setup, stack_decides=not postponed, upheld=upheld)
    for entry in _in_order_of_play(_as_recredited(_as_reread(entries))):
        overruled = isinstance(entry.fact, LastRoundCalled) and entry.id < postponed
        if not overruled and not isinstance(entry.fact, Reread | Recredited | SpeciesPicked):
            judge.hear(entry)
    return judge


def _reaches_back(fact: Fact) -> bool:
    late = isinstance(fact, Laid) and fact.before is not None
    return late or isinstance(fact, Reread | Recredited | BoardReplaced | SpeciesRenamed) or _is_choice(fact)


def _is_choice(fact: Fact) -> bool:
    return isinstance(fact, SpeciesPicked) or _postpones(fact)


def _postpones(fact: Fact) -> bool:
    return isinstance(fact, LastRoundCalled) and not fact.on


def _of_the_last_board(entries: Sequence[Entry[Fact]]) -> list[Entry[Fact]]:
    began = max((entry.id for entry in entries if isinstance(entry.fact, BoardReplaced)), default=0)
    return [each for each in entries if each.id > began or not isinstance(each.fact, Laid | Lifted | BoardReplaced)]


def _as_reread(entries: Sequence[Entry[Fact]]) -> list[Entry[Fact]]:
    looks = {entry.fact.target: entry.fact for entry in entries if isinstance(entry.fact, Reread)}

    def improved(fact: Laid, look: Reread) -> Laid:
        if fact.tile_confirmed:
            is_kept = fact.answered is not None and fact.answered.is_kept(fact.tile, look.sighting.tile)
            return replace(fact, sighting=look.sighting, tile=look.sighting.tile if is_kept else fact.tile)
        return replace(fact, sighting=look.sighting, tile=look.sighting.tile, unsure=look.unsure)

    return [
        replace(entry, fact=improved(entry.fact, looks[entry.id]))
        if entry.id in looks and isinstance(entry.fact, Laid)
        else entry
        for entry in entries
    ]


def _as_recredited(entries: Sequence[Entry[Fact]]) -> list[Entry[Fact]]:
    credits = {entry.fact.target: entry.fact for entry in entries if isinstance(entry.fact, Recredited)}
    return [
        replace(entry, fact=replace(entry.fact, player=credit.player, player_unsure=credit.unsure))
        if (credit := credits.get(entry.id)) and isinstance(entry.fact, Laid) and not entry.fact.player_confirmed
        else entry
        for entry in entries
    ]


def _in_order_of_play(entries: Sequence[Entry[Fact]]) -> Iterator[Entry[Fact]]:
    """A tile noticed late goes just before the entry that it names, which may itself have been moved."""
    places: dict[int, tuple[float, ...]] = {}
    last = float("inf")
    for entry in entries:
        before = entry.fact.before if isinstance(entry.fact, Laid) else None
        places[entry.id] = (*(places[before][:-1] if before in places else ()), entry.id, last)
    return iter(sorted(entries, key=lambda entry: places[entry.id]))
