"""`tableref replay`."""

from pathlib import Path
from typing import Annotated

import typer

from api.cli import options
from api.cli.inputs import VIDEO_SUFFIXES, expand
from api.cli.output import JsonFlag, for_each
from api.reports import is_report
from referee.errors import InputError
from referee.robale.setup import DECK


def command(
    videos: Annotated[
        list[Path], typer.Argument(metavar="VIDEO...", help="A video, a folder of photos in order, or a saved report.")
    ],
    *,
    game: Annotated[
        str | None, typer.Option("--game", metavar="GAME", help="robale (the default) or attackboll.")
    ] = None,
    tile_set: options.TileSet = None,
    players: options.Players = None,
    deck: options.Deck = DECK,
    advanced: options.Advanced = None,
    dead_ends: options.DeadEnds = False,
    photo_a_turn: Annotated[
        bool, typer.Option("--photo-a-turn", help="Robale: the folder holds one hand-held photo for each turn.")
    ] = False,
    baskets: options.Baskets = None,
    start: Annotated[float, typer.Option(metavar="SECONDS", help="Attackboll: when the round begins.")] = 0,
    empty: Annotated[
        Path | None, typer.Option(metavar="IMAGE", help="Attackboll: a picture of the empty field.")
    ] = None,
    ball: Annotated[str | None, typer.Option(metavar="X,Y", help="Attackboll: a ball in the first frame.")] = None,
    draw: Annotated[
        Path | None,
        typer.Option(metavar="OUT.webm", help="Write the video with the rulings drawn on. Browsers play a .webm."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Referee a filmed game as if it were live, as fast as it decodes."""
    from api.cli.attackboll import replay_round
    from api.cli.robale import UNNAMED, replay_game

    game = (game or ("attackboll" if baskets else "robale")).lower()

    def robale(video: Path) -> None:
        plan = options.game_plan(game, players or UNNAMED, advanced, deck=deck, dead_ends_allowed=dead_ends)
        replay_game(video, plan, tile_set, draw=draw, as_json=as_json, photo_a_turn=photo_a_turn)

    def attackboll(video: Path) -> None:
        replay_round(video, baskets, start, ball=ball, empty=empty, draw=draw, as_json=as_json)

    replay = {"robale": robale, "attackboll": attackboll}.get(game)
    # A phone may keep a short video beside each photo.
    footage = expand(videos, () if photo_a_turn else VIDEO_SUFFIXES)
    if photo_a_turn and game != "robale":
        raise InputError("--photo-a-turn is for Robale only: leave it out, and give a video")
    if replay is None:
        raise InputError(f"{game} cannot be replayed: give --game robale or --game attackboll")
    if draw and (len(footage) > 1 or (draw.exists() and footage[0].exists() and draw.samefile(footage[0]))):
        raise InputError("--draw takes one video, and a new name for the one that it writes")

    def report_or_footage(path: Path) -> None:
        if not is_report(path):
            return replay(path)
        from api.cli.report import replay_report

        if draw:
            raise InputError("a report holds no video to draw on: use `tableref scan --draw` for its picture")
        return replay_report(path, tile_set, as_json=as_json)

    for_each(footage, report_or_footage, as_json=as_json)
