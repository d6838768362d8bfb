"""The download's `tableref`. With no command it does what a double click should; the rest is the command line's."""

import argparse
import logging
import os
import signal
import sys
from pathlib import Path
from tkinter import TclError

from api.cli import main as command_line
from api.cli.output import complain
from api.cli.stopping import stopping_cleanly
from api.session.storage.data_folder import DataFolder
from bundle.launch import Launch
from bundle.window import Window


def main() -> None:
    # PyInstaller puts our libraries first in this path, and a browser that we start must load the system's.
    if sys.platform == "linux":
        os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
    if launch := launch_for(sys.argv[1:]):
        command_line.prepare_process()
        logging.basicConfig(format="tableref: %(message)s", level=logging.WARNING)
        sys.exit(run(launch))
    command_line.main()


def launch_for(arguments: list[str]) -> Launch | None:
    """None unless the arguments say no more than where to run, and whether to open the page."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False, exit_on_error=False)
    parser.add_argument("--port", type=int, choices=range(2**16))
    parser.add_argument("--data", type=Path)
    parser.add_argument("--no-browser", action="store_true")
    try:
        given, others = parser.parse_known_args(arguments)
    except argparse.ArgumentError:
        return None
    return None if others else Launch(DataFolder(given.data), given.port, browser=not given.no_browser)


def run(launch: Launch) -> int:
    """Gives the exit status."""
    with stopping_cleanly():
        # Tk would swallow the KeyboardInterrupt that these raise otherwise.
        for each in (signal.SIGINT, signal.SIGTERM):
            signal.signal(each, lambda *_: launch.stop())
        try:
            window = Window(launch)
        except TclError as error:
            complain(f"there is no window: {error}")
            window = None
        launch.start()
        if window:
            window.mainloop()
        while launch.is_alive():
            # Windows delivers no Ctrl-C during a wait that has no end.
            launch.join(0.2)
    if launch.cause:
        complain(f"{launch.text()} ({launch.cause})")
    return 1 if launch.cause else 0


if __name__ == "__main__":
    main()
