"""`<selectedcontent>` is filled only where the standard fills it. Each input is the smallest of its kind."""

import pytest

import jsoup_nb as jsoup
from tests.helpers import assert_trace_agrees

DISPLAY = "<selectedcontent>-</selectedcontent>"


@pytest.mark.parametrize(
    ("markup", "in_a_document", "in_a_fragment"),
    [
        (f"<select>{DISPLAY}<option>a", "a", "a"),
        (f"<option><select>{DISPLAY}<option>a", "-", "-"),
        (f"<selectedcontent><select>{DISPLAY}<option>a", "-", "-"),
        (f"<select><object><select>{DISPLAY}<option>a", "-", "-"),
        (f"<select>{DISPLAY}<optgroup><x><optgroup><option>a", "-", "-"),
        (f"<select>{DISPLAY}<optgroup><x><optgroup><option>a</x><option>b", "b", "b"),
        (f"<select><option>a</option>{DISPLAY}", "a-", "-"),
        ("<select><b><p><selectedcontent>-</b>", "", "-"),
        (f"<b><p><select><option>a</option>{DISPLAY}</select></b>", "a", "-"),
        ("<select><b><option><p><selectedcontent>-</b>", "", "-"),
        ("<select><b><option><p><selectedcontent>-</b></p><option selected>a", "a", "a"),
        ("<select><selectedcontent><option>a", "", "a"),
        ("<select><selectedcontent><x><option>a<option>b", "", "a"),
    ],
)
def test_what_the_display_shows(markup, in_a_document, in_a_fragment):
    template = jsoup.parse("<template>" + markup).expect_first("template")
    roots = assert_trace_agrees(markup).document, assert_trace_agrees(markup, "div").document, template.content
    assert [root.select("selectedcontent")[-1].html for root in roots] == [in_a_document, *[in_a_fragment] * 2]
