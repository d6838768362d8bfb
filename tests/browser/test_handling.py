"""Taps as a family makes them: twice over, on a small phone, in another language, with a reload in between."""

import io
import time
from pathlib import Path
from unittest.mock import patch

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from api.session.plugin import GAMES
from calibration.settings import GamePlan, Seating
from tests.api import lamps
from tests.api.server import running, until
from tests.browser.cameras import StillCamera
from tests.browser.chromium import button, expect_scores
from tests.browser.games import enter

pytestmark = pytest.mark.browser

SET = Path(__file__).parents[1] / "samples" / "tile-set-1.tiles"
SMALL_PHONE = {"width": 360, "height": 740}
REFUSED = r"status of 4\d\d"


def plan(game, *names, **rules):
    return GamePlan(game=game, players=[Seating(name=name) for name in names], **rules)


class Finger:
    """Its second tap is stamped 150 ms after the first, but comes only once the page has shown what that did."""

    def __init__(self, page):
        self.page, self.changes, self.unanswered = page, [], set()
        self.input = page.context.new_cdp_session(page)
        page.on("request", self._sent)
        page.on("requestfinished", lambda request: self.unanswered.discard(request))

    def _sent(self, request):
        if request.method != "GET":
            assert request.headers["idempotency-key"]
            self.changes.append(request.url.partition("/api/")[2])
            self.unanswered.add(request)

    def double_tap(self, control):
        """The changes that it asked for."""
        control.click(trial=True)
        box, before, began = control.bounding_box(), len(self.changes), time.time()
        for tap, wander in enumerate([0, 5]):
            at = {"x": box["x"] + box["width"] / 2 + wander, "y": box["y"] + box["height"] / 2}
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "button": "left", "clickCount": 1, "timestamp": began + 0.15 * tap}
                self.input.send("Input.dispatchMouseEvent", at | press)
            until(lambda: self.page.evaluate("new Promise(requestAnimationFrame)") and not self.unanswered)
            # Past the shield, so that this is the hardest case: the tail reaches whatever is there now.
            self.page.wait_for_function("() => !document.body.classList.contains('shielded')")
        return self.changes[before:]


def test_every_button_of_a_game_of_robale_counts_once_when_tapped_twice(tmp_path, keep, visit):
    server = keep(running(tmp_path, plan("robale", "Ala", "Bo", "Cy")))
    server.patch("/api/settings", json={"grace_s": 0})
    server.lay(0, 0, "red:>E")
    page = visit(server.address)
    tap, dialog = Finger(page).double_tap, page.get_by_role("dialog")

    assert tap(button(page, "Pass")) == ["end-turn"]
    assert tap(button(page, "Free place: row 0, column 1")) == []
    expect(button(dialog, "Lay the tile")).to_be_disabled()
    button(dialog, "Tail").click(), button(dialog, "Left side: empty").click()
    assert tap(button(dialog, "Lay the tile")) == ["tiles"]
    assert tap(button(page, "End turn")) == ["end-turn"]
    expect(button(page, "Undo")).to_have_accessible_description("Bo: end of turn")
    assert (tap(button(page, "Undo")), tap(button(page, "Redo"))) == (["events/4/undo"], ["events/4/redo"])

    assert tap(page.locator(".ruling", has_text="A worm!")) == []
    button(dialog.get_by_role("group", name="Laid by"), "Ala").click()
    assert tap(button(dialog, "Save")) == ["events/3/amend"]
    expect(button(page, "Undo")).to_have_accessible_description("Ala: correction")
    server.lay(5, 5, "red:EW")
    page.locator(".ruling", has_text="A worm!").click()
    assert tap(button(dialog, "Take the correction back")) == ["events/7/undo"]
    assert tap(button(page, "Allow it")) == ["events/8/amend"]

    assert tap(button(page, "More")) == []
    page.get_by_label("Reason").fill("tidied up")
    assert tap(button(dialog, "Save")) == ["adjust"]
    expect_scores(page, Ala=1, Bo=2, Cy=0)
    for name, change in [("Call the last round", "last-round"), ("End the game now", "end-game")]:
        button(page, "More").click()
        assert tap(button(dialog, name)) == [change]
    assert len(tap(button(page, "Play again"))) == 1
    assert server.get("/api/games").json()["total"] == 2


