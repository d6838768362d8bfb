"""Turns what was typed into files: folders, and wildcards that the shell left alone."""

import glob
import re
from collections.abc import Collection, Iterable
from pathlib import Path

VIDEO_SUFFIXES = frozenset({".mp4", ".m4v", ".mov", ".mkv", ".webm", ".avi", ".mjpeg", ".mpg", ".ts"})


def expand(typed: Iterable[str | Path], suffixes: Collection[str] | None = None) -> list[Path]:
    """The files meant, in order. What matches nothing is kept, so that its reader reports it in its place.

    Of a folder it takes the files with these `suffixes`, or else the photos.
    """
    # Not at the top, where it would load OpenCV for `--help`.
    from vision.pictures import SUFFIXES

    suffixes = SUFFIXES if suffixes is None else suffixes
    return [path for each in typed for path in _matches(Path(each).expanduser(), suffixes) or [Path(each)]]


def _matches(path: Path, suffixes: Collection[str]) -> list[Path]:
    try:
        if path.is_dir():
            found = [each for each in path.iterdir() if each.suffix.lower() in suffixes]
        elif path.exists():
            return [path]
        else:
            found = [Path(each) for each in glob.glob(str(path))]  # noqa: PTH207 (the pattern may be absolute)
    except OSError:
        return []
    # Hidden files are a system's own, such as the `._photo.jpg` that macOS leaves on a memory card.
    return sorted((each for each in found if each.is_file() and not each.name.startswith(".")), key=_natural_order)


def _natural_order(path: Path) -> list[str]:
    """So that photo-2 comes before photo-10."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", str(path).casefold())]
