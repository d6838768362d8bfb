"""Referees uploaded recordings at full speed, one at a time, beside the game in play and never in its queue."""

import logging
import re
import secrets
import shutil
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from api.session.calls.languages import message
from api.session.replays import Replay
from api.session.storage.journal import Journal
from api.session.storage.replayed_games import keep_recording
from api.wire.base import Message
from api.wire.imports import ImportJson
from referee.errors import InputError
from referee.refusal import Refusal, Unusable
from vision.pictures import SUFFIXES
from vision.sources.frame import Source
from vision.sources.opening import open_footage

MOST_IMPORTS = 8
"""That wait or run. Each has a copy of its footage on the disk."""
_LONGEST_NAME = 60
"""In letters, which may take four bytes each of the 255 that a file's name has."""

_log = logging.getLogger(__name__)


class Imports:
    def __init__(self, folder: Path, journal: Journal) -> None:
        self._folder, self._journal = folder, journal
        self._lock = threading.Lock()
        self._jobs: dict[str, ImportJson] = {}
        """One that is taken out of these stops at its next frame."""
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="import")
        # Whatever is there was left by a referee that was killed.
        shutil.rmtree(folder, ignore_errors=True)

    def begin(
        self, files: Sequence[tuple[str, BinaryIO]], replay_of: Callable[[Source], Replay], *, photo_a_turn: bool
    ) -> ImportJson:
        """`files` are one video, or photos, by their names. Raises `InputError` at once if they will not do."""
        if sum(job.status in ("waiting", "running") for job in self.listed()) >= MOST_IMPORTS:
            raise Refusal("busy", f"there are already {MOST_IMPORTS} recordings waiting: try again when one is done")
        job_id = secrets.token_hex(6)
        with ExitStack() as held:
            held.callback(shutil.rmtree, self._folder / job_id, ignore_errors=True)
            path, name = _stored(files, self._folder / job_id)
            if photo_a_turn and not path.is_dir():
                raise Unusable("photos_wanted", "a photo a turn takes photos, and this is a video: leave it out")
            footage = held.enter_context(open_footage(path, photo_a_turn=photo_a_turn))
            job, replay = ImportJson(id=job_id, name=name), replay_of(footage)
            with self._lock:
                self._jobs[job_id] = job
            self._worker.submit(self._run, job, replay, footage, held.pop_all())
        return job

    def listed(self) -> list[ImportJson]:
        with self._lock:
            return list(self._jobs.values())

    def forget(self, job_id: str) -> None:
        """One that is not done is given up, and leaves no game."""
        with self._lock:
            self._jobs.pop(job_id, None)

    def close(self) -> None:
        with self._lock:
            self._jobs.clear()
        self._worker.shutdown()

    def _run(self, job: ImportJson, replay: Replay, footage: Source, held: ExitStack) -> None:
        try:
            with held:
                job.status = "running"
                for frame in replay.frames():
                    if job.id not in self._jobs:
                        return
                    job.progress = round(min(frame.t / footage.duration_s, 1), 3) if footage.duration_s else None
                replay.result()
                if not replay.game_session.saved.rows:
                    raise Unusable("nothing_seen", "no tile was seen in the recording: film the table from above")
                keep_recording(replay.game_session, self._journal)
            job.game_id, job.progress, job.status = replay.game_session.saved.id, 1, "done"
        except Refusal as refusal:
            job.error, job.status = Message(code=refusal.code, text=str(refusal), values=refusal.values), "failed"
        except Exception as error:  # on this thread nobody else would hear of it
            _log.error("%s could not be refereed: %s", job.name, error, exc_info=not isinstance(error, InputError))
            job.error, job.status = message("import_failed"), "failed"


def _stored(files: Sequence[tuple[str, BinaryIO]], folder: Path) -> tuple[Path, str]:
    """The footage, and what to call it. Among photos, other files are passed over, as in any folder of them."""
    named = [(_file_name(name), content) for name, content in files]
    visible = [(name, content) for name, content in named if not name.startswith(".")]
    photos = [(name, content) for name, content in visible if Path(name).suffix.lower() in SUFFIXES]
    wanted = photos or visible
    if not photos and len(wanted) != 1:
        raise Unusable("one_recording", "a game is made of one video, or of photos: choose one of those")
    try:
        folder.mkdir(parents=True)
        for name, content in wanted:
            path = folder / name
            while path.exists():
                path = path.with_stem(f"{path.stem}_")
            with path.open("wb") as file:
                shutil.copyfileobj(content, file)
    except OSError as error:
        text = f"the recording cannot be copied to the data folder ({error.strerror}): free some room on the disk"
        raise Unusable("no_room_for_recording", text) from error
    return folder if photos else folder / wanted[0][0], wanted[0][0]


def _file_name(given: str) -> str:
    """The sender's own, which orders photos, without its folders and what some system will not have in a name."""
    name = re.sub(r'[\x00-\x1f<>:"|?*\ud800-\udfff]', "_", re.split(r"[/\\]", given)[-1])
    return name[-_LONGEST_NAME:] or "recording"
