"""The real server on loopback, on a thread or as a process of its own."""

import re
import subprocess
import sys
import threading
import time
from contextlib import contextmanager

import httpx2

from api.http.serving import Options, serving
from api.session.startup import StartOptions
from api.wire.tiles import fragments_of
from calibration.settings import GamePlan, Seating
from referee.robale.tiles import Tile

PATIENCE_S = 120
TABLEREF = [sys.executable, "-c", "from api.cli.main import main; main()"]
ALA_AND_BO = GamePlan(players=[Seating(name="Ala", seat="bottom"), Seating(name="Bo", seat="top")])


def until(condition, patience_s=PATIENCE_S):
    """The first true value that `condition` gives."""
    deadline = time.monotonic() + patience_s
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return value


class Client(httpx2.Client):
    def __init__(self, url, **options):
        super().__init__(base_url=url, timeout=PATIENCE_S, trust_env=False, verify=False, **options)
        self.address = url

    def state(self, **params):
        return self.get("/api/state", params=params).json()

    def tell(self, path, **body):
        """Post something that must be accepted, and give the new state."""
        response = self.post(f"/api/{path}", json=body or None)
        assert response.status_code == 200, response.text
        return response.json()

    def lay(self, row, column, notation, **more):
        return self.tell("tiles", cell=[row, column], tile=notation, **more)

    def live(self, query=""):
        return f"{self.address.replace('http', 'ws')}/api/live{query}"


def fragments(notation):
    return [fragment.model_dump(mode="json") for fragment in fragments_of(Tile.parse(notation))]


@contextmanager
def running(data, plan=ALA_AND_BO, *, source=None, demo=None, afresh=False, **options):
    """A client of a server in this process. Its `served` holds the session."""
    with serving(Options(0, data, **options), StartOptions(source, plan, afresh, demo)) as served:
        thread = threading.Thread(target=served.run)
        thread.start()
        try:
            with Client(served.url) as client:
                client.served = served
                yield client
        finally:
            served.server.should_exit = True
            thread.join()


@contextmanager
def process(data, *arguments, **popen):
    """A client of `tableref serve`. Its `process` is killed at the end, and its `news` is the first line printed."""
    command = [*TABLEREF, "serve", "--port", "0", "--no-browser", "--data", data, *arguments]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, encoding="utf-8", **popen) as child:
        try:
            news = child.stdout.readline()
            assert news, "the server did not start"
            with Client(re.search(r"http://[\d.:]+\d", child.stdout.readline())[0]) as client:
                client.process, client.news = child, news
                yield client
        finally:
            child.kill()
