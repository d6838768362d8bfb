"""A match's referee. For the heats that a camera can count it keeps an Attackboll referee."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from api.session.calls.claims import Claim
from api.session.calls.languages import Words
from api.session.games.attackboll import AttackbollReferee
from api.session.games.attackboll.calls import moments
from api.session.games.gladiatorerna.calls import heat_claims
from api.session.games.gladiatorerna.sheet import match_sheet
from api.session.referee import GameContext, R, Referee
from api.session.score_sheet import Sheet
from api.wire.attackboll import AttackbollJson
from api.wire.events import EventJson, ScoreJson
from api.wire.gladiatorerna import MatchJson, MatchState
from calibration.settings import GamePlan
from referee.attackboll.facts import Counted, Started
from referee.attackboll.judge import Setup as RoundsSetup
from referee.attackboll.round import Phase
from referee.gladiatorerna.event import HouseRules
from referee.gladiatorerna.events import EVENTS
from referee.gladiatorerna.facts import Entered, Setup
from referee.gladiatorerna.forms import Answers
from referee.gladiatorerna.heats import Heat, Step
from referee.gladiatorerna.match import judge
from referee.ledger import Amend, Entry, Redo, Undo
from vision.sources.frame import Frame


class MatchReferee(Referee[Setup, Entered, MatchState]):
    """Steps and rounds share one history. A round only proposes its counts: they score once entered as a step."""

    name = "gladiatorerna"
    order = 3
    setup_type = Setup
    fact_types = (Entered, *AttackbollReferee.fact_types)

    def __init__(self, setup: Setup, context: GameContext) -> None:
        super().__init__(setup, context)
        self._rounds = AttackbollReferee(RoundsSetup(setup.players), context)
        self._rounds.ledger = self.ledger.only(AttackbollReferee.fact_types)
        self._steps = self.ledger.only((Entered,))
        self._heat_of: dict[int, int | None] = {}
        """For each round, the heat that was being played when it began."""
        self._is_behind = False
        self._judge()

    @classmethod
    def set_up(cls, plan: GamePlan) -> Setup:
        events = tuple(plan.events or (event.name for event in EVENTS))
        rules = HouseRules(plan.everyone_challenges, plan.wrong_guess_moves, plan.both_climb)
        return Setup(plan.seated(), events, rules)

    def house_rules(self) -> dict[str, Any]:
        chosen = [event.title for event in EVENTS if event.name in self.setup.events]
        return {"events": chosen if len(chosen) < len(EVENTS) else [], **vars(self.setup.house_rules)}

    def part(self, kind: type[R]) -> R | None:
        return super().part(kind) or self._rounds.part(kind)

    def is_from_camera(self, fact: object) -> bool:
        return self._rounds.is_from_camera(fact)

    def follow(self, entry: Entry[Any]) -> None:
        self._note_heat(entry)
        if self._is_about_a_step(entry):
            self._judge()
        else:
            self._rounds.follow(entry)

    def recall(self, entry: Entry[Any]) -> None:
        self.record(entry)
        self._note_heat(entry)
        self._is_behind |= self._is_about_a_step(entry)

    def catch_up(self) -> None:
        self._judge()
        self._rounds.catch_up()

    def migration(self, announced: Callable[[str], Mapping[int, str]]) -> list[Counted]:
        return self._rounds.migration(announced)

    def conclude(self) -> None:
        self._rounds.conclude()

    def _is_about_a_step(self, entry: Entry[Any]) -> bool:
        return (entry.fact.target if isinstance(entry.fact, Undo | Redo | Amend) else entry.id) in self._steps

    def _note_heat(self, entry: Entry[Any]) -> None:
        if isinstance(entry.fact, Started):
            if self._is_behind:
                self._judge()
            self._heat_of[entry.id] = self.match.current.number if self.match.current else None

    def see(self, frame: Frame) -> None:
        """The baskets are watched in their own heats, while they are tried, and for any round that is still open."""
        heat, round_ = self.match.current, self._rounds.judge.emptied or self._rounds.judge.round
        is_open = round_ and round_.phase(frame.t) is not Phase.DONE
        if is_open or self._rounds.camera.trial or (heat and heat.form and heat.form.camera == "baskets"):
            self._rounds.see(frame)

    def tick(self) -> None:
        self._rounds.tick()

    def timed_until(self) -> float:
        return self._rounds.timed_until()

    def refit(self, *, new_camera: bool) -> None:
        self._rounds.refit(new_camera=new_camera)

    def enter(self, heat: int, answers: Answers) -> None:
        self.context.write(self.match.entering(heat, answers))

    def amend(self, step_id: int, answers: Answers) -> None:
        self.context.write(self.match.amending(step_id, answers))

    def state(self) -> MatchState:
        match, heat = self.match, self.match.current
        events = [self._event(each, step) for each in match.heats for step in each.steps]
        events.sort(key=lambda event: event.id)
        filmed = self._rounds.state().attackboll
        if filmed:
            self._hand_out(filmed, events)
        return MatchState(
            scores=match.scores,
            turn=heat.roles.challengers[0] if heat and heat.roles.challengers else None,
            over=heat is None,
            winners=list(match.winners),
            events=events,
            undone=[self._undone(entry) for entry in self._steps.undone()],
            gladiatorerna=MatchJson.model_validate(match),
            attackboll=filmed,
        )

    def claims(self, state: MatchState) -> list[Claim]:
        return [*moments(state), *(claim for heat in self.match.heats for claim in heat_claims(heat))]

    def score_sheet(self, words: Words) -> Sheet:
        starts = [words.t("tally.head_start", name=e.player, count=e.values["markers"]) for e in self._head_start()]
        return match_sheet(self.match, [*self._rounds.score_sheet(words).footnotes, *starts], words)

    def unlisted(self) -> list[EventJson]:
        rounds = self._rounds.state()
        return [*rounds.events, *rounds.undone]

    def on_record(self) -> list[EventJson]:
        steps = self.state().events
        return sorted([*steps, *self._spade_fouls(), *self._head_start()], key=lambda event: event.id)

    def _spade_fouls(self) -> Iterator[EventJson]:
        round_ = None
        for event in self._rounds.state().events:
            round_ = event if event.id in self._heat_of else round_
            if event.type == "spades_touched" and round_:
                values = {"heat": self._heat_of[round_.id] or 0, **event.values}
                yield event.model_copy(update={"player": event.player or round_.player, "values": values})

    def _head_start(self) -> Iterator[EventJson]:
        """Once it is known who starts the final. It shares the id of the step that settled that."""
        final = self.match.heats[-1]
        tallies = final.progress.tallies if final.progress else {}
        if "head_start" in tallies and not (final.form and final.form.fields[0].name == "spin_for_start"):
            steps = [step for heat in self.match.heats for step in heat.steps if "crossed_first" not in step.answers]
            step_id, t = max(((step.id, step.t) for step in steps), default=(0, 0.0))
            values: dict[str, int | float | str] = {"heat": final.number, "markers": tallies["head_start"]}
            yield EventJson(id=step_id, t=round(t, 3), type="head_start", player=self.match.finalists[0], values=values)

    def _hand_out(self, filmed: AttackbollJson, steps: list[EventJson]) -> None:
        """A step gets the picture of its own heat's last round, and only the heat in play has a round on show."""
        for step in steps:
            own = [
                each for each in filmed.rounds if self._heat_of[each.id] == step.values["heat"] and each.id < step.id
            ]
            step.evidence = own[-1].picture if own else None
        current = self.match.current.number if self.match.current else None
        filmed.round = next((each for each in reversed(filmed.rounds) if self._heat_of[each.id] == current), None)

    def _judge(self) -> None:
        self.match, self._is_behind = judge(self.setup, self._steps.in_force()), False
        challengers = self.match.current.roles.challengers if self.match.current else ()
        self._rounds.challenger = self.setup.names.index(challengers[0]) if challengers else None

    def _event(self, heat: Heat, step: Step) -> EventJson:
        """A heat's points go with its last step."""
        scorers = self.setup.names if step is heat.steps[-1] else ()
        scores = [ScoreJson(id=step.id, player=n, points=heat.points_of(n)) for n in scorers if heat.points_of(n)]
        return EventJson(
            id=step.id,
            t=round(step.t, 3),
            type=heat.event.name,
            player=_alone(heat),
            points=sum(score.points for score in scores),
            scores=scores,
            amended=step.amended,
            values={"heat": heat.number, **step.answers},
        )

    def _undone(self, entry: Entry[Entered]) -> EventJson:
        heat = self.match.heats[entry.fact.heat - 1]
        values: dict[str, int | float | str] = {"heat": heat.number, **entry.fact.answers}
        return EventJson(id=entry.id, t=round(entry.t, 3), type=heat.event.name, player=_alone(heat), values=values)


def _alone(heat: Heat) -> str | None:
    """The heat's challenger, if it has only one."""
    return heat.roles.challengers[0] if len(heat.roles.challengers) == 1 else None
