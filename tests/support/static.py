"""`golf site`, in a folder of the plainest file server, which a test can switch off or spoil."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from golf_solitaire.cli.site import site


class _Handler(SimpleHTTPRequestHandler):
    def do_GET(self):
        # Dates are to the second, and a test may publish two releases within one.
        del self.headers["If-Modified-Since"]
        self.server.site.answer(self, self.path.split("?")[0])

    def serve(self, path):
        self.path = path
        super().do_GET()

    def redirect(self, path):
        self.send_response(301)
        self.send_header("Location", path + "".join(self.path.partition("?")[1:]))
        self.end_headers()

    def send_response(self, code, message=None):
        super().send_response(code, message)
        if code == 200:  # Or else the browser's own cache could pass for offline play.
            self.send_header("Cache-Control", "no-cache")

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 128


class StaticSite:
    def __init__(self, root):
        self.root, self.folder, self.port = root, root / "my games" / "golf", 0
        site(self.folder)

    def answer(self, request, path):
        """Replace this for a host with habits of its own."""
        request.serve(request.path)

    def __enter__(self):
        self._server = _Server(("127.0.0.1", self.port), partial(_Handler, directory=self.root))
        self._server.site = self
        self.port = self._server.server_port
        self.url = f"http://127.0.0.1:{self.port}/my%20games/golf/"
        threading.Thread(target=self._server.serve_forever, args=[0.05]).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()
