import re

import pytest
from IPython.lib.pretty import pretty

import jsoup_nb as jsoup
from jsoup_nb.explain.excerpts import Mark, excerpt_of
from jsoup_nb.positions import Position
from jsoup_nb.views.excerpts import excerpt_html
from tests.helpers import first, nodes_of

MARKUP = "<table><b>x<tr><td>y</table><p>1<b>2<i>3</b>4</i>"
ACTIVE = (
    "<title><img src=t></title><script>alert(1)</script><style>*{color:red}</style><!--<img src=c>-->"
    "<img src=x onerror=alert(1) '><img/src=y>\x1b[31m\ud800<?pi <img src=p?><a\"><svg onload=alert(1)></style>"
)
OUR_TAGS = {"html", "head", "body", "style", "div", "span", "b", "i", "a", "details", "summary"}
OUR_TAGS |= {"table", "thead", "tbody", "tr", "th", "td"}


def shown_text(value):
    body = jsoup.parse(value._repr_html_()).body
    return "".join(node.data for node in nodes_of(body) if isinstance(node, jsoup.TextNode))


def displayables(markup):
    trace = jsoup.trace(markup)
    nodes = nodes_of(trace.document)
    some = [*nodes[:30], *trace[:60], trace[-1], *jsoup.tokenize(markup)[:20]]
    elements = trace.document.select("*")
    some += [elements, trace.document.select_nodes("::node"), jsoup.tokenize(markup)]
    some += [element.attributes for element in elements[:10]]
    return [trace.document.errors, trace, trace.annotated(), trace.at(-1), *some]


def test_a_document_shows_its_tree_repairs_and_errors():
    text = shown_text(jsoup.parse(MARKUP))
    for expected in ("quirks mode", "<tbody> implied", "<b> moved", "<i> reopened", "misplaced-in-table at 1:8"):
        assert expected in text


def test_a_document_in_a_terminal():
    assert pretty(jsoup.parse("<!doctype html>\n<p id=a>漢字</i>")).splitlines() == [
        "Document: 6 nodes, 1 parse error",
        "├─ <!DOCTYPE html>",
        "└─ <html> (implied)",
        "   ├─ <head> (implied)",
        "   └─ <body> (implied)",
        '      └─ <p id="a">',
        '         └─ "漢字"',
        "",
        "2:11 unexpected-end-tag: </i> has no open element to close here and is ignored.",
        "2 | <p id=a>漢字</i>",
        "  |             ^^^^",
    ]


def marked(value):
    return jsoup.parse(value._repr_html_()).select(".jnb-marked").each_text


@pytest.mark.parametrize("line_break", ["\n", "\r\n", "\r"])
def test_an_excerpt_marks_the_same_text_whatever_ends_the_lines(line_break):
    markup = "<!doctype html>\n\n<table>\n\t\toops\n</table>\n<p>\t漢\x1b</i>\n".replace("\n", line_break)
    document = jsoup.parse(markup)
    stray = document.body.text_nodes[0]
    assert "oops" in marked(jsoup.why(stray))
    assert "4 |   oops\n  |   ^^^^ " in pretty(jsoup.why(stray))
    assert "</i>" in marked(jsoup.diagnose(markup))
    for value in document.errors, jsoup.diagnose(markup):
        assert "6 | <p> 漢\\x1b</i>\n  |           ^^^^" in pretty(value)


def test_marks_that_overlap_each_get_the_line():
    def mark(start, end, label):
        return Mark(Position(start, 1, start + 1), end, "place", label)

    html = excerpt_html(excerpt_of("<a id=b>c", [mark(0, 8, "tag"), mark(3, 7, "attribute")]))
    rows = jsoup.parse(html).select(".jnb-code > div")
    assert [row.select(".jnb-marked, .jnb-says").each_text for row in rows] == [
        ["<a id=b>", "← tag"],
        ["id=b", "← attribute"],
    ]
    assert all("<a id=b>c" in row.text for row in rows)


def test_lists_in_a_terminal():
    found = jsoup.parse("<p id=a>one" + "<p>two" * 30).select("p")
    lines = pretty(found).splitlines()
    assert lines[:3] == ["31 elements", '  0  <p id="a">  one', "  1  <p>  two"]
    assert lines[-1].startswith("11 more not shown")
    assert pretty(found[0].attributes) == '1 attribute of <p>\n  id="a"'
    assert pretty(jsoup.tokenize("<p>x")) == '2 tokens\n    1:1  StartTag      <p>\n    1:4  Characters    "x"'


def test_nodes_inside_a_list_stay_short():
    assert pretty([first(jsoup.parse("<p class=a><b>x"), "p")]) == "[<Element p.a>]"


def test_the_page_stays_text_in_every_repr():
    for value in displayables(ACTIVE):
        html = value._repr_html_()
        elements = [node for node in nodes_of(jsoup.parse(html.encode()))[1:] if isinstance(node, jsoup.Element)]
        assert {element.tag_name for element in elements} <= OUR_TAGS
        assert [element.tag_name for element in elements].count("style") == 1
        assert not [name for element in elements for name in element.attributes if name.startswith(("on", "src"))]
        assert pretty(value).replace("\n", "").isprintable()


def test_reprs_are_deterministic():
    for one, other in zip(displayables(MARKUP), displayables(MARKUP), strict=True):
        assert (one._repr_html_(), pretty(one)) == (other._repr_html_(), pretty(other))


@pytest.mark.parametrize(
    "markup",
    [
        "",
        "<div>" * 5000,
        "<p>" + '"' * 200_000,
        "\U000e0001" * 20_000,
        ("</x>" + "\U000e0001" * 50) * 2000,
        "<table><tr><td></table>" * 2000,
        ("<p " + " ".join(f"{'&' * 40}{n}='{chr(34) * 60}'" for n in range(9)) + ">") * 300,
    ],
    ids=lambda markup: ascii(markup[:12]),
)
def test_reprs_stay_under_100_kb(markup):
    for value in displayables(markup):
        assert len(value._repr_html_().encode()) < 100_000
        assert len(pretty(value).encode()) < 100_000


def test_the_trace_of_a_fragment_does_not_begin_with_its_end():
    shown = pretty(jsoup.trace("x", context="p"))
    assert re.findall(r"\((start|end)\)", shown) == ["start", "end"]


def test_leaves_are_indented_and_modes_tinted_without_the_style_sheet():
    trace = jsoup.trace("<p>x")
    assert "padding-left" in jsoup.parse(trace.document._repr_html_()).expect_first(".jnb-leaf")["style"]
    assert "background" in jsoup.parse(trace.annotated()._repr_html_()).expect_first(".jnb-state")["style"]
