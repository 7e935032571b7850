import copy
import pickle

import pytest

import jsoup_nb as jsoup
from tests import suites

LIST = "<ul id=u><li class=A>one<li data-x='Big Cat'>two <b>2</b><li>three</ul><p lang=''>four"


@pytest.fixture
def document():
    return jsoup.parse(LIST)


@pytest.mark.parametrize(
    ("finder", "arguments", "query"),
    [
        ("by_tag", ["LI"], "li"),
        ("by_class", ["a"], ".A"),
        ("by_attribute", ["lang"], "p"),
        ("by_attribute_starting", ["DATA-"], "[data-x]"),
        ("by_attribute_value", ["data-x", "big cat"], "[data-x]"),
        ("by_attribute_value_not", ["id", ""], "ul"),
        ("by_attribute_value_starting", ["data-x", "big"], "[data-x]"),
        ("by_attribute_value_ending", ["data-x", "cat"], "[data-x]"),
        ("by_attribute_value_containing", ["data-x", "G C"], "[data-x]"),
        ("by_attribute_value_matching", ["class", "^[A-Z]$"], ".A"),
        ("by_index_greater_than", [1], "li:last-child"),
        ("containing_text", ["TWO 2"], "html, body, ul, [data-x]"),
        ("containing_own_text", ["two"], "[data-x]"),
        ("matching_own_text", [r"\d"], "b"),
    ],
)
def test_finders(document, finder, arguments, query):
    assert getattr(document, f"get_elements_{finder}")(*arguments) == document.select(query) != []


def test_relatives(document):
    one, two, three = document.select("li")
    assert document.get_element_by_id("u").children == [one, two, three]
    assert (two.previous_element_sibling, two.next_element_sibling, two.element_sibling_index) == (one, three, 1)
    assert (two.sibling_elements, three.previous_element_siblings) == ([one, three], [two, one])
    assert (two.first_element_sibling, two.last_element_sibling) == (one, three)
    assert [each.tag_name for each in two.parents] == ["ul", "body", "html"]
    assert (two.child(0).closest("li"), two.closest("table"), two.is_("ul > li")) == (two, None, True)
    assert (two.owner_document, two.clone().owner_document) == (document, None)


def test_elements_as_a_whole(document):
    items = document.select("li")
    assert (items.text, items.each_text) == ("one two 2 three", ["one", "two 2", "three"])
    assert (items.attr("data-x"), items.each_attr("class"), items.has_class("a")) == ("Big Cat", ["A"], True)
    assert items.not_(".A") == items[1:] == items.next() == items.next_all()
    assert (items.prev(".A"), items.eq(-1), items.eq(7)) == (items[:1], items[2:], [])
    assert document.select("ul, li").select("b") == document.select("b")
    assert repr(items) == "<Elements of 3: li.A, li, li>"


def test_finding_nothing(document):
    assert (document.select_first("table"), document.select("table").first) == (None, None)
    with pytest.raises(jsoup.NoMatchError, match="'table'"):
        document.expect_first("table")
    with pytest.raises(jsoup.SelectorError):
        jsoup.Elements().select("a[")


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda value: pickle.loads(pickle.dumps(value))])
def test_elements_are_copied_with_their_tree(document, duplicate):
    copied, items = duplicate((document, document.select("li")))
    assert items == copied.select("li") != document.select("li")


@pytest.mark.parametrize(
    "root",
    [
        lambda: jsoup.parse("<p id=a><p id=a class='1 b:c'><p class='B:C 1'><o:p><a@b id='x y'><svg><html><HTML>"),
        lambda: jsoup.parse_fragment("<p><p><div><p></div>"),
        lambda: jsoup.parse_xml("<a><a/><A/></a><a/>"),
        lambda: jsoup.parse_xml("<a><a><a/></a></a>"),
        lambda: jsoup.parse("<div><div><div></div></div></div>").expect_first("div").remove(),
        lambda: jsoup.parse("<div>" * 300),
        lambda: jsoup.parse(suites.page_path("qq"), encoding="utf-8"),
    ],
)
def test_css_selector_finds_its_element_alone(root):
    root = root()
    elements = root.get_all_elements()
    for element in elements[:: len(elements) // 60 + 1] + elements[-1:]:
        assert root.select(element.css_selector) == [element]


def test_css_selector_notices_edits(document):
    items = document.select("li")
    assert items[1].css_selector == "#u > li:nth-child(2)"
    items[0].id = "u"
    assert items[1].css_selector == "html > body > ul > li:nth-child(2)"
    items[1].add_class("hot")
    assert items[1].css_selector == "html > body > ul > li.hot"
    items[1].before("<li class='new HOT'>")
    assert items[1].css_selector == "html > body > ul > li.hot:nth-child(3)"


def test_xpath_gives_our_own_nodes(document):
    items = document.select("li")
    assert document.select_xpath("/html/body//li[b or @class]") == items[:2]
    assert items[1].select_xpath("following-sibling::*") == items[2:]
    assert items[1].select_xpath("text()") == items[1].text_nodes
    assert (document.select_xpath("//@data-x"), document.select_xpath("count(//li)")) == (["Big Cat"], 3)
    with pytest.raises(jsoup.JsoupError, match="XPath"):
        document.select_xpath("//li[")


def test_xpath_takes_what_lxml_would_refuse():
    document = jsoup.parse(
        "<!--a--b--><o:p @click=x xmlns:o=y>\x01\ud800<svg xlink:href=z><title>t</title><?pi -?>"
    )
    assert document.select_xpath("//o:p") == document.select("o|p") != []
    assert document.select_xpath("//svg[@xlink:href]/title") == document.select("title")
    assert document.select_xpath("/comment()") == [document.first_child]
    assert [node.target for node in document.select_xpath("//processing-instruction()")] == ["pi"]


def test_xpath_in_xml_ignores_the_default_namespace():
    feed = jsoup.parse_xml("<feed xmlns='urn:f' xmlns:dc='urn:d'><Title>a</Title><dc:Title>b</dc:Title></feed>")
    assert [feed.select_xpath(path).text for path in ("//Title", "//dc:Title", "//title")] == ["a", "b", ""]


def test_everything_works_at_depth():
    document = jsoup.parse("<div>" * 5000 + "<a href=x>deep", base_uri="https://example.test/")
    link = document.expect_first("a")
    assert document.text == document.whole_text == document.select_xpath("string(//a)") == "deep"
    assert (len(link.parents), link.abs_url("href")) == (5002, "https://example.test/x")
    assert max(map(len, document.pretty(1).splitlines())) < 70
    assert document.select(link.css_selector) == [link]


def test_xpath_finds_only_real_elements_in_a_fragment():
    fragment = jsoup.parse_fragment("<p>a<p>b")
    assert fragment.select_xpath("//*") == fragment.select_xpath("p") == fragment.children


def test_the_first_node_of_any_kind_is_found():
    page = jsoup.parse("<p><!--a--><!--b-->")
    assert page.select_first_node("::comment").data == page.expect_first_node("::comment").data == "a"
    assert page.select_first_node("::text") is None
    with pytest.raises(jsoup.NoMatchError):
        page.expect_first_node("::text")
