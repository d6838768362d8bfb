"""`tableref count`."""

from functools import partial
from typing import Annotated

import typer

from api.cli import options
from api.cli.inputs import expand
from api.cli.output import Drawings, JsonFlag, answer_each


def command(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...", help="Photos, folders of them, or wildcards.")],
    *,
    baskets: options.Baskets = None,
    empty: options.Empty = None,
    ball: options.Ball = None,
    draw: options.DrawFolder = None,
    as_json: JsonFlag = False,
) -> None:
    """Count the balls in each Attackboll basket of a photo."""
    from api.cli.in_words import describe_count
    from api.session.games.attackboll.answers import StillCounter, field_of
    from vision.pictures import load_picture

    counter = StillCounter(field_of(baskets, load_picture(empty) if empty else None), options.parse_ball(ball))
    paths = expand(images)
    drawings = Drawings(draw, paths) if draw else None
    answer_each(
        paths,
        lambda path: counter.count(load_picture(path), partial(drawings.save, path) if drawings else None),
        lambda path, answer: f"{path}\n{describe_count(answer)}",
        as_json=as_json,
    )
