"""The calls of one game: it compares what has been announced with how the game stands, and announces the rest.

So a person's undo, the referee's own second thoughts and a crash between a fact and its call are all one case.
"""

import logging
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import UTC, datetime, timedelta

from pydantic import BaseModel, ValidationError

from api.session.calls.claims import Claim
from api.session.calls.languages import Words
from api.session.storage.saved_game import SavedGame
from api.wire.calls import CallJson, Values
from api.wire.events import GameState

_NOTE = "call "
_CALLED_ANEW = ("foul", "winner")
"""One of these that changes is taken back and called again. Any other is put right by the correction alone."""
_WITHDRAWN = {"winner": "says.no_result", "foul": "says.no_foul", "last_round": "says.no_last_round"}

_log = logging.getLogger(__name__)


class _Standing(BaseModel):
    """A claim that has been called and not taken back."""

    n: int
    type: str
    subject: str
    event: int | None
    player: str | None
    points: int
    fleeting: bool = False


_KEPT_OF_A_CLAIM = _Standing.model_fields.keys() - {"n"}


class _Kept(BaseModel):
    """A call as the journal has it, in a note of its own."""

    format: int = 1
    call: CallJson
    stands: dict[str, _Standing] = {}
    drops: list[str] = []
    off_air: bool = False


