"""The small window that shows that the referee, and so the camera, is running, or says why it is not."""

import tkinter
from pathlib import Path
from tkinter import messagebox, ttk

from bundle.launch import TEXTS, Launch

TITLE = "Table Referee"
ICON = Path(__file__).with_name("icon.png")
REFRESH_MS = 100
TEXT_WIDTH = "12c"


class Window(tkinter.Tk):
    """Raises `TclError` where there is no screen. It closes itself when the launch is over."""

    def __init__(self, launch: Launch) -> None:
        super().__init__(className="tableref")
        self._launch = launch
        # Tcl knows the user's language on all three systems, and Python's `locale` only on one.
        language = str(self.tk.eval("package require msgcat; msgcat::mclocale"))[:2]
        self._language = language if language in TEXTS else "en"
        self._texts = TEXTS[self._language]
        self.title(TITLE)
        self.resizable(width=False, height=False)
        # With no locale Tcl takes file names to be Latin-1, and cannot find a file in a folder with a Polish name.
        icon = tkinter.PhotoImage(master=self, data=ICON.read_bytes())
        self.iconphoto(True, icon)
        self._icon = icon.subsample(icon.width() // 64)

        frame = ttk.Frame(self, padding=20)
        frame.grid()
        frame.columnconfigure(1, minsize=TEXT_WIDTH)
        ttk.Label(frame, image=self._icon).grid(row=0, column=0, rowspan=2, padx=(0, 20), sticky="n")
        self.message = ttk.Label(frame, wraplength=TEXT_WIDTH)
        self.message.grid(row=0, column=1, sticky="w")
        self.cause = ttk.Label(frame, wraplength=TEXT_WIDTH, font="TkSmallCaptionFont")
        self.cause.grid(row=1, column=1, pady=8, sticky="w")
        buttons = ttk.Frame(frame)
        buttons.grid(row=2, column=1, sticky="e")
        self.open_button = ttk.Button(buttons, text=self._texts["open"], command=launch.open_page)
        self.open_button.grid(row=0, column=0, padx=8)
        self.stop_button = ttk.Button(buttons, command=self._ask_to_stop)
        self.stop_button.grid(row=0, column=1)

        self.protocol("WM_DELETE_WINDOW", self._ask_to_stop)
        # Windows sends this before it shuts down.
        self.protocol("WM_SAVE_YOURSELF", launch.stop)
        # At a second double click macOS starts no second copy, but tells the first.
        self.tk.createcommand("::tk::mac::ReopenApplication", launch.open_page)
        self.tk.createcommand("::tk::mac::Quit", launch.stop)
        self.after_idle(self._refresh)

    def _is_serving(self) -> bool:
        return self._launch.served is not None and self._launch.is_alive()

    def _ask_to_stop(self) -> None:
        if not self._is_serving() or messagebox.askokcancel(TITLE, self._texts["confirm"], parent=self):
            self._launch.stop()

    def _refresh(self) -> None:
        launch = self._launch
        if launch.is_over:
            self.quit()
            return
        self.message["text"] = self._texts["stopping"] if launch.stopping else launch.text(self._language)
        self.cause["text"] = launch.cause or ""
        self.open_button["state"] = "normal" if launch.url else "disabled"
        self.stop_button["text"] = self._texts["stop" if self._is_serving() else "close"]
        self.after(REFRESH_MS, self._refresh)
