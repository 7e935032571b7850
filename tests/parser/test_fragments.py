"""A fragment is parsed as the `innerHTML` of its context."""

import pytest

import jsoup_nb as jsoup
from tests.helpers import assert_trace_agrees, first


@pytest.mark.parametrize(
    ("context", "markup", "html"),
    [
        ("body", "<td>a</td><p>b", "a<p>b</p>"),
        ("div", "a</div>b", "ab"),
        ("TR", "<td>a<td>b", "<td>a</td><td>b</td>"),
        ("td", "a<td>b", "ab"),
        ("tbody", "<td>a", "<tr><td>a</td></tr>"),
        ("table", "<tr>a", "<tbody><tr></tr></tbody>a"),
        ("colgroup", "<col>a b<p>", "<col> "),
        ("template", "<tr><td>a", "<tr><td>a</td></tr>"),
        ("html", "<title>a</title>b", "<head><title>a</title></head><body>b</body>"),
        ("frameset", "</frameset><frame>", "<frame>"),
        ("select", "<option>a<input><select><option>b", "<option>a</option><option>b</option>"),
        ("form", "<form>a", "a"),
        ("title", "<b>&amp;</title>", "&lt;b&gt;&amp;&lt;/title&gt;"),
        ("style", "&amp;", "&amp;amp;"),
        ("svg", "<clippath/>a", "<clipPath></clipPath>a"),
        ("svg path", "<![CDATA[a]]></path>b", "ab"),
        ("svg foreignObject", "<x/>a", "<x>a</x>"),
        ("math mi", "<mglyph/><x/>a", "<mglyph></mglyph><x>a</x>"),
    ],
)
def test_a_named_context_decides_how_the_markup_is_read(context, markup, html):
    fragment = jsoup.parse_fragment(markup, context)
    assert isinstance(fragment, jsoup.Fragment)
    assert fragment.html == fragment.outer_html == html
    assert_trace_agrees(markup, context)


@pytest.mark.parametrize(
    ("page", "name", "markup", "html"),
    [
        ("<table><tr>", "tr", "<td>a", "<td>a</td>"),
        ("<form><div>", "div", "<form>a", "a"),
        ("<form></form><div>", "div", "<form>a", "<form>a</form>"),
        ("<div>", "div", "<p><table>", "<p><table></table></p>"),
        ("<!DOCTYPE html><div>", "div", "<p><table>", "<p></p><table></table>"),
        ("<svg><title>", "title", "<i>a", "<i>a</i>"),
        ("<math><annotation-xml>", "annotation-xml", "<x/>a", "<x></x>a"),
        ("<math><annotation-xml encoding=text/html>", "annotation-xml", "<x/>a", "<x>a</x>"),
        ("<p>", "#document", "<td>a", "a"),
    ],
)
def test_an_element_brings_its_namespace_attributes_form_and_quirks_and_is_left_alone(page, name, markup, html):
    document = jsoup.parse(page)
    assert jsoup.parse_fragment(markup, first(document, name)).html == html
    assert document.dump() == jsoup.parse(page).dump()
    assert_trace_agrees(markup, first(document, name))


def test_an_element_in_a_template_of_a_quirky_page_is_not_quirky():
    inner = first(first(jsoup.parse("<template><div>"), "template").content, "div")
    assert jsoup.parse_fragment("<p><table>", inner).html == "<p></p><table></table>"


def test_a_fragment_needs_no_doctype_and_has_errors_of_its_own():
    assert [(error.code, error.offset) for error in jsoup.parse_fragment("a</b>").errors] == [
        ("unexpected-end-tag", 1)
    ]


@pytest.mark.parametrize("context", ["", " ", "</td>", "table td", "svg a b", "#id", None, 3, jsoup.TextNode("a")])
def test_a_context_that_is_no_element_is_refused(context):
    with pytest.raises(jsoup.JsoupError, match="context"):
        jsoup.parse_fragment("a", context)