def test_every_button_of_a_match_counts_once_when_tapped_twice(tmp_path, keep, visit):
    server = keep(running(tmp_path, plan("robale", "Cy", "Di")))
    page = visit(f"{server.address}/#/setup/players")
    tap = Finger(page).double_tap

    page.get_by_role("button", name="Gladiatorerna").click()
    page.get_by_label("Player 1", exact=True).fill("Ala"), page.get_by_label("Player 2", exact=True).fill("Bo")
    page.reload()
    assert tap(button(page, "Start the game")) == ["settings", "games"]
    for _ in range(6):
        assert tap(button(page, "Right")) == ["match/steps"]
    assert tap(button(page.locator(".entry-form"), "Bo")) == []
    assert tap(button(page.get_by_role("group", name="Could Ala still lay a card?"), "Yes, one fits")) == [
        "match/steps"
    ]
    expect_scores(page, Ala=20, Bo=0)
    assert tap(button(page, "Caught")) == ["match/steps"]
    assert tap(button(page.get_by_role("group", name="How did it end for Bo?"), "First to the top")) == []
    assert tap(button(page.get_by_role("group", name="And for Ala?"), "Still on the wall")) == ["match/steps"]
    enter(server, red=0, blue=0), enter(server, left=0, middle=0, right=0)
    page.locator(".heat", has_text="+10").click()
    assert tap(button(page, "It never happened")) == ["events/7"]
    button(page.locator(".entry-form"), "Ala").click()
    assert tap(button(page, "Right")) == ["match/steps"]
    state = server.state()
    assert (state["scores"], state["winners"]) == ({"Ala": 15, "Bo": 10}, [])
    assert server.get("/api/games").json()["total"] == 2


def test_the_last_round_card_opens_itself_and_play_again_keeps_a_reopened_games_players(tmp_path, keep, visit):
    server = keep(running(tmp_path, plan("robale", "Ala", "Bo", deck=11)))
    server.lay(0, 0, "red:>E"), server.lay(0, 1, "red:EW")
    first = server.lay(0, 2, "red:<W")["game"]["id"]
    page = visit(server.address)
    page.locator(".ruling", has_text="Last round").click()
    button(page.get_by_role("dialog", name="Last round"), "Not the last round yet").click()
    until(lambda: server.state()["robale"]["phase"] == "playing")

    server.tell("end-game"), server.tell("games", **plan("attackboll", "Cy").model_dump())
    server.tell(f"games/{first}/reopen")
    button(page, "Play again").click()
    until(lambda: server.state()["game"]["id"] != first)
    assert (set(server.state()["scores"]), server.state()["robale"]["deck"]) == ({"Ala", "Bo"}, 11)


