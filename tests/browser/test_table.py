"""A game of Robale on the console."""

import json

import pytest
from playwright.sync_api import expect

from calibration.settings import GamePlan, Seating
from tests.api.server import running, until
from tests.browser.cameras import robale_table
from tests.browser.chromium import button, expect_scores
from tests.browser.games import play_out
from vision.sources.files import VideoFile

pytestmark = pytest.mark.browser

LISTEN = """
window.heard = [];
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (when) { heard.push(this.type); start.call(this, when); };
speechSynthesis.getVoices = () => [{lang: "en-US", name: "online"}, {lang: "en-GB", name: "own", localService: true}];
window.SpeechSynthesisUtterance = function (text) { this.text = text; };
speechSynthesis.speak = ({voice, text}) => heard.push(`${voice.name}: ${text}`);
"""


def test_a_streamed_foul_its_take_back_and_a_worm_reach_the_console_and_the_overlay(tmp_path, keep, visit):
    camera = keep(robale_table())
    server = keep(running(tmp_path, source=camera.url))
    server.patch("/api/settings", json={"tile_set": "house", "grace_s": 1})
    overlay, page = visit(f"{server.address}/overlay?parts=scores,call,marks"), visit(server.address)

    camera.play("start")
    expect(page.get_by_text("Ala's turn")).to_be_visible()
    camera.play("foul")
    for shown in (overlay, page):
        said = ["Oops, Ala!", "The colours don't match: blue meets red.", "It fits in another place."]
        expect(shown.locator(".foul p > *")).to_have_text(said)
        expect(shown.locator(".marks .fault .seam")).to_have_count(1)

    camera.play("take back")
    for shown in (overlay, page):
        expect(shown.locator(".fault, .banner.foul")).to_have_count(0)
    expect(page.locator(".ruling").first).to_contain_text("Taken back")

    camera.play("worm")
    expect(overlay.locator(".banner.score")).to_contain_text("Ala scores 2!")
    for shown in (overlay, page):
        expect_scores(shown, Ala=2, Bo=0)
    expect(page.locator(".ruling img").first).not_to_have_js_property("naturalWidth", 0)

    camera.flowing.clear()
    trouble = page.get_by_role("alert").filter(has_text="catch up with the game")
    expect(trouble).to_be_visible()
    camera.flowing.set()
    expect(trouble).to_be_hidden()


