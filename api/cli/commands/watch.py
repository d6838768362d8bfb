"""`tableref watch`: the watcher alone, on any game."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from api.cli.inputs import VIDEO_SUFFIXES, expand
from api.cli.output import JsonFlag, answer_each, progress

if TYPE_CHECKING:
    from api.wire.watch import WatchJson


def command(
    videos: Annotated[list[Path], typer.Argument(metavar="VIDEO...", help="Videos, a folder of them, or a wildcard.")],
    as_json: JsonFlag = False,
) -> None:
    """List each lasting change of the table in a video, and the side that the arm came from."""
    answer_each(expand(videos, VIDEO_SUFFIXES), _watch, _in_words, as_json=as_json)


def _watch(path: Path) -> "WatchJson":
    from api.wire.watch import ChangeJson, WatchJson
    from vision.sources.files import VideoFile
    from vision.watching.watcher import MOST_FPS, Watcher

    video, watcher, changes = VideoFile(path), Watcher(), []
    with progress(f"Watching {video.name}", video.duration_s) as reach:
        for frame in video.frames(most_fps=MOST_FPS):
            changes += [ChangeJson.of(change) for change in watcher.see(frame).changes if change.is_move]
            reach(frame.t)
    return WatchJson(changes=changes)


def _in_words(path: Path, found: "WatchJson") -> str:
    count = len(found.changes)
    lines = [f"{path}: {count or 'no'} change{'s' * (count != 1)}"]
    for change in found.changes:
        left, top, right, bottom = change.box
        place = f"x {left}–{right}, y {top}–{bottom}"
        lines.append(f"  {change.t:7.1f} s  from the {change.seat or 'unknown':<7} at {place}")
    return "\n".join(lines)