def test_the_tiles_step_shows_the_set_in_use_undoes_a_change_and_keeps_a_renamed_pick(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    page = visit(f"{server.address}/#/setup/tiles")
    expect(page.get_by_role("button", name="Untaught")).to_have_attribute("aria-pressed", "true")
    taught = server.put("/api/set/file", files={"file": SET.read_bytes()}).json()
    expect(page.get_by_role("button", name="Our own set")).to_have_attribute("aria-pressed", "true")

    page.locator(".design").first.click()
    button(page, "Not a tile").click()
    expect(page.locator(".design")).to_have_count(len(taught["designs"]) - 1)
    button(page, "Undo: “Not a tile”").click()
    expect(page.locator(".design")).to_have_count(len(taught["designs"]))

    first, second = list(taught["species"])[:2]
    page.get_by_role("link", name="Players").click()
    page.get_by_text("Advanced game").click()
    button(page, first).click(), button(page, second).click()
    page.get_by_role("link", name="Tiles", exact=False).first.click()
    button(page, first).click()
    page.get_by_role("dialog").get_by_role("textbox").fill("Żuk")
    button(page, "Save").click()
    expect(button(page, "Żuk")).to_be_visible()
    button(page, "Start the game").click()
    assert until(lambda: server.state()["robale"]["picked"]) == ["Żuk", second]


def is_whole(element):
    return element.evaluate(
        """(element) => {
            const text = document.createRange();
            text.selectNodeContents(element);
            const [inner, outer] = [text, element].map((each) => each.getBoundingClientRect());
            const right = Math.min(outer.right + 1, innerWidth);
            const fits = inner.left >= outer.left - 1 && inner.right <= right && inner.bottom <= outer.bottom + 3;
            return fits && inner.width > 0 && outer.width >= 12;
        }"""
    )


def test_a_polish_phone_shows_whole_names_points_and_buttons_a_tiff_and_refusals_in_polish(tmp_path, keep, visit):
    seated = [Seating(name="Aleksandra", seat="left"), Seating(name="Maksymilian Wielki", seat="right")]
    server = keep(running(tmp_path, GamePlan(players=seated)))
    page = visit(f"{server.address}/#/setup/players", size=SMALL_PHONE, locale="pl-PL", tolerating=REFUSED)
    assert is_whole(page.locator(".seat-left .clipped")) and is_whole(page.locator(".seat-right .clipped"))
    assert is_whole(page.locator(".step-head button[type=submit]"))

    server.tell("games", game="gladiatorerna", players=[each.model_dump() for each in seated], events=["ringarna"])
    enter(server, outcome="light_square"), enter(server, outcome="platform")
    page.goto(f"{server.address}/#/")
    expect(page.locator(".heat strong")).to_have_text(["5", "10"])
    assert is_whole(page.locator(".heat strong").last)

    page.goto(f"{server.address}/#/photo")
    chooser = page.locator("input[type=file]")
    chooser.set_input_files({"name": "notatki.jpg", "mimeType": "image/jpeg", "buffer": b"words"})
    expect(page.locator(".toasts")).to_have_text(
        "Plik notatki.jpg nie jest zdjęciem. Wybierz JPEG, PNG, WebP lub TIFF."
    )
    tiff = io.BytesIO()
    Image.new("RGB", (64, 48), "green").save(tiff, "TIFF")
    chooser.set_input_files({"name": "a.tiff", "mimeType": "image/tiff", "buffer": tiff.getvalue()})
    expect(page.locator(".card img").first).to_have_js_property("naturalWidth", 64)

    flat = {"play_area": [[0, 0], [0.5, 0.5], [1, 1]]}
    page.evaluate(
        "async (flat) => (await import('/static/console/requests.js')).send('PATCH', '/api/settings', flat)", flat
    )
    expect(page.locator(".toasts")).to_contain_text("Pole gry niczego nie obejmuje")


def test_on_a_phone_start_keeps_its_words_and_a_round_counts_each_double_tap_once(tmp_path, keep, visit):
    camera = keep(StillCamera(np.full((360, 640, 3), 128, np.uint8)))
    match = plan("gladiatorerna", "Maksymilian", "Bo", events=["attackboll"])
    server = keep(running(tmp_path, match, source=camera.url, baskets=SET.with_name("baskets-1.json")))
    page = visit(server.address, size=SMALL_PHONE)
    tap = Finger(page).double_tap
    expect(button(page, "Count by hand")).to_be_visible()
    start = button(page, "Start: Maksymilian")
    assert is_whole(start.locator(".clipped"))
    assert start.locator(".clipped").bounding_box()["height"] < 30

    server.put("/api/source", json={"source": None})
    server.tell("games", **plan("attackboll", "Maksymilian", "Bo").model_dump())
    expect(page.locator(".heat-now")).to_be_hidden()
    assert tap(start) == ["attackboll/round/start"]
    expect(page.get_by_text("Go!")).to_be_visible()
    assert tap(button(page, "Out of balls")) == ["attackboll/round/stop"]
    assert tap(button(page, "Middle: one more")) == ["attackboll/round/count"] * 2, (
        "a counter is meant to be tapped fast"
    )
    assert len(tap(button(page, "Undo"))) == 1
    assert tap(button(page, "Spades touched")) == []
    assert tap(button(page, "Only note it")) == ["attackboll/round/foul"]
    assert tap(button(page, "End the game now")) == []
    assert tap(button(page, "End it anyway")) == ["end-game"]


def test_a_game_that_lives_in_the_tests_is_chosen_and_played_on_the_page(tmp_path, keep, visit):
    keep(patch.dict(GAMES, lamps=lamps.LampsReferee))
    server = keep(running(tmp_path))
    page = visit(f"{server.address}/#/setup/players")
    page.get_by_role("button", name="Lamps").click()
    button(page, "Start the game").click()
    expect(page.get_by_text("First to 5")).to_be_visible()
    button(page, "Flash").click()
    expect_scores(page, Ala=1, Bo=0)
    expect(button(page, "Undo")).to_have_accessible_description("Ala: Flash")
