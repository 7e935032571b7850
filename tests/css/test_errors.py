"""A query that cannot be used raises `SelectorError`, which says where and why, and nothing else is raised."""

import pickle

import pytest

import jsoup_nb as jsoup

PAGE = jsoup.parse("<div id=a lang=en><p class=b>one<!--c--><p><input checked type=radio><svg><a href=x>two")


def refusal(query):
    with pytest.raises(jsoup.SelectorError) as caught:
        PAGE.select(query)
    return caught.value


@pytest.mark.parametrize(
    ("marked", "reason"),
    [
        ("‸", "is empty"),
        ("p >‸", "the query ends"),
        ("p, ‸, a", 'found ","'),
        ("p > ‸> a", 'found ">"'),
        ("p.‸", "a class name"),
        ("p‸)", "closes nothing"),
        ("a‸[href", "never closed"),
        ('a[href=‸"x]', "quote is never closed"),
        ("p:not‸(a", "never closed"),
        ("p ‸/* a", "comment is never closed"),
        ("p:has‸", "needs an argument"),
        ("p:empty‸(a)", "takes no argument"),
        ("p:nth-child(‸two)", "odd, even"),
        ("p:eq(‸-1)", "0 or more"),
        ("p:dir(‸up)", "ltr or rtl"),
        ("p:matches(a{‸2,1})", "regular expression"),
        ("‸//p[@id]", "select_xpath"),
        ("p‸:frist-child", "Did you mean :first-child?"),
        ("p‸:containsown2(a)", "Did you mean :containsOwn?"),
        ("p ‸::coment", "Did you mean ::comment?"),
        ("p‸:comment", "Did you mean ::comment?"),
        ("dc‸:creator", "write dc|creator"),
        ("li‸:first", "select_first()"),
        ("a‸::attr(href)", "attr() on the results"),
        ("a‸:hover", "live page"),
        ("p:not(a‸:VISITED)", "live page"),
        ("p‸::before", "live page"),
        ("p‸:after", "live page"),
        ("input‸:invalid", "form validation"),
    ],
)
def test_an_error_gives_the_place_and_the_reason(marked, reason):
    query = marked.replace("‸", "")
    error = refusal(query)
    assert (error.query, error.offset) == (query, marked.index("‸"))
    assert reason in str(error)


@pytest.mark.parametrize(("before", "columns"), [("p", 1), (".日本", 5), (".e\u0301", 2), ("a " * 60 + "b", 51)])
def test_the_caret_stands_under_the_place(before, columns):
    _, shown, caret = str(refusal(f"{before}:hover")).splitlines()
    assert shown.endswith(":hover")
    assert caret == " " * (4 + columns) + "^"


def test_a_query_on_several_lines_is_shown_on_one():
    _, shown, caret = str(refusal("a,\r\n\tb:hover")).splitlines()
    assert shown[caret.index("^") :] == ":hover"


def test_an_error_survives_pickling():
    error = refusal("a:hover")
    assert str(pickle.loads(pickle.dumps(error))) == str(error)


@pytest.mark.parametrize("method", ["select", "select_first", "expect_first", "is_", "not_", "next", "prev_all"])
def test_a_bad_query_is_refused_with_nothing_to_search(method):
    with pytest.raises(jsoup.SelectorError):
        getattr(jsoup.Elements(), method)("a:hover")


def test_a_query_is_a_str():
    with pytest.raises(jsoup.JsoupError, match="must be a str"):
        PAGE.select(None)


@pytest.mark.parametrize(
    ("query_of", "most"),
    [
        (lambda count: "a" * count, 1_000_000),
        (lambda count: ":is(" * count + "a" + ")" * count, 32),
        (lambda count: "a" + " a" * count, 100),
        (lambda count: ">".join("a" * count), 25_000),
    ],
)
def test_a_query_works_up_to_each_limit(query_of, most):
    assert len(PAGE.select(query_of(most))) <= 1
    error = refusal(query_of(most + 1))
    assert isinstance(error, jsoup.LimitError)
    assert f"{most:,}" in str(error)
    assert len(str(error)) < 400
