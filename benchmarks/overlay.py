"""A call's whole way onto the overlay, in a real Chromium. Gives no figures without `chromium` on the PATH."""

import shutil
import statistics
import tempfile
import threading
import time
from contextlib import ExitStack, suppress
from functools import partial
from pathlib import Path

from playwright.sync_api import sync_playwright
from websockets.sync.client import connect

from api.http.serving import Options, Serving, serving
from api.session.games.robale.stakes import NOTED_WORM
from api.session.startup import StartOptions
from benchmarks.figure import Figure
from benchmarks.records import legal_game
from benchmarks.server import PAGES, PLAN
from referee.robale.facts import Adjusted

_WHEN_SHOWN = """(words) => {
    window.shown = new Promise((resolve) => new MutationObserver((_, observer) => {
        if (!document.querySelector(".calls")?.textContent.includes(words)) return;
        observer.disconnect();
        resolve(Date.now());
    }).observe(document.body, {childList: true, subtree: true}));
}"""


def run(quick: bool) -> list[Figure]:
    chromium = shutil.which("chromium")
    if chromium is None:
        return []
    with tempfile.TemporaryDirectory() as data, serving(Options(0, Path(data)), StartOptions(plan=PLAN)) as served:
        thread = threading.Thread(target=served.run)
        thread.start()
        try:
            delays_ms = _delays_ms(served, chromium, 12 if quick else 90)
        finally:
            served.server.should_exit = True
            thread.join()
    name = f"a call into a banner on the overlay, with {PAGES - 1} more pages' sockets open"
    return [
        Figure(f"{name}, median", statistics.median(delays_ms), "ms"),
        Figure(f"{name}, 95th percentile", statistics.quantiles(delays_ms, n=20)[-1], "ms", "at most 100"),
    ]


def _delays_ms(served: Serving, chromium: str, tiles: int) -> list[float]:
    """From the fact to its banner's being in the document, as a board grows.

    The other pages are sockets, as if on other devices.
    """
    session, delays_ms = served.session, []
    session.do(partial(session.use_source, None))
    with sync_playwright() as playwright, ExitStack() as others:
        address = f"{served.url.replace('http', 'ws')}/api/live"
        sockets = [others.enter_context(connect(address, proxy=None)) for _ in range(PAGES - 1)]
        browser = playwright.chromium.launch(executable_path=chromium, args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1920, "height": 1080})
        page.goto(f"{served.url}/overlay?parts=scores,call,board,stakes")
        page.wait_for_selector(".scoreboard")
        for length, fact in enumerate(legal_game(96)[:tiles], start=2):
            session.do(partial(session.in_play().write, fact))
            # Players are slower than this, but it lets the tile finish landing.
            page.wait_for_timeout(500)
            for socket in sockets:
                with suppress(TimeoutError):
                    while socket.recv(timeout=0):
                        pass
            # A worm from the notepad, since few tiles complete one.
            page.evaluate(_WHEN_SHOWN, f"scores {length}!A worm")
            began_ms = 1000 * time.time()
            session.do(partial(session.in_play().write, Adjusted(0, length, NOTED_WORM)))
            delays_ms.append(page.evaluate("window.shown") - began_ms)
        browser.close()
    return delays_ms
