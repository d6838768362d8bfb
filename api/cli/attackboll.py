"""The work of `count`, and of `replay --game attackboll`."""

import math
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import numpy as np

from api.cli.inputs import expand
from api.cli.output import answer_each, print_json, progress
from api.cli.stored_games import Keep, kept_as
from api.session.games.attackboll.answers import StillCounter, field_of
from api.session.games.attackboll.replay import RoundReplay
from api.wire.attackboll import CountJson
from referee.attackboll.rules import ROUND_S, Basket, Tally
from referee.errors import InputError
from referee.players import Player
from vision.arrays import Picture, Points
from vision.balls.field import Field
from vision.pictures import load_picture, save_picture
from vision.sources.opening import open_footage
from vision.sources.recording import Recorder


def count_stills(
    images: Sequence[str],
    baskets: Path | None,
    *,
    empty: Path | None,
    ball: str | None,
    draw: Path | None,
    as_json: bool,
) -> None:
    counter, drawings = StillCounter(_field(baskets, empty), _click(ball)), draw and _Drawings(draw)
    answer_each(
        expand(images),
        lambda path: counter.count(load_picture(path), partial(drawings.save, path) if drawings else None),
        as_json=as_json,
        to_json=lambda answer: answer,
        to_text=lambda path, answer: f"{path}\n{_in_words(answer)}",
        doing="Counting",
    )


def replay_round(
    video: Path,
    baskets: Path | None,
    start: float,
    *,
    ball: str | None = None,
    empty: Path | None = None,
    draw: Path | None = None,
    as_json: bool = False,
    players: tuple[Player, ...] = (),
    keep: Keep | None = None,
) -> None:
    """Raises `InputError` for input that cannot be used."""
    with ExitStack() as stack:
        footage = stack.enter_context(open_footage(video))
        field = _field(baskets, empty) if baskets or empty else None
        replay = RoundReplay(footage, field, start, _click(ball), players)
        film = stack.enter_context(Recorder(draw, fps=30, patient=True)) if draw else None
        reach = stack.enter_context(progress("Replaying", start + ROUND_S, shown=not as_json))
        for frame in replay.frames():
            reach(frame.t)
            if film:
                film.write(replay.drawn(frame))
    answer = replay.result()
    answer.game_id = keep(replay.game_session, video) if keep else None
    if as_json:
        print_json(answer)
    else:
        print(_in_words(answer) + kept_as(answer.game_id))


class _Drawings:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._drawn: set[Path] = set()

    def save(self, photo: Path, picture: Picture) -> None:
        """Never over the photo itself, nor over the drawing of another with the same name."""
        folder = self._folder
        target = folder / f"{photo.stem}.jpg"
        while target in self._drawn or target.resolve() == photo.resolve():
            target = target.with_stem(f"{target.stem}-counted")
        self._drawn.add(target)
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(f"the folder {folder} cannot be made: {error.strerror}") from error
        save_picture(target, picture)


def _field(baskets: Path | None, empty: Path | None) -> Field:
    return field_of(baskets, load_picture(empty) if empty else None)


def _click(typed: str | None) -> Points | None:
    if typed is None:
        return None
    try:
        x, y = (float(part) for part in typed.strip("()[] ").split(","))
    except ValueError:
        x = y = math.nan
    if not math.isfinite(x + y):
        raise InputError(f"--ball takes a place in pixels, such as 320,240, not {typed!r}")
    return np.array([x, y])


def _in_words(answer: CountJson) -> str:
    lines = [f"{basket:<7} {Tally(answer.counts[basket], *answer.ranges[basket])}" for basket in Basket]
    lines += [f"{answer.points} points", *(doubt.text for doubt in answer.doubts)]
    if answer.unsure:
        lines.append("Where it is unsure, take the balls out one at a time and count them.")
    return "\n".join(f"  {line}" for line in lines)
