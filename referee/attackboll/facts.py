"""What the camera saw of a round and what people said. Times are game time in seconds."""

from dataclasses import dataclass
from enum import StrEnum

from referee.attackboll.rules import COUNTDOWN_S, Basket, Tally


class Arrival(StrEnum):
    """How the first two releases saw a ball's way end: at rest, in the open, by its spade, under a hand, or unseen."""

    LANDED = "landed"
    VANISHED = "vanished"
    SLIPPED = "slipped"
    COVERED = "covered"
    GLIMPSED = "glimpsed"


class Ending(StrEnum):
    TIME = "time"
    BALLS = "balls"
    STOPPED = "stopped"


class Doubt(StrEnum):
    """Why a count is unsure."""

    NOT_FILMED = "not_filmed"
    CAMERA_LOST = "camera_lost"
    NO_CLEAR_VIEW = "no_clear_view"
    NOT_EMPTY = "not_empty"
    TOO_MANY = "too_many_balls"


@dataclass(frozen=True)
class Tipped:
    """A ball seems to have been played at `at`, give or take `spread`."""

    at: float
    spread: float
    into: tuple[float, float, float]
    """The probabilities that it went into the left, the middle and the right basket, and stayed."""
    missed: float
    """That it was blocked, bounced out or fell beside them. What is left is that no ball was played."""


@dataclass(frozen=True)
class BallEntered:
    """A tip as the first two releases stored it: no sooner than `after` and no later than `by`."""

    basket: Basket
    arrival: Arrival
    after: float
    by: float

    def as_tipped(self) -> Tipped:
        stays = 0.97 if self.arrival in (Arrival.LANDED, Arrival.VANISHED) else 0.45
        left, middle, right = (stays * (each is self.basket) for each in Basket)
        return Tipped(self.after, self.by - self.after, (left, middle, right), 0)


@dataclass(frozen=True)
class Sighted:
    """A basket was seen at `at`. Until `since` it had lain clear, just as in the view before."""

    basket: Basket
    at: float
    since: float
    showing: tuple[float, ...]
    """The probabilities that no ball shows, that one does, and so on."""
    hidden: float = 0.0
    """How many more such a heap in such a basket hides, on average."""
    fresh: tuple[float, ...] | None = None
    """The probabilities of how many were not there in the view before, if it is at hand."""
    changed: bool = True
    covered: bool = False
    """Whether part of it was out of sight, so that the view only says how many it holds at least."""


@dataclass(frozen=True)
class Rested:
    """A view as the first release stored it: still at `at`, and last seen as it had been at `since`."""

    basket: Basket
    at: float
    since: float
    seen: Tally
    fresh: int = 0
    """How many balls lie where none lay before."""
    can_hide: bool = False
    """Whether these balls could be hiding another: they are heaped, or flat."""
    covered: bool = False
    """Whether something was in the way. Such a view is reported only when no better one came."""

    def as_sighted(self) -> Sighted:
        showing, fresh = ((0.0,) * count + (1.0,) for count in (self.seen.count, self.fresh))
        hidden = float(self.can_hide and self.seen.unsure)
        return Sighted(self.basket, self.at, self.since, showing, hidden, fresh, covered=self.covered)


@dataclass(frozen=True)
class Strayed:
    """This many balls that were played lie outside the baskets, and none has moved for a while."""

    balls: int


@dataclass(frozen=True)
class LaidOut:
    """This many balls have been laid beside the baskets since the taking out began."""

    balls: int


@dataclass(frozen=True)
class Blind:
    """The camera showed nothing of the field for a while."""

    start: float
    end: float


@dataclass(frozen=True)
class GaveUp:
    """No clear view came after the buzzer."""


@dataclass(frozen=True)
class Counted:
    """The camera's count of a round, as it was announced. It is never estimated again."""

    round: int
    tallies: dict[Basket, Tally]
    """Before any ball was struck. For a basket that a person had counted, what the camera alone made of it."""
    doubts: tuple[Doubt, ...]
    end: float
    ending: Ending
    settled: dict[Basket, int]
    """The counts that people had given by then, for which the other baskets already allow."""
    stopped_at: float | None = None
    """When a person had stopped the round. Undoing or redoing that makes it another round to count."""


@dataclass(frozen=True)
class Pictured:
    """The result's picture was taken. It is kept with this entry."""


@dataclass(frozen=True)
class Started:
    """A countdown began."""

    player: int | None = None
    """The challenger, if there are players."""
    countdown_s: float = COUNTDOWN_S
    filmed: bool = True
    holes: bool | None = None
    """Whether balls go out of sight in these baskets; None if nobody has said."""


@dataclass(frozen=True)
class Stopped:
    """A person ended the round before the buzzer. In the countdown, that cancels it."""


@dataclass(frozen=True)
class CountSet:
    basket: Basket
    count: int
    round: int | None = None
    """The id of an earlier round. Without, it is the last."""


@dataclass(frozen=True)
class SpadesTouched:
    """A foul. The rulebook names no penalty; a person may strike a ball from a basket."""

    strike: Basket | None = None
    round: int | None = None


@dataclass(frozen=True)
class TakingOut:
    """A person began to take the balls out of a basket, one at a time."""

    basket: Basket
    round: int | None = None


@dataclass(frozen=True)
class TakenOut:
    """The taking out is over: its count stands, or is dropped."""

    keep: bool = True
    round: int | None = None
    count: int | None = None
    """What it came to. Earlier releases did not store it."""


@dataclass(frozen=True)
class Ended:
    """A person ended the evening: the highest sum wins."""


Seen = Tipped | BallEntered | Sighted | Rested | Strayed | LaidOut | Blind | GaveUp | Counted | Pictured
Said = Started | Stopped | CountSet | SpadesTouched | TakingOut | TakenOut | Ended
Fact = Seen | Said
