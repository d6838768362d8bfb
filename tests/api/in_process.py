"""The real session, journal and routes with no socket and no clock, for tests that say when time passes."""

from functools import cache

from starlette.testclient import TestClient

from api.http.app import build_app
from api.http.context import Context
from api.session.camera.recording import Recording
from api.session.session import Session
from api.session.startup import StartOptions, open_table
from api.session.storage.data_folder import DataFolder
from api.session.storage.preferences import Preferences
from tests.api.server import fragments

_APPS = []


class Evening:
    """The routes are slow to build, so every evening borrows the same ones."""

    def __init__(self, data):
        self.folder = DataFolder(data)
        self.folder.path.mkdir(exist_ok=True)
        self.open()

    def open(self, start_options=None):
        self.session = Session(self.folder, Preferences(self.folder), Recording(self.folder.recordings, None, on=False))
        if not _APPS:
            _APPS.append(build_app(self.session, 0))
        app, phone = _APPS[0]
        app.state.context = Context(self.session, phone)
        self.client = _client(app)
        self.news = self.session.do(lambda: start_options and open_table(self.session, start_options))

    def restart(self, **start_options):
        self.close()
        self.open(StartOptions(**start_options))
        return self.state()

    def close(self):
        self.session.close()

    def state(self):
        return self.session.snapshot.state.model_dump(mode="json")

    def tell(self, path, **body):
        """Post something that must be accepted, and give the new state."""
        response = self.client.post(f"/api/{path}", json=body or None)
        assert response.status_code == 200, response.text
        return response.json()

    def begin(self, game, *names, **rules):
        return self.tell("games", game=game, players=[{"name": name} for name in names], **rules)

    def lay(self, row, column, notation, **more):
        return self.tell("tiles", cell=[row, column], fragments=fragments(notation), **more)

    def enter(self, **answers):
        return self.tell("match/steps", heat=self.state()["gladiatorerna"]["current"], answers=answers)

    def camera_says(self, fact, evidence=None):
        return self.session.do(lambda: self.session.in_play().write(fact, evidence=evidence))

    def wait(self, seconds):
        self.session.do(lambda: self.session.in_play().wait(seconds, camera_works=False))
        return self.state()


@cache
def _client(app):
    return TestClient(app, base_url="http://127.0.0.1")
