"""The names that people bring from jsoup, and the table of them in the docs."""

import re
from pathlib import Path

import pytest

import jsoup_nb as jsoup

TABLE = Path(__file__).parents[2] / "docs" / "names.md"


def test_every_name_of_ours_in_the_table_exists():
    doc = jsoup.parse("<form>a")
    el = doc.expect_first("form")
    owners = {"jsoup": jsoup, "doc": doc, "el": el, "form": el, "els": doc.children, "node": jsoup.Comment("")}
    owners |= {"text": el.first_child, "safelist": jsoup.Safelist()}
    owners |= {"connection": jsoup.connect("https://example.org"), "session": jsoup.Session()}
    owners |= {"response": jsoup.Response("https://example.org", "")}
    ours = [line.split(" | ")[-1] for line in TABLE.read_text("utf-8").splitlines() if line.startswith("| ")]
    paths = re.findall(r"\b[a-zA-Z]+(?:\.\w+)+", " ".join(re.findall("`(.*?)`", " ".join(ours))))
    assert len(paths) > 80
    for path in paths:
        owner, *names = path.split(".")
        value = owners[owner]
        for name in names:
            value = getattr(value, name)


def test_jsoups_names_for_a_nodes_relatives():
    page = jsoup.parse_xml("<dc:Title>a<b/></dc:Title>")
    title = page.child(0)
    assert (title.normal_name, title.name_is("dc:title"), title.name_is("title")) == ("dc:title", True, False)
    assert (title.tag.prefix, title.tag.local_name, title.tag.is_inline) == ("dc", "Title", True)
    assert (jsoup.Tag("p").prefix, jsoup.Tag("p").local_name, jsoup.Tag("p").is_inline) == ("", "p", False)
    assert (title.child_node_size, title.children_size, title.has_parent, page.has_parent) == (2, 1, True, False)
    assert title.child_node(0).parent_node is title.child_node(1).parent_element is title
    assert [(str(node), node.parent) for node in title.child_nodes_copy] == [("a", None), ("<b />", None)]


def test_jsoups_names_for_lists_and_attributes():
    found = jsoup.parse("<p id=a>b<p>c").select("p")
    assert (found.size, found.is_empty, found[:0].is_empty, found.get(1).text) == (2, False, True, "c")
    assert found.pretty() == '<p id="a">b</p>\n<p>c</p>'
    with pytest.raises(IndexError):
        found.get(2)
    attributes = found[0].attributes.put("lang", "en")
    attributes.remove("id")
    attributes.remove("id")
    assert (attributes.size, attributes.has_key("id"), found[0]["lang"]) == (1, False, "en")
