"""A pickle names one module of ours, so that all the others are free to move."""

import io
import pickle
import subprocess
import sys

import pytest

import jsoup_nb as jsoup
from jsoup_nb import crawl, pickles
from tests.crawl.site import Linked

SOURCE = """<!doctype html><?a b?><title>T</title><table><b>x<tr><td class=p>a\0</table><!--c--><h2>a</h3>
<ul><li><a href=/a>Sencha</a> <b>4</b><li><a href=/b>Assam</a> <b>3</b></ul>"""
QUERY = "#a.b[c=d]:not(a):nth-child(2):eq(1):contains(a):matches(b):lang(x):has(> b), [^a], ::text:empty"


class Gone:
    def download(self, request):
        return jsoup.Response(request.url, "<p>", status=404 if request.url.endswith("gone") else 200)


RESULTS = {
    "nodes": lambda page: [page, page.body, page.select("b"), page.select_nodes("::text"), page.body.tag],
    "parts": lambda page: [page.errors, page.body.attributes, jsoup.tokenize(SOURCE)],
    "trace": lambda page: [trace := jsoup.trace(page), trace[:], trace.at(30), jsoup.why(page.body)],
    "diagnosis": lambda page: [found := jsoup.diagnose(page), [(each, each.fix) for each in found]],
    "survey": lambda page: jsoup.survey(page, progress=False),
    "differences": lambda page: [jsoup.diff(jsoup.as_written(SOURCE), page), jsoup.compare(page, "lxml")],
    "round trip": lambda _: jsoup.round_trip("<form><div></form><form><input>"),
    "selectors": lambda page: [jsoup.explain_selector(page, each) for each in ("table > tr", QUERY, "a::attr(b)")],
    "records": lambda page: jsoup.records(page, "Sencha"),
    "verdicts": lambda _: [jsoup.predict("<p>").check("b"), jsoup.repair("<b>").check("x")],
    "cleaning": lambda _: [cleaner := jsoup.Cleaner(jsoup.Safelist.basic()), cleaner.report(SOURCE)],
    "settings": lambda _: [jsoup.Parser.html(), jsoup.Parser.xml(), jsoup.Retry(), crawl.Request("http://a.test/")],
    "views": lambda page: [jsoup.draw_tree(page), jsoup.preview(page)],
    "crawl": lambda _: crawl.Crawler(Linked, delay=0, robots=False, downloader=Gone(), progress=False).run(
        ["http://a.test/", "http://a.test/gone"]
    ),
}


def modules_named_by(data):
    class Noting(pickle.Unpickler):
        def find_class(self, module, name):
            modules.add(module)
            return super().find_class(module, name)

    modules = set()
    Noting(io.BytesIO(data)).load()
    return {module for module in modules if module.startswith("jsoup_nb")}


@pytest.mark.parametrize("name", RESULTS)
def test_a_result_names_one_module_and_comes_back_the_same(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = RESULTS[name](jsoup.parse(SOURCE))
    data = pickle.dumps(result)
    assert modules_named_by(data) == {"jsoup_nb.pickles"}
    assert repr(pickle.loads(data)).partition(" at 0x")[0] == repr(result).partition(" at 0x")[0]


def test_every_name_in_the_table_is_where_it_says():
    assert [name for name in pickles._MODULES if pickles._named(name) is None] == []


class Strict(jsoup.Safelist):
    pass


def test_a_users_subclass_stays_their_class():
    assert type(pickle.loads(pickle.dumps(Strict()))) is Strict


def test_a_new_process_needs_no_import_first():
    code = "import pickle, sys; print(pickle.load(sys.stdin.buffer)[-1].code)"
    data = pickle.dumps(jsoup.diagnose("<h2>a</h3>"))
    assert subprocess.check_output([sys.executable, "-c", code], input=data).strip() == b"mistyped-tag"
