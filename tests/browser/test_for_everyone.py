"""Every page, by axe-core's rules, on a laptop by day and on a phone by night; and in each language."""

import pytest
from playwright.sync_api import expect

from simulator.art import house_art
from simulator.deck import designs
from simulator.photos import spread_photo
from tests.api.server import running
from tests.browser.cameras import attackboll_field
from tests.browser.chromium import LAPTOP, PHONE, button, serious_violations
from tests.browser.games import enter, play_out
from vision.pictures import encode_jpeg

pytestmark = pytest.mark.browser

PLAYERS = [{"name": "Ala"}, {"name": "Bo"}]
PAGES = {
    "setup/camera": ".framed",
    "setup/aim": ".gauges",
    "setup/players": ".seat-map",
    "setup/tiles": ".design",
    "photo": ".drop-zone",
    "games": ".past-game",
    "stream": "iframe",
    "settings": ".switch",
}


def every_page(server, page):
    """Shows each page in turn, and yields its name once it is there."""

    def show(route, landmark):
        page.evaluate("(route) => { location.hash = `#/${route}`; }", route)
        expect(page.locator(landmark).first).to_be_visible()
        return f"#/{route} with {landmark}"

    yield show("", ".emblem")
    server.tell("games", players=PLAYERS)
    for column, tile in enumerate(["red:>E", "red:<W+blue:>E", "yellow:EW"]):
        server.lay(0, column, tile)
    yield show("", ".banner.foul")
    page.locator(".ruling").first.click()
    yield show("", "dialog .tile-editor")
    page.keyboard.press("Escape")
    server.tell("last-round")
    play_out(server)
    server.lay(1, 0, "green:>S")
    yield show("", ".banner.question")
    for route, landmark in PAGES.items():
        yield show(route, landmark)

    server.tell("games", game="attackboll", players=PLAYERS)
    yield show("setup/baskets", ".outline-editor .handle")
    server.tell("attackboll/round/start")
    show("", ".round-clock:not(.counting) .left[stroke-dasharray^='0.']")
    server.tell("attackboll/round/stop")
    yield show("", ".basket.unsure")

    server.tell("games", game="gladiatorerna", players=PLAYERS)
    enter(server, guess="right")
    yield show("", ".entry-form")
    page.goto(f"{server.address}/overlay?theme=paper")
    yield show("", ".match-event")


@pytest.mark.parametrize(("size", "scheme", "locale"), [(LAPTOP, "light", "sv-SE"), (PHONE, "dark", "pl-PL")])
def test_no_page_has_a_serious_violation_a_missing_text_or_a_sideways_scroll(
    tmp_path, keep, visit, size, scheme, locale
):
    camera = keep(attackboll_field())
    server = keep(running(tmp_path, plan=None, source=camera.url))
    server.patch("/api/settings", json={"grace_s": 0})
    spread = spread_photo(house_art(), designs(house_art().species)[::9])
    server.post("/api/set/photos", files={"photos": encode_jpeg(spread.picture)}).raise_for_status()
    page = visit(server.address, size=size, color_scheme=scheme, locale=locale)

    faults = []
    for name in every_page(server, page):
        faults += [f"{name}: {violation}" for violation in serious_violations(page)]
        if page.evaluate("document.documentElement.scrollWidth") > size["width"]:
            faults.append(f"{name} is wider than the screen")
        expect(page.locator("html")).to_have_attribute("lang", locale[:2])
    assert faults == []
    page.evaluate("document.body.append(document.createElement('button'))")
    assert serious_violations(page), "axe-core must be able to find one"


def test_the_language_follows_the_browser_until_another_is_chosen(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    page = visit(f"{server.address}/#/settings", locale="sv-FI")
    page.get_by_label("Språk").select_option("pl")
    expect(page.get_by_role("heading", level=1)).to_have_text("Ustawienia")
    button(page, "Ciemny").click()
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("Ustawienia")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


@pytest.mark.parametrize(("motion", "animation"), [("reduce", "none"), ("no-preference", "lay")])
def test_species_have_symbols_and_reduced_motion_is_respected(tmp_path, keep, visit, motion, animation):
    server = keep(running(tmp_path))
    server.lay(0, 0, "red:>N+green:>E+blue:>S+yellow:>W")
    tile = visit(f"{server.address}/overlay", reduced_motion=motion).locator(".laid-tile")
    expect(tile).to_have_css("animation-name", animation)
    assert len({symbol.get_attribute("d") for symbol in tile.locator("path[transform]").all()}) == 4
