"""Hands the newest state to any number of listeners, without ever waiting for one."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property

from api.wire.state import StateJson


class Snapshot:
    """A state, turned into text once however many pages want it."""

    def __init__(self, state: StateJson) -> None:
        self.state = state

    @cached_property
    def text(self) -> str:
        return self.state.model_dump_json()

    @cached_property
    def overlay_text(self) -> str:
        return self.state.for_overlay().model_dump_json()


class Broadcast:
    """A listener is only woken, and reads `newest` itself. A slow one skips states, but each holds all the events."""

    def __init__(self, first: StateJson) -> None:
        self.newest = Snapshot(first)
        self._lock = threading.Lock()
        self._wakers: set[Callable[[], object]] = set()

    def publish(self, state: StateJson) -> None:
        self.newest = Snapshot(state)
        with self._lock:
            for wake in self._wakers:
                wake()

    @contextmanager
    def listening(self, wake: Callable[[], object]) -> Iterator[None]:
        with self._lock:
            self._wakers.add(wake)
        try:
            yield
        finally:
            with self._lock:
                self._wakers.remove(wake)
