"""Teaching a box on the page: its questions, its groups and its name."""

import pytest
from playwright.sync_api import expect

from tests.api.server import running, until
from tests.boxes import art_of, spread_of, true_answer
from tests.browser.chromium import button
from tests.browser.test_first_run import as_upload
from vision.pictures import encode_jpeg

pytestmark = pytest.mark.browser

WORDS = {"head": "Head", "tail": "Tail", "body": "Body", "nothing": "No worm there", "yes": "Yes", "no": "No"}


def kinds(server):
    groups = server.get("/api/set").json()["groups"]
    return {(piece["design"], *piece["sides"]): group["kind"] for group in groups for piece in group["pieces"]}


def test_a_child_answers_large_pictures_and_then_one_tap_moves_a_piece(tmp_path, keep, visit):
    server, spread = keep(running(tmp_path)), spread_of(art_of(2))
    page = visit(f"{server.address}/#/setup/tiles")
    page.get_by_label("Add photos").set_input_files(as_upload(spread))
    card = page.locator(".box-question")
    expect(card).to_be_visible()
    expect(card.get_by_role("button").last).to_be_in_viewport()
    assert card.locator(".piece").first.bounding_box()["width"] >= 150

    while (taught := server.get("/api/set").json())["question"]:
        expect(card).to_contain_text(f"{taught['questions_left']} question")
        with page.expect_response("**/api/set/answer"):
            button(card, WORDS[true_answer(taught["question"], [spread])]).click()
        page.wait_for_load_state("networkidle")
    expect(card).to_be_hidden()
    expect(page.locator(".group")).to_have_count(12)

    before = kinds(server)
    button(page, "No, a tail").first.click()
    until(lambda: kinds(server) != before)
    assert ("head", "tail") in {(before[piece], kind) for piece, kind in kinds(server).items()}
    page.get_by_role("button", name="Undo").click()
    until(lambda: kinds(server) == before)

    page.get_by_label("Name of this box").fill("<b>Babci</b>")
    button(page, "Save").click()
    until(lambda: server.get("/api/set").json()["boxes"][0]["name"] == "<b>Babci</b>")


def test_a_species_can_be_renamed_whatever_it_is_called(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    server.post("/api/set/photos", files={"photos": ("a.jpg", encode_jpeg(spread_of(art_of(2)).picture))})
    page = visit(f"{server.address}/#/setup/tiles")
    name = next(iter(server.get("/api/set").json()["species"]))
    for new in ("..", ".", "a/../b", "%2e ?#&", "constructor", "__proto__", "Żuk"):
        # Two taps on one place in quick succession would be one.
        page.reload()
        button(page.locator(".species-buttons").last, name).click()
        page.get_by_role("dialog").get_by_label("Name").fill(new)
        button(page.get_by_role("dialog"), "Save").click()
        expect(page.get_by_role("dialog")).to_be_hidden()
        species = server.get("/api/set").json()["species"]
        assert (new in species, name in species) == (True, False)
        name = new
