import random
import sys
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import jsoup_nb as jsoup
from tests import suites

PIECES = ["<p>", "</p>", "<b>", "</b>", "<table>", "<td>", "</table>", "<div id=a>", "<div>", "</div>", "<svg>"]
PIECES += ["<template>", "</template>", "<!--c-->", "x", "y", " ", "\n", "<br>", "<li class=k>"]
soup = st.lists(st.sampled_from(PIECES), max_size=25).map("".join)


@pytest.mark.parametrize(
    ("left", "right", "kind", "sentence"),
    [
        (
            "<p>a",
            "<p>b",
            "changed",
            'In html > body > p, the text is "a" in the left tree, but "b" in the right tree.',
        ),
        ("<p>a", "<p>a<br class=x>", "added", 'In html > body > p, only the right tree has <br class="x">.'),
        ("<p id=k><b>a</b>", "<p id=k>a", "removed", 'In p#k, only the left tree has <b> around the text "a".'),
        ("<!doctype html>", "", "removed", "At the top, only the left tree has <!DOCTYPE html>."),
        ("<hr>", "<hr hidden>", "changed", "In html > body, <hr> has the attribute hidden only in the right tree."),
        (
            "<p><p><a id=x>",
            "<p><p><a id=y>",
            "changed",
            'In html > body > p:nth-of-type(2), the id of <a> is "x" in the left tree, but "y" in the right tree.',
        ),
        (
            "<div><hr></div>",
            "<div></div><hr>",
            "moved",
            "<hr> is in html > body > div in the left tree, but in html > body in the right tree.",
        ),
        (
            "<p>a<p>b<p>c",
            "<p>c<p>a<p>b",
            "moved",
            "<p> comes 3rd in html > body in the left tree, but 1st in the right tree.",
        ),
    ],
)
def test_one_edit_is_one_change_and_one_sentence(left, right, kind, sentence):
    assert [(change.kind, str(change)) for change in jsoup.diff(left, right)] == [(kind, sentence)]


def test_a_change_leads_to_the_nodes():
    a, b = jsoup.parse("<ul><li>x<li>y"), jsoup.parse("<ul><li>x<li id=n>new<li>y")
    difference = jsoup.diff(a, b)
    assert (difference.left, difference.right, difference.equal) == (a, b, False)
    change = difference.first
    assert (change.left, change.right, change.path) == (None, b.select_first("#n"), "html > body > ul")


def test_how_a_tree_was_spelled_does_not_count():
    difference = jsoup.diff("<P b=2 a='&#49;'>x", '<html><head></head><body><p a="1" b="2">x</p>')
    assert (difference.equal, bool(difference), difference.first) == (True, False, None)


def test_white_space_is_never_first_and_can_be_ignored():
    a, b = "<p>a  b</p> <p>c", "<p>a b</p><p>d"
    difference = jsoup.diff(a, b)
    assert [change.whitespace_only for change in difference] == [True, True, False]
    assert difference.first is difference[2]
    assert [change.right.data for change in jsoup.diff(a, b, ignore_whitespace=True)] == ["d"]
    assert not jsoup.diff("a b", "a\xa0b", ignore_whitespace=True).equal


@pytest.mark.parametrize("same", [0, 27, 28, 35, 38, 39, 40, 500])
def test_a_sentence_shows_where_long_texts_part(same):
    sentence = str(jsoup.diff("a" * same + "X" + "z" * 99, "a" * same + "Y" + "z" * 99).first)
    assert "X" in sentence
    assert "Y" in sentence


def test_markup_is_parsed_as_the_node_beside_it_was():
    assert jsoup.diff(jsoup.parse_xml("<A><b/></A>"), "<A><b></b></A>").equal
    assert jsoup.diff("<td>x", jsoup.parse_fragment("<td>x", "tr")).equal
    assert jsoup.diff(jsoup.parse("<table><td>x").select_first("td"), "<td>x</td>").equal
    assert jsoup.diff(jsoup.parse("<p>x").body, "<p>x").equal
    assert jsoup.diff(jsoup.parse("<noscript><p>", scripting=True), "<noscript><p>").equal


def test_namespaces_and_template_content_count():
    in_svg, in_html = (jsoup.parse(markup).select_first("a") for markup in ("<svg><a>", "<a>"))
    assert "<a> is SVG in the left tree, but HTML in the right" in str(jsoup.diff(in_svg, in_html).first)
    assert jsoup.diff("<template>a", "<template>b").first.right.data == "b"


def test_what_is_no_tree_is_refused():
    with pytest.raises(jsoup.JsoupError, match="not NoneType"):
        jsoup.diff("<p>", None)


def names_in(root):
    return Counter(node.node_name for node, _ in root._everything())


@settings(max_examples=300, deadline=None, derandomize=True, database=None)
@given(soup, soup)
def test_the_changes_account_for_both_trees(left, right):
    a, b = jsoup.parse(left), jsoup.parse(right)
    difference = jsoup.diff(a, b)
    assert difference.equal == (a.dump() == b.dump())
    removed = Counter(change.left.node_name for change in difference if change.kind == "removed")
    added = Counter(change.right.node_name for change in difference if change.kind == "added")
    assert names_in(a) - removed == names_in(b) - added
    assert all(str(change).endswith(".") for change in difference)
    assert ("First" in difference._repr_html_()) != difference.equal


def test_edits_of_a_real_page_are_found_and_nothing_else():
    page = jsoup.parse(suites.page_text("wikipedia"))
    edited = page.clone()
    links = random.Random(1).sample(list(edited.select("a[href]")), 20)
    for link in links:
        link["href"] += "#"
    assert {change.right for change in jsoup.diff(page, edited)} == set(links)


def test_one_item_among_thousands_alike():
    difference = jsoup.diff("<li>a" * 4000, "<li>a" * 2000 + "<li>b" + "<li>a" * 2000)
    assert [change.kind for change in difference] == ["added", "added"]
    assert difference.first.right.sibling_index == 2000


def test_any_depth():
    (change,) = jsoup.diff("<div>" * 19_000 + "a", "<div>" * 19_000 + "b")
    assert (change.left.data, change.right.data) == ("a", "b")
    assert len(str(change)) < 200


def jumble(size, seed):
    return "".join(random.Random(seed).choices(["<p>a</p>", "<p>b</p>", "<br>", "<div><i>a</i></div>"], k=size))


def calls_to_explain(left, right):
    a, b, calls = jsoup.parse(left), jsoup.parse(right), Counter()
    sys.setprofile(lambda frame, event, argument: calls.update([event]))
    try:
        difference = jsoup.diff(a, b)
        difference._repr_html_()
        list(map(str, difference))
    finally:
        sys.setprofile(None)
    return calls.total()


@pytest.mark.parametrize(
    "pair",
    [
        pytest.param(lambda n: ("<div>" * n + "a", "<span>" * n + "a"), id="other wrappers"),
        pytest.param(lambda n: ("<div>a" * n, "<div>a</div>" * n), id="flattened"),
        pytest.param(lambda n: ("<br><hr>" * n, "<br>" * n + "<hr>" * n), id="sorted"),
        pytest.param(lambda n: (jumble(n, 1), jumble(n, 2)), id="repetitive"),
        pytest.param(lambda n: ["".join(f"<p>{i}" for i in range(n)[::way]) for way in (1, -1)], id="reversed"),
    ],
)
def test_work_grows_with_the_trees(pair):
    assert calls_to_explain(*pair(1200)) < 5.5 * calls_to_explain(*pair(300))
