"""Work that goes on for as long as the referee runs."""

import threading
from abc import ABC, abstractmethod


class Background(ABC):
    """`_run` has a thread of its own, and must return soon after `_closing` is set."""

    def __init__(self) -> None:
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name=type(self).__name__, daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closing.set()
        self._thread.join()

    @abstractmethod
    def _run(self) -> None: ...
