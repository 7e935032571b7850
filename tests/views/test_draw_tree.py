import shutil
import sys
from xml.etree import ElementTree

import graphviz
import pytest

import jsoup_nb as jsoup
from tests import suites


@pytest.fixture(params=["dot", "pygraphviz"])
def engine(request, monkeypatch):
    if request.param == "pygraphviz":
        monkeypatch.setenv("PATH", "")
    elif not shutil.which("dot"):
        suites.unavailable("Graphviz's dot is not on the PATH")


def labels(drawing):
    svg = ElementTree.fromstring(drawing._repr_mimebundle_()["image/svg+xml"])
    nodes = [group for group in svg.iterfind(".//{*}g") if group.get("class") == "node"]
    return sorted(" ".join(text.text for text in node.iterfind(".//{*}text")) for node in nodes)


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
        ('charset="gbk" é', 'charset="gbk" é'),
        ("x" * 20_000, "x" * 23 + "…"),
    ],
    ids=lambda text: ascii(text[:12]),
)
def test_any_text_is_a_label(engine, text, label):
    assert labels(jsoup.draw_tree(jsoup.parse(text).body)) == [f'"{label}"', "body implied"]


def test_the_rest_is_folded():
    listing = jsoup.parse("<ul>" + "<li>x" * 100).body.children[0]
    assert labels(jsoup.draw_tree(listing, max_depth=0)) == ["+ 200 more", "ul"]
    assert labels(jsoup.draw_tree(listing, max_nodes=2)) == ["+ 1 more", "+ 198 more", "li", "ul"]


@pytest.mark.parametrize(("name", "start"), [("a.svg", b"<?xml"), ("a.png", b"\x89PNG"), ("a.dot", b"digraph")])
def test_saving(engine, tmp_path, name, start):
    jsoup.draw_tree(jsoup.parse("<p>x")).save(tmp_path / name)
    assert (tmp_path / name).read_bytes().startswith(start)


def test_with_no_layout_engine_it_shows_as_text(monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setitem(sys.modules, "pygraphviz", None)
    (text,) = jsoup.draw_tree(jsoup.parse("<p>x"))._repr_mimebundle_().values()
    assert "└─ <p>" in text
    assert "jsoup_nb[lab]" in text


def test_markup_is_not_a_node():
    with pytest.raises(jsoup.JsoupError, match=r"parse\(markup\)"):
        jsoup.draw_tree("<p>")
