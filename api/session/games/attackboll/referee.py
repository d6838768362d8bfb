"""Attackboll's referee: keeps the field, runs the rounds, and writes what people say of them."""

import json
from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import get_args

from api.session.calls.claims import Claim
from api.session.calls.languages import Words, message
from api.session.games.attackboll.calls import moments, round_claims
from api.session.games.attackboll.field_camera import PATIENCE_S, FieldCamera
from api.session.games.attackboll.state import events_of, field_json, round_json
from api.session.games.attackboll.trial import Trial
from api.session.referee import Demo, GameContext, Referee
from api.session.score_sheet import Sheet
from api.session.table_config import TableConfig
from api.wire.attackboll import AttackbollJson, AttackbollState
from api.wire.base import Message
from calibration.baskets.checks import with_empty
from calibration.baskets.field import load_field, save_field
from calibration.baskets.proposal import propose_baskets
from calibration.settings import GamePlan
from referee.attackboll.facts import (
    Counted,
    CountSet,
    Ended,
    Fact,
    Said,
    Seen,
    SpadesTouched,
    Started,
    TakenOut,
    TakingOut,
)
from referee.attackboll.judge import Judge, Setup, judged
from referee.attackboll.migration.counts import missing_counts
from referee.attackboll.round import Phase
from referee.attackboll.rules import Basket
from referee.errors import InputError
from referee.ledger import Amend, Entry, Redo, Undo
from referee.players import Player
from referee.refusal import Refusal
from simulator.attackboll.demo import START_S, demo_round
from vision.balls.field import Field
from vision.sources.frame import Frame

CLOCK_STEP_S = 0.25
"""Pages are told the time this often, so that one that opens in mid-round has the right clock."""


