"""A video is imported, corrected and exported while another game is on the stream."""

import pytest
from playwright.sync_api import expect

from referee.robale.facts import Laid, Sighting
from referee.robale.tiles import Cell, Tile
from tests.api.server import running
from tests.browser.chromium import PHONE, button, expect_scores, serious_violations
from tests.browser.games import enter
from tests.films import filmed, script_of_the_game

pytestmark = pytest.mark.browser

MARKUP = "</script><img src=x onerror=alert(1)>$&"


@pytest.fixture
def server(tmp_path, keep, monkeypatch):
    monkeypatch.setattr("vision.sources.webcam.enumerate_cameras", lambda _backend: [])
    return keep(running(tmp_path / "data", tile_set="printed"))


def assert_usable_by_everyone(page):
    assert serious_violations(page) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_a_video_is_imported_corrected_and_exported_off_the_air(server, visit, tmp_path):
    video = filmed(script_of_the_game()[0], tmp_path / "game.mp4")
    server.lay(0, 0, "blue:>E"), server.lay(0, 1, "blue:EW"), server.lay(0, 2, "blue:<W")
    overlay, console = visit(f"{server.address}/overlay"), visit(f"{server.address}/#/games")
    on_air = server.get("/api/calls").json(), server.state(view="overlay")

    console.get_by_label("Choose a video").set_input_files(video)
    dialog = console.get_by_role("dialog")
    for number, (name, seat) in enumerate([("Żaneta", "bottom"), (MARKUP, "top")]):
        dialog.get_by_role("textbox").nth(number).fill(name)
        dialog.get_by_role("combobox").nth(number).select_option(seat)
    assert_usable_by_everyone(console)
    button(dialog, "Referee it").click()
    expect(console.get_by_role("progressbar", name="game.mp4")).to_be_visible()
    expect(console.locator(".past-game")).to_have_count(2)
    console.get_by_role("link", name="Check the game").click()
    expect_scores(console, Żaneta=2)

    console.get_by_role("slider").fill("2")
    button(console, "Correct this ruling").click()
    button(dialog, MARKUP).click()
    button(dialog, "Save").click()
    expect_scores(console, **{"Żaneta": 0, MARKUP: 2})
    button(console, "Correct this ruling").click()
    button(dialog, "It never happened").click()
    expect_scores(console, **{MARKUP: 0})
    button(console, "Undo").click()
    expect_scores(console, **{MARKUP: 2})
    button(console, "End the game now").click()
    expect(button(console, "End the game now")).to_have_count(0)
    assert_usable_by_everyone(console)

    button(console, "Web page").click()
    with console.expect_download() as download:
        dialog.get_by_role("link", name="Save the page").click()
    download.value.save_as(tmp_path / "game.html")
    assert (server.get("/api/calls").json(), server.state(view="overlay")) == on_air
    expect_scores(overlay, Ala=3, Bo=0)

    page = visit((tmp_path / "game.html").as_uri(), offline=True, size=PHONE)
    expect(page).to_have_title(f"Robale: Żaneta and {MARKUP}")
    expect(page.locator(".outcome strong")).to_have_text(f"{MARKUP} wins!")
    expect(page.locator(".score-sheet tfoot td")).to_have_text(["0", "2"])
    expect(page.locator(".laid-tile")).to_have_count(2)
    expect_scores(page, **{MARKUP: 2})
    page.get_by_role("slider").fill("1")
    expect(page.locator(".laid-tile")).to_have_count(1)
    expect(page.locator("img")).to_have_count(0)
    assert_usable_by_everyone(page)


def test_the_viewer_answers_a_past_games_question_and_enters_a_missed_tile(server, visit):
    session = server.served.session
    for column, tile in enumerate(map(Tile.parse, ["red:>E", "red:<W"])):
        fact = Laid(Cell(0, column), tile, column - 1 if column else None, Sighting(tile, ()), player_unsure=True)
        session.do(lambda fact=fact: session.in_play().write(fact))
    past = server.state()["game"]["id"]
    server.tell("games")
    console = visit(f"{server.address}/#/games/{past}", size=PHONE)
    expect(console.get_by_text("1 open question")).to_be_visible()
    assert_usable_by_everyone(console)
    button(console.locator(".banner.question"), "Bo").click()
    expect_scores(console, Ala=0, Bo=2)
    button(console, "More").click()
    button(console, "Enter a tile by hand").click()
    console.locator(".free-cell").first.click()
    console.get_by_role("dialog").get_by_role("button", name="It is blank").click()
    console.get_by_role("dialog").locator(".button.primary").click()
    expect(console.locator(".laid-tile")).to_have_count(3)
    assert server.state()["events"] == []


def test_the_viewer_corrects_a_past_round_and_a_past_heat(server, visit, tmp_path):
    players, session = [{"name": "Ala"}, {"name": "Bo"}], server.served.session
    rounds = server.tell("games", game="attackboll", players=players)["game"]["id"]
    server.tell("attackboll/round/start")
    session.do(lambda: session.in_play().wait(40, camera_works=False))
    match = server.tell("games", game="gladiatorerna", players=players, events=["attackboll"])["game"]["id"]
    enter(server, left=1, middle=1, right=0), enter(server, left=0, middle=0, right=0), server.tell("leave")

    console = visit(f"{server.address}/#/games/{rounds}")
    console.locator(".ruling").click()
    console.locator(".basket-middle .basket-controls").get_by_role("button").nth(1).click()
    expect_scores(console, Ala=4)
    console.goto(f"{server.address}/#/games/{match}")
    console.locator(".heat.over").first.click()
    button(console, "It never happened").click()
    expect(console.get_by_role("heading", name="Attackboll: Ala")).to_be_visible()
    button(console, "Undo").click()
    expect_scores(console, Ala=6)

    (tmp_path / "match.html").write_bytes(server.get(f"/api/games/{match}/export?format=html&lang=sv").content)
    page = visit((tmp_path / "match.html").as_uri(), offline=True)
    expect(page.locator(".score-sheet tbody td")).to_have_text(["Attackboll", "6", "0"])
    expect(page.get_by_role("heading", name="Bo: Attackboll")).to_be_visible()
