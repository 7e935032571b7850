import pickle

import pytest

import jsoup_nb as jsoup
from tests.helpers import nodes_of


def parts(markup, *queries, **options):
    document = jsoup.parse(markup, **options)
    return document, *map(document.expect_first, queries)


@pytest.mark.parametrize(
    "edit",
    [
        lambda outer, inner, other: inner.append(outer),
        lambda outer, inner, other: outer.prepend(outer),
        lambda outer, inner, other: inner.append([other, outer]),
        lambda outer, inner, other: inner.before(outer),
        lambda outer, inner, other: inner.after([other, outer]),
        lambda outer, inner, other: inner.replace_with(outer),
        lambda outer, inner, other: inner.wrap(outer),
        lambda outer, inner, other: inner.wrap(inner),
        lambda outer, inner, other: outer.append_to(inner),
        lambda outer, inner, other: inner.insert_children(0, outer),
        lambda outer, inner, other: inner.append(outer.root),
        lambda outer, inner, other: inner.append([other, 3]),
        lambda outer, inner, other: inner.insert_children(5, other),
        lambda outer, inner, other: setattr(inner, "tag_name", "a b"),
        lambda outer, inner, other: setattr(inner, "text", None),
        lambda outer, inner, other: inner.attr("on click", "x"),
        lambda outer, inner, other: inner.attr("a", ["x"]),
        lambda outer, inner, other: outer.root.wrap("<div>"),
        lambda outer, inner, other: jsoup.Elements([other, jsoup.Element("u")]).after("<hr>"),
    ],
)
def test_a_refused_edit_changes_nothing(edit):
    document, *elements = parts("<div><p>x</p></div><i>y</i>", "div", "p", "i")
    before = document.outer_html
    with pytest.raises(jsoup.JsoupError):
        edit(*elements)
    assert document.outer_html == before


def test_a_cycle_through_a_template_is_refused():
    _, div, template = parts("<div><template><p></template></div>", "div", "template")
    with pytest.raises(jsoup.JsoupError, match="inside itself"):
        template.content.child(0).append(div)


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (lambda a, b, c: a.before(a), "abc"),
        (lambda a, b, c: a.after(b), "abc"),
        (lambda a, b, c: b.before([c, b, a]), "cba"),
        (lambda a, b, c: a.parent.prepend([c, a]), "cab"),
        (lambda a, b, c: a.parent.append([a, a]), "bca"),
        (lambda a, b, c: b.replace_with(b), "abc"),
        (lambda a, b, c: a.replace_with([b, a]), "bac"),
        (lambda a, b, c: a.replace_with(c), "cb"),
        (lambda a, b, c: a.parent.insert_children(-2, a), "bac"),
        (lambda a, b, c: a.parent.append(a.parent.children), "abc"),
    ],
)
def test_nodes_move_among_their_own_siblings(edit, expected):
    document, *items = parts("<i>a</i><b>b</b><u>c</u>", "i", "b", "u")
    edit(*items)
    assert document.body.text == expected
    assert [node.previous_sibling for node in document.body.child_nodes][1:] == document.body.child_nodes[:-1]


def test_a_node_is_replaced_by_its_own_child_or_wrapped_in_it():
    document, div, bold = parts("<div>x<b>y</b></div>", "div", "b")
    div.wrap(bold)
    assert document.body.html == "<b>y<div>x</div></b>"
    bold.replace_with(div)
    assert document.body.html == "<div>x</div>"


def test_added_markup_has_no_place_in_the_source():
    _, paragraph = parts("<p>x", "p")
    assert [node.source_range for node in nodes_of(paragraph.append("<b>y</b>"))[2:]] == [None, None]


def test_edits_of_a_template_change_its_content():
    _, template = parts("<template><td>a</td></template>", "template")
    template.append("<td>b</td>")
    assert (template.html, template.child_nodes) == ("<td>a</td><td>b</td>", [])
    template.tag_name = "tr"
    assert (template.text, template.content) == ("a b", None)


def test_new_elements_take_the_namespace_and_case_of_their_place():
    _, svg, body = parts("<svg></svg>", "svg", "body")
    assert svg.append_element("lineargradient").tag == jsoup.Tag("linearGradient", svg.tag.namespace)
    assert body.append_element("TD").tag == jsoup.Tag("td")
    assert type(body.prepend_element("form")) is jsoup.FormElement
    feed = jsoup.parse_xml("<Feed xmlns:a='urn:a'/>").child(0)
    assert feed.append_element("a:Item").attr("Key", 1).tag == jsoup.Tag("a:Item", "urn:a")
    feed.append("<BR/>&nbsp;")
    assert feed.html == '<a:Item Key="1"></a:Item><BR />&#xa0;'


