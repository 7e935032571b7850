"""What nodes say about themselves, their relatives and their source."""

import pytest

import jsoup_nb as jsoup
from tests.helpers import first, nodes_of, written

EVERY_KIND = "<!DOCTYPE html><!--a--><?b c?><script>d</script><p>e"


def test_each_kind_of_node_has_its_class_and_name():
    assert [(type(node), node.node_name) for node in nodes_of(jsoup.parse(EVERY_KIND))] == [
        (jsoup.Document, "#document"),
        (jsoup.DocumentType, "#doctype"),
        (jsoup.Comment, "#comment"),
        (jsoup.ProcessingInstruction, "#processing-instruction"),
        *((jsoup.Element, name) for name in ("html", "head", "script")),
        (jsoup.DataNode, "#data"),
        *((jsoup.Element, name) for name in ("body", "p")),
        (jsoup.TextNode, "#text"),
    ]


def test_nodes_compare_by_identity_are_true_and_are_not_iterable():
    for node, twin in zip(nodes_of(jsoup.parse(EVERY_KIND)), nodes_of(jsoup.parse(EVERY_KIND)), strict=True):
        assert node
        assert node != twin
        assert len({node, node, twin}) == 2
        with pytest.raises(TypeError):
            iter(node)


@pytest.mark.parametrize("markup", [EVERY_KIND, "a<table><b>c<p>d</b>e<tr>f", "<p><frameset>"])
def test_parents_and_siblings_agree_with_children_even_after_repairs(markup):
    for node in nodes_of(jsoup.parse(markup)):
        row = [None, *node.child_nodes, None]
        for before, child, after in zip(row, row[1:], row[2:], strict=False):
            assert (child.parent, child.previous_sibling, child.next_sibling) == (node, before, after)


def test_walk_gives_a_head_and_a_tail_for_each_node_and_stays_below_its_start():
    paragraph = first(jsoup.parse("<p><b>a</b><br></p><hr>"), "p")
    assert [f"{event} {node.node_name} {depth}" for event, node, depth in paragraph.walk()] == [
        *("head p 0", "head b 1", "head #text 2", "tail #text 2"),
        *("tail b 1", "head br 1", "tail br 1", "tail p 0"),
    ]


def test_a_templates_content_is_apart_from_the_tree():
    document = jsoup.parse("<template><title>a</title></template>")
    template = first(document, "template")
    assert nodes_of(template) == [template]
    assert (template.content.html, template.content.parent) == ("<title>a</title>", None)
    assert (document.title, document.body.content) == ("", None)


def test_attributes_are_read_in_three_ways():
    link = first(jsoup.parse("<a HREF='?a&amp;b' hidden>"), "a")
    assert list(link.attributes.items()) == [("href", "?a&b"), ("hidden", "")]
    assert (link["href"], link.attr("href"), link.attr("id")) == ("?a&b", "?a&b", "")
    assert ("hidden" in link, "id" in link) == (True, False)
    with pytest.raises(KeyError):
        link["id"]


def test_an_element_shares_no_attributes_with_its_reopened_copy():
    one, other = (node for node in nodes_of(jsoup.parse("<p><b id=a><p>b")) if node.node_name == "b")
    one.attributes["id"] = "changed"
    assert other["id"] == "a"


@pytest.mark.parametrize(
    ("markup", "name", "block", "void"),
    [("<p>", "p", True, False), ("<hr>", "hr", True, True), ("<svg><link>", "link", False, False)],
)
def test_a_tag_is_block_or_void_by_its_name_and_namespace(markup, name, block, void):
    tag = first(jsoup.parse(markup), name).tag
    assert (tag.name, tag.is_block, tag.is_void) == (name, block, void)


@pytest.mark.parametrize(
    ("markup", "title"),
    [("", ""), ("<title> a\n\tb&nbsp; </title><title>c", "a b\xa0"), ("<svg><title>a</svg><title>b", "b")],
)
def test_the_title_is_the_first_html_one_with_its_whitespace_tidied(markup, title):
    assert jsoup.parse(markup).title == title


def test_a_frameset_stands_in_for_the_body():
    document = jsoup.parse("<frameset>")
    assert (document.head.tag_name, document.body.tag_name) == ("head", "frameset")


@pytest.mark.parametrize(
    ("markup", "name", "source"),
    [
        ("😀\r\n<P\r\nid=a>b</p>", "p", "<P\r\nid=a>"),
        ("<p>a\r\n&amp; 😀\r\n</p>", "#text", "a\r\n&amp; 😀\r\n"),
        (" \r\n a", "#text", "a"),
        ("<pre>\r\na</pre>", "#text", "a"),
        ("<table>a&lt;b<tr>", "#text", "a&lt;b"),
        ("<script>a</b></script>", "#data", "a</b>"),
        ("<svg><![CDATA[a]]></svg>", "#text", "a"),
        ("<p></><!--a", "#comment", "<!--a"),
        ("\r\n<!doctype html>\r\n", "#doctype", "<!doctype html>"),
        ("a<image src=b>", "img", "<image src=b>"),
    ],
)
def test_a_source_range_covers_what_was_written(markup, name, source):
    assert written(first(jsoup.parse(markup), name), markup) == source


def test_a_source_range_counts_lines_and_columns_from_one():
    span = first(jsoup.parse("a\r\n😀<p\r\n>"), "p").source_range
    assert [(at.offset, at.line, at.column) for at in (span.start, span.end)] == [(4, 2, 2), (9, 3, 2)]


@pytest.mark.parametrize("name", ["html", "head", "body", "tbody", "tr", "p"])
def test_an_implied_element_has_no_source_range(name):
    assert first(jsoup.parse("<table><td></p>"), name).source_range is None
