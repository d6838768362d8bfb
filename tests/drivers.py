"""Stand-ins for OpenCV's camera backends, which behave as their sources say."""

import time
from collections import Counter
from types import SimpleNamespace

import cv2
import numpy as np

from vision.sources import webcam


class DirectShow:
    """One global device a number. A second handle deletes it under the first, which is counted in `crashes`.

    `grab` only says that the device is there. `retrieve` gives up `cold_reads` times after each opening.
    """

    def __init__(self, monkeypatch, names, *, cold_reads=0, opening_s=0.0):
        self.names, self.openings, self.crashes, self.handles, self.stalls = names, Counter(), 0, Counter(), 0
        driver = self

        class Capture:
            def __init__(self, number, _backend):
                self.number, self.cold_reads = number, cold_reads
                driver.openings[number] += 1
                driver.handles[number] += 1
                driver.crashes += driver.handles[number] > 1
                time.sleep(opening_s)

            def isOpened(self):
                return True

            def set(self, *_):
                return True

            def grab(self):
                return self.number < len(driver.names)

            def retrieve(self):
                time.sleep(0.02)
                if self.cold_reads or driver.stalls:
                    self.cold_reads, driver.stalls = max(0, self.cold_reads - 1), max(0, driver.stalls - 1)
                    return False, None
                return True, np.full((90, 160, 3), 100 * self.number, np.uint8)

            def release(self):
                driver.handles[self.number] -= 1

        monkeypatch.setattr(cv2, "VideoCapture", Capture)
        monkeypatch.setattr(webcam, "enumerate_cameras", self.listed)

    def listed(self, _backend):
        return [SimpleNamespace(index=number, name=name) for number, name in enumerate(self.names)]


def without_ffmpeg(monkeypatch):
    """OpenCV as on an Intel Mac: asking for FFmpeg gives a capture or a writer that is not open."""
    has_backend, capture, writer = cv2.videoio_registry.hasBackend, cv2.VideoCapture, cv2.VideoWriter

    def writing(path, backend, *more):
        return writer() if backend == cv2.CAP_FFMPEG else writer(path, backend, *more)

    writing.fourcc = writer.fourcc
    monkeypatch.setattr(cv2, "VideoWriter", writing)
    monkeypatch.setattr(cv2, "VideoCapture", lambda *given: capture() if cv2.CAP_FFMPEG in given else capture(*given))
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda api: api != cv2.CAP_FFMPEG and has_backend(api))
