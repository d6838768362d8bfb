import threading

import numpy as np

from api.session.camera import Camera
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
