"""What Windows and macOS do differently, by stand-ins, through the real server."""

import asyncio
import socket
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace

import ifaddr
import pytest
import uvicorn

from api.http import listening
from api.http.addresses import own_addresses
from api.http.serving import Options, serving
from api.session import keep_awake
from api.session.startup import StartOptions
from calibration.settings import Settings, save_settings
from tests.api.server import PATIENCE_S, Client, running, until
from tests.drivers import DirectShow
from vision.sources import webcam


def test_a_camera_is_never_opened_twice_while_the_page_polls_its_preview(client, monkeypatch):
    driver = DirectShow(monkeypatch, ["Lid", "Arm"], cold_reads=3, opening_s=0.1)
    client.tell("leave")
    done = threading.Event()

    def poll():
        while not done.wait(0.02):
            assert client.get("/api/cameras/1/preview.jpg?if_any=true").is_success

    with ThreadPoolExecutor() as pool:
        polling = pool.submit(poll)
        try:
            until(lambda: driver.openings[1])
            answers = list(pool.map(lambda source: client.put("/api/source", json={"source": source}), ["1", "arm"]))
            until(lambda: client.state()["camera"]["status"] == "ok")
        finally:
            done.set()
        polling.result()
    assert [answer.status_code for answer in answers] == [200, 200]
    assert (driver.crashes, driver.openings[1]) == (0, 2)
    client.put("/api/source", json={"source": None})


def test_on_macos_a_camera_plugged_in_later_is_seen_since_the_main_run_loop_turns(tmp_path, monkeypatch):
    driver, plugged = DirectShow(monkeypatch, []), []

    def turn(_until):
        if threading.current_thread() is threading.main_thread():
            driver.names = list(plugged)

    loop = SimpleNamespace(currentRunLoop=lambda: SimpleNamespace(runUntilDate_=turn))
    cocoa = SimpleNamespace(NSRunLoop=loop, NSDate=SimpleNamespace(dateWithTimeIntervalSinceNow_=float))
    monkeypatch.setitem(sys.modules, "AVFoundation", cocoa)
    monkeypatch.setattr(webcam, "sys", SimpleNamespace(platform="darwin"))
    save_settings(tmp_path / "settings.json", Settings(source="Arm"))

    def plug_in(served):
        try:
            with Client(served.url) as client:
                until(lambda: client.state()["camera"]["status"] == "lost")
                plugged.append("Arm")
                until(lambda: client.state()["camera"]["status"] == "ok")
        finally:
            served.server.should_exit = True

    with serving(Options(0, tmp_path), StartOptions()) as served, ThreadPoolExecutor() as pool:
        plugging = pool.submit(plug_in, served)
        served.run()
        plugging.result()


def test_the_server_runs_on_a_selector_loop_whichever_uvicorn_would_choose(monkeypatch):
    def proactor(*_):
        raise AssertionError("uvicorn chose the loop")

    async def serve(_sockets):
        loops.append(asyncio.get_running_loop())

    loops, server = [], listening.web_server(lambda *_: None)
    monkeypatch.setattr(uvicorn.Config, "get_loop_factory", proactor, raising=False)
    monkeypatch.setattr(server, "serve", serve)
    server.run()
    assert isinstance(loops[0], asyncio.SelectorEventLoop)


@pytest.mark.parametrize(
    "said",
    [b"", b"GET /api/sta", b"POST /api/games HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{"],
    ids=["nothing", "half a request", "half a body"],
)
def test_a_connection_that_falls_silent_gives_up_its_place(client, monkeypatch, said):
    monkeypatch.setattr(listening, "IDLE_S", 0.2)
    monkeypatch.setattr(listening, "STALLED_UPLOAD_S", 0.2)
    with socket.create_connection(("127.0.0.1", client.base_url.port), PATIENCE_S) as idle:
        idle.sendall(said)
        assert idle.recv(1) == b""


@pytest.mark.parametrize(
    ("home", "others"),
    [
        ({"Intel(R) Wi-Fi 6 AX201": "192.168.68.101"}, {"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1"}),
        ({"Realtek PCIe GbE": "10.0.0.12"}, {"Ethernet 2": "192.168.56.1", "Hyper-V Adapter": "172.20.0.5"}),
        ({"en0": "172.20.10.2"}, {"utun3": "192.168.9.4", "bridge100": "192.168.64.1"}),
        ({"wlp2s0": "10.1.1.7"}, {"docker0": "172.17.0.1", "eth0": "192.168.0.3", "lo": "127.0.0.1"}),
    ],
)
def test_the_qr_code_names_the_address_on_the_home_network(monkeypatch, home, others):
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in (others | home).items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    assert own_addresses()[:1] == list(home.values())


def test_the_computer_is_kept_awake_while_a_game_is_played_and_no_longer(client, monkeypatch):
    held = []

    @contextmanager
    def presenting(on_fail):
        held.append(threading.current_thread())
        yield
        held.remove(threading.current_thread())

    monkeypatch.setattr(keep_awake, "keep", SimpleNamespace(presenting=presenting))
    monkeypatch.setattr(keep_awake, "EVERY_S", 0.01)
    keeper = keep_awake.KeepAwake(client.served.session.broadcast)
    try:
        until(lambda: keeper._thread in held)
        monkeypatch.setattr(keep_awake, "ABANDONED_S", 0)
        until(lambda: keeper._thread not in held)
        monkeypatch.setattr(keep_awake, "ABANDONED_S", 100)
        until(lambda: keeper._thread in held)
        client.tell("leave")
        until(lambda: keeper._thread not in held)
    finally:
        keeper.close()


def test_a_remembered_video_that_is_gone_is_not_called_a_camera(tmp_path):
    save_settings(tmp_path / "settings.json", Settings(source=str(tmp_path / "game.mp4")))
    with running(tmp_path, None) as client:
        camera = until(lambda: (camera := client.state()["camera"])["status"] == "lost" and camera)
    assert (camera["kind"], "is not there any more" in camera["text"]) == ("missing_file", True)


@pytest.mark.skipif(sys.platform == "win32", reason="a symbolic link stands in for the redirection")
def test_the_folders_shown_are_where_the_system_really_put_them(tmp_path, monkeypatch):
    """Python from the Microsoft Store redirects a new folder, which shows only once it exists."""
    asked, real, mkdir = tmp_path / "Local", tmp_path / "Packages", Path.mkdir

    def redirected(path, *given, **more):
        if path == asked and not real.exists():
            mkdir(real)
            asked.symlink_to(real)
        mkdir(path, *given, **more)

    monkeypatch.setattr(Path, "mkdir", redirected)
    with running(asked) as client:
        shown = client.get("/api/settings").json()
    assert (shown["text_folder"], shown["recordings_folder"]) == (str(real / "obs"), str(real / "recordings"))
    assert shown["launcher_url"] == (real / "obs-launcher.html").as_uri()
