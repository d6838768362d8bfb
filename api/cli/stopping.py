"""Being told to stop, or losing the terminal, finishes videos and closes the journal as Ctrl-C does."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def stopping_cleanly() -> Iterator[None]:
    with ExitStack() as undo:
        undo.callback(signal.signal, signal.SIGTERM, signal.signal(signal.SIGTERM, _interrupt_once))
        # Under `nohup` a hang-up is ignored, and stays so.
        if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:
            # The web server catches SIGTERM while it runs, and knows nothing of SIGHUP.
            before = signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))
            undo.callback(signal.signal, signal.SIGHUP, before)
        yield


def _interrupt_once(*_: object) -> None:
    """A closed terminal hangs up twice, by the system and by the shell. The second must not cut the finishing short."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise KeyboardInterrupt
