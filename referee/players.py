"""Who plays, and where they sit."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from referee.refusal import Refusal

FEWEST_PLAYERS, MOST_PLAYERS = 2, 4
"""As on both games' boxes."""
LONGEST_NAME = 40
"""Characters: more than any first name, and still fits a scoreboard."""


class Seat(StrEnum):
    """A side of the camera's picture."""

    BOTTOM = "bottom"
    LEFT = "left"
    TOP = "top"
    RIGHT = "right"


@dataclass(frozen=True)
class Player:
    name: str
    seat: Seat | None = None

    def __post_init__(self) -> None:
        # One spelling of an accented letter, so that a name typed on another keyboard is the same name.
        name = unicodedata.normalize("NFC", " ".join(self.name.split()))
        if not name or any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise Refusal("bad_name", "a player's name is empty or holds a control character: type it again")
        if len(name) > LONGEST_NAME:
            raise Refusal("long_name", f"a name may have {LONGEST_NAME} characters: shorten it", most=LONGEST_NAME)
        object.__setattr__(self, "name", name)

    @classmethod
    def parse(cls, text: str) -> Self:
        """`Ala@bottom`, or just `Ala`. An `@` that no seat follows is part of the name."""
        name, at, seat = text.rpartition("@")
        seat = seat.strip().lower()
        return cls(name, Seat(seat)) if at and name.strip() and seat in set(Seat) else cls(text)


def check_players(players: Sequence[Player], *, fewest: int = FEWEST_PLAYERS) -> None:
    """Refuse too few or too many players, and two with one name."""
    if not fewest <= len(players) <= MOST_PLAYERS:
        text = f"this game is for {fewest} to {MOST_PLAYERS} players, not {len(players)}"
        raise Refusal("player_count", text, fewest=fewest, most=MOST_PLAYERS)
    names = [player.name.casefold() for player in players]
    for player, name in zip(players, names, strict=True):
        if names.count(name) > 1:
            text = f"two players are called {player.name}: add an initial or a number to one of them"
            raise Refusal("same_name", text, name=player.name)
