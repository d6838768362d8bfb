"""A whole short game by photos from the phone's page."""

import pytest
from playwright.sync_api import expect

from tests.api.server import ALA_AND_BO, running
from tests.browser.chromium import PHONE, button, expect_scores, serious_violations
from tests.turn_photos import BLUE, FOUL, START, WORM, photo_of
from vision.pictures import encode_jpeg

pytestmark = pytest.mark.browser


def test_a_game_is_played_to_its_end_by_photos(tmp_path, keep, visit, monkeypatch):
    monkeypatch.setattr("api.http.phone.own_addresses", lambda: ["127.0.0.2"])
    # With so small a deck Ala cannot draw after her first turn, and each has one more.
    server = keep(running(tmp_path, ALA_AND_BO.model_copy(update={"deck": 12})))
    laptop = visit(f"{server.address}/#/setup/camera")
    laptop.get_by_role("button", name="A photo a turn").click()
    url = laptop.get_by_role("textbox", name="The phone's address").input_value()
    laptop.goto("about:blank")
    phone = visit(url, size=PHONE, has_touch=True)

    def take(label, board, roll_deg, answer):
        photo = {"name": "image.jpg", "mimeType": "image/jpeg", "buffer": encode_jpeg(photo_of(board, roll_deg))}
        phone.get_by_label(label).set_input_files(photo)
        expect(phone.get_by_role("region", name="A photo a turn")).to_contain_text(answer)

    take("Photograph the starting tile", START, 0, "The board is started")
    take("Photo of the turn: Ala", FOUL, 100, "Take that tile back")
    assert serious_violations(phone) == []
    take("Photo of the turn: Ala", WORM, 200, "Ala scores 3! The red worm is whole.")
    take("Photo of the turn: Bo", "", 0, "I can make out no tile")
    inputs = phone.get_by_role("region", name="A photo a turn").locator("input")
    assert [each.get_attribute("capture") for each in inputs.all()] == ["environment", None]
    take("Choose a photo already taken", BLUE, 300, "Next to play: Ala")
    take("Photo of the turn: Ala", f"{BLUE}\n. green:>E", 40, "no worm is finished")
    expect_scores(phone, Ala=3, Bo=2)
    expect(phone.get_by_text("Ala wins").first).to_be_visible()


def test_with_a_photo_a_turn_nothing_is_aimed_nobody_is_seated_and_no_round_waits_for_a_film(tmp_path, keep, visit):
    server = keep(running(tmp_path, ALA_AND_BO.model_copy(update={"game": "attackboll"}), source="photo-a-turn"))
    assert server.post("/api/attackboll/round/start").json()["code"] == "only_photos"
    page = visit(server.address)
    expect(page.get_by_text("cannot follow a round")).to_be_visible()
    expect(button(page, "Start: Ala")).to_be_hidden()

    page.goto(f"{server.address}/#/setup/players")
    page.get_by_role("button", name="Robale").click()
    expect(page.locator(".step-name")).to_have_text(["Camera", "Players", "Tiles"])
    expect(page.locator(".seat-map, .seat-select")).to_have_count(0)
    page.get_by_role("button", name="Attackboll").click()
    expect(page.locator(".step-name")).to_have_text(["Camera", "Players"])
    expect(button(page, "Start the game")).to_be_disabled()
    button(page, "Count by hand").click()
    button(page, "Start the game").click()
    button(page, "Start: Ala").click()
    expect(page.get_by_text("Get set…")).to_be_visible()
