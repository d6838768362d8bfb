import threading

import numpy as np

from api.session.camera.source import Camera
from tests.api.server import running
from vision.sources.frame import Frame, Source


class SlowToStart(Source):
    name = "slow"

    def __init__(self):
        self.awake = threading.Event()

    def frames(self):
        self.awake.wait()
        yield Frame(np.zeros((4, 6, 3), np.uint8), 0)


def test_the_picture_of_a_source_that_was_just_chosen_is_waited_for():
    camera, source = Camera(), SlowToStart()
    camera.use(source)
    threading.Timer(0.05, source.awake.set).start()
    assert camera.newest().size == (6, 4)
    camera.close()


def test_there_is_a_camera_at_every_moment_while_the_demo_gives_way_to_one(tmp_path, monkeypatch):
    source, feeds = SlowToStart(), []
    source.awake.set()
    with running(tmp_path, plan=None, demo="robale") as client:
        session = client.served.session
        demo = session.camera.feed
        close = demo.close
        # Closing takes a while, and pages go on asking meanwhile.
        monkeypatch.setattr(demo, "close", lambda: (feeds.append(session.camera.feed), close()))
        session.do(lambda: session.use_source(source))
    assert [feed and feed.source for feed in feeds] == [source]
