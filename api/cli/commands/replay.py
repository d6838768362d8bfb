"""`tableref replay`."""

from pathlib import Path
from typing import Annotated

import typer

from api.bug_reports import is_report
from api.cli import options
from api.cli.inputs import VIDEO_SUFFIXES, expand
from api.cli.output import JsonFlag, answer_each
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
    empty: options.Empty = None,
    ball: options.Ball = None,
    draw: Annotated[
        Path | None,
        typer.Option(metavar="OUT.webm", help="Write the video with the rulings drawn on. Browsers play a .webm."),
    ] = None,
    keep: Annotated[bool, typer.Option("--keep", help="Store the game, to correct and to export.")] = False,
    data: options.Data = None,
    as_json: JsonFlag = False,
) -> None:
    """Referee a filmed game as if it were live, as fast as it decodes. A kept game is shown as it was corrected."""
    from api.bug_reports.archive import load_report
    from api.bug_reports.rerun import replay_of
    from api.cli import replaying
    from api.session.games.attackboll.answers import field_of
    from api.session.replays import UNNAMED, replay_maker
    from api.session.storage.data_folder import DataFolder
    from calibration.tiles.builtin import open_set
    from vision.pictures import load_picture

    game, folder = (game or ("attackboll" if baskets else "robale")).lower(), DataFolder(data)
    # A phone may keep a short video beside each photo.
    footage = expand(videos, () if photo_a_turn else VIDEO_SUFFIXES)
    if photo_a_turn and game == "attackboll":
        raise InputError("--photo-a-turn is for Robale only: leave it out, and give a video")
    if game not in ("robale", "attackboll") and not replaying.is_game_id(game):
        raise InputError(f"{game} cannot be replayed: give --game robale or --game attackboll")
    if draw and len(footage) > 1:
        raise InputError("--draw takes one video, and a new name for the one that it writes")
    if draw:
        replaying.check_drawing(draw, footage[0])

    def referee(video: Path) -> replaying.Answer:
        if game == "robale":
            plan = options.game_plan(game, players or list(UNNAMED), advanced, deck=deck, dead_ends_allowed=dead_ends)
            make = replay_maker(plan, open_set(tile_set) if tile_set else None)
        else:
            field = field_of(baskets, load_picture(empty) if empty else None) if baskets or empty else None
            make = replay_maker(options.game_plan(game, players, None), None, field, start, options.parse_ball(ball))
        keep_in = folder if keep else None
        return replaying.referee(video, make, keep_in=keep_in, draw=draw, photo_a_turn=photo_a_turn, shown=not as_json)

    def kept_game(game_id: str, video: Path | None) -> replaying.Answer:
        if keep:
            raise InputError(f"the game {game_id} is kept already: leave --keep out")
        return replaying.replay_kept(game_id, video, folder, draw=draw, shown=not as_json)

    def replay(path: Path) -> replaying.Answer:
        if is_report(path):
            if draw:
                raise InputError("a report holds no video to draw on: use `tableref scan --draw` for its picture")
            if keep:
                raise InputError("a report holds one ruling, and no game to keep: leave --keep out")
            return replay_of(load_report(path), open_set(tile_set) if tile_set else None)
        if replaying.is_game_id(str(path)) and not path.exists():
            return kept_game(str(path), None)
        if replaying.is_game_id(game):
            return kept_game(game, path)
        return kept_game(replaying.kept_game_of(path, folder), path) if data and not keep else referee(path)

    answer_each(footage, replay, lambda _path, answer: replaying.in_words(answer), as_json=as_json, bar=False)
