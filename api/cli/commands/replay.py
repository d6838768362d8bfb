"""`tableref replay`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from api.bug_reports import is_report
from api.cli import options
from api.cli.inputs import VIDEO_SUFFIXES, expand
from api.cli.output import JsonFlag, for_each
from referee.errors import InputError
from referee.robale.setup import DECK


def command(
    videos: Annotated[
        list[Path],
        typer.Argument(
            metavar="VIDEO...", help="A video, a folder of photos in order, a saved report, or a kept game's id."
        ),
    ],
    *,
    game: Annotated[
        str | None,
        typer.Option("--game", metavar="GAME", help="robale (the default), attackboll, or a kept game's id."),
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
    keep: Annotated[bool, typer.Option("--keep", help="Store the game, to correct and to export.")] = False,
    data: options.Data = None,
    as_json: JsonFlag = False,
) -> None:
    """Referee a filmed game as if it were live, as fast as it decodes. A kept game is shown as it was corrected."""
    from api.cli import stored_games
    from api.cli.attackboll import replay_round
    from api.cli.robale import UNNAMED, replay_game
    from api.session.storage.data_folder import DataFolder

    game, folder = (game or ("attackboll" if baskets else "robale")).lower(), DataFolder(data)
    # A phone may keep a short video beside each photo.
    footage = expand(videos, () if photo_a_turn else VIDEO_SUFFIXES)
    if photo_a_turn and game == "attackboll":
        raise InputError("--photo-a-turn is for Robale only: leave it out, and give a video")
    if game not in ("robale", "attackboll") and not stored_games.is_game_id(game):
        raise InputError(f"{game} cannot be replayed: give --game robale or --game attackboll")
    if draw and len(footage) > 1:
        raise InputError("--draw takes one video, and a new name for the one that it writes")
    if draw:
        stored_games.check_drawing(draw, footage[0])

    def report(path: Path) -> None:
        from api.cli.bug_report import replay_report

        if draw:
            raise InputError("a report holds no video to draw on: use `tableref scan --draw` for its picture")
        if keep:
            raise InputError("a report holds one ruling, and no game to keep: leave --keep out")
        replay_report(path, tile_set, as_json=as_json)

    def kept_game(game_id: str, video: Path | None) -> None:
        if keep:
            raise InputError(f"the game {game_id} is kept already: leave --keep out")
        stored_games.replay_kept(game_id, video, folder, draw=draw, as_json=as_json)

    def referee(video: Path) -> None:
        with stored_games.keeping(folder) if keep else nullcontext() as store:
            if game == "robale":
                plan = options.game_plan(game, players or UNNAMED, advanced, deck=deck, dead_ends_allowed=dead_ends)
                replay_game(video, plan, tile_set, draw=draw, as_json=as_json, photo_a_turn=photo_a_turn, keep=store)
            else:
                seated = options.game_plan(game, players, None).seated()
                replay_round(
                    video,
                    baskets,
                    start,
                    ball=ball,
                    empty=empty,
                    draw=draw,
                    as_json=as_json,
                    players=seated,
                    keep=store,
                )

    def replay(path: Path) -> None:
        if is_report(path):
            report(path)
        elif stored_games.is_game_id(str(path)) and not path.exists():
            kept_game(str(path), None)
        elif stored_games.is_game_id(game):
            kept_game(game, path)
        elif data and not keep:
            kept_game(stored_games.kept_game_of(path, folder), path)
        else:
            referee(path)

    for_each(footage, replay, as_json=as_json)
