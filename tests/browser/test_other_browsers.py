"""What Safari and others do differently, acted out in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.api.server import running, until
from tests.browser.chromium import expect_scores

pytestmark = pytest.mark.browser

SOCKETS_KEPT = """
window.sockets = [];
window.WebSocket = class extends WebSocket { constructor(url) { super(url); sockets.push(this); } };
"""
SOCKETS_HANG = "window.WebSocket = class { close() {} };"
VOICES_COME_LATE = """
let voices = [];
speechSynthesis.getVoices = () => {
  setTimeout(() => {
    voices = [{ localService: true, lang: "en-GB" }];
    speechSynthesis.dispatchEvent(new Event("voiceschanged"));
  });
  return voices;
};
window.SpeechSynthesisUtterance = class { constructor(text) { this.text = text; } };
speechSynthesis.speak = ({ text }) => (window.spoken = text);
"""


def reloaded_with(page, script):
    page.add_init_script(script)
    page.reload()


def test_a_page_keeps_up_when_its_socket_dies_in_silence_or_never_opens(tmp_path, keep, visit):
    server = keep(running(tmp_path))
    page = visit(server.address)
    reloaded_with(page, SOCKETS_KEPT)
    server.lay(0, 0, "red:>E")
    expect(page.get_by_text("Ala's turn")).to_be_visible()
    page.evaluate("sockets.forEach((socket) => (socket.onmessage = null))")
    server.lay(0, 1, "red:<W")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect_scores(page, Ala=2)

    reloaded_with(page, SOCKETS_HANG)
    expect_scores(page, Ala=2)
    server.tell("undo")
    expect_scores(page, Ala=0)


def test_a_voice_that_is_listed_late_is_used(tmp_path, keep, visit):
    page = visit(f"{keep(running(tmp_path)).address}/#/settings")
    reloaded_with(page, VOICES_COME_LATE)
    page.get_by_role("switch", name="Speak").click()
    assert until(lambda: page.evaluate("window.spoken"))
