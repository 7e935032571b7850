"""The CSS that jsoup lacks, and trees that are too deep or wide for recursion or rescanning."""

import pytest

import jsoup_nb as jsoup

PAGE = jsoup.parse(
    """<ul id=list lang=en-GB><li id=a class=x title="Big Cat"><li id=b hreflang=en-US><b id=bold>b</b>
    <li id=c class=x lang=fr hreflang=english><li id=d class=x dir=rtl></ul>
    <form id=form><input id=on type=checkbox checked><input id=text checked required>
    <fieldset id=set disabled><legend><input id=free></legend><input id=barred></fieldset>
    <select id=menu><option id=one>1<option id=two disabled>2</select></form>"""
)
MANY = 15_000


def ids(query, root=PAGE):
    return " ".join(root.select(query).each_attr("id"))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("li:nth-child( 2n + 1 )", "a c"),
        ("li:NTH-CHILD(-N + 2)", "a b"),
        ("li:nth-child(2 of .x)", "c"),
        ("li:nth-last-child(odd of .x, #b)", "b d"),
        (f"li:nth-child({'9' * 5000})", ""),
        ('[title="big cat" i]', "a"),
        ('[title="big cat" s]', ""),
        ('[ title = "Big Cat" s ]', "a"),
        ('[title~="cat"]', "a"),
        ('[title~="Ca"]', ""),
        ("[title~=Ca]", "a"),  # without quotes it is jsoup's regex
        ("[hreflang|=en]", "b"),
        (":where(#a, #c) + *|*", "b d"),
        ("li/* note */.x:not(#a, #c)", "d"),
        (r"#\61", "a"),
        (":checked", "on one"),
        (":disabled", "set barred two"),
        ("input:enabled", "on text free"),
        (":required", "text"),
        ("li:lang(en)", "a b d"),
        ('li:lang(fr, "*-US")', "c"),
        (":dir(rtl)", "d"),
        ("li:has(> b)", "b"),
        ("li:has(+ li > b)", "a"),
        ("li:has(~ li b)", "a"),
        ("li:has(> b, + #d)", "b c"),
        ("li:has(+ li + li)", "a b"),
        ("li:not(:has(~ .x))", "d"),
    ],
    ids=lambda value: value[:40],
)
def test_css_works_as_in_a_browser(query, expected):
    assert ids(query) == expected


def test_scope_is_where_the_search_starts():
    assert ids(":scope > .x", PAGE.expect_first("ul")) == "a c d"
    assert ids(":scope", PAGE.expect_first("#b")) == "b"
    assert PAGE.select(":scope > body") == [PAGE.body]


def test_a_search_sees_the_edits_made_since_the_last():
    page = jsoup.parse("<p id=a><p id=b>")
    assert ids("p:first-child:has(+ p)", page) == "a"
    page.body.prepend("<p id=new>")
    assert ids("p:first-child:has(+ p)", page) == "new"


@pytest.fixture(scope="module")
def deep():
    return jsoup.parse("<main lang=en>" + "<div>" * MANY + "<b>end")


@pytest.mark.parametrize(
    ("query", "count"),
    [
        ("main div div", MANY - 1),
        ("nav div div div", 0),
        ("div:has(b)", MANY),
        ("div:has(div i)", 0),
        ("div:contains(end)", MANY),
        ("div:lang(en):dir(ltr)", MANY),
    ],
)
def test_a_very_deep_tree_is_searched(deep, query, count):
    assert len(deep.select(query)) == count


def test_the_innermost_element_is_found_by_its_own_selector(deep):
    innermost = deep.expect_first("b")
    assert deep.select(innermost.css_selector) == [innermost]


@pytest.mark.parametrize(
    ("query", "count"), [("i ~ br ~ br", 0), ("br:has(~ hr)", MANY), ("br:nth-last-child(2n of br)", MANY // 2)]
)
def test_a_very_wide_tree_is_searched(query, count):
    assert len(jsoup.parse("<br>" * MANY + "<hr>").select(query)) == count


def test_the_deepest_query_allowed_fits_on_pythons_stack():
    query = "div:has(" * 32 + "div " * 100 + "b" + ")" * 32
    assert jsoup.parse("<div>" * 140 + "<b>").select(query).first.parent.tag_name == "body"
