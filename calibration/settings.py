"""What is remembered from one evening to the next."""

from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field

from calibration.jsonfile import as_versioned, read_json
from calibration.saving import write_json
from referee.players import LONGEST_NAME, MOST_PLAYERS, Player, Seat
from referee.robale.grace import GRACE_S
from referee.robale.setup import DECK, MOST_TILES

FORMAT = 3
"""Each only added keys, so an older file is read as it is."""
FIRST_BOX = 1
MOST_CORNERS = 64
"""Of a play area, which is clicked by hand."""
LONGEST_GRACE_S = 60


def _word(given: object) -> object:
    return given.strip().lower() if isinstance(given, str) else given


def _number(given: object) -> object:
    return int(given) if isinstance(given, str) and given.strip().isdecimal() else given


def _encloses_something(corners: list[tuple[float, float]]) -> list[tuple[float, float]]:
    twice_area = sum(x0 * y1 - x1 * y0 for (x0, y0), (x1, y1) in zip(corners, [*corners[1:], corners[0]], strict=True))
    if abs(twice_area) < 0.002:
        raise ValueError("the play area encloses nothing: click its corners in order, around the table")
    return corners


Word = Annotated[str, Field(min_length=1, max_length=40, pattern=r"^[^\x00-\x1f]+$")]
Rotation = Annotated[Literal[0, 90, 180, 270], BeforeValidator(_number)]
Grace = Annotated[float, Field(ge=0, le=LONGEST_GRACE_S)]
SetChoice = Annotated[Literal["none", "house", "taught"], BeforeValidator(_word)]
_Share = Annotated[float, Field(ge=0, le=1)]
PlayArea = Annotated[
    list[tuple[_Share, _Share]], Field(min_length=3, max_length=MOST_CORNERS), AfterValidator(_encloses_something)
]


class _Model(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True, allow_inf_nan=False)


class Seating(_Model):
    name: str = Field(max_length=10 * LONGEST_NAME)
    seat: Annotated[Seat | None, BeforeValidator(_word)] = None


class RobaleRules(_Model):
    deck: int = Field(default=DECK, ge=1, le=MOST_TILES)
    dead_ends_allowed: bool = False
    picked: list[Word] = Field(default=[], max_length=4)
    """For Robale's advanced variant: the first player's two species."""


class MatchRules(_Model):
    events: list[Word] = Field(default=[], max_length=7)
    """Gladiatorerna's events to play. None means all seven."""
    everyone_challenges: bool = False
    wrong_guess_moves: bool = False
    both_climb: bool = True
    """In Väggen with two players, each is challenger in one lane and gladiator in the other."""


class GamePlan(MatchRules, RobaleRules):
    """Which game to play, with whom and by which rules. Each game reads the rules that are its own."""

    game: Annotated[Word, BeforeValidator(_word)] = "robale"
    """`robale`, `attackboll` or `gladiatorerna`."""
    players: list[Seating] = Field(default=[], max_length=10 * MOST_PLAYERS)
    """In turn order."""
    rules: dict[Word, bool | int | Word] = Field(default={}, max_length=20)
    """For any other game."""

    @property
    def has_rules(self) -> bool:
        """Whether any rule is other than the usual."""
        return self != GamePlan(game=self.game, players=self.players)

    def seated(self) -> tuple[Player, ...]:
        return tuple(Player(each.name, each.seat) for each in self.players)


class Settings(_Model):
    format: int = FORMAT
    source: Annotated[str | None, BeforeValidator(lambda given: str(given) if type(given) is int else given)] = None
    """As typed, so a stream's password is here. It is never shown."""
    mirror: bool = False
    rotate: Rotation = 0
    play_area: PlayArea | None = None
    """Corners as shares of the picture's width and height, so that they outlast a change of resolution."""
    tile_set: SetChoice = "none"
    box: int = Field(default=FIRST_BOX, ge=FIRST_BOX)
    """Whose set is the `taught` one."""
    grace_s: Grace = GRACE_S
    last_game: GamePlan | None = None
    set_up: bool = False
    """Whether the first run's steps have been gone through."""
    text_files: bool = False
    record: bool = False
    phone_token: str | None = None
    """Set while the phone is switched on, so that it works again after a restart."""
    phone_address: str | None = None
    phone_for_camera: bool = False
    """The phone was switched on only to be the camera, and goes off when another source is chosen."""
    button_token: str | None = None
    """For a Stream Deck. It is made when it is first asked for."""


def load_settings(path: Path) -> Settings:
    """The defaults if there is no such file."""
    if not path.exists():
        return Settings()
    given = read_json(path, "settings file")
    name = f"the settings file {path}"
    return as_versioned(given, Settings, name, FORMAT).model_copy(update={"format": FORMAT})


def save_settings(path: Path, settings: Settings) -> None:
    write_json(path, settings.model_dump(mode="json"))
