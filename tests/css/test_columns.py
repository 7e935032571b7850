import pytest

import jsoup_nb as jsoup

TABLE = """<table><thead><tr><th rowspan=9>a<th colspan=2>b
<tbody><tr><td rowspan=0>c<td>d<td rowspan=2 colspan=2>e<td>f<tr><td>g<td>h<tr><td>i<td>j</table>"""


@pytest.mark.parametrize(
    ("formula", "texts"), [("1", "ac"), ("2", "bdgi"), ("3", "ej"), ("4", "fh"), ("5", ""), ("-n + 1", "ac")]
)
def test_a_cell_is_in_the_column_where_it_begins(formula, texts):
    assert "".join(jsoup.parse(TABLE).select(f":column({formula})").each_text) == texts


def test_what_is_hidden_takes_no_place():
    doc = jsoup.parse("<table><tr><td rowspan=2>a<td hidden>b<td>c<tr hidden><td rowspan=2>d<tr><td>e<tr><td>f")
    assert [doc.select(f":column({n})").each_text for n in (1, 2, 3)] == [["a", "f"], ["c", "d", "e"], []]


def test_spans_that_would_take_too_long_are_refused():
    doc = jsoup.parse("<table><tr>" + "<td rowspan=0>" * 2000 + "<tr>" * 2000)
    with pytest.raises(jsoup.LimitError, match="span too many rows"):
        doc.select(":column(2)")
