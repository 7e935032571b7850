import pytest
from IPython.lib.pretty import pretty

import jsoup_nb as jsoup
from tests.views.test_reprs import ACTIVE, OUR_TAGS, shown_text


def assert_inert(value):
    elements = jsoup.parse(value._repr_html_().encode()).select("html, html *")
    assert {element.tag_name for element in elements} <= OUR_TAGS
    assert [element.tag_name for element in elements].count("style") == 1
    assert not [name for element in elements for name in element.attributes if name.startswith(("on", "src"))]
    assert pretty(value).replace("\n", "").isprintable()


def test_in_a_terminal():
    a, b = jsoup.parse_fragment("<p><b>漢字</b>x"), jsoup.parse_fragment("<p>漢字<br>y")
    assert pretty(jsoup.diff(a, b)).splitlines() == [
        "Difference, 3 changes: 1 removed, 1 added, 1 changed",
        'First difference: in p, only the left tree has <b> around the text "漢字".',
        "the left tree │ the right tree",
        "──────────────┼───────────────",
        "  <p>         │   <p>",
        "-   <b>       │",
        '      "漢字"  │     "漢字"',
        "              │ +   <br>",
        '~   "x"       │ ~   "y"',
        "- only in the left tree   + only in the right tree   ~ changed",
    ]


def test_equal_stretches_are_folded():
    text = shown_text(jsoup.diff("<p>a" * 500 + "<p>late", "<p>a" * 500 + "<p>LATE"))
    assert "1,001 equal nodes" in text
    assert text.count('"LATE"') == 2  # in the sentence and in its row


def test_a_changed_row_shows_what_changed():
    difference = jsoup.diff("<!doctype html>", '<!doctype html system "old">')
    assert '│ ~ <!DOCTYPE html SYSTEM "old">' in pretty(difference)


def test_equal_trees_say_so():
    assert "The trees are equal." in pretty(jsoup.diff("<p>", "<p></p>"))
    assert "Only white space differs." in pretty(jsoup.diff("<p>", "<p> "))


@pytest.mark.parametrize("other", ["", ACTIVE.replace("img", "IMG/x"), ACTIVE.replace("1", "<i>`")])
def test_the_page_stays_text(other):
    assert_inert(jsoup.diff(ACTIVE, other))


@pytest.mark.parametrize(
    "page",
    [
        lambda mark: f"<div>{mark}" * 3000,
        lambda mark: f"<p>{mark * 100_000}",
        lambda mark: (f"<p>{mark}" + "\U000e0001" * 100) * 500,
        lambda mark: ("<x" + "\U000e0001" * 99 + f"><br a{mark}>" + "<br>" * 20) * 200,
        lambda mark: ("<p " + " ".join(f"{'&' * 40}{n}='{mark}{chr(34) * 60}'" for n in range(9)) + ">") * 300,
    ],
)
def test_reprs_stay_under_100_kb(page):
    difference = jsoup.diff(page("a"), page("b"))
    assert len(difference._repr_html_().encode()) < 100_000
    assert len(pretty(difference).encode()) < 100_000


def test_what_does_not_fit_is_counted():
    assert "Not shown: 1,943 more rows, with 972 changes." in pretty(jsoup.diff("<p>a" * 1000, "<p>b" * 1000))
