from contextlib import closing

import pytest

from api.cli.main import main
from tests.api.in_process import Evening
from tests.api.server import ALA_AND_BO, running


@pytest.fixture(autouse=True)
def no_webcams(monkeypatch):
    """A test must never switch on the camera of whoever runs it."""
    monkeypatch.setattr("vision.sources.webcam.enumerate_cameras", lambda _backend: [])


@pytest.fixture(scope="session")
def _server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("vision.sources.webcam.enumerate_cameras", lambda _backend: [])
        with running(tmp_path_factory.mktemp("data")) as client:
            patch.undo()
            yield client


@pytest.fixture
def client(_server):
    """A new game of Robale between Ala and Bo, with no camera, on a server that the tests share."""
    _server.put("/api/source", json={"source": None})
    _server.put("/api/phone", json={"on": False})
    usual = {"grace_s": 3, "play_area": None, "mirror": False, "rotate": 0, "text_files": False, "tile_set": "none"}
    _server.patch("/api/settings", json=usual)
    _server.tell("games", **ALA_AND_BO.model_dump())
    return _server


@pytest.fixture
def evening(tmp_path):
    with closing(Evening(tmp_path)) as evening:
        yield evening


@pytest.fixture
def tableref(capsys):
    """Runs a command in this process, and gives its exit status, standard output and standard error."""

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(each) for each in arguments])
        return stop.value.code, *capsys.readouterr()

    return run
