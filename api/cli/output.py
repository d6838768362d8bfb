"""What commands print: answers on standard output, complaints and progress on standard error."""

import json
import sys
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from calibration.saving import numbered
from referee.errors import InputError

if TYPE_CHECKING:
    from pydantic import BaseModel

    from vision.arrays import Picture

Answer = TypeVar("Answer", bound="BaseModel")

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one line of JSON for each input, and nothing else.")]


def complain(message: str) -> None:
    """One line on standard error."""
    print(f"tableref: {' '.join(message.splitlines())}", file=sys.stderr)


def print_json(answer: "BaseModel | Mapping[str, object]") -> None:
    """One line of plain ASCII, which reads the same in every code page."""
    print(json.dumps(answer if isinstance(answer, Mapping) else answer.model_dump(mode="json")), flush=True)


class Drawings:
    """A folder for the pictures that a command draws. None overwrites one of the photos, or another drawing."""

    def __init__(self, folder: Path, photos: Sequence[Path]) -> None:
        if folder.exists() and not folder.is_dir():
            raise InputError(f"{folder} is a file: give --draw a folder")
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._taken = folder, [path for path in photos if path.exists()]

    def save(self, photo: Path, picture: "Picture") -> None:
        from vision.pictures import save_picture

        names = numbered(self._folder / f"{photo.stem}.jpg")
        path = next(name for name in names if not (name.exists() and any(map(name.samefile, self._taken))))
        save_picture(path, picture)
        self._taken.append(path)


def answer_each(
    paths: Sequence[Path],
    work: Callable[[Path], Answer],
    in_words: Callable[[Path, Answer], str],
    *,
    as_json: bool,
    bar: bool = True,
) -> None:
    """Print an answer for each file. One that cannot be read gets its error, the rest go on, and the exit is 1."""
    failed = False
    with progress("Reading", len(paths), shown=bar and len(paths) > 1 and not as_json) as reach:
        for done, path in enumerate(paths, start=1):
            try:
                answer = work(path)
                if as_json:
                    print_json(answer)
                else:
                    print(in_words(path, answer), flush=True)
            except InputError as error:
                failed = True
                print_error(error, as_json=as_json)
            reach(done)
    if failed:
        raise typer.Exit(1)


def print_error(error: InputError, *, as_json: bool) -> None:
    complain(str(error))
    if as_json:
        print_json({"error": str(error)})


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
