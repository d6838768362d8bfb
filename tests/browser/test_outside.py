"""OBS, a Stream Deck's plug-ins and the home network, as they really behave."""

import itertools
import json

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.api.http.test_phone_link import listens
from tests.api.server import running, until
from tests.browser.chromium import button, expect_scores, serious_violations
from tests.mjpeg import MjpegServer

pytestmark = pytest.mark.browser


def test_ten_freezes_of_the_camera_leave_one_stream_open(tmp_path, keep, visit, monkeypatch):
    monkeypatch.setattr("vision.sources.feed.FROZEN_S", 0.5)
    pictures = (np.full((90, 160, 3), 100 + number % 2, np.uint8) for number in itertools.count())
    camera = keep(MjpegServer(pictures))
    server = keep(running(tmp_path, source=camera.url))
    overlay = visit(f"{server.address}/overlay?parts=camera,scores", size={"width": 320, "height": 180})
    picture, connections = overlay.locator(".place-picture img"), server.served.server.server_state.connections

    def streams():
        cycles = [getattr(each, "cycle", None) for each in list(connections)]
        return sum(each.scope["path"] == "/api/camera.mjpeg" for each in cycles if each)

    for _ in range(10):
        expect(picture).to_have_js_property("naturalWidth", 160)
        until(lambda: streams() == 1, 10)
        camera.flowing.clear()
        expect(picture).to_have_count(0)
        until(lambda: streams() == 0, 10)
        camera.flowing.set()
    expect(picture).to_have_js_property("naturalWidth", 160)
    overlay.reload()
    expect_scores(overlay, Ala=0)


def test_a_plug_in_presses_the_stream_pages_addresses_and_the_launchers_address_leads_to_the_overlay(
    tmp_path, keep, visit
):
    server = keep(running(tmp_path / "data"))
    console = visit(f"{server.address}/#/stream")
    end_turn = console.locator(".routes code").first
    address = end_turn.inner_text()
    (tmp_path / "plug-in.html").write_text("<title>A plug-in</title>")
    plug_in = visit((tmp_path / "plug-in.html").as_uri(), tolerating="CORS|ERR_FAILED")

    def press(url):
        options = json.dumps({"method": "POST", "headers": {"Content-Type": "application/json"}})
        return plug_in.evaluate(f"(url) => fetch(url, {options}).then((got) => got.json(), () => null)", url)

    assert press(f"{server.address}/api/end-turn") is None
    assert press(address)["turn"] == "Bo"
    button(console, "Make new addresses").click()
    button(console.get_by_role("dialog"), "Make new addresses").click()
    expect(end_turn).not_to_have_text(address)
    assert (press(address), press(end_turn.inner_text().removesuffix("&once=1"))["turn"]) == (None, "Ala")

    expect(console.get_by_role("switch", name="Control audio via OBS")).to_be_visible()
    console.get_by_label("Theme").select_option("arena")
    launcher = console.get_by_role("textbox", name="The launcher's address")
    expect(launcher).to_have_value(f"{(tmp_path / 'data' / 'obs-launcher.html').as_uri()}?theme=arena")
    plug_in.goto(launcher.input_value())
    expect(plug_in).to_have_url(f"{server.address}/overlay?theme=arena")
    expect_scores(plug_in, Ala=0)


def test_the_network_is_open_only_while_a_phone_is_the_camera_unless_it_is_kept_on(tmp_path, keep, visit, monkeypatch):
    monkeypatch.setattr("api.http.phone.own_addresses", lambda: ["127.0.0.2", "127.0.0.3"])
    camera = keep(MjpegServer([np.zeros((90, 160, 3), np.uint8)], fps=2))
    server = keep(running(tmp_path))
    page = visit(f"{server.address}/#/setup/camera")

    def choose_a_phone():
        page.goto(f"{server.address}/#/setup/camera")
        page.get_by_role("button", name="A photo a turn").click()
        expect(page.get_by_role("textbox", name="The phone's address")).to_be_visible()
        assert listens(server)

    choose_a_phone()
    page.get_by_placeholder("http://192.168").fill(camera.url)
    button(page, "Connect").click()
    until(lambda: not listens(server))

    choose_a_phone()
    page.goto(f"{server.address}/#/settings")
    button(page, "Keep it on").click()
    expect(button(page, "Keep it on")).to_have_count(0)
    server.put("/api/source", json={"source": None})
    assert listens(server)

    page.get_by_role("switch", name="Let a phone join").click()
    expect(page.get_by_role("textbox", name="The phone's address")).to_have_count(0)
    page.get_by_label("This computer's network address").select_option("127.0.0.3")
    assert not server.get("/api/phone").json()["on"]
    assert serious_violations(page) == []
    page.get_by_role("switch", name="Let a phone join").click()
    assert "//127.0.0.3:" in page.get_by_role("textbox", name="The phone's address").input_value()
