"""The one way in which files are saved."""

import json
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path

from referee.refusal import Unusable

REPLACE_WAITS_S = (0.05, 0.1, 0.2, 0.4)
"""Windows refuses to replace a file while another program, such as OBS, is reading it."""
ABANDONED_S = 3600.0
"""A scratch file this old is no other program's saving under way, but was left by one that was killed."""
_SCRATCH = ".saving-"


def write_json(path: Path, value: object) -> None:
    write_atomically(path, (json.dumps(value, indent=2, ensure_ascii=False) + "\n").encode())


def numbered(path: Path) -> Iterator[Path]:
    """Names to try until one is free: this one, and then the same with -2, -3 and so on."""
    yield path
    yield from (path.with_stem(f"{path.stem}-{number}") for number in count(2))


def write_atomically(path: Path, data: bytes) -> None:
    """Whatever happens, `path` holds either all of the old file or all of the new. Only its owner may read it."""
    scratch = None
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(dir=path.parent, prefix=_SCRATCH, delete=False) as file:
            scratch = Path(file.name)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(scratch, path)
    except OSError as error:
        raise Unusable("not_saved", f"{path} cannot be saved: {error.strerror}", file=path.name) from error
    finally:
        if scratch:
            scratch.unlink(missing_ok=True)
    clear_scratch(path.parent, older_than_s=ABANDONED_S)


def clear_scratch(folder: Path, within: str = "", *, older_than_s: float | None = None) -> None:
    """Delete what savings that were killed have left in the folder, or in those of it that match `within`."""
    with suppress(OSError):
        for scratch in folder.glob(f"{within}{_SCRATCH}*"):
            if older_than_s is None or time.time() - scratch.stat().st_mtime > older_than_s:
                scratch.unlink()


def _replace(scratch: Path, path: Path) -> None:
    for wait_s in REPLACE_WAITS_S:
        try:
            scratch.replace(path)
        except PermissionError:
            time.sleep(wait_s)
        else:
            return
    scratch.replace(path)