def test_renaming_changes_whether_content_is_text():
    _, script = parts("<body><script>a < b</script>", "script")
    script.tag_name = "pre"
    assert (script.text, script.outer_html) == ("a < b", "<pre>a &lt; b</pre>")


def test_a_document_is_built_from_nothing():
    document = jsoup.Document.create_shell("https://example.test/a/")
    document.title = "A & B"
    link = jsoup.Element("A", {"HREF": "b", "hidden": True}).append_text("<go>").append_to(document.body)
    assert document.outer_html == (
        '<html><head><title>A &amp; B</title></head><body><a href="b" hidden="">&lt;go&gt;</a></body></html>'
    )
    assert link["abs:href"] == "https://example.test/a/b"
    document.text = "only"
    assert (document.title, document.body.html) == ("A & B", "only")


def test_each_of_many_elements_gets_its_own_copy_of_a_node():
    document, mark = parts("<p>a<p>b</p><hr>", "hr")
    document.select("p").append(mark)
    assert document.body.html == "<p>a<hr></p><p>b<hr></p><hr>"


def test_text_is_split():
    document, paragraph = parts("<p>one two", "p")
    paragraph.first_child.split_text(4).wrap("<b>")
    assert document.body.html == "<p>one <b>two</b></p>"


def test_attributes_are_a_live_mapping():
    _, element, svg = parts("<p ID=a data-user-id=7 class='x  y'><svg viewBox=1>", "p", "svg")
    element.attributes["Title"] = "t"
    element.dataset["n"] = 3
    del element["CLASS"]
    assert dict(element.attributes) == {"id": "a", "data-user-id": "7", "title": "t", "data-n": "3"}
    assert element.dataset == {"user-id": "7", "n": "3"}
    for name in element.dataset:
        del element.dataset[name]
    assert list(element.attr("title", False).attributes) == ["id"]
    assert (element.attr("x"), "x" in element, svg["viewbox"]) == ("", False, "1")
    with pytest.raises(KeyError):
        element["x"]


def test_links_follow_the_base_as_it_is_edited():
    document, link = parts("<base href=/one/><a href=x>", "a", base_uri="https://example.test/")
    clone = link.clone()
    assert link.abs_url("href") == clone.abs_url("href") == "https://example.test/one/x"
    document.expect_first("base")["href"] = "/two/"
    assert link.abs_url("href") == "https://example.test/two/x"
    document.head.empty()
    assert link.abs_url("href") == "https://example.test/x"
    document.body.append("<div><base href=//other.test></div>")
    document.base_uri = "http://example.test/"
    assert pickle.loads(pickle.dumps(link)).abs_url("href") == "http://other.test/x"


@pytest.mark.parametrize(
    ("edit", "expected"),
    [
        (lambda page: page.head.after("<!--c-->"), "<html><head></head><!--c--><body>a</body></html>"),
        (
            lambda page: page.body.after("<script></script>"),
            "<html><head></head><body>a</body><script></script></html>",
        ),
        (lambda page: page.body.replace_with("<body id=b>b"), '<html><head></head><body id="b">b</body></html>'),
        (lambda page: page.head.replace_with("<head id=h>"), '<html><head id="h"></head><body>a</body></html>'),
        (lambda page: page.body.wrap("<div>"), "<html><head></head><div><body>a</body></div></html>"),
        (lambda page: page.prepend("<!doctype html>"), "<!DOCTYPE html><html><head></head><body>a</body></html>"),
        (lambda page: page.append("b.html"), "<html><head></head><body>a</body></html>b.html"),
        (lambda page: page.child(0).replace_with("<html id=h>"), '<html id="h"><head></head><body></body></html>'),
    ],
)
def test_markup_around_the_body_brings_no_second_head_or_body(edit, expected):
    page = jsoup.parse("a")
    edit(page)
    assert page.outer_html == expected


def test_assigning_the_html_of_a_page_keeps_its_frame():
    page = jsoup.parse("a")
    page.html = "<!doctype html><title>b</title>c"
    assert page.outer_html == "<!DOCTYPE html><html><head><title>b</title></head><body>c</body></html>"
    page.child(0).html = "d"
    assert page.outer_html == "<!DOCTYPE html><html><head></head><body>d</body></html>"


def test_a_renamed_form_is_no_longer_listed_as_one():
    forms = jsoup.parse("<form>").select("form")
    forms.tag_name = "div"
    assert forms.forms == []


def test_an_element_takes_no_base_uri_in_place_of_attributes():
    with pytest.raises(jsoup.JsoupError, match="mapping"):
        jsoup.Element("a", "https://example.test/")
