"""A network camera on loopback that can stall and drop its clients."""

import threading
from collections.abc import Iterable
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from vision.arrays import Picture
from vision.pictures import encode_jpeg


class MjpegServer:
    """Sends each picture once, however many times the client reconnects, and then repeats the last.

    While `flowing` is clear it sends nothing. `drop()` cuts the connection.
    """

    def __init__(self, pictures: Iterable[Picture], fps: float = 10):
        self.flowing = threading.Event()
        self.flowing.set()
        self._pictures, self._last, self._fps = iter(pictures), None, fps
        self._dropped, self._closed, self._lock = threading.Event(), threading.Event(), threading.Lock()
        camera = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                self.send_response(200)
                self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
                self.end_headers()
                camera._stream(self.wfile)

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}/cam.mjpg"
        threading.Thread(target=self._server.serve_forever, args=(0.05,), daemon=True).start()

    def drop(self):
        self._dropped.set()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._closed.set()
        self._server.shutdown()
        self._server.server_close()

    def _stream(self, client):
        while not self._closed.wait(1 / self._fps) and not self._dropped.is_set():
            if not self.flowing.is_set():
                continue
            with self._lock:
                self._last = next(self._pictures, self._last)
                jpeg = encode_jpeg(self._last, quality=90)
            head = f"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: {len(jpeg)}\r\n\r\n".encode()
            try:
                client.write(head + jpeg + b"\r\n")
            except OSError:
                return
        self._dropped.clear()
