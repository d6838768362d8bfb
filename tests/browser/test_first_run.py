"""From an empty data folder to the first ruling, and teaching a set, with nothing but the page."""

import pytest
from playwright.sync_api import expect

from referee.robale.tiles import Cell, Tile
from simulator.art import house_art
from simulator.photos import Shot, board_photo, spread_photo
from simulator.view import View
from tests.api.http.test_camera import FakeCapture
from tests.api.server import running, until
from tests.browser.cameras import robale_table
from tests.browser.chromium import button, expect_scores
from vision.pictures import encode_jpeg
from vision.sources.webcam import Camera

pytestmark = pytest.mark.browser


def as_upload(photo):
    return {"name": "table.jpg", "mimeType": "image/jpeg", "buffer": encode_jpeg(photo.picture, quality=92)}


def test_first_run_to_first_ruling_and_one_click_the_next_evening(tmp_path, keep, visit, monkeypatch):
    monkeypatch.setattr("api.session.startup.list_cameras", list)
    monkeypatch.setattr("api.http.routes.camera.list_cameras", list)
    camera = keep(robale_table())
    server = keep(running(tmp_path, plan=None))
    page = visit(server.address)

    expect(page.get_by_text("A drawn game, refereed live from its pixels.")).to_be_visible()
    page.get_by_role("link", name="Set up my table").click()
    page.get_by_label("Or a stream's address").fill(camera.url)
    button(page, "Connect").click()
    page.get_by_role("link", name="Next").click()

    expect(page.get_by_text("lay a tile face up so that I can measure")).to_be_visible()
    camera.play("start")
    expect(page.get_by_text("Room for about")).to_be_visible()
    button(page, "Draw it").click()
    button(page, "Corner 1: move it with the arrow keys").press("ArrowLeft")
    button(page, "Save").click()
    expect(button(page, "Use the whole picture")).to_be_visible()
    page.get_by_role("link", name="Next").click()

    page.get_by_role("combobox", name="Player 1", exact=True).fill("Ala")
    page.get_by_role("combobox", name="Player 2", exact=True).fill("Bo")
    page.locator(".name-chip", has_text="Bo").drag_to(page.locator(".seat-top"))
    expect(page.get_by_label("Seat: Player 2")).to_have_value("top")
    page.get_by_label("Seat: Player 1").select_option("bottom")
    button(page, "Start the game").click()

    expect(page.get_by_text("Ala's turn")).to_be_visible()
    expect(page.locator(".ruling")).to_have_count(1)
    expect(page.locator(".marks .seen-tile")).to_have_count(1)
    settings = server.get("/api/settings").json()
    assert settings["play_area"][0] == pytest.approx([0.11, 0.12], abs=0.002)
    assert settings["source"] == camera.url

    server.tell("leave")
    button(page, "Play again").click()
    expect_scores(page, Ala=0, Bo=0)
    assert server.state()["game"]["players"] == [{"name": "Ala", "seat": "bottom"}, {"name": "Bo", "seat": "top"}]


def test_a_camera_is_picked_from_live_previews_and_turned(tmp_path, keep, visit, monkeypatch):
    monkeypatch.setattr("vision.sources.webcam._cameras_of", lambda b: [Camera(0, "Lid", b), Camera(1, "Arm", b)])
    monkeypatch.setattr("cv2.VideoCapture", FakeCapture)
    server = keep(running(tmp_path, plan=None))
    page = visit(f"{server.address}/#/setup/camera")

    expect(page.locator(".previews canvas[width]")).to_have_count(2)
    arm = page.get_by_role("button", name="Arm")
    arm.click()
    expect(arm).to_have_attribute("aria-pressed", "true")
    width, height = until(lambda: server.state()["camera"]["size"])
    button(page, "Rotate").click()
    until(lambda: server.state()["camera"]["size"] == [height, width])
    assert server.get("/api/settings").json()["source"] == "Arm"


def test_a_picture_asked_for_just_as_the_camera_is_let_go_is_no_error(tmp_path, keep, visit):
    server = keep(running(tmp_path, source=keep(robale_table()).url))
    page = visit(server.address)
    expect(page.locator("canvas[width]")).to_be_visible()

    def let_go_first(route):
        server.put("/api/source", json={"source": None})
        route.continue_()

    page.route("**/api/frame.jpg*", let_go_first)
    with page.expect_response(lambda response: "frame.jpg" in response.url and response.status != 200):
        pass
    expect(page.locator("canvas[width]")).to_have_count(0)