class Caller:
    """`hear` is for the referee's thread. `made` only grows, so any thread may read it."""

    def __init__(self, saved: SavedGame, keep: Callable[[], object] = lambda: None) -> None:
        """`keep` commits `saved.notes`. It is called before anyone can read the new calls."""
        self.game = saved.id
        self.made: list[CallJson] = []
        self.off_air: set[int] = set()
        """The numbers of the calls that only keep the record, since the game was not on the table."""
        self._is_off_air = False
        self._saved, self._keep = saved, keep
        self._standing: dict[str, _Standing] = {}
        self._accused: set[str] = set()
        """The subjects that have ever been called a foul."""
        self._totals: Counter[str | None] = Counter()
        self._heard: GameState | None = None
        self._turn: str | None = None
        self._new: list[CallJson] = []
        self._last_n = 0
        for name, text in sorted(note for note in list(saved.notes.items()) if note[0].startswith(_NOTE)):
            try:
                self._take_in(_Kept.model_validate_json(text))
            except ValidationError:
                _log.warning("the journal's %s of game %s is damaged, and was passed over", name, saved.id)
        self.made, self._new = self._new, []
        self.inherited = self._last_n
        """The last call that was made before the game was put on the table this time."""
        self._is_from_before_calls = bool(saved.rows) and not self.made

    def announced(self, type_: str) -> dict[int, str]:
        """By event, the content of each claim of this type that was called and has not been taken back."""
        standing = ((key, each) for key, each in self._standing.items() if each.type == type_)
        return {each.event: key.rpartition("|")[2] for key, each in standing if each.event}

    def hear(self, state: GameState, claimed: Callable[[], list[Claim]], *, off_air: bool = False) -> None:
        if state is self._heard:
            return
        self._heard, self._is_off_air = state, off_air
        claims = self._as_called(claimed())
        fresh = {
            key: claim
            for key, claim in claims.items()
            if claim.due and key not in self._standing and (claim.after is None or claim.after in self._standing)
        }
        gone: dict[tuple[str, str | None], dict[str, _Standing]] = {}
        for key, each in self._standing.items():
            if key not in claims and not each.fleeting:
                gone.setdefault((each.subject, each.player), {})[key] = each
        for about, dropped in reversed(gone.items()):
            types = {each.type for each in dropped.values()}.difference(_CALLED_ANEW)
            instead = [
                key for key, each in fresh.items() if (each.subject, each.player) == about and each.type in types
            ]
            self._correct(state, dropped, [fresh.pop(key) for key in instead])
        for claim in fresh.values():
            self._call(state, replace(claim, phrases=[*claim.phrases, *claim.advice()]), [claim])
        if state.turn and state.turn != self._turn:
            t = state.events[-1].t if state.events else 0.0
            self._call(state, Claim("turn", "", "", ["says.turn"], t, player=state.turn, routine=True))
        if self._is_from_before_calls:
            self._is_from_before_calls, self.inherited = False, self._last_n
        if self._new:
            self._keep()
            self.made += self._new
            self._new = []

    def _as_called(self, claims: list[Claim]) -> dict[str, Claim]:
        """By their keys. The camera's second thoughts on why a move was a foul, or on one that is over, are no news."""
        moves = {each.subject: (key, each) for key, each in self._standing.items() if each.type in ("foul", "tile")}
        keyed = {}
        for claim in claims:
            key, called = moves.get(claim.subject, (claim.key, None)) if claim.type == "foul" else (claim.key, None)
            if called is None or claim.is_amended:
                keyed[claim.key] = claim
            elif called.type == "foul":
                keyed[key if claim.is_put_right or claim.player == called.player else claim.key] = claim
            elif claim.is_put_right and claim.subject in self._accused:
                keyed[key] = claim
            else:
                keyed[claim.key] = replace(claim, routine=claim.is_put_right)
        return keyed

    def _correct(self, state: GameState, dropped: dict[str, _Standing], instead: list[Claim]) -> None:
        first, types = next(iter(dropped.values())), {each.type for each in dropped.values()}
        points = sum(each.points for each in instead) - sum(each.points for each in dropped.values())
        reasons = [phrase for type_, phrase in _WITHDRAWN.items() if type_ in types]
        if points:
            reasons.append(("says.gains" if points > 0 else "says.loses") if first.player else "says.changed")
        phrases = ["says.correction", *(reasons or ["says.changed" if instead else "says.undone"])]
        claim = Claim("correction", "", "", phrases, 0.0, first.event, first.player, points, routine=not reasons)
        self._call(state, claim, instead, dropped)

    def _call(
        self, state: GameState, claim: Claim, stands: Sequence[Claim] = (), drops: dict[str, _Standing] | None = None
    ) -> None:
        n, drops = self._last_n + 1, drops or {}
        totals = {name: self._totals[name] + claim.points * (name == claim.player) for name in state.scores}
        values: Values = {"name": claim.player or "", "count": abs(claim.points)}
        values |= {"total": totals.get(claim.player or "", 0), **claim.values}
        call = CallJson(
            n=n,
            type=claim.type,
            event=claim.event,
            player=claim.player,
            points=claim.points,
            totals=totals,
            text=" ".join(Words().sentences(claim.phrases, values)),
            at=clock_time(self._saved, claim.t) if self._is_from_before_calls else datetime.now(UTC),
            game=self.game,
            routine=claim.routine,
            corrects=sorted({each.n for each in drops.values()}),
            worm=claim.worm,
            phrases=claim.phrases,
            values=values,
        )
        standing = {
            each.key: _Standing(n=n, **{name: getattr(each, name) for name in _KEPT_OF_A_CLAIM}) for each in stands
        }
        kept = _Kept(call=call, stands=standing, drops=list(drops), off_air=self._is_off_air)
        self._saved.notes[f"{_NOTE}{n:06}"] = kept.model_dump_json()
        self._take_in(kept)

    def _take_in(self, kept: _Kept) -> None:
        for key in kept.drops:
            if dropped := self._standing.pop(key, None):
                self._totals[dropped.player] -= dropped.points
        for each in kept.stands.values():
            self._totals[each.player] += each.points
        self._standing |= kept.stands
        self._accused |= {each.subject for each in kept.stands.values() if each.type == "foul"}
        self._turn = kept.call.player if kept.call.type == "turn" else self._turn
        self._last_n = kept.call.n
        self._new.append(kept.call)
        if kept.off_air:
            self.off_air.add(kept.call.n)


def clock_time(saved: SavedGame, t: float) -> datetime:
    """The best guess for a game that has no calls: game time stands still while the referee is stopped."""
    try:
        return datetime.fromisoformat(saved.started).astimezone(UTC) + timedelta(seconds=t)
    except (ValueError, OverflowError):
        return datetime.fromtimestamp(0, UTC)
