"""Stopping the referee from its page, as someone with no terminal must."""

import pytest
from playwright.sync_api import expect

from tests.api.server import PATIENCE_S, process
from tests.browser.chromium import SERVER_AWAY, button, expect_scores

pytestmark = pytest.mark.browser


def test_the_page_stops_the_referee_and_carries_on_when_it_is_started_again(tmp_path, keep, visit):
    server = keep(process(tmp_path, "--player", "Ala", "Bo"))
    server.lay(0, 0, "red:>E")
    server.lay(0, 1, "red:<W")
    page = visit(server.address, tolerating=SERVER_AWAY)
    button(page, "Stop the referee").click()
    button(page, "Cancel").click()
    assert server.state()["scores"] == {"Ala": 2, "Bo": 0}

    button(page, "Stop the referee").click()
    button(page.get_by_role("dialog"), "Stop the referee").click()
    expect(page.get_by_role("heading", name="The referee has stopped")).to_be_visible()
    assert server.process.wait(PATIENCE_S) == 0

    keep(process(tmp_path, "--port", str(server.base_url.port)))
    expect_scores(page, Ala=2, Bo=0)
