"""One game in progress: its referee, its clock, and the record that goes to the journal."""

import logging
import math
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, Self

from api.session.calls.caller import Caller
from api.session.calls.claims import Claim, claims_of
from api.session.camera.rotation import with_seats_turned
from api.session.plugin import referee_of
from api.session.referee import R, Referee, Seated
from api.session.storage import codec
from api.session.storage.database import FORMAT
from api.session.storage.idempotency import note_command
from api.session.storage.journal import Journal
from api.session.storage.saved_game import Row, SavedGame
from api.session.table_config import TableConfig
from api.wire.events import GameState
from api.wire.state import GameJson, GameViewJson, History, PlayerJson, UndoableJson
from calibration.settings import GamePlan, Seating
from referee.ledger import Entry, Redo, Undo
from referee.refusal import Refusal
from referee.robale.tracking.seats import turn_since_seating
from vision.sources.frame import Frame

MOST_ENTRIES = 20_000
"""A whole game has a few hundred. Every correction judges them all again."""
_CLOCK_NOTE, _EPOCH_NOTE, _FORMAT_NOTE = "clock", "epoch", "format"
_UNREADABLE = (ValueError, LookupError, TypeError)

_log = logging.getLogger(__name__)


class GameSession:
    """The referee's `GameContext`. Without a journal nothing is kept, as in a demo or a replay."""

    def __init__(self, saved: SavedGame, config: TableConfig | None = None, journal: Journal | None = None) -> None:
        self.saved = saved
        self.config = config or TableConfig()
        self.now = 0.0
        self.frame: Frame | None = None
        self.unreadable = 0
        """Entries of the journal that are missing, or had to be passed over or guessed at."""
        self._journal = journal
        self._state: GameState | None = None
        self._frame_offset_s: float | None = None
        self._last_frame_t = 0.0
        self._is_holding = self._is_unsaved = False
        self._setup = setup_of(saved)
        self.referee = self._new_referee()
        try:
            self._read(self.referee.recall)
            self.referee.catch_up()
        except _UNREADABLE:
            # A damaged entry that only the judge stumbles on is found by judging them one at a time.
            self.referee = self._new_referee()
            self._read(self.referee.hear)
        self.now = max(self.now, _noted_clock(saved))
        if _FORMAT_NOTE not in saved.notes:
            self._migrate()

    @classmethod
    def begin(cls, kind: str, setup: Seated, config: TableConfig, journal: Journal | None = None) -> Self:
        return cls(SavedGame(kind, codec.encode(setup)), config, journal)

    def _new_referee(self) -> Referee[Any, Any, Any]:
        return referee_of(self.saved.kind)(self._setup, self)

    def _read(self, take_in: Callable[[Entry[Any]], None]) -> None:
        rows = list(self.saved.rows)
        self.now, self.unreadable = 0.0, max(0, rows[-1].id - len(rows)) if rows else 0
        for row in rows:
            try:
                # A damaged time costs no points: the entry then shares the time of the one before.
                t = row.t if isinstance(row.t, int | float) and math.isfinite(row.t) else self.now
                take_in(Entry(row.id, t, codec.decode(row.fact, self.referee.fact_types)))
                self.now = max(self.now, t)
                # Facts are written in ASCII, so anything else is a damaged byte.
                self.unreadable += not row.fact.isascii()
            except _UNREADABLE:
                _log.debug("entry %s cannot be read", row.id, exc_info=True)
                self.unreadable += 1

    def _migrate(self) -> None:
        """In memory. It reaches the journal with the game's next save, so only looking at a game changes no file."""
        for fact in self.referee.migration(lambda type_: Caller(self.saved).announced(type_)):
            self._append(fact)
        self.saved.notes[_FORMAT_NOTE] = str(FORMAT)

    def _append(self, fact: Any) -> int:
        rows = self.saved.rows
        row = Row(rows[-1].id + 1 if rows else 1, self.now, codec.encode(fact))
        self.referee.hear(Entry(row.id, row.t, fact))
        rows.append(row)
        return row.id

    def write(self, fact: Any, *, evidence: bytes | None = None) -> int:
        if len(self.saved.rows) >= MOST_ENTRIES:
            raise Refusal("game_too_long", f"a game holds {MOST_ENTRIES} entries: start a new one", most=MOST_ENTRIES)
        entry_id = self._append(fact)
        if evidence:
            self.saved.unsaved_evidence[entry_id] = evidence
            self.saved.pictured.add(entry_id)
        if self._journal and self.referee.timed_until() > self.now:
            self.saved.notes[_EPOCH_NOTE] = str(time.time() - self.now)
        note_command(self.saved)
        self._save()
        self.changed()
        return entry_id

    def referee_of_kind(self, kind: type[R]) -> R:
        referee = self.referee.part(kind)
        if referee is None:
            raise Refusal("other_game", f"that is for a game of {kind.name}: start one first", game=kind.name)
        return referee

    def changed(self) -> None:
        self._state = None

    def state(self) -> GameState:
        """The very same object for as long as nothing changes."""
        if self._state is None:
            self._state = self.referee.state()
        return self._state

    def claims(self) -> list[Claim]:
        return claims_of(self.state(), self.referee.claims(self.state()))

    def view(self, *, demo: bool = False) -> GameViewJson:
        parts = dict(self.state()) | dict(self.history())
        return GameViewJson.model_construct(**parts, game=self.heading(demo=demo), plan=self.plan)

    def evidence_address(self, entry_id: int) -> str | None:
        return f"/api/games/{self.saved.id}/evidence/{entry_id}.jpg" if entry_id in self.saved.pictured else None

    def note(self, key: str, text: str) -> None:
        if self.saved.notes.get(key) != text:
            self.saved.notes[key] = text
            self._save()

    def note_clock(self) -> None:
        """Otherwise game time would go back to the last entry, and a round that is over would run again."""
        self.note(_CLOCK_NOTE, f"{len(self.saved.rows)} {self.now}")

    def catch_up_clock(self) -> None:
        """Game time stands still while the game is away, but the players of a timed round have gone by real time."""
        with suppress(KeyError, ValueError):
            real = time.time() - float(self.saved.notes[_EPOCH_NOTE])
            self.now = max(self.now, min(real, self.referee.timed_until()))

    def noted(self, key: str) -> str | None:
        return self.saved.notes.get(key)

    def see(self, frame: Frame) -> Frame:
        """Show the referee a frame."""
        self._frame_offset_s, self._last_frame_t = self.source_began(frame), frame.t
        self.now = max(self.now, frame.t + self._frame_offset_s)
        self.frame = replace(frame, t=self.now)
        # All that one picture shows is one commit: a kill between a photo's two tiles would shift the order of play.
        with self._one_commit():
            self.referee.see(self.frame)
        self.referee.tick()
        self.announce()
        return self.frame

    def source_began(self, frame: Frame) -> float:
        """The game time at this frame's second 0. A source's time runs on from game time as it stood at its first."""
        if self._frame_offset_s is None or frame.t < self._last_frame_t:
            return self.now - frame.t
        return self._frame_offset_s

    def wait(self, seconds: float, *, camera_works: bool) -> None:
        """Let time pass with no frame."""
        self.now += seconds
        self.frame = self.frame if camera_works else None
        self.referee.tick()
        self.announce()

    @cached_property
    def calls(self) -> Caller:
        """Read on first use, so that listing past games does not parse them."""
        return Caller(self.saved, self._save)

    def announce(self, *, off_air: bool = False) -> None:
        # A game that holds no more entries must still be shown.
        with suppress(Refusal):
            self.referee.conclude()
        self.calls.hear(self.state(), self.claims, off_air=off_air)

    def refit(self, config: TableConfig, *, new_camera: bool = False) -> None:
        self.config = config
        if new_camera:
            self._frame_offset_s = self.frame = None
        self.referee.refit(new_camera=new_camera)
        self.changed()

    def next_to_undo(self) -> int | None:
        return self.referee.ledger.next_to_undo(
            {event.id for event in (*self.state().events, *self.referee.unlisted())}
        )

    def next_to_redo(self) -> int | None:
        """One that no longer fits what the camera has seen since must not bar the way to those behind it."""
        for entry_id in self.referee.ledger.redoable():
            with suppress(Refusal):
                self._check(Redo(entry_id))
                return entry_id
        return None

    def history(self) -> History:
        ledger, state = self.referee.ledger, self.state()
        # Where events share an id, the first is the entry's own.
        known = {event.id: event for event in reversed([*state.events, *state.undone, *self.referee.unlisted()])}

        def named(entry_id: int | None) -> UndoableJson | None:
            if entry_id is None:
                return None
            event = known.get(subject := ledger.subject(entry_id))
            kind, player = (event.type, event.player) if event else ("entry", None)
            pick = ledger.pick(entry_id)
            return UndoableJson(
                id=entry_id,
                type=kind,
                player=player,
                correction=subject != (pick.target if pick else entry_id),
                pick=None if pick is None else "struck" if isinstance(pick, Undo) else "restored",
            )

        undo, redo = named(self.next_to_undo()), named(self.next_to_redo())
        return History(
            can_undo=bool(undo), can_redo=bool(redo), next_undo=undo, next_redo=redo, corrections=ledger.corrections()
        )

    def undo(self, entry_id: int | None = None) -> None:
        """Naming any entry but the one that is next picks it out of the history."""
        target = entry_id or self.next_to_undo()
        if target is None:
            raise Refusal("nothing_to_undo", "there is nothing to undo")
        self._switch(Undo(target, picked=target != self.next_to_undo()))

    def redo(self, entry_id: int | None = None) -> None:
        target = entry_id or self.next_to_redo()
        if target is None:
            raise Refusal("nothing_to_redo", "there is nothing to redo")
        self._switch(Redo(target, picked=target != self.next_to_redo()))

    def strike(self, entry_id: int) -> None:
        """It never happened. Undo brings it back, even if it was the newest."""
        self._switch(Undo(entry_id, picked=True))

    def _switch(self, fact: Undo | Redo) -> None:
        self._check(fact)
        self.write(replace(fact, picked=False) if self.referee.ledger.pick(fact.target) else fact)

    def _check(self, fact: Undo | Redo) -> None:
        """Whatever it brings back must still fit the table."""
        pick = self.referee.ledger.pick(fact.target)
        if type(fact) is type(pick) if pick else isinstance(fact, Redo):
            self.referee.check_redo(pick.target if pick else fact.target)

    @property
    def plan(self) -> GamePlan:
        """For playing it again, so with the seats as they lie in the picture now."""
        players = [Seating(name=each.name, seat=each.seat) for each in self.referee.setup.players]
        plan = GamePlan(game=self.saved.kind, players=players).model_copy(update=self.referee.house_rules())
        return with_seats_turned(plan, turn_since_seating(self, self.config.heading))

    def heading(self, *, demo: bool = False) -> GameJson:
        players = [PlayerJson(name=each.name, seat=each.seat) for each in self.referee.setup.players]
        return GameJson(id=self.saved.id, game=self.saved.kind, players=players, started=self.saved.started, demo=demo)

    @contextmanager
    def _one_commit(self) -> Iterator[None]:
        self._is_holding = True
        try:
            yield
        finally:
            self._is_holding = False
            if self._is_unsaved:
                self._save()

    def _save(self) -> None:
        self._is_unsaved = self._is_holding
        if self._journal and not self._is_holding:
            self._journal.save(self.saved)


def _noted_clock(saved: SavedGame) -> float:
    """Game time when the game was put away, unless an entry has come since."""
    with suppress(ValueError):
        entries, now = map(float, saved.notes.get(_CLOCK_NOTE, "").split())
        if entries == len(saved.rows) and math.isfinite(now):
            return now
    return 0.0


def setup_of(saved: SavedGame) -> Seated:
    try:
        setup: Seated = codec.decode(saved.setup, [referee_of(saved.kind).setup_type])
    except ValueError as error:
        raise Refusal("game_damaged", f"the game {saved.id} is damaged and cannot be opened") from error
    return setup
