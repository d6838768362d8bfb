"""The work of `count`, and of `replay --game attackboll`."""

import math
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

import numpy as np

from api.cli.inputs import expand
from api.cli.output import answer_each, print_json, progress
from api.session.games.attackboll.replay import RoundReplay
from api.session.games.attackboll.report import balls_json, empty_picture_warnings
from api.wire.attackboll import CountJson, StillJson, doubt_message
from calibration.baskets.checks import balls_in_empty, with_empty
from calibration.baskets.field import load_field
from calibration.baskets.proposal import propose_baskets
from referee.attackboll.round import Doubt
from referee.attackboll.rules import BALLS, ROUND_S, Basket, Tally
from referee.errors import InputError
from vision.arrays import Picture, Points
from vision.balls.counter import Counter
from vision.balls.drawing import draw_count
from vision.balls.field import Field
from vision.balls.sizing import sample_at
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
    stills = _Stills(_field(baskets, empty), _click(ball), draw)
    answer_each(
        expand(images),
        stills.count,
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
) -> None:
    """Raises `InputError` for input that cannot be used."""
    with ExitStack() as stack:
        footage = stack.enter_context(open_footage(video))
        field = _field(baskets, empty) if baskets or empty else None
        replay = RoundReplay(footage, field, start, _click(ball))
        film = stack.enter_context(Recorder(draw, fps=30, patient=True)) if draw else None
        reach = stack.enter_context(progress("Replaying", start + ROUND_S, shown=not as_json))
        for frame in replay.frames():
            reach(frame.t)
            if film:
                film.write(replay.drawn(frame))
    answer = replay.result()
    if as_json:
        print_json(answer)
    else:
        print(_in_words(answer))


class _Stills:
    def __init__(self, field: Field, click: Points | None, folder: Path | None) -> None:
        self._left_in: dict[Basket, int] | None = None
        self._field, self._click, self._folder = field, click, folder
        self._drawn: set[Path] = set()

    def count(self, path: Path) -> StillJson:
        picture = load_picture(path)
        field = self._field.fitted_to(picture)
        view = Counter(field).locate(picture)
        if self._click is not None:
            sample = sample_at(picture, self._click, field.basket_width, view.pose)
            field = self._field = replace(field, size=(picture.shape[1], picture.shape[0]), sample=sample)
            self._click = None
        if self._left_in is None:
            self._left_in = balls_in_empty(field)
        heaps = Counter(field).count(view)
        # What lay in the "empty" picture is taken for print, and may be balls.
        tallies = {basket: heap.tally + Tally(0, 0, self._left_in[basket]) for basket, heap in heaps.items()}
        if self._folder:
            self._save(path, self._folder, draw_count(view, field, heaps, tallies))
        too_many = [doubt_message(Doubt.TOO_MANY)] if sum(tally.count for tally in tallies.values()) > BALLS else []
        return StillJson.of(
            tallies, doubts=empty_picture_warnings(self._left_in) + too_many, balls=balls_json(heaps, view.pose)
        )

    def _save(self, photo: Path, folder: Path, picture: Picture) -> None:
        """Never over the photo itself, nor over the drawing of another with the same name."""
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
    picture = load_picture(empty) if empty else None
    if baskets:
        field = load_field(baskets)
    elif picture is None:
        raise InputError("where are the baskets? Give their outlines with --baskets, or the empty field with --empty")
    elif outlines := propose_baskets(picture):
        field = Field(outlines)
    else:
        raise InputError(f"no three baskets were found in {empty}: give their outlines with --baskets")
    return field if picture is None else with_empty(field, picture)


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
