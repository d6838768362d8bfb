"""The work of `replay` for a saved report."""

from pathlib import Path

from api.bug_reports.archive import load_report
from api.bug_reports.replaying import replay_of
from api.cli.output import print_json
from api.cli.robale import in_words
from api.wire.robale import ReplayJson
from calibration.tiles.builtin import open_set


def replay_report(path: Path, tile_set: Path | None, *, as_json: bool) -> None:
    """Raises `InputError` for a file that cannot be used."""
    answer = replay_of(load_report(path), open_set(tile_set) if tile_set else None)
    if as_json:
        print_json(answer)
    elif isinstance(answer, ReplayJson):
        print(in_words(answer))
    else:
        counts = (f"{basket} {count}{'?' * (basket in answer.unsure)}" for basket, count in answer.counts.items())
        print(f"{', '.join(counts)}: {answer.points} points")
    if answer.reported and not as_json:
        print(f"\n{answer.reported.text}")
