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
