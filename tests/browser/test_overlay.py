"""The overlay, as OBS would show it."""

import io
import time
from urllib.parse import urlsplit

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from tests.api.server import process, running
from tests.browser.chromium import SERVER_AWAY, button, expect_scores
from tests.browser.games import play_out
from tests.mjpeg import MjpegServer

pytestmark = pytest.mark.browser

PLAYERS = ("--player", "Ala", "--player", "Bo")


def test_the_overlay_and_the_console_outlive_a_restart_and_the_launcher_waits_for_one(tmp_path, keep, visit):
    with process(tmp_path / "data", *PLAYERS) as server:
        server.lay(0, 0, "red:>E")
        server.lay(0, 1, "red:<W")
        overlay = visit(f"{server.address}/overlay", tolerating=SERVER_AWAY)
        expect_scores(overlay, Ala=2, Bo=0)
        console = visit(f"{server.address}/#/stream", tolerating=SERVER_AWAY)
        console.get_by_label("Theme").select_option("arena")
        expect(console.get_by_role("textbox", name="The overlay's address")).to_have_value(
            f"{server.address}/overlay?theme=arena"
        )
        with console.expect_download() as download:
            button(console, "Save the launcher").click()
        download.value.save_as(tmp_path / "launcher.html")
        # The preview loads anew for its theme, and must not be cut off halfway.
        expect(console.frame_locator("iframe").locator("[data-theme=arena] .scoreboard")).to_be_visible()

    expect(console.get_by_text("The referee has stopped answering")).to_be_visible()
    expect_scores(overlay, Ala=2, Bo=0)
    launcher = visit((tmp_path / "launcher.html").as_uri(), tolerating=SERVER_AWAY)

    server = keep(process(tmp_path / "data", *PLAYERS, "--port", str(urlsplit(server.address).port)))
    expect(launcher).to_have_url(f"{server.address}/overlay?theme=arena")
    expect_scores(launcher, Ala=2, Bo=0)
    expect(launcher.locator(".banner")).to_have_count(0)
    expect(console.get_by_text("The unfinished game has been resumed.")).to_be_visible()
    server.tell("adjust", player="Bo", points=5, reason="a good sport")
    expect_scores(overlay, Ala=2, Bo=5)


