"""Our Chromium has its own thread and Playwright, so these share nothing with the fixtures of tests/browser."""

import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import nbformat
import pytest
from nbclient import NotebookClient

import jsoup_nb as jsoup
from tests import suites
from tests.comparing.test_compare import CLEAN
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


@pytest.mark.parametrize("scripting", [False, True])
def test_nothing_runs_and_nothing_is_fetched(scripting):
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            asked.append(self.path)
            self.send_error(404)

        def handle(self):
            asked.append("a connection")
            super().handle()

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        url = f"http://127.0.0.1:{server.server_port}/"
        markup = f"<link rel=stylesheet href={url}><img src={url}><iframe src={url}></iframe>"
        markup += f"<link rel=preconnect href={url}><meta http-equiv=refresh content='0;url={url}'>"
        markup += f"<style>@import '{url}'</style><script src={url}></script><object data={url}></object>"
        markup += "<svg onload=document.body.remove()></svg><script>document.body.remove()</script>"
        comparison = jsoup.compare(markup, "chromium", scripting=scripting)
        server.shutdown()
    assert comparison.agree
    assert asked == []
    assert "Chromium ran no scripts" in comparison._repr_html_()


PIXEL = "<!doctype html><head><noscript><img src=x></noscript><title>t</title></head><body><p>a"


def test_a_noscript_shows_the_tree_of_a_browser_with_scripting_on():
    comparison = jsoup.compare(PIXEL, "chromium")
    assert comparison.agree
    assert [each.tag_name for each in comparison.with_scripting.document.body.children] == ["p"]
    assert "scripting=True" in comparison._repr_html_()
    assert jsoup.compare("<p>a", "chromium").with_scripting is None


def test_with_scripting_chromium_builds_our_tree():
    markup = PIXEL + " src=\ud800<img name=close><img name=readyState><b><template shadowrootmode=open>x</template>"
    for comparison in jsoup.compare(markup, scripting=True), jsoup.compare(jsoup.parse(markup, scripting=True)):
        assert not comparison["html5lib"].document.select("noscript img, body > title")
        assert comparison["chromium"].document.dump() == jsoup.parse(markup, scripting=True).dump()


def test_in_a_running_kernel():
    cell = nbformat.v4.new_code_cell("import jsoup_nb\njsoup_nb.compare('<table>x', 'chromium')")
    NotebookClient(nbformat.v4.new_notebook(cells=[cell]), timeout=120).execute()
    (output,) = cell.outputs
    assert "jsoup_nb and chromium build the same tree." in output.data["text/plain"]
