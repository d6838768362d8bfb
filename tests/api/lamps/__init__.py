"""A toy camera game that touches no file of the product: players take turns to flash a lamp, a point a flash."""

from dataclasses import dataclass
from pathlib import Path

from fastapi import APIRouter

from api.http.context import TheSession, state_after_asking
from api.session.referee import Referee
from api.wire.events import EventJson, GameState, ScoreJson
from referee.players import Player


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...]
    goal: int


@dataclass(frozen=True)
class Flashed:
    pass


class LampsReferee(Referee):
    name = "lamps"
    setup_type = Setup
    fact_types = (Flashed,)
    routes = __name__
    pages = Path(__file__).parent / "pages"
    is_lit = False

    @classmethod
    def set_up(cls, plan):
        return Setup(plan.seated(), plan.rules.get("goal", 3))

    def house_rules(self):
        return {"rules": {"goal": self.setup.goal}}

    def follow(self, entry):
        """The state is worked out from the ledger each time."""

    def catch_up(self):
        """So there is nothing to judge here either."""

    def see(self, frame):
        was_lit, self.is_lit = self.is_lit, frame.picture.mean() > 127
        if self.is_lit and not was_lit:
            self.flash()

    def flash(self):
        self.context.write(Flashed())

    def state(self):
        names, events = [player.name for player in self.setup.players], []
        for place, entry in enumerate(self.ledger.in_force()):
            score = ScoreJson(id=entry.id, player=names[place % len(names)], points=1)
            events.append(
                EventJson(id=entry.id, t=entry.t, type="flash", player=score.player, points=1, scores=[score])
            )
        scores = {name: sum(event.player == name for event in events) for name in names}
        winners = [name for name, points in scores.items() if points >= self.setup.goal]
        return GameState(
            scores=scores, events=events, over=bool(winners), winners=winners, particulars={"goal": self.setup.goal}
        )


router = APIRouter(prefix="/lamps")


@router.post("/flash")
def flash(session: TheSession):
    return state_after_asking(session, LampsReferee, LampsReferee.flash)