def test_teaching_with_a_correction_that_a_photo_is_then_read_by(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    page = visit(f"{server.address}/#/setup/tiles")
    head, tail = Tile.parse("red:>E"), Tile.parse("red:<W")

    page.get_by_label("Add photos").set_input_files(as_upload(spread_photo(house_art(), [head, tail, tail])))
    expect(page.locator(".design")).to_have_count(2)
    page.locator(".design", has_text="2 copies").click()
    # Say that the tails are heads: only a person's word, and no reading, could make this worm two-headed.
    button(page, "Head").click()
    page.get_by_role("button", name="Tail, red").click()
    button(page, "That's right").click()
    expect(page.get_by_role("dialog")).to_be_hidden()

    page.get_by_role("link", name="Photo").click()
    worm = board_photo(house_art(), {Cell(0, 0): tail.turned(2), Cell(0, 1): tail}, Shot(View((800, 600), 100)))
    page.get_by_label("Choose a photo").set_input_files(as_upload(worm))
    expect(page.get_by_text("The red worm can't have two heads.")).to_be_visible()
    expect(page.locator(".marks .fault")).to_have_count(1)


def test_a_species_is_renamed_and_two_are_joined_only_after_a_warning(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    page = visit(f"{server.address}/#/setup/tiles")
    tiles = [Tile.parse(text) for text in ("red:>E", "red:NS", "blue:NS", "blue:<W", "yellow:NE", "yellow:>S")]
    page.get_by_label("Add photos").set_input_files(as_upload(spread_photo(house_art(), tiles)))

    button(page, "red").click()
    page.get_by_role("textbox", name="Name", exact=True).fill("Olle/Żaneta?")
    button(page, "Save").click()
    button(page, "Olle/Żaneta?").click()
    page.get_by_role("textbox", name="Name", exact=True).fill("blue")
    button(page, "Save").click()
    expect(page.get_by_text("Every Olle/Żaneta? worm of the set becomes blue.")).to_be_visible()
    assert server.get("/api/set").json()["species"].keys() == {"Olle/Żaneta?", "blue", "yellow"}
    button(page, "Join the two").click()
    expect(page.locator(".species-buttons button")).to_have_text(["blue", "yellow"])


def test_the_checkup_says_what_the_camera_lacks(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    page = visit(f"{server.address}/#/settings")
    button(page, "Check this computer").click()
    expect(page.locator(".note.warning").first).to_contain_text("There is no picture.")
    expect(page.locator(".note.good").last).to_have_text("The referee is installed as it should be.")

    server.put("/api/source", json={"source": keep(robale_table()).url})
    until(lambda: server.state()["camera"]["fps"])
    button(page, "Check this computer").click()
    expect(page.locator(".note.warning").first).to_contain_text("The camera")


def test_a_photo_gives_its_worms_and_a_bad_file_its_reason(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    server.patch("/api/settings", json={"tile_set": "house"})
    page = visit(f"{server.address}/#/photo", tolerating="status of 422")

    page.get_by_label("Choose a photo").set_input_files({"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"?"})
    expect(page.get_by_role("alert")).to_contain_text("notes.jpg")

    tiles = {Cell(0, column): Tile.parse(text) for column, text in enumerate(["blue:>E", "blue:EW", "blue:<W"])}
    page.get_by_label("Choose a photo").set_input_files(
        as_upload(board_photo(house_art(), tiles, Shot(View((800, 600), 90))))
    )
    expect(page.get_by_text("3 tiles, 1 whole worm")).to_be_visible()
    page.get_by_role("button", name="3 points").click()
    expect(page.locator(".marks .lit-worm")).to_have_text("+3")


def test_a_set_is_saved_as_a_file_and_opened_on_another_computer(tmp_path, keep, visit):
    pages = [visit(f"{keep(running(tmp_path / name)).address}/#/setup/tiles") for name in ("here", "there")]
    spread = spread_photo(house_art(), [Tile.parse("red:>E"), Tile.parse("blue:NS")])
    pages[0].get_by_label("Add photos").set_input_files(as_upload(spread))
    with pages[0].expect_download() as download:
        pages[0].get_by_text("Save the set as a file").click()

    pages[1].get_by_label("Open a set file").set_input_files(download.value.path())
    expect(pages[1].locator(".design")).to_have_count(2)
