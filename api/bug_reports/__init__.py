"""Reports: what an owner saves when the referee was wrong, and how one is run again."""

from pathlib import Path


def is_report(path: Path) -> bool:
    """Here, so that a command which is given none imports no more of this package."""
    return path.suffix.lower() == ".zip" and not path.is_dir()
