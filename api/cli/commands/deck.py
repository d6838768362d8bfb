"""`tableref deck`."""

from pathlib import Path
from typing import Annotated

import typer

from referee.errors import InputError


def command(
    out: Annotated[Path, typer.Option(metavar="FILE", help="Where to write the PDF.")] = Path("deck.pdf"),
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The paper in your printer.")] = "a4",
) -> None:
    """Write a PDF of our own 96-tile deck, to print and cut up."""
    from calibration.saving import write_atomically
    from calibration.tiles.builtin import BUILT_IN
    from simulator.printing import Paper, deck_pdf

    if paper.lower() not in list(Paper):
        raise InputError(f"there is no paper called {paper}: choose {' or '.join(Paper)}")
    if out.suffix.lower() not in (".pdf", ""):
        raise InputError(f"the deck is a PDF, which would not open as {out.name}: name it {out.stem}.pdf")
    write_atomically(out, deck_pdf(Paper(paper.lower())))
    print(f"Wrote {out}. Print it on matt card, cut along the marks, and play with `tableref serve --set {BUILT_IN}`.")
