import pytest

import jsoup_nb as jsoup


def frame(rows, **options):
    table = jsoup.parse(f"<table>{rows}", **options).expect_first("table").to_dataframe()
    return list(table.columns), table.fillna("-").to_numpy().tolist()


@pytest.mark.parametrize(
    ("rows", "columns", "cells"),
    [
        ("", [], []),
        ("<tr><th>a<th>b<tr><th>1<td>007", ["a", "b"], [["1", "007"]]),
        ("<tr><td rowspan=2>a<td colspan=2>b<tr><td>c", [0, 1, 2], [["a", "b", "b"], ["a", "c", "-"]]),
        ("<tr><td>a<td>b<td rowspan=9>c<tr><td>d<tbody><tr><td>e", [0, 1, 2], [[*"abc"], [*"d-c"], [*"e--"]]),
        (
            "<tr><td rowspan=0 colspan=0>a<tr><td colspan=x>b<tr><td colspan=' 1px'>c",
            [0, 1],
            [[*"a-"], [*"ab"], [*"ac"]],
        ),
        ("<tfoot><tr><td>sum<tbody><tr><td>1<thead><tr><td>n", ["n"], [["1"], ["sum"]]),
        ("<tr><th rowspan=2>a<th>b<tr><th>c<tr><td>1<td>2", [("a", "a"), ("b", "c")], [["1", "2"]]),
        ("<tr><td>a<table><tr><td>b<tr><td>c</table>", [0], [["a b c"]]),
    ],
)
def test_a_table_as_a_dataframe(rows, columns, cells):
    assert frame(rows) == (columns, cells)


def read(rows, **options):
    table = jsoup.parse(f"<table>{rows}").expect_first("table").to_dataframe(**options)
    return list(table.columns), table.astype(object).fillna("-").to_numpy().tolist()


GROUPS = "<tr><th colspan=2>Europe<tr><td>France<td>68<tr><th colspan=2>Asia<tr><td>Japan<td>124"
GROUPED = [["Europe", "Europe"], ["France", "68"], ["Asia", "Asia"], ["Japan", "124"]]


@pytest.mark.parametrize(
    ("rows", "columns", "cells"),
    [
        ('<tr><td><span style="display:none">7003</span>1,234<style>b{}</style>', [0], [["1,234"]]),
        ("<tr><th>a<th hidden>b<th>c<tr hidden><td>x<tr><td>1<td hidden>2<td>3", ["a", "c"], [["1", "3"]]),
        ("<tr><td style='visibility:hidden'>a<td>b<tbody hidden><tr><td>c", [0, 1], [["", "b"]]),
        ("<tr><td rowspan=2>a<td>b<tr style=visibility:collapse><td>c<tr><td>d<td>e", [0, 1], [[*"ab"], [*"de"]]),
        ("<tr><td rowspan=3>a<td>b<tr style=visibility:hidden><td>c<tr><td>d", [0, 1], [[*"ab"], [*"ad"]]),
        ("<tr style=visibility:hidden><td rowspan=2>a<td>b<tr><td>c", [0, 1], [["", "c"]]),
        ("<tr><td rowspan=2>a<td>b<tr hidden><td>c<tr><td>d", [0, 1], [[*"ab"], [*"ad"]]),
        ("<tr><tr><td>&nbsp;<th>a<th>b<tr><th>x<td>1<td>2", ["", "a", "b"], [["x", "1", "2"]]),
        ("<tr><th>a<th>b<td><tr><td>1<td>2<td>3", ["a", "b", ""], [["1", "2", "3"]]),
        ("<tr><td>n<th>a<th>b<tr><th>x<td>1<td>2", ["n", "a", "b"], [["x", "1", "2"]]),
        ("<tr><td rowspan=2><th>a<tr><th>b<tr><th>x<td>1", [("", ""), ("a", "b")], [["x", "1"]]),
        ("<tr><th>x<td><tr><th>y<td>1", [0, 1], [["x", ""], ["y", "1"]]),
        (f"<tr><th>a<th>b{GROUPS}", ["a", "b"], GROUPED),
        (f"<thead><tr><th>a<th>b{GROUPS}", ["a", "b"], GROUPED),
        (GROUPS, [0, 1], GROUPED),
        (f"<tr><th colspan=2>T<tr><th>a<th>b{GROUPS}", [("T", "a"), ("T", "b")], GROUPED),
        ("<tr><th>a<th>b<tr><th>Asia<tr><td>1<td>2", ["a", "b"], [["Asia", "-"], ["1", "2"]]),
        ("<tr><th>a<th>b<tr><th>1<th>2<tr><th>3<th>4", ["a", "b"], [["1", "2"], ["3", "4"]]),
        ("<tr><th colspan=2>T<tr><th>a<th>b<tr><th>1<th>2", [("T", "a"), ("T", "b")], [["1", "2"]]),
        ("<tr><th>a<th>b", ["a", "b"], []),
    ],
)
def test_a_table_is_read_as_a_reader_sees_it(rows, columns, cells):
    assert read(rows) == (columns, cells)


