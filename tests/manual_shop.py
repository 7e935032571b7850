"""The site that the manual calls https://shop.example, on loopback."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

ADDRESS = "https://shop.example"
_TEAS = ["Sencha", "Assam", "Oolong", "Matcha", "Rooibos", "Jasmine", "Keemun"]
_PAGES = {
    "/": "<title>Tea</title><form method=post><input name=q></form>",
    "/list.html": "".join(f"<a href=item-{n}.html>Tea</a>" for n in range(1, 9)),  # the last link is dead
    **{
        f"/item-{n}.html": f"<h1>{tea}</h1><p class=price>{4.25 + n / 4:.2f} a box"
        for n, tea in enumerate(_TEAS, 1)
    },
}


class _Shop(BaseHTTPRequestHandler):
    def do_GET(self):
        self.answer(200 if self.path in _PAGES else 404, _PAGES.get(self.path, "<title>Not found</title>"))

    def do_POST(self):
        self.answer(200, self.rfile.read(int(self.headers["Content-Length"])).decode())

    def answer(self, status, page):
        self.send_response(status)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Set-Cookie", "visit=1")
        self.end_headers()
        self.wfile.write(page.encode())

    def log_message(self, *_):
        pass


@contextmanager
def serve_shop() -> Iterator[str]:
    """Gives the address to put in place of `ADDRESS`."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Shop) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