def test_an_overlay_whose_texts_fail_to_load_tries_again(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    overlay = visit(f"{server.address}/overlay", tolerating="ERR_FAILED")
    expect_scores(overlay, Ala=0)
    overlay.route("**/languages/**", lambda route: route.abort(), times=1)
    overlay.reload()
    expect_scores(overlay, Ala=0, Bo=0)


@pytest.mark.parametrize(("width", "height"), [(1280, 720), (1920, 1080), (1080, 1920)])
def test_the_parts_keep_apart_on_a_transparent_ground(tmp_path, keep, visit, width, height):
    server = keep(running(tmp_path))
    server.patch("/api/settings", json={"grace_s": 0})
    server.lay(0, 0, "red:>E")
    server.lay(0, 1, "blue:<W")
    overlay = visit(f"{server.address}/overlay", size={"width": width, "height": height})
    expect(overlay.locator(".banner.foul")).to_be_visible()

    scores, board, call = (overlay.locator(part).bounding_box() for part in (".scoreboard", ".board-panel", ".banner"))
    assert 0 < scores["x"] < scores["x"] + scores["width"] < board["x"] < board["x"] + board["width"] < width
    assert board["y"] + board["height"] < call["y"] < call["y"] + call["height"] < height
    assert scores["width"] == pytest.approx(min(width, height) * 0.34, rel=0.05)
    picture = Image.open(io.BytesIO(overlay.screenshot(omit_background=True)))
    assert picture.getpixel((width // 2, height // 2))[3] == 0


# Banners and replays stay, however slowly the test runs.
NOTHING_LEAVES = (
    "const later = setTimeout; window.setTimeout = (then, ms, ...more) => ms > 4000 || later(then, 0, ...more);"
)
TROUBLE_AT_EVERY_SIZE = """async () => {
    const trouble = [], boxOf = (each) => each.getBoundingClientRect();
    const isIn = (a, b) => a.left > b.left - 1 && a.right < b.right + 1 && a.top > b.top - 1 && a.bottom < b.bottom + 1;
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    // Painting takes far longer than laying out, and is not what is measured.
    document.body.style.opacity = 0;
    for (const scale of [0.5, 1, 1.5, 2, 2.5]) {
        document.documentElement.style.setProperty("--scale", scale);
        await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
        const parts = [...document.querySelectorAll(".panel, .banner")];
        const note = (part, what) => trouble.push(`${innerWidth} px at ${scale}: ${part.className} ${what}`);
        for (const [place, part] of parts.entries()) {
            if (!isIn(boxOf(part), new DOMRect(0, 0, innerWidth, innerHeight))) note(part, "leaves the canvas");
            if (boxOf(part).width < Math.min(innerWidth, innerHeight) / 8) note(part, "is too small to read");
            for (const other of parts.slice(0, place)) if (meet(boxOf(part), boxOf(other))) note(part, other.className);
            for (const words of part.querySelectorAll(".name, .clipped, .brand p, strong")) {
                const letters = document.createRange();
                letters.selectNodeContents(words);
                const isCut = words.clientWidth && words.scrollWidth > words.clientWidth + 1;
                if (isCut || !isIn(boxOf(letters), boxOf(part))) note(part, "cuts a name");
            }
        }
    }
    return trouble;
}"""
LONG_NAMES = [{"name": name} for name in ("W" * 40, "Małgorzata Brzęczyszczykiewicz-Źdźbłowa", "Bo", "Åsa Öberg")]
EVERY_PART = "parts=scores,call,board,stakes,replay,event,clock,winner"


def trouble_on_every_canvas(overlay):
    """Every length follows the canvas, so only its shape matters."""
    trouble = []
    for width, height in [(960, 540), (540, 960), (800, 600)]:
        overlay.set_viewport_size({"width": width, "height": height})
        trouble += overlay.evaluate(TROUBLE_AT_EVERY_SIZE)
    return trouble


def test_no_part_overlaps_another_leaves_the_canvas_or_cuts_a_name_at_any_size_or_position(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    server.patch("/api/settings", json={"grace_s": 0})
    server.patch(
        "/api/look", json={"title": "The Grand Autumn Championship of Worms, Caterpillars and All Their Friends"}
    )
    server.tell("games", players=LONG_NAMES)
    server.lay(0, 0, "red:>E+blue:>W+green:<N+yellow:<S"), server.lay(0, 1, "red:<W"), server.lay(0, -1, "red:<W")
    overlay = visit("about:blank")
    overlay.add_init_script(NOTHING_LEAVES)
    for position in ("top-left", "top", "top-right", "bottom-left", "bottom", "bottom-right"):
        overlay.goto(f"{server.address}/overlay?{EVERY_PART}&position={position}")
        expect(overlay.locator(".banner.foul")).to_be_visible()
        server.tell("worms", player=LONG_NAMES[0]["name"], length=12), server.tell("replay-worm")
        expect(overlay.locator(".scoreboard, .board-panel, .stakes, .growth.whole, .banner")).to_have_count(6)
        assert trouble_on_every_canvas(overlay) == [], position

    server.tell("games", players=LONG_NAMES), server.tell("end-game")
    expect(overlay.locator(".winner")).to_contain_text("share the win")
    assert trouble_on_every_canvas(overlay) == []
    server.tell("games", game="gladiatorerna", players=LONG_NAMES, events=["attackboll"])
    expect(overlay.locator(".match-event, .round-panel")).to_have_count(2)
    assert trouble_on_every_canvas(overlay) == []


def test_a_streamers_logo_title_and_css_dress_the_overlay_and_can_do_no_harm(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    attack = "fetch('/api/end-game', {method: 'POST'}); alert(1)"
    logo = f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><script>{attack}</script></svg>'
    title = "<img src=x onerror=alert(3)><b>Żuki</b>"
    console = visit(f"{server.address}/#/stream")
    console.get_by_label("Title").fill(title)
    console.get_by_label("Accent colour").fill("#123456")
    console.get_by_label("Choose a logo").set_input_files({"name": "a.svg", "mimeType": "", "buffer": logo.encode()})

    overlay = visit(f"{server.address}/overlay", tolerating="Blocked script execution")
    expect(overlay.locator(".brand img")).to_have_js_property("naturalWidth", 9)
    expect(overlay.locator(".brand p")).to_have_text(title)
    expect(overlay.locator(".to-play")).to_have_css("background-color", "rgb(18, 52, 86)")
    # As OBS does with its Custom CSS box.
    overlay.add_style_tag(content=":root { --panel: rgb(1, 2, 3); --turn: rgb(4, 5, 6) }")
    expect(overlay.locator(".scoreboard")).to_have_css("background-color", "rgb(1, 2, 3)")
    expect(overlay.locator(".to-play")).to_have_css("background-color", "rgb(4, 5, 6)")
    overlay.goto(server.address + server.state()["show"]["look"]["logo"])
    assert (overlay.evaluate("origin"), server.state()["over"]) == ("null", False)


def test_the_address_sets_the_parts_the_place_the_language_and_the_delay(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    server.lay(0, 0, "red:>E")
    overlay = visit(f"{server.address}/overlay?parts=scores&position=bottom-right&lang=pl&delay=2&scale=nonsense")
    expect(overlay.locator(".scoreboard footer")).to_have_text("Zostało 85 kafelków")
    expect(overlay.locator(".board-panel")).to_have_count(0)
    box = overlay.locator(".scoreboard").bounding_box()
    assert (box["x"] > 900, box["y"] > 400) == (True, True)

    before = time.monotonic()
    server.lay(0, 1, "red:<W")
    expect_scores(overlay, Ala=2)
    assert time.monotonic() - before >= 2


def test_the_camera_is_a_source_of_its_own_and_black_outside_the_play_area(tmp_path, keep, visit):
    camera = keep(MjpegServer([np.full((180, 320, 3), 200, np.uint8)], fps=4))
    server = keep(running(tmp_path, plan=None, source=camera.url))
    server.patch("/api/settings", json={"play_area": [[0.5, 0], [1, 0], [1, 1], [0.5, 1]]})
    source = visit(f"{server.address}/overlay?parts=camera", size={"width": 320, "height": 180})
    expect(source.locator("img")).to_have_js_property("naturalWidth", 320)
    picture = Image.open(io.BytesIO(source.screenshot())).convert("L")
    assert [picture.getpixel((x, 90)) for x in (80, 240)] == pytest.approx([0, 200], abs=5)


def test_the_overlay_shows_no_question_and_no_foul_in_its_grace(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    server.patch("/api/settings", json={"grace_s": 60})
    overlay, console = visit(f"{server.address}/overlay"), visit(server.address)
    server.lay(0, 0, "red:>E")
    server.lay(0, 1, "blue:<W")
    expect(console.locator(".fault.quiet")).to_have_count(1)
    expect(overlay.locator(".laid-tile")).to_have_count(2)
    expect(overlay.locator(".fault, .banner")).to_have_count(0)

    server.tell("undo")
    server.tell("last-round")
    play_out(server)
    server.lay(0, 1, "red:EW")
    server.tell("adjust", player="Bo", points=1, reason="to see that the overlay has caught up")
    expect(console.get_by_text("Are you playing on?")).to_be_visible()
    expect_scores(overlay, Bo=1)
    expect(overlay.get_by_text("playing on")).to_have_count(0)
    expect(overlay.locator(".doubt")).to_have_count(0)
