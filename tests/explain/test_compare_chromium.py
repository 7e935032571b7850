"""Our Chromium has its own thread and Playwright, so these share nothing with the fixtures of tests/browser."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import nbformat
import pytest
from nbclient import NotebookClient

import jsoup_nb as jsoup
from tests import suites
from tests.explain.test_compare import CLEAN
from tests.net.chromium import own_chromium  # noqa: F401

pytestmark = pytest.mark.usefixtures("own_chromium")


@pytest.mark.parametrize(
    "markup",
    [
        CLEAN + "<table><b>x<td>\ud800\r\n<?pi data?><svg><foreignObject viewbox=1><p>",
        "<form><input name=firstChild><input name=attributes><input name=localName></form><img name=firstChild>",
    ],
    ids=["every kind of node", "names that hide properties"],
)
def test_chromium_builds_our_tree(markup):
    result = jsoup.compare(markup, "Chromium")["chromium"]
    assert result.document.dump() == jsoup.parse(markup).dump()
    assert result.agrees
    assert result.version[0].isdigit()


def test_all_parsers_on_a_real_page():
    comparison = jsoup.compare(suites.page_path("lwn-1"))
    assert list(comparison) == ["chromium", "html5lib", "lxml", "html.parser"]
    assert comparison.groups[0] == ("jsoup_nb", "chromium", "html5lib")


def test_where_chromium_stops_nesting_it_disagrees():
    comparison = jsoup.compare("<div>" * 600, ["chromium", "html5lib"])
    assert comparison.groups == (("jsoup_nb", "html5lib"), ("chromium",))
    assert comparison["chromium"].difference.first.kind == "moved"


def test_nothing_runs_and_nothing_is_fetched():
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        markup = f"<link rel=stylesheet href={url}><img src={url}><iframe src={url}></iframe>"
        comparison = jsoup.compare(markup + "<script>document.body.remove()</script>", "chromium")
        server.shutdown()
    assert comparison.agree
    assert asked == []
    assert "Chromium ran no scripts" in comparison._repr_html_()


def test_in_a_running_kernel():
    cell = nbformat.v4.new_code_cell("import jsoup_nb\njsoup_nb.compare('<table>x', 'chromium')")
    NotebookClient(nbformat.v4.new_notebook(cells=[cell]), timeout=120).execute()
    (output,) = cell.outputs
    assert "jsoup_nb and chromium build the same tree." in output.data["text/plain"]
