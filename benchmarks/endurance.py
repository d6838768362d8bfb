"""Memory over ten games' worth of frames, all through one session."""

import psutil

from api.session.game import GameSession
from api.session.games.robale import RobaleReferee
from api.session.table_config import TableConfig
from benchmarks.figure import Figure
from calibration.tiles.builtin import house_set
from simulator.art import house_art
from simulator.film.stage import Stage
from vision.sources.frame import Frame

_MOVES_A_GAME = 96


def run(quick: bool) -> list[Figure]:
    """One tile is laid and taken back over and over, from frames drawn once, so that drawing takes no memory."""
    stage = Stage(house_art())
    stage.open()
    loop_starts = stage.script.t
    stage.lay(1, 0, 2, "a:<W")
    stage.lay(1, 0, 2, None)
    loop_s = stage.script.t - loop_starts
    game_session, loop = GameSession.begin("robale", stage.setup, TableConfig(house_set())), []
    for frame in stage.film().frames():
        if frame.t < loop_starts:
            game_session.see(frame)
        elif frame.t < stage.script.t:
            loop.append(frame)
    loops, megabytes = 5 if quick else _MOVES_A_GAME // 2, []
    for game in range(2 if quick else 10):
        for number in range(game * loops, (game + 1) * loops):
            for frame in loop:
                game_session.see(Frame(frame.picture, frame.t + number * loop_s))
        megabytes.append(psutil.Process().memory_info().rss / 1e6)
    return [
        Figure(
            "rulings made",
            len(game_session.referee_of_kind(RobaleReferee).game.judge.rulings),
            target=f"{3 + 2 * loops * len(megabytes)}",
        ),
        Figure("memory after the last game", megabytes[-1], "MB", "under 400"),
        Figure("growth since the first", megabytes[-1] - megabytes[0], "MB", "flat"),
    ]
