"""Makes the README's animation, docs/demo.webp, from the real console showing the real demo. Needs chromium.

The film, the page's timers and its animations are all stepped together, so a slow machine gives the same result.
"""

import io
import shutil
import tempfile
import threading
import time
from collections.abc import Iterator
from pathlib import Path
from unittest.mock import patch

from PIL import Image
from playwright.sync_api import Page, ViewportSize, sync_playwright

from api.http.serving import Options, Serving, serving
from api.session.startup import StartOptions
from simulator.film.demo import demo_source
from vision.sources.frame import Frame, Source

FROM_S, TO_S = 58.0, 77.0
"""A part of the demo with a grown board, a foul, its take-back and a worm."""
STEP_S = 0.2
SPEED = 1.6
WINDOW = ViewportSize(width=1200, height=700)
QUALITY = 72

_STEP_ANIMATIONS = """(ms) => document.getAnimations().forEach((animation) => {
    animation.currentTime = animation.playState === "paused" ? animation.currentTime + ms : ms;
    animation.pause();
})"""


class Stepped(Source):
    """A film that plays only as far as it is told to."""

    def __init__(self, film: Source) -> None:
        self.name = film.name
        self._film = film
        self._until = 0.0
        self._waiting = threading.Event()

    def play_until(self, t: float) -> None:
        self._until = t
        self._waiting.clear()
        self._waiting.wait()

    def frames(self) -> Iterator[Frame]:
        for frame in self._film.frames():
            while frame.t > self._until:
                self._waiting.set()
                time.sleep(0.02)
            yield frame


def _pictures(page: Page, served: Serving, film: Stepped) -> Iterator[Image.Image]:
    film.play_until(FROM_S)
    page.clock.install()
    page.goto(served.url)
    page.wait_for_selector(".framed canvas[width]")
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 60"))
    for step in range(round((TO_S - FROM_S) / STEP_S)):
        film.play_until(FROM_S + step * STEP_S)
        served.session.do(lambda: None)
        with page.expect_request_finished(lambda request: "frame.jpg" in request.url):
            page.clock.run_for(round(STEP_S * 1000))
        page.evaluate(_STEP_ANIMATIONS, STEP_S * 1000)
        yield Image.open(io.BytesIO(page.screenshot())).convert("RGB")
        # The page asks for the camera's next frame only once it has drawn this one.
        page.wait_for_timeout(100)


def main() -> None:
    film = Stepped(demo_source())
    with (
        tempfile.TemporaryDirectory() as data,
        patch("api.session.games.robale.referee.demo_source", lambda: film),
        serving(Options(0, Path(data)), StartOptions(demo="robale")) as served,
        sync_playwright() as playwright,
    ):
        threading.Thread(target=served.run, daemon=True).start()
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=["--disable-gpu"])
        first, *rest = _pictures(chromium.new_page(viewport=WINDOW, locale="en"), served, film)
        served.server.should_exit = True
    path = Path(__file__).with_name("demo.webp")
    first.save(path, save_all=True, append_images=rest, duration=round(1000 * STEP_S / SPEED), quality=QUALITY, kmax=0)
    print(f"{path}: {len(rest) + 1} frames, {path.stat().st_size / 1e6:.2f} MB")


if __name__ == "__main__":
    main()
