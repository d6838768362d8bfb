"""What a double click does, from the source. `test_download.py` tries it frozen."""

import socket
import sys
import webbrowser

import pytest

from api.session.storage.data_folder import DataFolder
from bundle import launch as launching
from bundle.launch import TEXTS, Launch
from tests.api.server import PATIENCE_S, Client, running, until
from tests.api.web.test_languages import blanks


@pytest.fixture
def opened(monkeypatch):
    """The addresses that the browser was given."""
    addresses = []
    monkeypatch.setattr(webbrowser, "open", lambda url: not addresses.append(url))
    monkeypatch.setattr(launching, "PORTS", (0,))
    # With no camera and no game the demo would play, which takes long to draw.
    monkeypatch.setattr("api.session.startup._demo", lambda *_: "")
    return addresses


@pytest.fixture
def start(tmp_path, opened):
    launches = []

    def started(data=tmp_path, **options):
        launches.append(Launch(DataFolder(data), **options))
        launches[-1].start()
        return launches[-1]

    yield started
    for launch in launches:
        launch.stop()
        launch.join(PATIENCE_S)


def ended(launch):
    launch.join(PATIENCE_S)
    assert not launch.is_alive()
    return launch


def test_it_opens_the_page_once_more_when_started_twice_and_ends_when_the_page_says_so(start, opened):
    first = start()
    (url,) = until(lambda: opened)
    second = ended(start())
    assert (opened, second.status, second.is_over, first.is_over) == ([url, url], "already_running", True, False)
    with Client(url) as client:
        client.tell("quit")
    assert (ended(first).is_over, first.cause) == (True, None)


def test_it_brings_up_a_referee_that_the_command_line_started(tmp_path, start, opened):
    with running(tmp_path) as client:
        ended(start())
    assert opened == [client.address]


def test_it_waits_for_a_copy_that_is_stopping_and_then_runs_itself(tmp_path, start, opened, monkeypatch):
    asked = []
    monkeypatch.setattr(launching, "_address_of_running_copy", asked.append)
    with DataFolder(tmp_path).locked():
        launch = start()
        until(lambda: asked)
    assert (until(lambda: opened), launch.status) == ([launch.url], "running")


def test_it_takes_the_next_port_when_another_program_has_the_usual_one(start, opened, monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        monkeypatch.setattr(launching, "PORTS", (port, 0))
        assert f"port {port} is in use" in ended(start(port=port)).cause
        start()
        with Client(until(lambda: opened)[0]) as client:
            assert client.get("/api/about").is_success and client.base_url.port != port


def test_with_no_browser_it_goes_on_running_and_says_where(start, monkeypatch):
    monkeypatch.setattr(webbrowser, "open", lambda url: False)
    launch = start()
    until(lambda: launch.status == "no_browser")
    with Client(launch.text("pl").split()[-1]) as client:
        assert client.get("/").is_success


def test_a_copy_that_never_answers_is_given_up_on(tmp_path, start, opened, monkeypatch):
    monkeypatch.setattr(launching, "OTHER_COPY_S", 0)
    with DataFolder(tmp_path).locked():
        launch = ended(start())
    assert ("does not answer" in launch.text(), launch.is_over, opened) == (True, False, [])


def test_a_folder_that_cannot_be_used_is_named(tmp_path, start):
    (tmp_path / "plik").touch()
    launch = ended(start(tmp_path / "plik"))
    assert "cannot keep its games" in launch.text() and "plik" in launch.text() and "it is a file" in launch.cause


@pytest.mark.parametrize("module", ["onnxruntime", "api.http.serving"])
def test_a_damaged_download_is_told_in_words_that_stay_until_they_are_dismissed(start, monkeypatch, module):
    monkeypatch.setitem(sys.modules, module, None)
    launch = ended(start())
    assert "Unpack the whole download again" in launch.text() and module in launch.cause and not launch.is_over
    launch.stop()
    assert launch.is_over


@pytest.mark.parametrize(
    ("arguments", "is_a_launch"),
    [
        ("", True),
        ("--no-browser --port 0 --data dane", True),
        ("serve", False),
        ("demo --port 0", False),
        ("--source demo", False),
        ("--port 70000", False),
        ("--help", False),
    ],
)
def test_all_but_a_plain_start_is_left_to_the_command_line(arguments, is_a_launch):
    pytest.importorskip("tkinter")
    from bundle.main import launch_for

    assert (launch_for(arguments.split()) is not None) == is_a_launch


def test_every_language_has_every_text_with_the_same_blanks():
    english, *others = ({key: blanks(text) for key, text in TEXTS[language].items()} for language in ("en", "pl", "sv"))
    assert others == [english, english]
