"""A large tree shows its content without being opened, and says how to get the rest."""

import pytest
from bs4 import BeautifulSoup
from IPython.lib.pretty import pretty

import jsoup_nb as jsoup
from tests import suites
from tests.views.drawn import labels

TEXTS = [f"Paragraph {n} " + "goes on about the weather and the price of tea " * 4 for n in range(12)]
ARTICLE = "<h1>The headline</h1>" + "".join(f"<p>{text}</p>" for text in TEXTS)
MENU = "<ul>" + "<li><a href=x>A section of the site</a>" * 2000 + "</ul>"
SCRIPTS = "<script>go()</script><meta name=a>" * 100
CHATTER = "<p>" + "A reader has a great deal to say about this. " * 9 + "</p>"
SHAPES = {
    "a huge menu first": MENU + ARTICLE,
    "text between <br>": f"{MENU}<h1>The headline</h1><div>{'<br><br>'.join(TEXTS)}</div>",
    "a layout table": f"<table><tr><td>{MENU}<td><h1>The headline</h1><font>{'<br>'.join(TEXTS)}</table>",
    "single wrappers": "<div>" * 3000 + ARTICLE,
    "wrappers with siblings": "<div><i>x</i>" * 3000 + ARTICLE,
    "a form around all": f"{SCRIPTS}<form><div class=with-sidebar>{ARTICLE}</div></form>{CHATTER}",
    "more comments than text": f"{ARTICLE}<div id=comments>{CHATTER * 200}</div>",
    "comments by another name": f"<div>{ARTICLE}</div><div>" + f"<div><p>Ann</p>{CHATTER * 2}</div>" * 200,
    "a gallery first": ARTICLE.replace("</h1>", "</h1><ul>" + f"<li>{CHATTER}<p>Photo: Ann" * 99 + "</ul><div>"),
    "a class about comments around all": f"<div class='post with-comments'>{ARTICLE}</div>{MENU}{CHATTER * 6}",
    "a span for each word": "<h1>The headline</h1>"
    + "".join("<p>" + "".join(f"<span>{word}</span> " for word in text.split()) for text in TEXTS),
}


def squeezed(text):
    return "".join(text.split())


def in_sight(node):
    html = node._repr_html_()
    assert len(html.encode()) < 100_000
    soup = BeautifulSoup(html, "html.parser")
    for hidden in soup.select("style, details:not([open]) > :not(summary)"):
        hidden.extract()
    return soup.get_text()


@pytest.mark.parametrize("shape", SHAPES)
def test_the_headline_and_the_first_paragraphs_show(shape):
    doc = jsoup.parse(SHAPES[shape])
    for shown in in_sight(doc), pretty(doc):
        assert "The headline" in shown
        assert all(text[:40] in shown for text in TEXTS[:5])
    assert len(pretty(doc).splitlines()) < 60


@pytest.mark.parametrize("name", ["bbc-1", "gmw", "heise", "lwn-1", "nytimes-1", "wikipedia", "wordpress"])
def test_a_real_page_shows_its_content(name):
    doc = jsoup.parse(suites.page_path(name), encoding="utf-8")
    page = BeautifulSoup(doc.source, "lxml")
    paragraphs = [squeezed(p.get_text())[:30] for p in page.select("p") if len(p.get_text().strip()) >= 120]
    for shown in squeezed(in_sight(doc)), squeezed(pretty(doc)):
        assert squeezed(page.select("h1")[-1].get_text())[:25] in shown
        assert sum(start in shown for start in paragraphs) >= 5
        assert "explore(doc)" in shown


def test_rows_of_data_show_and_look_alikes_fold():
    doc = jsoup.parse("<table><tr><th>City<th>People" + "<tr class=r><td>Oslo<td>7" * 500)
    assert 'tr "City | People"' in pretty(doc)
    assert "+ 491 × tr.r" in pretty(doc)


def test_a_drawing_joins_wrappers():
    shown = labels(jsoup.draw_tree(jsoup.parse("<div>" * 300 + ARTICLE)))
    assert "div › 298 more › div" in shown
    assert sum(label.startswith('"Paragraph') for label in shown) >= 5


def test_each_expression_gives_what_its_row_leaves_out():
    doc = jsoup.parse(f"<main>{ARTICLE}</main><div id=a><a href=x>z</a></div><nav id=a>{MENU}</nav>")
    rows = BeautifulSoup(doc._repr_html_(), "html.parser").select(".jnb-expression")
    assert [eval(row.get_text(), {"doc": doc}) for row in rows] == [doc.select("li")[12:]]
    page = jsoup.parse(suites.page_path("bbc-1"))
    for row in BeautifulSoup(page._repr_html_(), "html.parser").select(".jnb-expression"):
        found = eval(row.get_text(), {"doc": page})
        first = found if isinstance(found, jsoup.Node) else found[0]
        label = row.parent.get_text().removesuffix(row.get_text())
        assert first.node_name.lstrip("#") in label or "…" in label


def test_a_small_tree_shows_node_for_node_with_its_errors():
    doc = jsoup.parse("<!doctype html>" + "<div>" * 20 + "<script></script>" * 30 + "</i>" + "</div>" * 20)
    for shown in in_sight(doc), pretty(doc):
        assert (shown.count("<div>") >= 20, shown.count("<script>") >= 30) == (True, True)
        assert "unexpected-end-tag" in shown


def test_the_errors_of_a_large_tree_are_folded():
    doc = jsoup.parse(f"<!doctype html>{MENU}</i>")
    assert "unexpected-end-tag" in doc._repr_html_()
    assert "unexpected-end-tag" not in in_sight(doc) + pretty(doc)


def test_a_large_tree_with_no_text_shows_its_first_nodes():
    head = jsoup.parse(SCRIPTS).head
    assert in_sight(head).count('<meta name="a">') >= 5
    assert pretty(head).count('<meta name="a">') >= 5