class AttackbollReferee(Referee[Setup, Fact, AttackbollState]):
    name = "attackboll"
    order = 2
    setup_type = Setup
    fact_types = get_args(Fact)

    def __init__(self, setup: Setup, context: GameContext) -> None:
        super().__init__(setup, context)
        self.judge = Judge(setup)
        self.camera = FieldCamera(context)
        self.challenger: int | None = None
        """Who plays the next round, if a match decides that. Otherwise players take turns."""
        self._loaded = False
        self._trouble: Message | None = None
        self._shown: object = None

    @classmethod
    def set_up(cls, plan: GamePlan) -> Setup:
        return Setup(plan.seated())

    @classmethod
    def demo(cls) -> Demo[Setup]:
        return Demo(demo_round(), Setup((Player("Ala"), Player("Bo"))), TableConfig(), (Started(0, START_S),))

    @property
    def field(self) -> Field | None:
        """Read from its file on first use."""
        if not self._loaded:
            self._loaded, path = True, self.context.config.baskets_file
            try:
                self.camera.use(load_field(path) if path and path.exists() else None)
            except InputError as error:
                self._trouble = _message("baskets_do_not_fit", error)
        return self.camera.field

    def follow(self, entry: Entry[Fact | Undo | Redo | Amend[Fact]]) -> None:
        if isinstance(entry.fact, Undo | Redo | Amend):
            self.catch_up()
        else:
            self.judge.hear(Entry(entry.id, entry.t, entry.fact))

    def is_from_camera(self, fact: object) -> bool:
        return isinstance(fact, Seen)

    def catch_up(self) -> None:
        self.judge = judged(self.setup, self.ledger)

    def migration(self, announced: Callable[[str], Mapping[int, str]]) -> list[Counted]:
        counts = {id_: dict(zip(Basket, json.loads(said), strict=True)) for id_, said in announced("round").items()}
        return missing_counts(self.setup, self.ledger, self.context.now, counts)

    def conclude(self) -> None:
        for round_ in self.judge.uncounted(self.context.now):
            self.context.write(round_.count())

    def put_away(self) -> None:
        """A finished game gets no better view of its last round."""
        if self.judge.is_over and (round_ := self.judge.round) and round_.awaited:
            self.camera.give_up(round_)
            self.conclude()

    def see(self, frame: Frame) -> None:
        # With no file to keep baskets in, as in the demo, there is no set-up either: the proposal stands.
        unattended = self.field is None and self.context.config.baskets_file is None
        if unattended and self.camera.is_new_camera(frame) and (outlines := propose_baskets(frame.picture)):
            self.use(with_empty(Field(outlines), frame.picture))
        self.camera.see(frame, self.judge.emptied or self.judge.round)
        if self.camera.trial and (field := self.camera.trial.learnt(self.needed_field())):
            self._keep(field)

    def tick(self) -> None:
        round_, tracker, now = self.judge.round, self.camera.tracker, self.context.now
        if round_:
            self.camera.tick(round_)
        trial = self.camera.trial and tuple(self.camera.trial.verdicts.values())
        clock = round_ and (round_.phase(now), min(now, round_.end) // CLOCK_STEP_S)
        scene = tracker and (tracker.view.pose.round(2).tobytes(), tracker.heaps, tracker.pose_tracker.is_lost)
        if (clock, scene, trial) != self._shown:
            self._shown = (clock, scene, trial)
            self.context.changed()

    def timed_until(self) -> float:
        """After a long absence the buzzer has gone, and the camera still has a moment for a last view."""
        round_ = self.judge.round
        return round_.end + PATIENCE_S / 3 if round_ and self.context.now < round_.end else 0.0

    def refit(self, *, new_camera: bool) -> None:
        if new_camera:
            self.camera.use(self.camera.field)

    def use(self, field: Field) -> None:
        """Play on this field from now on, and keep it for the next evening."""
        if (round_ := self.judge.round) and round_.filmed and self.field and self.context.now < round_.end:
            raise Refusal("round_running", "a round is being played: stop it first")
        self.camera.trial = self.camera.trial and Trial()
        self._keep(field)

    def try_balls(self, *, on: bool) -> None:
        """Begin or end the trial of one ball in each basket. A round's start ends it too."""
        if on:
            self.needed_field()
            if (round_ := self.judge.round) and round_.phase(self.context.now) is not Phase.DONE:
                raise Refusal("round_running", "a round is being played: stop it first")
            if self.camera.tracker:
                self.camera.tracker.look_again()
        self.camera.trial = Trial() if on else None
        self.context.changed()

    def _keep(self, field: Field) -> None:
        self._loaded, self._trouble = True, None
        self.camera.use(field)
        self.context.changed()
        try:
            if path := self.context.config.baskets_file:
                save_field(path, field)
        except InputError as error:
            self._trouble = _message("baskets_unsaved", error)

    def needed_field(self) -> Field:
        if self.field is None:
            raise Refusal("no_baskets", "the baskets have not been set up: confirm or outline them first")
        return self.field

    def start(self, name: str | None = None) -> None:
        names = [player.name for player in self.setup.players]
        if name is not None and name not in names:
            raise Refusal("no_such_player", f"nobody called {name} is playing", name=name)
        field = self.field
        # With no frame just now the camera may only be away: the round becomes a filmed one when it comes back.
        filmed = field is not None and self.camera.misfit is None and self.context.frame is not None
        player = self._next_player if name is None else names.index(name)
        self.say(Started(player, filmed=filmed, holes=field.holes if field else None))

    def say(self, fact: Said) -> None:
        self.judge.check(self.context.now, fact)
        if isinstance(fact, CountSet | SpadesTouched | TakingOut) and fact.round is None and self.judge.round:
            # Otherwise it would go with a later round that has been undone.
            fact = replace(fact, round=self.judge.round.id)
        elif isinstance(fact, TakenOut) and (emptied := self.judge.emptied) and emptied.emptying:
            fact = replace(fact, round=emptied.id, count=emptied.taken_out(emptied.emptying) if fact.keep else None)
        self.context.write(fact)

    def end_game(self) -> None:
        self.say(Ended())

    def state(self) -> AttackbollState:
        begun = [round_json(each, self.setup, self.context) for each in self.judge.rounds]
        rounds = [each for each in begun if not each.cancelled]
        next_player = None if self._next_player is None else self.setup.players[self._next_player].name
        in_play = rounds and rounds[-1].phase is not Phase.DONE
        own = AttackbollJson(
            field=field_json(self.camera) if self.field else None,
            round=begun[-1] if begun else None,
            rounds=rounds,
            next_player=next_player,
            advice=self._advice(),
            trial=self.camera.trial.state() if self.camera.trial else None,
        )
        return AttackbollState(
            scores=self.judge.scores(),
            turn=None if self.judge.is_over else rounds[-1].player if in_play else next_player,
            over=self.judge.is_over,
            winners=self.judge.winners(),
            events=events_of(self.ledger.in_force(), begun),
            undone=events_of(self.ledger.undone(), begun),
            attackboll=own,
        )

    def claims(self, state: AttackbollState) -> list[Claim]:
        return [*moments(state), *round_claims(state.events)]

    def score_sheet(self, words: Words) -> Sheet:
        """Under it stands how often the spades touched in each challenger's rounds."""
        fouls = Counter(round_.started.player for round_ in self.judge.played for _ in round_.fouls)
        notes = [
            words.t("sheet.spades", times=times)
            if player is None
            else words.t("sheet.spades_of", name=self.setup.players[player].name, times=times)
            for player, times in fouls.items()
        ]
        return replace(super().score_sheet(words), footnotes=notes)

    @property
    def _next_player(self) -> int | None:
        return self.judge.next_player if self.challenger is None else self.challenger

    def _advice(self) -> list[Message]:
        tracker, round_ = self.camera.tracker, self.judge.round
        phase = round_.phase(self.context.now) if round_ else Phase.DONE
        before_play = not self.camera.trial and phase in (Phase.COUNTDOWN, Phase.DONE)
        advice = [self._trouble] if self._trouble else []
        if self.field is None:
            advice.append(message("no_baskets"))
        if self.camera.misfit:
            advice.append(_message("baskets_do_not_fit", self.camera.misfit))
        if tracker and tracker.pose_tracker.is_lost:
            advice.append(message("field_lost"))
        if tracker and before_play and any(heap.balls for heap in tracker.heaps.values()):
            advice.append(Message(code="not_empty", text="Take the balls out of the baskets before the round."))
        return advice


def _message(code: str, cause: object) -> Message:
    return Message(code=code, text=f"{cause}.", values={"cause": str(cause)})
