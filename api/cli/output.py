"""What commands print: answers on standard output, complaints and progress on standard error."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from referee.errors import InputError

if TYPE_CHECKING:
    from pydantic import BaseModel

Input = TypeVar("Input")
Answer = TypeVar("Answer")

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each input, and nothing else.")]


def complain(message: str) -> None:
    """One line on standard error."""
    print(f"tableref: {' '.join(message.splitlines())}", file=sys.stderr)


def print_json(answer: "BaseModel | Mapping[str, object]") -> None:
    """One line of plain ASCII, which reads the same in every code page."""
    print(json.dumps(answer if isinstance(answer, Mapping) else answer.model_dump(mode="json")), flush=True)


def answer_each(
    inputs: Sequence[Input],
    work: Callable[[Input], Answer],
    *,
    as_json: bool,
    to_json: "Callable[[Answer], BaseModel | Mapping[str, object]]",
    to_text: Callable[[Input, Answer], str],
    doing: str = "Reading",
) -> None:
    """Print an answer for each input. One that cannot be read gets its error, the rest go on, and the exit is 1."""

    def answer(each: Input) -> None:
        result = work(each)
        if as_json:
            print_json(to_json(result))
        else:
            print(to_text(each, result), flush=True)

    with progress(doing, len(inputs), shown=len(inputs) > 1 and not as_json) as reach:
        for_each(inputs, answer, as_json=as_json, reach=reach)


def for_each(
    inputs: Sequence[Input],
    work: Callable[[Input], None],
    *,
    as_json: bool,
    reach: Callable[[float], None] = lambda _done: None,
) -> None:
    """As `answer_each`, for work that prints its own answers."""
    failed = False
    for done, each in enumerate(inputs, start=1):
        try:
            work(each)
        except InputError as error:
            failed = True
            complain(str(error))
            if as_json:
                print_json({"error": str(error)})
        reach(done)
    if failed:
        raise typer.Exit(1)


@contextmanager
def progress(doing: str, total: float | None, *, shown: bool = True) -> Iterator[Callable[[float], None]]:
    """A bar on a terminal, and nothing in a pipe. Call what it gives with how much is done so far."""
    if not (shown and sys.stderr.isatty()):
        yield lambda _done: None
        return
    from rich.console import Console
    from rich.markup import escape
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as bar:
        task = bar.add_task(escape(doing), total=total)
        yield lambda done: bar.update(task, completed=done)
