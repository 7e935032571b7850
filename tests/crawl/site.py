"""Sites on loopback for the crawler, which note what they are asked."""

import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Annotated, NamedTuple

from jsoup_nb.crawl import Href, Page, Text


class Asked(NamedTuple):
    method: str
    path: str
    headers: dict
    body: bytes
    time: float


class Reply(NamedTuple):
    body: str | bytes = ""
    status: int = 200
    headers: tuple = ()
    type: str = "text/html"


def redirect(to, *headers):
    return Reply("", 302, (("Location", to), *headers))


def linking(title, *links):
    return f"<h1>{title}</h1>" + "".join(f'<a href="{link}">link</a>' for link in links)


class Linked(Page, match_url="*"):
    title: Annotated[str, Text("h1")]
    links: Annotated[list[str], Href("a", click=True)]


class Site(ThreadingHTTPServer):
    """`pages` maps a path to markup, a Reply or a function of the request; or is such a function itself."""

    request_queue_size = 128

    def __init__(self, pages, keeps_notes):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.pages, self.asked, self.keeps_notes = pages, [], keeps_notes
        self.host = f"127.0.0.1:{self.server_port}"
        self.url = f"http://{self.host}"

    @property
    def paths(self):
        return [asked.path for asked in self.asked if asked.path != "/robots.txt"]


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def handle(self):
        with suppress(ConnectionError):
            super().handle()

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        headers = {name.lower(): value for name, value in self.headers.items()}
        asked = Asked(self.command, self.path, headers, body, time.monotonic())
        if self.server.keeps_notes:
            self.server.asked.append(asked)
        reply = self.server.pages if callable(self.server.pages) else self.server.pages.get(self.path)
        reply = reply(asked) if callable(reply) else reply
        reply = Reply("Not here", 404) if reply is None else reply if isinstance(reply, Reply) else Reply(reply)
        content = reply.body.encode() if isinstance(reply.body, str) else reply.body
        self.send_response(reply.status)
        for name, value in (("Content-Type", reply.type), ("Content-Length", len(content)), *reply.headers):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content)

    do_POST = do_GET  # noqa: N815

    def log_message(self, *_):
        pass


@contextmanager
def serving(pages, keeps_notes=True):
    with Site(pages, keeps_notes) as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()


def numbered(count, latency=0, fan=10, filler=""):
    """Pages /0 to /count-1, as a tree; each also links back to the first."""

    def answer(asked):
        if not (name := asked.path[1:]).isdigit():
            return None
        time.sleep(latency)
        children = range(int(name) * fan + 1, min(int(name) * fan + fan + 1, count))
        return linking(name, "/0", *(f"/{child}" for child in children)) + filler

    return answer
