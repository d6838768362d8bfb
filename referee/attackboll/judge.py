"""An evening of Attackboll: round after round, and what may be said when."""

from dataclasses import dataclass

from referee.attackboll.facts import (
    Counted,
    CountSet,
    Ended,
    Fact,
    LaidOut,
    Pictured,
    Sighted,
    SpadesTouched,
    Started,
    Stopped,
    TakenOut,
    TakingOut,
)
from referee.attackboll.round import Phase, Round
from referee.attackboll.rules import BALLS, Basket
from referee.ledger import Entry, Ledger
from referee.players import Player, check_players
from referee.refusal import Refusal


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...] = ()
    """With none, rounds are counted for nobody in particular."""

    def __post_init__(self) -> None:
        check_players(self.players, fewest=0)


class Judge:
    def __init__(self, setup: Setup, round_type: type[Round] = Round) -> None:
        self.setup = setup
        self._round_type = round_type
        self.rounds: list[Round] = []
        self.is_over = False

    @property
    def round(self) -> Round | None:
        """The round in play, or else the last one."""
        return self.rounds[-1] if self.rounds else None

    @property
    def played(self) -> list[Round]:
        return [each for each in self.rounds if not each.cancelled]

    @property
    def emptied(self) -> Round | None:
        """The round whose basket is being emptied."""
        return next((each for each in reversed(self.rounds) if each.emptying), None)

    @property
    def next_player(self) -> int | None:
        """Players take turns as the challenger."""
        if not self.setup.players:
            return None
        last = played[-1].started.player if (played := self.played) else None
        return 0 if last is None else (last + 1) % len(self.setup.players)

    def uncounted(self, now: float) -> list[Round]:
        """The filmed rounds of which no more will be seen, and whose count has not been stored yet."""
        filmed = (each for each in self.played if each.filmed and each.counted is None)
        return [each for each in filmed if each is not self.round or (now >= each.end and not each.awaited)]

    def scores(self) -> dict[str, int]:
        return {
            player.name: sum(each.result().points for each in self.rounds if each.started.player == index)
            for index, player in enumerate(self.setup.players)
        }

    def winners(self) -> list[str]:
        scores = self.scores() if self.is_over else {}
        return [name for name, points in scores.items() if points == max(scores.values())]

    def hear(self, entry: Entry[Fact], during: Round | None = None) -> None:
        """`during` is the round that was the last when the entry was written, if that is not the last now."""
        during = during or self.round
        if isinstance(entry.fact, Started):
            if self.emptied:
                self.emptied.hear(entry.t, TakenOut(keep=False))
            self.rounds.append(self._round_type(entry.id, entry.t, entry.fact))
        elif isinstance(entry.fact, Ended):
            self.is_over = True
        elif during and isinstance(entry.fact, Pictured):
            during.pictured = entry.id
        elif round_ := self._round_of(entry.fact, during):
            round_.hear(entry.t, entry.fact)

    def check(self, t: float, fact: Fact) -> None:
        """Refuse what a person cannot say now."""
        round_ = self._round_of(fact, self.round)
        in_play = round_ is not None and t < round_.end
        if isinstance(fact, TakingOut) and self.round and t < self.round.end:
            in_play = True
        if self.is_over and isinstance(fact, Started | Ended):
            raise Refusal("game_over", "the game is over: undo its end, or start a new one")
        if in_play and isinstance(fact, Started | Ended | CountSet | TakingOut):
            raise Refusal("round_running", "a round is being played: stop it first")
        if isinstance(fact, Started):
            return
        if round_ is None:
            raise Refusal("no_round", "no such round has been played: start one first")
        match fact:
            case Stopped() if not in_play:
                raise Refusal("round_over", "the round is already over")
            case CountSet(basket, count):
                tallies = round_.result().tallies
                # A ball that the camera is sure of is as much one of the twelve as a ball that a person counted.
                total = count + sum(tallies[other].fewest for other in Basket if other is not basket)
                if count < 0 or (total > BALLS and count > tallies[basket].fewest) or count > BALLS:
                    raise Refusal("too_many_balls", f"a round has 0 to {BALLS} balls, not {total}", most=BALLS)
            case SpadesTouched(strike) if strike and not round_.result().tallies[strike].count:
                raise Refusal("no_ball_to_strike", f"the {strike} basket has no ball to strike", basket=strike)
            case TakenOut() if round_.phase(t) is not Phase.TAKING_OUT:
                raise Refusal("not_taking_out", "no basket is being emptied: choose one first")
            case TakenOut(keep=True) if round_.emptying and not round_.emptying.taken:
                raise Refusal("none_taken_out", "no ball was seen to be taken out: cancel, and set the count by hand")

    def _round_of(self, fact: Fact, during: Round | None) -> Round | None:
        wanted = _earlier_round(fact)
        if wanted is None and isinstance(fact, Sighted | LaidOut | TakenOut):
            return self.emptied or during
        return during if wanted is None else next((each for each in self.rounds if each.id == wanted), None)


def _earlier_round(fact: Fact) -> int | None:
    return fact.round if isinstance(fact, Counted | CountSet | SpadesTouched | TakingOut | TakenOut) else None


def judged(setup: Setup, ledger: Ledger[Fact], round_type: type[Round] = Round) -> Judge:
    """Judge everything anew. What was seen and said during a round stays with that one, and is undone with it."""
    judge = Judge(setup, round_type)
    undone = {entry.id: entry for entry in ledger.undone() if isinstance(entry.fact, Started)}
    begun: dict[int, Round | None] = {}
    for entry in sorted([*ledger.in_force(), *undone.values()], key=lambda entry: entry.id):
        if entry.id in undone:
            begun[entry.id] = None
        elif isinstance(entry.fact, Started):
            judge.hear(entry)
            begun[entry.id] = judge.round
        elif isinstance(entry.fact, Ended) or _earlier_round(entry.fact):
            judge.hear(entry)
        elif during := next((begun[id_] for id_ in reversed(begun) if ledger.stood_at(id_, entry.id)), None):
            judge.hear(entry, during)
    return judge
