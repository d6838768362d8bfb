"""Options that several commands share."""

import math
from difflib import get_close_matches
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.output import complain
from referee.errors import InputError
from referee.players import Player, Seat
from referee.robale.setup import MOST_TILES

if TYPE_CHECKING:
    from calibration.settings import GamePlan
    from vision.arrays import Points

PORT = 8765

Game = Annotated[
    str | None, typer.Option("--game", metavar="GAME", help="robale (the default), attackboll or gladiatorerna.")
]
Players = Annotated[
    list[str] | None,
    typer.Option(
        "--player",
        metavar="NAME@SEAT",
        help="Once a player, in turn order. The seat, if any, is bottom, left, top or right of the picture.",
    ),
]
TileSet = Annotated[
    Path | None, typer.Option("--set", metavar="SET", help="A taught set's file, or `printed` for our own deck.")
]
Baskets = Annotated[
    Path | None,
    typer.Option("--baskets", metavar="FILE", help="Attackboll: the baskets' outlines. Without, they are looked for."),
]
Empty = Annotated[
    Path | None,
    typer.Option(metavar="IMAGE", help="Attackboll: the field with no balls, so that its print never counts."),
]
Ball = Annotated[
    str | None,
    typer.Option(metavar="X,Y", help="Attackboll: a ball in the first picture. Without, all but red markers count."),
]
DrawFolder = Annotated[
    Path | None, typer.Option(metavar="FOLDER", help="Write each picture here with the result drawn on it.")
]
Deck = Annotated[
    int, typer.Option("--deck", metavar="TILES", min=1, max=MOST_TILES, help="Robale: how many tiles the deck has.")
]
Advanced = Annotated[
    str | None,
    typer.Option(
        "--advanced",
        metavar="SPECIES,SPECIES",
        help="Robale: play the advanced variant, with these as the first player's species.",
    ),
]
DeadEnds = Annotated[
    bool, typer.Option("--allow-dead-ends", help="Robale: the house rule that lets a worm meet a blank edge.")
]
Port = Annotated[int, typer.Option("--port", min=0, max=65535, help="The port on 127.0.0.1; 0 takes any that is free.")]
Data = Annotated[
    Path | None,
    typer.Option(
        "--data", metavar="DIR", help="Where games and settings are kept. The default is your user data folder."
    ),
]
Source = Annotated[
    str | None,
    typer.Option(
        "--source",
        metavar="SOURCE",
        help="A webcam's number or name, an HTTP or RTSP address, a video, a folder of photos, "
        "`browser` (a phone as the camera), `photo-a-turn`, or `demo`.",
    ),
]


def game_plan(game: str | None, players: list[str] | None, advanced: str | None, **rules: object) -> "GamePlan":
    """Raises `InputError` if the game cannot be played so."""
    from api.session.plugin import referee_of
    from calibration.jsonfile import as_shape
    from calibration.settings import GamePlan

    kind = referee_of(game or "robale")
    picked = [name.strip() for name in advanced.split(",")] if advanced else []
    seated = [vars(Player.parse(text)) for text in players or []]
    for typed in players or []:
        _, at, seat = typed.rpartition("@")
        if at and not Player.parse(typed).seat and (meant := get_close_matches(seat.lower(), list(Seat), 1, 0.75)):
            complain(f"{typed} is taken as a name with no seat: did you mean @{meant[0]}?")
    plan = as_shape({"game": kind.name, "players": seated, "picked": picked, **rules}, GamePlan, "the command")
    kind.set_up(plan)
    return plan


def parse_ball(typed: str | None) -> "Points | None":
    import numpy as np

    if typed is None:
        return None
    try:
        x, y = (float(part) for part in typed.strip("()[] ").split(","))
    except ValueError:
        x = y = math.nan
    if not math.isfinite(x + y):
        raise InputError(f"--ball takes a place in pixels, such as 320,240, not {typed!r}")
    return np.array([x, y])