def test_groups_can_become_a_column():
    found = read(f"<tr><th>a<th>b{GROUPS}<tfoot><tr><td>All<td>192", group_column="g", numbers=True)
    assert found == (["g", "a", "b"], [["Europe", "France", 68], ["Asia", "Japan", 124], ["-", "All", 192]])


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ("5<sup class=reference><a href=#n>[n 1]</a></sup>", "5"),
        ("5<a href=#n><sup>1</sup></a>", "5"),
        ("5<sup>a</sup> <a role=doc-noteref>2</a>", "5"),
        ("5[1][note 2] †", "5"),
        ("km<sup>2</sup> 1<sup>st</sup> <a href=#n>see</a>", "km2 1st see"),
        ("<a href=#area>km<sup>2</sup></a>", "km2"),
        ("***", "***"),
    ],
)
def test_footnote_marks_can_be_left_out(cell, text):
    assert read(f"<tr><th>{cell}<tr><td>{cell}", footnotes=False) == ([text], [[text]])


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["1,234", "−5", "1&nbsp;000.5", "—", "", ".5"], [1234, -5, 1000.5, "-", "-", 0.5]),
        (["$3", "-$4.50", "1,00,000"], [3, -4.5, 100000]),
        (["12%", "n/a"], [12, "-"]),
        (["$3", "€4"], ["$3", "€4"]),
        (["007", "8"], ["007", "8"]),
        (["1,5", "2"], ["1,5", "2"]),
        (["10<sup>3</sup>"], ["103"]),
        (["1<br>234"], ["1 234"]),
        (["9007199254740993"], ["9007199254740993"]),
    ],
)
def test_a_column_becomes_numbers_only_if_all_of_it_is(cells, values):
    assert read("".join(f"<tr><td>{cell}" for cell in cells), numbers=True)[1] == [[each] for each in values]


def test_numbers_with_a_decimal_comma_and_rows_that_are_labels():
    rows = "<tr><th>a<th>b<tr><th colspan=2>G<tr><td>1<td>1.234,5<tr><th>a<th>b"
    assert read(rows, numbers=True, decimal=",")[1] == [["G", "-"], [1, 1234.5], ["a", "-"]]
    with pytest.raises(jsoup.JsoupError, match="decimal"):
        read(rows, decimal=";")


def test_spans_cannot_multiply_past_the_limit():
    with pytest.raises(jsoup.LimitError, match=r"Limits\.nodes"):
        frame("<tr><td colspan=1000 rowspan=0>" + "<tr>" * 100, limits=jsoup.Limits(nodes=10_000))


def test_only_a_table_is_a_table():
    with pytest.raises(jsoup.JsoupError, match="<table>"):
        jsoup.parse("").body.to_dataframe()


def test_elements_as_a_dataframe():
    table = jsoup.parse("<a href=x>one</a><b text=t>two</b>").select("a, b").to_dataframe()
    assert table.fillna("-").to_dict("list") == {
        "tag": ["a", "b"],
        "text": ["one", "two"],
        "href": ["x", "-"],
        "@text": ["-", "t"],
    }
    assert list(jsoup.Elements().to_dataframe().columns) == ["tag", "text"]
