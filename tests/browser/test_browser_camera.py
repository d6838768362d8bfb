"""The page /camera with Chromium's fake camera. A second loopback address stands in for the home network."""

import shutil
from urllib.parse import urlsplit

import numpy as np
import pytest
from playwright.sync_api import Error, expect

from referee.players import Seat
from referee.robale.tiles import Cell, Tile
from simulator.art import house_art
from simulator.film.arms import Actor
from simulator.film.camera import Camera, Film
from simulator.film.script import Script
from simulator.view import View
from tests.api.server import PATIENCE_S, running, until
from tests.browser.chromium import PHONE, button, expect_scores, serious_violations
from vision.pictures import encode_jpeg

pytestmark = pytest.mark.browser

HOME, NAME = "127.0.0.2", "referee.test"
FPS, SIZE, STILL_S = 5, (800, 450), 60
MOVES = {Cell(0, 0): ("red:>E", Seat.BOTTOM), Cell(0, 1): ("red:EW", Seat.BOTTOM), Cell(0, 2): ("red:<W", Seat.TOP)}


class FakeCamera:
    """Chromium plays a file in a loop, from the moment at which a page opens the camera.

    So each scene is a file that ends in a long stillness, and a test cuts to the next as a locked screen would.
    """

    def __init__(self, path):
        self.path = path
        script, self._cues = Script(View(SIZE, 80), pause_s=0.8), [0]
        for cell, (tile, seat) in MOVES.items():
            script.lay(Actor(script.shoulder(seat)), {cell: Tile.parse(tile)})
            self._cues.append(script.t - 0.2)
        self._frames = list(Film(script, house_art(), Camera(fps=FPS)).frames())

    def cut_to(self, move, *, quarters=0):
        """`quarters` turns the picture, as a phone does that lies flat."""
        frames = [frame for frame in self._frames if self._cues[move] - 0.5 <= frame.t <= self._cues[move + 1]]
        jpegs = [encode_jpeg(np.ascontiguousarray(np.rot90(frame.picture, quarters))) for frame in frames]
        self.path.unlink(missing_ok=True)
        with self.path.open("wb") as file:
            # A Motion JPEG file is played at 30 frames a second.
            file.writelines(jpeg for jpeg in [jpegs[0]] * FPS + jpegs for _ in range(30 // FPS))
            file.writelines(jpegs[-2:] * 15 * STILL_S)


@pytest.fixture
def camera(tmp_path):
    camera = FakeCamera(tmp_path / "camera.mjpeg")
    yield camera
    camera.path.unlink(missing_ok=True)


@pytest.fixture
def phones(browser, camera, keep):
    """Opens pages in a Chromium that has the fake camera, and knows the referee by a name."""
    flags = [
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-video-capture={camera.path}",
        f"--host-resolver-rules=MAP {NAME} {HOME}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.*",
        "--no-proxy-server",
        "--disable-background-networking",
        "--disable-gpu",
    ]
    with_camera = browser.browser_type.launch(executable_path=shutil.which("chromium"), args=flags)
    errors = []

    def open_page():
        page = with_camera.new_context(viewport=PHONE, locale="en-GB").new_page()
        page.set_default_timeout(PATIENCE_S * 1000)
        page.on("pageerror", lambda error: errors.append(error.message))
        return page

    yield open_page
    with_camera.close()
    assert errors == []


def past_the_warning(page, url):
    with pytest.raises(Error, match="ERR_CERT"):
        page.goto(url)
    page.click("#details-button")
    page.click("#proceed-link")


def lock_and_unlock(page):
    page.evaluate("document.querySelector('video').srcObject.getTracks()[0].stop()")


def test_a_game_is_refereed_through_a_phone_that_turns_and_drops_out(
    tmp_path, keep, visit, camera, phones, monkeypatch
):
    monkeypatch.setattr("api.http.phone.own_addresses", lambda: [HOME])
    server = keep(running(tmp_path / "data"))
    laptop = visit(f"{server.address}/#/setup/camera")
    laptop.get_by_role("button", name="Use a phone").click()
    expect(laptop.get_by_text("The phone will warn you, now and perhaps in a week")).to_be_visible()
    expect(laptop.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    assert serious_violations(laptop) == []
    url = laptop.get_by_role("textbox", name="The phone's address").input_value().replace(HOME, NAME)
    assert urlsplit(url).scheme == "https"
    laptop.goto("about:blank")

    camera.cut_to(0)
    phone = phones()
    past_the_warning(phone, url.partition("?")[0])
    expect(phone.get_by_text("Scan the code to join")).to_be_visible()
    assert server.state()["camera"]["status"] == "starting"

    phone.goto(url)
    expect(phone.get_by_text("The referee is watching")).to_be_visible()
    until(lambda: len(server.state()["tiles"]) == 1)

    camera.cut_to(1, quarters=1)
    lock_and_unlock(phone)
    expect(phone.locator("video")).to_have_js_property("videoWidth", SIZE[1])
    until(lambda: len(server.state()["tiles"]) == 2)
    assert server.state()["camera"]["size"] == list(SIZE)

    phone.context.set_offline(True)
    expect(phone.get_by_text("The referee does not answer")).to_be_visible()
    until(lambda: server.state()["camera"]["status"] == "frozen")
    phone.context.set_offline(False)
    expect(phone.get_by_text("The referee is watching")).to_be_visible()
    camera.cut_to(2, quarters=1)
    lock_and_unlock(phone)
    until(lambda: len(server.state()["tiles"]) == 3)
    laptop.goto(server.address)
    expect_scores(laptop, Ala=0, Bo=3)
    laptop.goto("about:blank")

    computer = phones()
    computer.goto(f"{server.address}/camera")
    expect(computer.get_by_text("The referee is watching")).to_be_visible()
    expect(phone.get_by_text("has taken over as the camera")).to_be_visible()
    assert serious_violations(phone) == []
    button(phone, "Use this camera again").click()
    expect(computer.get_by_text("has taken over as the camera")).to_be_visible()


LOCK_AFTER_A_TOUCH = """
    let touched = false;
    addEventListener("pointerup", () => (touched = true), true);
    navigator.wakeLock.request = async () => {
        if (!touched || GRANTS === false) throw new DOMException("no", "NotAllowedError");
        return (window.lock = { released: false });
    };
    Object.defineProperty(navigator, "vendor", { value: VENDOR });
"""


def test_the_page_warns_of_a_locking_screen_only_where_it_may_lock(tmp_path, keep, camera, phones):
    server = keep(running(tmp_path / "data", None, source="browser"))
    token = server.put("/api/phone", json={"on": True, "address": HOME}).json()["token"]
    camera.cut_to(0)
    for vendor, grants, notes in [("Apple Computer, Inc.", "true", 0), ("Google", "true", 1), ("Google", "false", 1)]:
        phone = phones()
        phone.add_init_script(LOCK_AFTER_A_TOUCH.replace("VENDOR", repr(vendor)).replace("GRANTS", grants))
        phone.goto(f"{server.address}/camera?token={token}")
        tap, warning = phone.get_by_text("Tap the screen once"), phone.get_by_text("I cannot keep this screen on")
        expect(phone.get_by_text("The referee is watching")).to_be_visible()
        assert (tap.count(), warning.count()) == (notes, 0)
        phone.get_by_role("heading").click()
        expect(tap).to_have_count(0)
        expect(warning).to_have_count(int(grants == "false"))
        assert phone.evaluate("Boolean(window.lock)") == (grants == "true")
        phone.close()
