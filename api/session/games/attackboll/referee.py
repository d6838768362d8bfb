"""Attackboll's referee: keeps the field, runs the rounds, and writes what people say of them."""

from typing import get_args

from api.session.equipment import Equipment
from api.session.games.attackboll.eyes import Eyes
from api.session.games.attackboll.report import events_of, field_json, round_json
from api.session.referee import Demo, Desk, Referee
from api.wire.attackboll import AttackbollJson
from api.wire.base import Message
from api.wire.state import Report
from calibration.baskets.checks import with_empty
from calibration.baskets.field import load_field, save_field
from calibration.baskets.proposal import propose_baskets
from calibration.settings import GamePlan
from referee.attackboll.facts import Ended, Fact, Said, Started
from referee.attackboll.judge import Judge, Setup, judged
from referee.attackboll.round import Phase
from referee.errors import InputError
from referee.ledger import Amend, Entry, Redo, Undo
from referee.players import Player
from referee.refusal import Refusal
from simulator.attackboll.demo import START_S, demo_round
from vision.balls.field import Field
from vision.sources.frame import Frame

CLOCK_STEP_S = 0.25
"""Pages are told the time this often, so that one that opens in mid-round has the right clock."""


class AttackbollReferee(Referee[Setup, Fact]):
    name = "attackboll"
    setup_type = Setup
    fact_types = get_args(Fact)

    def __init__(self, setup: Setup, desk: Desk) -> None:
        super().__init__(setup, desk)
        self.judge = Judge(setup)
        self.eyes = Eyes(desk)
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
        return Demo(demo_round(), Setup((Player("Ala"), Player("Bo"))), Equipment(), (Started(0, START_S),))

    @property
    def field(self) -> Field | None:
        """Read from its file on first use."""
        if not self._loaded:
            self._loaded, path = True, self.desk.equipment.baskets_file
            try:
                self.eyes.use(load_field(path) if path and path.exists() else None)
            except InputError as error:
                self._trouble = _message("baskets_do_not_fit", error)
        return self.eyes.field

    def follow(self, entry: Entry[Fact | Undo | Redo | Amend[Fact]]) -> None:
        if isinstance(entry.fact, Undo | Redo | Amend):
            self.judge = judged(self.setup, self.ledger)
        else:
            self.judge.hear(Entry(entry.id, entry.t, entry.fact))

    def see(self, frame: Frame) -> None:
        # With no file to keep baskets in, as in the demo, there is no set-up either: the proposal stands.
        unattended = self.field is None and self.desk.equipment.baskets_file is None
        if unattended and self.eyes.is_new_camera(frame) and (outlines := propose_baskets(frame.picture)):
            self.use(with_empty(Field(outlines), frame.picture))
        self.eyes.see(frame, self.judge.round)

    def tick(self) -> None:
        round_, watcher, now = self.judge.round, self.eyes.watcher, self.desk.now
        if round_:
            self.eyes.tick(round_)
        clock = round_ and (round_.phase(now), min(now, round_.end) // CLOCK_STEP_S)
        scene = watcher and (watcher.view.pose.round(2).tobytes(), watcher.heaps, watcher.is_lost)
        if (clock, scene) != self._shown:
            self._shown = (clock, scene)
            self.desk.changed()

    def refit(self, *, new_camera: bool) -> None:
        if new_camera:
            self.eyes.use(self.eyes.field)

    def use(self, field: Field) -> None:
        """Play on this field from now on, and keep it for the next evening."""
        if (round_ := self.judge.round) and round_.started.filmed and self.field and self.desk.now < round_.end:
            raise Refusal("round_running", "a round is being played: stop it first")
        self._loaded, self._trouble = True, None
        self.eyes.use(field)
        self.desk.changed()
        try:
            if path := self.desk.equipment.baskets_file:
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
        filmed = field is not None and self.eyes.misfit is None and self.desk.frame is not None
        player = self._next_player if name is None else names.index(name)
        self.say(Started(player, filmed=filmed, holes=field.holes if field else None))

    def say(self, fact: Said) -> None:
        self.judge.check(self.desk.now, fact)
        self.desk.write(fact)

    def end_game(self) -> None:
        self.say(Ended())

    def report(self) -> Report:
        rounds = [round_json(each, self.setup, self.desk) for each in self.judge.rounds]
        next_player = None if self._next_player is None else self.setup.players[self._next_player].name
        in_play = rounds and rounds[-1].phase is not Phase.DONE
        state = AttackbollJson(
            field=field_json(self.eyes) if self.field else None,
            round=rounds[-1] if rounds else None,
            rounds=rounds,
            next_player=next_player,
            advice=self._advice(),
        )
        return Report(
            scores=self.judge.scores(),
            turn=None if self.judge.is_over else rounds[-1].player if in_play else next_player,
            over=self.judge.is_over,
            winners=self.judge.winners(),
            events=events_of(self.ledger.in_force(), rounds),
            undone=events_of(self.ledger.undone(), rounds),
            attackboll=state,
        )

    @property
    def _next_player(self) -> int | None:
        return self.judge.next_player if self.challenger is None else self.challenger

    def _advice(self) -> list[Message]:
        watcher, round_ = self.eyes.watcher, self.judge.round
        before_play = round_ is None or round_.phase(self.desk.now) is Phase.COUNTDOWN
        advice = [self._trouble] if self._trouble else []
        if self.field is None:
            advice.append(Message(code="no_baskets", text="Set up the baskets, or count by hand."))
        if self.eyes.misfit:
            advice.append(_message("baskets_do_not_fit", self.eyes.misfit))
        if watcher and watcher.is_lost:
            advice.append(Message(code="field_lost", text="The field is out of sight: uncover it, or set it up again."))
        if watcher and before_play and any(heap.tally.count for heap in watcher.heaps.values()):
            advice.append(Message(code="not_empty", text="Take the balls out of the baskets before the round."))
        return advice


def _message(code: str, cause: object) -> Message:
    return Message(code=code, text=f"{cause}.", values={"cause": str(cause)})
