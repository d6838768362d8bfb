"""What the referee asks when it doubts a reading, or sees a tile that the record lacks."""

import pytest
from playwright.sync_api import expect

from referee.robale.facts import Laid, Sighting
from referee.robale.tiles import Cell, Tile
from tests.api.server import running, until
from tests.browser.cameras import robale_table
from tests.browser.chromium import button, expect_scores

pytestmark = pytest.mark.browser


def test_an_undone_tile_is_offered_back_and_a_doubtful_colour_is_one_tap(tmp_path, keep, visit):
    camera = keep(robale_table())
    server = keep(running(tmp_path, source=camera.url))
    server.patch("/api/settings", json={"tile_set": "house"})
    page = visit(server.address)
    camera.play("start")
    until(lambda: server.state()["tiles"])
    server.tell("undo")
    expect(page.get_by_text("A tile on the table is not in the game.")).to_be_visible()
    button(page, "Count it").click()
    expect(page.locator(".question")).to_be_hidden()
    assert len(server.state()["tiles"]) == 1

    green, red = Tile.parse("green:<W"), Tile.parse("red:<W")
    doubt = Laid(Cell(0, 1), green, sighting=Sighting(green, (), 0.6, rivals=(red,), rival_chances=(0.4,)), unsure=True)
    session = server.served.session
    session.do(lambda: session.in_play().write(doubt))
    expect(page.get_by_text("Are these the same kind of worm?")).to_be_visible()
    expect(page.locator(".banner.turn")).to_be_visible()
    button(page.locator(".question"), "Yes").click()
    expect_scores(page, Ala=2, Bo=0)


def test_the_pencil_of_a_question_opens_the_tile_that_is_asked_about(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    server.tell("games", players=[{"name": "Ala"}, {"name": "Bo"}])
    page, session = visit(server.address), server.served.session
    head, tail = Tile.parse("red:>E"), Tile.parse("red:<E")
    doubt = Laid(Cell(0, 0), head, sighting=Sighting(head, (), 0.6, rivals=(tail,), rival_chances=(0.4,)), unsure=True)
    for laid in (doubt, Laid(Cell(0, 1), Tile.parse("red:<W"))):
        session.do(lambda laid=laid: session.in_play().write(laid))
    expect(page.get_by_text("Is this a head or a tail?")).to_be_visible()
    page.locator(".question button").last.click()
    button(page, "It never happened").click()
    until(lambda: [tile["cell"] for tile in server.state()["tiles"]] == [[0, 1]])
