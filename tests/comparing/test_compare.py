import gzip
import io
import sys

import pytest
from IPython.lib.pretty import pretty

import jsoup_nb as jsoup
from jsoup_nb.net.browser import close_browser
from tests.comparing.test_diff_reprs import assert_inert
from tests.views.test_reprs import ACTIVE, shown_text

LIBRARIES = ["html5lib", "lxml", "html.parser"]
CLEAN = (
    '<!--a--><!DOCTYPE html PUBLIC "p" "s"><html><head><title>é</title><script>1<2</script></head><body>'
    '<p class="a  b" @click="c">x&amp;y</i>z<!--b-->w</p><o:p></o:p><template><p>t</p></template>'
    '<svg xmlns:xlink="l"><a xlink:href="u"></a><template><g></g></template></svg></body></html><!--c-->'
)
TABLE = "<html><head></head><body><table><tr><td>x</td></tr></table></body></html>"


@pytest.fixture
def uninstall(monkeypatch):
    def hide(*modules):
        close_browser()  # one that is running needs no import
        for module in modules:
            monkeypatch.setitem(sys.modules, module, None)

    return hide


def test_how_a_library_stores_its_tree_is_no_disagreement():
    comparison = jsoup.compare(CLEAN, LIBRARIES)
    assert comparison.groups == (("jsoup_nb", *LIBRARIES),)
    assert comparison.agree
    assert all(result.difference.equal for result in comparison.values())


def test_parsers_are_grouped_by_their_trees():
    comparison = jsoup.compare(TABLE, reversed(LIBRARIES))
    assert comparison.groups == (("jsoup_nb", "html5lib"), ("lxml", "html.parser"))
    assert not comparison.agree
    assert [len(result.document.select("table > tr")) for result in comparison.values()] == [0, 1, 1]
    assert comparison["lxml"].difference.first.left is comparison.document.select_first("tbody")
    assert pretty(comparison).splitlines()[:6] == [
        "Comparison: 4 parsers, 2 trees",
        "",
        "jsoup_nb and html5lib build the same tree.",
        "",
        "lxml and html.parser build another tree, with 1 change.",
        "First difference: in html > body > table, only jsoup_nb has <tbody> around <tr>.",
    ]


def test_parsers_that_differ_from_each_other_are_kept_apart():
    groups = jsoup.compare("<ul><li>a<li>b</ul>", LIBRARIES).groups
    assert groups == (("jsoup_nb", "html5lib"), ("lxml",), ("html.parser",))


def test_a_snippet_is_not_explained_by_its_missing_outline():
    result = jsoup.compare("<ul>\n<li>a<li id=b>b</ul>", "html.parser")["html.parser"]
    for text in (pretty(result), shown_text(result)):
        assert 'or body, at 2:6: <li id="b"> is in html > body > ul in jsoup_nb, but in ul > li in html.' in text


def test_white_space_alone_is_said_to_be_that():
    comparison = jsoup.compare("<!doctype html>\n<html><head></head><body></body></html>", "html.parser")
    assert not comparison.agree
    assert "html.parser differs from jsoup_nb in white space alone." in pretty(comparison)


def test_every_kind_of_markup_gives_every_parser_the_same_text(tmp_path):
    data = '<?xml version="1.0" encoding="koi8-r"?><meta charset=koi8-r><p>да</p>'.encode("koi8-r")
    (path := tmp_path / "page.html.gz").write_bytes(gzip.compress(data))
    for markup in (data, path, io.BytesIO(data), "\ufeff" + data.decode("koi8-r"), jsoup.parse(data)):
        results = jsoup.compare(markup, LIBRARIES).values()
        assert [result.document.select_first("p").text for result in results] == ["да"] * 3


def test_a_document_is_compared_as_it_was_parsed():
    document = jsoup.parse("<a href=x>", base_uri="https://example.org/")
    document.select("a").remove()
    comparison = jsoup.compare(document, "html5lib")
    assert comparison.agree
    assert comparison["html5lib"].document.select_first("a").abs_url("href") == "https://example.org/x"


def test_a_parser_that_fails_is_a_result():
    comparison = jsoup.compare("", ["lxml", "html5lib"])
    result = comparison["lxml"]
    assert (result.document, result.difference, result.agrees) == (None, None, False)
    assert type(result.error).__name__ == "ParserError"
    assert (comparison.groups, comparison.agree) == ((("jsoup_nb", "html5lib"),), False)
    assert "lxml failed.\nParserError: Document is empty" in pretty(comparison)
    assert "Document is empty" in shown_text(comparison)


def test_deep_trees_are_copied_whole():
    comparison = jsoup.compare("<span>" * 3000, ["html5lib", "html.parser"])
    assert [len(result.document.select("span")) for result in comparison.values()] == [3000, 3000]


@pytest.mark.parametrize(("name", "module"), [("lxml", "lxml.etree"), ("html5lib",) * 2, ("html.parser", "bs4")])
def test_naming_a_missing_parser_names_the_extra(uninstall, name, module):
    uninstall(module)
    with pytest.raises(jsoup.JsoupError, match=r"jsoup_nb\[compare\]"):
        jsoup.compare("<p>", [name])


def test_by_default_missing_parsers_are_left_out(uninstall):
    uninstall("playwright.sync_api", "bs4", "lxml.etree")
    comparison = jsoup.compare("<p>")
    assert (list(comparison), list(comparison.missing)) == (["html5lib"], ["chromium", "lxml", "html.parser"])
    assert "jsoup_nb[browser]" in shown_text(comparison)
    uninstall("html5lib")
    with pytest.raises(ImportError, match="No other parser is installed"):
        jsoup.compare("<p>")


@pytest.mark.parametrize(
    ("markup", "parsers", "message"),
    [
        ("<p>", ["firefox"], "'firefox'.*'chromium', 'html5lib', 'lxml', 'html.parser'"),
        ("<p>", [], "at least one"),
        ("<p>", 3, "not int"),
        ("<p>", [None], "not NoneType"),
        (None, "lxml", "not NoneType"),
        (jsoup.parse("<p>").body, "lxml", "outer_html"),
        (jsoup.Document.create_shell(), "lxml", "no source"),
        (jsoup.parse_xml("<a/>"), "lxml", "is XML"),
    ],
)
def test_bad_arguments(markup, parsers, message):
    with pytest.raises(jsoup.JsoupError, match=message):
        jsoup.compare(markup, parsers)


def test_the_page_stays_text():
    comparison = jsoup.compare(ACTIVE, LIBRARIES)
    for value in (comparison, *comparison.values()):
        assert_inert(value)


def test_reprs_stay_under_100_kb():
    comparison = jsoup.compare(("<table><b>" + "\U000e0001" * 90 + "<td>x</table><?p?>") * 300, LIBRARIES)
    assert len(comparison.groups) == 4
    assert len(comparison._repr_html_().encode()) < 100_000
    assert len(pretty(comparison).encode()) < 100_000


def test_a_version_shows_in_its_parsers_result_and_not_in_the_comparison():
    comparison = jsoup.compare(TABLE, LIBRARIES)
    for result in comparison.values():
        assert result.version in shown_text(result)
        assert result.version not in shown_text(comparison)
