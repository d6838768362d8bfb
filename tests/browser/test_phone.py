"""The phone as a remote. A second loopback address stands in for the home network."""

import pytest
from playwright.sync_api import expect

from tests.api.server import running
from tests.browser.chromium import PHONE, SERVER_AWAY, button, expect_scores

pytestmark = pytest.mark.browser

REFUSED = f"status of 401|{SERVER_AWAY}"


def test_a_phone_works_with_its_token_and_not_without(tmp_path, keep, visit, monkeypatch):
    monkeypatch.setattr("api.http.phone.own_addresses", lambda: ["127.0.0.2"])
    server = keep(running(tmp_path))
    server.lay(0, 0, "red:>E")
    server.lay(0, 1, "red:<W")
    laptop = visit(f"{server.address}/#/settings")
    switch = laptop.get_by_label("Let a phone join")
    expect(switch).not_to_be_checked()
    switch.click()
    expect(laptop.get_by_alt_text("QR code")).not_to_have_js_property("naturalWidth", 0)
    url = laptop.get_by_role("textbox", name="The phone's address").input_value()

    phone = visit(url, size=PHONE, has_touch=True, tolerating=REFUSED)
    expect_scores(phone, Ala=2, Bo=0)
    expect(phone.get_by_role("link", name="Stream")).to_have_count(0)
    button(phone, "End turn").tap()
    expect(phone.get_by_text("Bo's turn")).to_be_visible()
    button(phone, "Undo").tap()
    expect(phone.get_by_text("Ala's turn")).to_be_visible()
    assert server.state()["turn"] == "Ala"

    stranger = visit(url.partition("?")[0], size=PHONE, tolerating=REFUSED)
    expect(stranger.get_by_text("Scan the code to join")).to_be_visible()
    expect(stranger.get_by_text("Ala")).to_have_count(0)

    switch.click()
    expect(phone.get_by_text("The referee has stopped answering")).to_be_visible()
    switch.click()
    expect(phone.get_by_text("Scan the code to join")).to_be_visible()
