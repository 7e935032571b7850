"""The built site on loopback, under a sub-path, and a browser that can reach nothing else."""

import subprocess
import sys
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import NamedTuple

import nbformat
import pytest
from playwright.sync_api import BrowserContext

from tests.suites import ROOT

SUB_PATH = "school/class"


class Site(NamedTuple):
    url: str  # ends with a slash
    folder: Path
    served: list[str]  # the path of each request so far


class Visitor(NamedTuple):
    context: BrowserContext
    refused: list[str]


class _Files(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        self.server.served.append(self.path)


class _Refusal(SimpleHTTPRequestHandler):
    """As the browser's proxy, it also sees what workers and service workers ask for."""

    def refuse(self):
        if not self.path.startswith("content-autofill."):  # Chromium itself asks about every text box
            self.server.served.append(self.path)
        self.send_error(403)

    do_GET = do_HEAD = do_POST = do_CONNECT = refuse  # noqa: N815

    def log_message(self, *_):
        pass


def _serve(handler):
    server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
    server.served = []
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return server


@contextmanager
def served_site(host, *options):
    command = [sys.executable, "-m", "scripts.site", "--output", host / SUB_PATH, *options]
    subprocess.run(command, cwd=ROOT, check=True)
    with _serve(partial(_Files, directory=host)) as server:
        yield Site(f"http://127.0.0.1:{server.server_port}/{SUB_PATH}/", host / SUB_PATH, server.served)
        server.shutdown()


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """It has a teacher's notebook too, `week-1/own.ipynb`."""
    host, own = tmp_path_factory.mktemp("host"), tmp_path_factory.mktemp("own")
    (own / "week-1").mkdir()
    cells = [nbformat.v4.new_code_cell("import jsoup_nb as jsoup\njsoup.parse('<p>Ours').text")]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), own / "week-1/own.ipynb")
    with served_site(host, "--notebooks", own) as served:
        yield served


@pytest.fixture
def visitor(chromium, site):
    """A browser context with empty storage. A request to any other host is refused, and fails the test."""
    with _serve(_Refusal) as proxy:
        bypass = f"<-loopback>,{site.url.split('/')[2]}"
        context = chromium.new_context(
            viewport={"width": 1300, "height": 1000},
            proxy={"server": f"http://127.0.0.1:{proxy.server_port}", "bypass": bypass},
        )
        context.set_default_timeout(90_000)
        yield Visitor(context, proxy.served)
        context.close()
        proxy.shutdown()
    assert proxy.served == []
