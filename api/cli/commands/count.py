"""`tableref count`."""

from pathlib import Path
from typing import Annotated

import typer

from api.cli.output import JsonFlag


def command(
    images: Annotated[list[str], typer.Argument(metavar="IMAGE...", help="Photos, folders of them, or wildcards.")],
    *,
    baskets: Annotated[
        Path | None,
        typer.Option("--baskets", metavar="FILE", help="The baskets' outlines. Without, they are found in --empty."),
    ] = None,
    empty: Annotated[
        Path | None,
        typer.Option(
            "--empty",
            metavar="IMAGE",
            help="The field with no balls, so that its print never counts and a nudge is followed.",
        ),
    ] = None,
    ball: Annotated[
        str | None,
        typer.Option(
            "--ball",
            metavar="X,Y",
            help="One ball of the colour to count, in the first picture. Without, all but red markers count.",
        ),
    ] = None,
    draw: Annotated[
        Path | None,
        typer.Option("--draw", metavar="FOLDER", help="Write each picture there, with a number on each ball."),
    ] = None,
    as_json: JsonFlag = False,
) -> None:
    """Count the balls in each Attackboll basket of a photo."""
    from api.cli.attackboll import count_stills

    count_stills(images, baskets, empty=empty, ball=ball, draw=draw, as_json=as_json)
