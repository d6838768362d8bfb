"""An evening's show from the console: the calls, the viewer, the notepad, the series and a report."""

import itertools
import json
import re
import zipfile

import pytest
from playwright.sync_api import expect

from referee.robale.board import Board
from referee.robale.tiles import Tile
from simulator.laying import Pose
from simulator.view import View
from tests.api.http.test_privacy import SECOND_LOOPBACK, needs_second_loopback
from tests.api.server import running, until
from tests.browser.chromium import PHONE, button, expect_scores, serious_violations
from tests.mjpeg import MjpegServer
from tests.stills import HOUSE, photo_of

pytestmark = pytest.mark.browser


@pytest.fixture
def server(tmp_path, keep):
    server = keep(running(tmp_path / "data"))
    server.patch("/api/settings", json={"grace_s": 0, "set_up": True})
    return server


def assert_usable_by_everyone(page):
    assert serious_violations(page) == []


def test_banners_follow_the_calls_and_a_past_worm_is_replayed_from_the_viewer(server, visit):
    console, overlay = visit(server.address), visit(f"{server.address}/overlay")
    (
        server.lay(0, 0, "red:>E"),
        server.lay(1, 0, "blue:>E"),
        server.lay(1, 1, "blue:WN"),
        server.lay(0, 1, "red:<N+blue:<W"),
    )
    for page in (console, overlay):
        expect(page.locator(".banner.foul")).to_contain_text("Turn it once to the left and it fits.")
    server.tell("undo"), server.lay(0, 1, "red:<W+blue:<S")
    expect(overlay.locator(".banner.score")).to_contain_text(["Bo scores 5!2 worms at once: 3 + 2."])
    server.tell("undo")
    expect(overlay.locator(".banner").last).to_contain_text("Bo loses 5 points, and has 0.")
    expect(overlay.locator(".banner.score")).to_have_count(0)
    past = server.tell("redo")["game"]["id"]
    live = server.tell("games", players=[{"name": "Cy"}, {"name": "Di"}])["game"]["id"]

    console.get_by_role("link", name="Games").click()
    card = console.locator(".past-game").filter(has_text="Ala")
    button(card, "Open").click()
    button(console.get_by_role("dialog", name="Put this game on the table?"), "Cancel").click()
    card.get_by_role("link", name="View").click()
    expect(console).to_have_url(f"{server.address}/#/games/{past}")
    expect_scores(console, Bo=5)
    expect(console.get_by_role("textbox", name="Chapters for the video")).to_have_value(
        re.compile("^0:00 The game begins.*Bo: blue worm of 3", re.DOTALL)
    )
    assert_usable_by_everyone(console)
    console.get_by_role("button", name="Replay on the stream blue").click()
    expect(overlay.locator(".growth.whole .laid-tile")).to_have_count(3)

    console.get_by_role("slider").fill("2")
    expect(console.locator(".laid-tile")).to_have_count(2)
    expect_scores(console, Bo=0)
    button(console, "Save a report").click()
    console.get_by_label("What went wrong?").fill("Nothing <yet>")
    with console.expect_download() as download:
        button(console, "Save the file").click()
    with zipfile.ZipFile(download.value.path()) as report:
        index = json.loads(report.read("report.json"))
    assert (index["note"], index["ruling"]["id"], server.state()["game"]["id"]) == ("Nothing <yet>", 2, live)


def test_a_series_is_kept_on_the_notepad(server, visit):
    console = visit(server.address, size=PHONE)
    button(console, "Notepad").click()
    button(console.locator(".notepad"), "Bo").click()
    button(console, "7").click()
    expect_scores(console, Ala=0, Bo=7)
    assert_usable_by_everyone(console)
    button(console, "End the game now").click()
    button(console, "Next game: Bo begins").click()
    expect_scores(console, Bo=0)
    expect(console.locator(".scores li").first.get_by_role("img", name="1 game won")).to_be_visible()
    console.get_by_role("link", name="Games").click()
    expect(console.locator(".records tbody tr").first.get_by_role("cell")).to_have_text(["1", "1", "7", "7", "7"])
    assert_usable_by_everyone(console)


def test_hints_light_up_on_the_console_and_never_on_the_overlay(tmp_path, keep, visit):
    held = HOUSE.face(Tile.parse("red:>N"), 96), Pose(0.4, 1.9, 25)
    picture = photo_of(Board.parse("red:>E red:EW"), view=View((560, 400), 64), extras=[held]).picture
    # A camera whose pixels never change is taken to be frozen.
    camera = keep(MjpegServer(itertools.cycle([picture, picture ^ 1]), fps=3))
    server = keep(running(tmp_path, source=camera.url, tile_set="printed"))
    until(lambda: len(server.state()["tiles"]) >= 2)
    console, overlay = visit(server.address), visit(f"{server.address}/overlay?parts=board,marks")
    button(console, "Hints").click()
    console.get_by_role("switch", name="Ala").click()
    button(console, "Close").click()
    expect(console.get_by_text("That tile fits in 5 places.")).to_be_visible()
    expect(console.locator(".lit-place")).to_have_count(5)
    expect(overlay.locator(".laid-tile").first).to_be_visible()
    expect(overlay.locator(".lit-place")).to_have_count(0)
    server.tell("end-turn")
    expect(console.locator(".lit-place")).to_have_count(0)


@needs_second_loopback
def test_a_spectators_phone_shows_the_stakes_and_the_calls(server, visit):
    link = server.put("/api/phone", json={"on": True, "address": SECOND_LOOPBACK}).json()
    assert server.get(f"{link['qr']}?watch=true").text != server.get(link["qr"]).text
    phone = visit(link["watch_url"], size=PHONE)
    server.lay(0, 0, "blue:>E"), server.lay(0, 1, "blue:EW"), server.tell("worms", player="Bo", length=4)
    expect(phone.locator(".stakes li")).to_contain_text(["blue, 2 longneeds a tail"])
    expect(phone.locator(".latest li").first).to_contain_text("Bo scores 4!")
    assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
