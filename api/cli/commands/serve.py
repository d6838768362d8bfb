"""`tableref serve`."""

import logging
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from api.cli import options
from api.cli.inputs import VIDEO_SUFFIXES
from api.cli.output import complain
from referee.errors import InputError
from referee.robale.setup import DECK

_HINTS = {
    "browser": "Scan the code at {url}/#/setup/camera with a phone, or open {url}/camera on this computer.",
    "photo-a-turn": "Scan the code at {url}/#/setup/camera with the phone that takes the photos.",
}


def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="WORD", help="After --record, the file to write; after --player, more players."),
    ] = None,
    *,
    source: options.Source = None,
    tile_set: options.TileSet = None,
    players: options.Players = None,
    game: options.Game = None,
    baskets: options.Baskets = None,
    deck: options.Deck = DECK,
    advanced: options.Advanced = None,
    dead_ends: options.DeadEnds = False,
    events: Annotated[
        list[str] | None, typer.Option("--event", metavar="EVENT", help="Gladiatorerna: play only this event.")
    ] = None,
    one_climbs: Annotated[
        bool, typer.Option("--one-climbs", help="Gladiatorerna: in Väggen only one of two players climbs.")
    ] = False,
    new: Annotated[
        bool, typer.Option("--new", help="Start a new game even if an unfinished one could be resumed.")
    ] = False,
    reopen: Annotated[str | None, typer.Option("--reopen", metavar="ID", help="Take up a past game.")] = None,
    record: Annotated[
        bool, typer.Option("--record", help="Save the footage, in the data folder unless a file follows.")
    ] = False,
    port: options.Port = options.PORT,
    data: options.Data = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open the page.")] = False,
) -> None:
    """Start the referee and open its page.

    With players it starts a game at once, or resumes their unfinished one. With no camera it plays the demo.
    """
    from api.http.serving import Options, serving
    from api.session.startup import DEMO, StartOptions

    recording, players = _sorted_out(words or [], players or [], record=record)
    logging.basicConfig(format="tableref: %(message)s", level=logging.WARNING)
    game = game or ("gladiatorerna" if events or one_climbs else "attackboll" if baskets else None)
    if source == DEMO:
        start_options = StartOptions(demo=game or "robale")
    elif players or (game or "robale").lower() != "robale":
        rules = {"deck": deck, "dead_ends_allowed": dead_ends, "events": events or [], "both_climb": not one_climbs}
        plan = options.game_plan(game, players, advanced, **rules)
        start_options = StartOptions(source, plan, afresh=new, reopen=reopen)
    else:
        if deck != DECK or advanced or dead_ends or events:
            complain("the rules that were given are passed over, as no game is started: name its players with --player")
        start_options = StartOptions(source, afresh=new, reopen=reopen)
    with serving(Options(port, data, tile_set, baskets, record, recording), start_options) as served:
        print(
            f"{served.news}\nThe referee is at {served.url} and the overlay at {served.url}/overlay. Ctrl-C stops it.",
            flush=True,
        )
        if hint := (feed := served.session.camera.feed) and _HINTS.get(feed.source.kind):
            print(hint.format(url=served.url), flush=True)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=(served.url,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            served.run()


def _sorted_out(words: list[str], players: list[str], *, record: bool) -> tuple[Path | None, list[str]]:
    """So that `--record game.mkv` and `--player Ala Bo` mean what they say. The first takes no value of its own."""
    from vision.sources.stream import without_secrets

    files = [word for word in words if Path(word).suffix.lower() in VIDEO_SUFFIXES or len(players) != 1]
    if len(files) > record:
        cure = "put --source before a video to referee, --record before one to write, and --player before a name"
        raise InputError(f"what is {without_secrets(files[-1])} for? {cure.capitalize()}")
    return Path(files[0]) if files else None, players + [word for word in words if word not in files]
