import re
import sys

import graphviz
import pytest

import jsoup_nb as jsoup
from jsoup_nb.views.drawings.palette import GREEN, PAINTS
from tests import suites
from tests.views import drawn
from tests.views.drawn import filled, groups, labels, overlapping, size, svg_of, words

engine = drawn.engine
YELLOW = PAINTS["highlighted"].fill
DRAWINGS = {
    "tree": lambda: jsoup.draw_tree(jsoup.parse("<p>x")),
    "large tree": lambda: jsoup.draw_tree(jsoup.parse("<p>some words" * 40)),
    "traversal": lambda: jsoup.draw_traversal(jsoup.parse("<p>x")),
    "states": lambda: jsoup.draw_states(jsoup.trace("<p>x"), "tree"),
}


def test_each_node_is_drawn_with_its_repair(engine):
    drawing = jsoup.draw_tree(jsoup.parse("<table><b id=a>x</b>\n<tr>").body)
    assert isinstance(drawing, graphviz.Digraph)
    assert labels(drawing) == ['"x"', "b#a moved", "body implied", "table", "tbody implied", "tr"]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("&lt;b&gt;&amp;amp;", "<b>&amp;"),
        (r"\N\l\ ", r"\N\l\ "),
        ("\x01\uffff\ud800", r"\x01\uffff\ud800"),
        ('a\\"b\\', 'a\\"b\\'),
        ('charset="gbk" é', 'charset="gbk" é'),
        ("x" * 20_000, "x" * 23 + "…"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_any_text_is_a_label(engine, text, label):
    body = jsoup.parse(text).body
    for highlight in (None, body.first_child):  # a bold label is written in Graphviz's other syntax
        assert labels(jsoup.draw_tree(body, highlight=highlight)) == [f'"{label}"', "body implied"]


def test_the_rest_is_folded():
    listing = jsoup.parse("<ul>" + "<li>x" * 100).body.children[0]
    assert labels(jsoup.draw_tree(listing, max_depth=0)) == ["+ 200 more", "ul"]
    assert labels(jsoup.draw_tree(listing, max_nodes=2)) == ["+ 1 more", "+ 198 more", "li", "ul"]


@pytest.mark.parametrize(("name", "start"), [("a.svg", b"<?xml"), ("a.png", b"\x89PNG"), ("a.dot", b"digraph")])
@pytest.mark.parametrize("kind", DRAWINGS)
def test_saving(engine, tmp_path, kind, name, start):
    DRAWINGS[kind]().save(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


@pytest.mark.parametrize("name", ["a.gif", "a.JPG", "a.html", "a.sgv"])
def test_an_ending_that_cannot_be_written_is_refused(tmp_path, name):
    with pytest.raises(jsoup.JsoupError, match=r"End the name with \.svg"):
        jsoup.draw_tree(jsoup.parse("<p>x")).save(tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_with_no_layout_engine_it_shows_as_text(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    (text,) = jsoup.draw_tree(jsoup.parse("<p>x"))._repr_mimebundle_().values()
    assert "└─ <p>" in text
    assert "jsoup_nb[lab]" in text


def test_markup_is_not_a_node():
    with pytest.raises(jsoup.JsoupError, match=r"parse\(markup\)"):
        jsoup.draw_tree("<p>")


def test_a_comment_is_not_taken_for_graphviz_markup(engine):
    assert labels(jsoup.draw_tree(jsoup.parse("<!--<b>-->").first_child)) == ["<!--<b>-->"]


def test_highlight_takes_a_selector_a_node_or_nodes():
    doc = jsoup.parse("<p>one<b>two</b><i>three</i>")
    for highlight in ("b, i", doc.select("b, i"), iter(doc.select("b, i"))):
        assert filled(jsoup.draw_tree(doc, highlight=highlight), YELLOW) == ["b", "i"]
    assert filled(jsoup.draw_tree(doc, highlight=doc.body), YELLOW) == ["body implied"]
    assert filled(jsoup.draw_tree(doc, highlight="i > ::text"), YELLOW) == ['"three"']
    assert "“u” matches nothing" in words(svg_of(jsoup.draw_tree(doc, highlight="u")))


def test_what_is_highlighted_is_never_folded():
    listing = jsoup.parse("<ul>" + "<li>x" * 70 + "<li><b>y</b>" + "<li>x" * 29).expect_first("ul")
    drawing = jsoup.draw_tree(listing, highlight="li:has(b), b", max_nodes=1, max_depth=0)
    assert labels(drawing) == ["+ 1 more", "+ 140 more", "+ 58 more", "b", "li", "ul"]


def test_a_highlight_at_any_depth():
    drawing = jsoup.draw_tree(jsoup.parse("<div>" * 3000 + "<b>"), highlight="b")
    assert drawing.source.count(f'fillcolor="{YELLOW}"') == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"highlight": jsoup.parse("<p>").body}, "not in the tree"),
        ({"highlight": ["p"]}, "a selector, a node or nodes"),
        ({"highlight": "p["}, r"p\["),
        ({"max_nodes": 0}, "1 or more"),
        ({"max_nodes": None}, "whole numbers"),
    ],
)
def test_bad_options(options, message):
    with pytest.raises(jsoup.JsoupError, match=message):
        jsoup.draw_tree(jsoup.parse("<p>"), **options)


def test_the_parser_at_every_step_with_its_open_elements():
    trace = jsoup.trace("<table><b>x<td><template><i>")
    for index in range(len(trace)):
        state = trace.at(index)
        assert jsoup.draw_tree(state).source.count(f' color="{GREEN}" fillcolor') == len(state.open_elements)
        assert "penwidth=2" not in jsoup.draw_tree(state.document).source
    state = next(state for state in map(trace.at, range(len(trace))) if len(state.open_elements) == 6)
    assert "td current node" in labels(jsoup.draw_tree(state))
    assert "html › body › table › tbody › tr › td" in words(svg_of(jsoup.draw_tree(state)))


@pytest.mark.parametrize(
    ("name", "headline"), [("wikipedia", "Mozilla"), ("bbc-1", "Obama admits"), ("nytimes-1", "United States")]
)
def test_a_real_page_is_readable_and_all_accounted_for(engine, name, headline):
    doc = jsoup.parse(suites.page_path(name))
    drawing = jsoup.draw_tree(doc)
    shown = labels(drawing)
    assert size(drawing)[0] < 780
    assert overlapping(drawing) == []
    assert any(label.startswith("h1") for label in shown)
    assert any(label.startswith(f'"{headline}') for label in shown)
    assert sum(bool(re.match(r"p\b", label)) for label in shown) >= 3
    assert not any(label.startswith(("script", "style", "meta")) for label in shown)
    counts = [re.fullmatch(r"(?:\+ )?([\d,]+) more", part) for label in shown for part in label.split(" › ")]
    blank = [node for node in doc.select_nodes("::text") if re.fullmatch(r"[ \t]*\n[ \t\n]*", node.data)]
    total = sum(event == "head" for event, _, _ in doc.walk()) - len(blank)
    assert sum(int(count[1].replace(",", "")) if count else 1 for count in counts) == total
    assert len(groups(drawing, "edge")) == len(shown) - 1
