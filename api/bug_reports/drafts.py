"""Reports that their owner is still looking at."""

import secrets
import threading

from api.bug_reports.archive import BugReport
from referee.refusal import Refusal

MOST_DRAFTS = 3
"""Each may hold a tile set of tens of megabytes."""


class Drafts:
    def __init__(self) -> None:
        self._drafts: dict[str, BugReport] = {}
        self._lock = threading.Lock()

    def add(self, report: BugReport) -> str:
        id_ = secrets.token_hex(4)
        with self._lock:
            self._drafts = dict([*self._drafts.items(), (id_, report)][-MOST_DRAFTS:])
        return id_

    def get(self, id_: str) -> BugReport:
        if (report := self._drafts.get(id_)) is None:
            raise Refusal("no_such_report", "that report is no longer kept: ask for it again")
        return report