def test_amending_an_old_ruling_rules_all_that_follows_again(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    server.patch("/api/settings", json={"grace_s": 0})
    for column, tile in enumerate(["red:>E", "red:EW", "red:<W"]):
        server.lay(0, column, tile)
    page = visit(server.address)
    expect_scores(page, Ala=3, Bo=0)

    page.locator(".ruling", has_text="A worm!").click()
    button(page.get_by_role("group", name="Laid by"), "Bo").click()
    button(page, "Save").click()
    expect_scores(page, Ala=0, Bo=3)

    page.locator(".ruling", has_text="Starting tile").click()
    button(page, "Tail").click()
    button(page, "Right side: Head, red").click()
    button(page, "Save").click()
    expect(page.locator(".banner.foul")).to_contain_text("The red worm can't have two tails.")
    expect_scores(page, Ala=0, Bo=0)

    page.keyboard.press("u")
    expect_scores(page, Ala=0, Bo=3)
    expect(page.locator(".score-sheet tbody tr").first.locator("td")).to_have_text(["", "3"])


def test_a_game_by_hand_with_a_question_an_adjustment_a_winner_and_its_export(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    server.lay(0, 0, "red:>E")
    page = visit(server.address)

    button(page, "Free place: row 0, column 1").click()
    button(page, "Left side: empty").click()
    button(page, "Right side: empty").click()
    button(page, "Lay the tile").click()
    expect(button(page, "End turn")).to_be_visible()
    server.lay(0, 2, "red:EW")
    server.lay(0, 3, "red:<W", player="Ala")

    button(page, "More").click()
    page.get_by_label("Points, + or −").fill("7")
    page.get_by_label("Player").select_option("Bo")
    page.get_by_label("Reason").fill("tidied up")
    button(page, "Save").click()
    expect_scores(page, Ala=4, Bo=7)

    button(page, "More").click()
    button(page, "Call the last round").click()
    expect(page.locator(".stack-left")).to_contain_text("Last round")
    play_out(server)
    expect(page.get_by_text("Bo wins!")).to_be_visible()
    server.lay(1, 0, "blue:>S")
    expect(page.get_by_text("Are you playing on?")).to_be_visible()
    button(page.locator(".question"), "Foul").click()
    expect(page.locator(".question")).to_be_hidden()

    page.get_by_role("link", name="Games").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="JSON").click()
    assert json.loads(download.value.path().read_text(encoding="utf-8"))["scores"] == {"Ala": 4, "Bo": 7}
    button(page, "Delete").click()
    button(page.get_by_role("dialog"), "Delete").click()
    expect(page.get_by_text("Every game you play is kept here.")).to_be_visible()


def test_the_advanced_game_is_picked_in_mid_game_and_the_pick_undone(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    server.lay(0, 0, "red:>E"), server.lay(0, 1, "red:<W")
    page = visit(server.address)

    button(page, "More").click()
    for species in ("red", "blue", "green"):
        button(page.get_by_role("dialog"), species).click()
    button(page, "Score by these species").click()
    expect_scores(page, Ala=0, Bo=2)
    button(page, "Undo").click()
    expect_scores(page, Ala=2, Bo=0)


def test_a_worm_is_sounded_and_spoken_by_a_local_voice_until_muted(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    server.patch("/api/settings", json={"grace_s": 0})
    server.lay(0, 0, "red:>E")
    page = visit(f"{server.address}/#/settings")
    page.evaluate(f"() => {{ {LISTEN} }}")
    page.get_by_label("Speak the calls").check()

    server.lay(0, 1, "red:<W")
    page.wait_for_function("() => heard.includes('own: Ala scores 2! The red worm is whole.')")
    assert page.evaluate("heard").count("triangle") == 2

    page.get_by_role("link", name="Table", exact=True).press("m")
    expect(button(page, "Turn the sounds on")).to_be_visible()
    server.lay(5, 5, "red:<W")
    page.wait_for_function("() => heard.some((call) => call.includes('side by side'))")
    assert "square" not in page.evaluate("heard")


def test_speech_is_offered_once_and_then_says_whose_turn_it_is(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    page, declining = visit(server.address), visit(server.address)
    for each in (page, declining):
        each.add_init_script(LISTEN)
        each.reload()
    button(declining, "No, thanks").click()
    button(page, "Yes, speak").click()

    def last_said(words):
        page.wait_for_function("(words) => heard.at(-1) === `own: ${words}`", arg=words)

    last_said("Lay the starting tile")
    server.lay(0, 0, "red:>E")
    last_said("It is Ala's turn.")
    server.lay(0, 1, "red:EW"), server.lay(0, 2, "red:<W")
    last_said("It is Bo's turn.")
    assert [words for words in page.evaluate("heard") if "own" in words][-2].startswith("own: Ala scores 3!")
    server.tell("games", game="gladiatorerna", players=[{"name": "Cy"}, {"name": "Di"}])
    last_said("Gatloppet. It is Cy's turn.")
    assert not [words for words in declining.evaluate("heard") if "own" in words]
    for each in (page, declining):
        each.reload()
        expect_scores(each, Cy=0)
        expect(button(each, "Yes, speak")).to_be_hidden()


def test_a_name_that_looks_like_markup_is_shown_as_text(tmp_path, keep, visit):
    name = "<img src=x onerror=alert(1)>"
    server = keep(running(tmp_path, GamePlan(players=[Seating(name=name), Seating(name="Bo")])))
    server.lay(0, 0, "red:>E")
    page, overlay = visit(server.address), visit(f"{server.address}/overlay")
    for shown in (page, overlay):
        expect_scores(shown, **{name: 0})
    server.lay(0, 1, "red:<W")
    server.tell("end-game")
    for shown in (page, overlay):
        expect(shown.get_by_text(f"{name} wins!")).to_be_visible()
        expect(shown.locator("img[src=x]")).to_have_count(0)
    page.get_by_role("link", name="Games").click()
    expect(page.locator(".past-game")).to_contain_text(name)
    page.get_by_role("link", name="New game").click()
    page.get_by_role("link", name="Players").click()
    expect(page.locator(".name-chip").first).to_contain_text(name)


def test_a_game_is_recorded_only_while_the_switch_is_on(tmp_path, keep, visit):
    camera = keep(robale_table())
    server = keep(running(tmp_path, source=camera.url))
    page = visit(f"{server.address}/#/settings")
    camera.play("start")
    until(lambda: server.state()["tiles"])
    assert list(tmp_path.rglob("*.mkv")) == []

    page.get_by_text("Record the games").click()
    expect(page.get_by_role("textbox", name="Folder of the videos")).to_be_visible()
    (video,) = until(lambda: list(tmp_path.rglob("*.mkv")))
    page.get_by_text("Record the games").click()
    expect(page.get_by_role("textbox", name="Folder of the videos")).to_be_hidden()
    assert list(next(VideoFile(video).frames()).size) == server.state()["camera"]["size"]
