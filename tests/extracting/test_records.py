"""`records`: its rows, and that the code it writes gives the same. The real listings' rows are model-labelled."""

import pytest

import jsoup_nb as jsoup
from tests.suites import page_text

BASE = "https://example.com/"


def values(rows):
    return [tuple(row.values()) for row in rows]


def story(number, score):
    return (
        f"<tr class=story><td><a href=/{number}>Story {number}</a>"
        f"<tr><td>{score and f'<span class=score>{score}</span>'} <span class=age>{number}h</span><tr class=spacer>"
    )


LISTINGS = {
    "the example's field is missing": (
        "<p class=card><b class=name>A</b> <i class=price>1</i><p class=card><b class=name>B</b>"
        "<p class='card new'><i class=price>3</i>",
        ["1"],
        [("A", "1"), ("B", ""), ("", "3")],
    ),
    "a grid whose last row has one": (
        "<div class=row><div class=c><h3>A</h3><img src=a></div><div class=c><h3>B</h3></div></div>"
        "<div class=row><div class=c><h3>C</h3><img src=c></div></div>",
        ["C"],
        [("A", f"{BASE}a"), ("B", ""), ("C", f"{BASE}c")],
    ),
    "terms": ("<dl><dt>A<dd>x<dt>B<dt>C<dd>z</dl>", ["z"], [("A", "x"), ("B", ""), ("C", "z")]),
    "headings": (
        "<p>Intro<h2>A</h2><p>x<p>y<h2>B</h2><h2>C</h2><p>z</p><footer>End</footer>",
        ["B"],
        [("A", ["x", "y"]), ("B", []), ("C", ["z"])],
    ),
    "two rows": (
        f"<table>{story(1, '10')}{story(2, '')}{story(3, '30')}<tr><td>More</table>",
        ["30"],
        [(f"Story {n}", f"{BASE}{n}", score, f"{n}h") for n, score in [(1, "10"), (2, ""), (3, "30")]],
    ),
    "two plain rows": (
        "<table>" + "".join(f"<tr><td>T{n}<td>{n}.5<tr><td colspan=2>about {n}" for n in range(3)),
        ["T0", "T2"],
        [(f"T{n}", f"{n}.5", f"about {n}") for n in range(3)],
    ),
    "tags": (
        "<ul><li><h3>A</h3><span class=chip>x</span><span class=chip>y</span><li><h3>B</h3>"
        "<li><h3>C</h3><span class=chip>z</span></ul>",
        ["x", "A"],
        [("A", ["x", "y"]), ("B", []), ("C", ["z"])],
    ),
    "hidden text": ("<ul><li>1<span hidden>0</span>5<li>7</ul>", ["7"], [("15",), ("7",)]),
}


@pytest.mark.parametrize(("markup", "examples", "rows"), LISTINGS.values(), ids=LISTINGS)
def test_rows(markup, examples, rows, run_both):
    doc = jsoup.parse(markup, base_uri=BASE)
    result = jsoup.records(doc, *examples)
    assert values(result) == rows
    assert run_both(result, doc) == list(result)


def test_the_code_reads_the_next_page_and_survives_awkward_text(run_both):
    def page(*rows):
        cells = "".join(
            f"""<tr><td>{name}<td><i class='a"b\\c'>{note}</i> <i class="it's">{name}!</i>""" for name, note in rows
        )
        return jsoup.parse(f'<table><tr><th>class<th>2 "json"{cells}</table>')

    result = jsoup.records(page(("A", "x"), ("B", "y")), "A")
    assert list(result.fields)[:2] == ["class_", "column_2_json"]
    rows = run_both(result, page(('"""\\n', "&lt;b>{0}"), ("D", ""), ("E", "é")))
    assert [row["class_"] for row in rows] == ['"""\\n', "D", "E"]
    assert rows[0]["column_2_json"].startswith("<b>{0}")


def test_the_code_leaves_a_missing_field_empty_on_the_next_page(run_both):
    result = jsoup.records(jsoup.parse("<dl><dt>A<dd>x<dt>B<dd>y</dl>"), "A")
    assert values(run_both(result, jsoup.parse("<dl><dt>C<dt>D<dd>z</dl>"))) == [("C", ""), ("D", "z")]


def test_the_display_is_bounded_and_escaped():
    result = jsoup.records(jsoup.parse("<ul>" + f"<li>&lt;script>{'x' * 500}" * 300), "<script>")
    html = result._repr_html_()
    assert len(html) < 20_000
    assert "<script>" not in html
    assert "280 more rows" in html
    assert result.to_dataframe().shape == (300, 1)


def test_a_text_that_does_not_repeat():
    with pytest.raises(jsoup.NoMatchError, match="No repeating item holds <h1> 'Teas'"):
        jsoup.records(jsoup.parse("<h1>Teas</h1><ul><li>a<li>b</ul>"), "Teas")


REAL = [
    ("bbc-1", "Jeep hack prompts", 12, 9, {"rank": "10", "headline": "Australian returns from IS in Syria"}),
    ("nytimes-1", "Comey Letter on Clinton", 20, 10, {"image": "", "kicker": "Mediator"}),
    ("lwn-1", "4.1.6", 15, 8, {"release": "4.2.7/4.3.3", "date": "October 2014"}),
    ("archive-of-our-own", "Words:", 8, 7, {"term": "Hits:", "description": "152759"}),
    ("heise", "Die besseren Mac minis", 11, 8, {"title": "Pro & Contra: Ist Apple zu streng?"}),
    ("wordpress", "Rarst", 13, 1, {"date": "March 10, 2017 at 1:26 AM"}),
]


@pytest.mark.parametrize(("name", "example", "count", "number", "row"), REAL, ids=[each[0] for each in REAL])
def test_real_listings(name, example, count, number, row, run_both):
    doc = jsoup.parse(page_text(name), base_uri=BASE)
    result = jsoup.records(doc, example)
    assert len(result) == count
    assert {field: result[number][field] for field in row} == row
    assert run_both(result, doc) == list(result)


def test_a_term_set_as_code_stays_in_the_column_of_terms():
    terms = ["tea", "<code class=literal>brew()</code>", "pot", "cup"]
    markup = "".join(f"<dt>{term}<a class=anchor href=#{at}>¶</a><dd>Meaning {at}" for at, term in enumerate(terms))
    rows = jsoup.records(jsoup.parse(f"<dl>{markup}</dl>"), "Meaning 0")
    assert [row["term"].rstrip("¶") for row in rows] == ["tea", "brew()", "pot", "cup"]


EXCLUSIONS = {
    "by the item's class": "<p class=tea>A<p class='tea ad'>X<p class=tea>B<p class='tea ad'>Y",
    "by a class inside it": "<ul><li><b>A</b><li><b class=ad>X</b><li><b>B</b><li><b class=ad>Y</b></ul>",
    "by what it lies in": "<ul class=teas><li>A<li>B</ul><ul class='teas ads'><li>X<li>Y</ul>",
    "by position": "<ul><li>A<li>X<li>B</ul>",
    "by its second part": "<dl><dt>A<dd>a<dt class=ad>Z<dd>X<dt>B<dd>b</dl>",
    "of two plain rows": "<table>" + "".join(f"<tr><td>{n}<td>{n}.5<tr><td colspan=2>on {n}" for n in "AXB"),
}


@pytest.mark.parametrize("markup", EXCLUSIONS.values(), ids=EXCLUSIONS)
def test_exclude_leaves_items_out_and_the_others_as_they_were(markup, run_both):
    doc = jsoup.parse(markup)
    examples = ["A", "B"] if "<table>" in markup else ["A"]
    result = jsoup.records(doc, *examples, exclude="X")
    assert [row[0] for row in values(result)] == ["A", "B"]
    assert set(values(result)) < set(values(jsoup.records(doc, *examples)))
    assert len(doc.select(result.selector)) == 2
    assert run_both(result, doc) == list(result)


def test_exclude_takes_elements_and_lists_but_not_the_example_s_own_item():
    doc = jsoup.parse("<h1>Teas</h1><ul>" + "".join(f"<li><b>{name}</b> <i>{name}1</i>" for name in "ABCD"))
    assert values(jsoup.records(doc, "A", exclude=[doc.select("li")[1], "D1", "Teas"])) == [
        ("A", "A1"),
        ("C", "C1"),
    ]
    with pytest.raises(jsoup.JsoupError, match="'A1' is excluded"):
        jsoup.records(doc, "A", exclude="A1")


def test_tables_that_look_alike_are_one_listing_unless_one_is_the_root():
    doc = jsoup.parse(
        "".join(f"<table><tr><th colspan=2>{n}<tr><td>{n}1<td>5<tr><td>{n}2<td>6</table>" for n in "AB")
    )
    assert len(jsoup.records(doc, "A1")) == 4
    table = doc.select("table")[1]
    result = jsoup.records(table, "B1")
    assert values(result) == [("B1", "5"), ("B2", "6")]


@pytest.mark.parametrize("examples", [["Oslo"], ["Oslo", "Bergen"]])
def test_a_table_is_preferred_to_mentions_in_running_text(examples):
    prose = "<p>The largest cities of the country are <a>Oslo</a> and <a>Bergen</a>.<p>It rains in <a>both</a>."
    doc = jsoup.parse(f"{prose}<table><tr><td><a>Oslo</a><td>7<tr><td><a>Bergen</a><td>3</table>")
    assert values(jsoup.records(doc, *examples)) == [("Oslo", "7"), ("Bergen", "3")]


TEAS = ["Sencha", "Assam", "Oolong", "Jasmine", "Rooibos"]
PRICES = ["$1.50", "$2.50", "$3.50", "$4.50", "$5.50"]
CARD = "<div class=card><img src={0}.png alt={0}><h3><a href=/{0}>{0}</a></h3><p class=price>{1}</p></div>"
AMOUNT = "<span class=amount><bdi>{1}</bdi></span>"
PLAIN = "<div><div><img src={0}.png></div><div>{0}</div><div>{1}</div></div>"
ODD_ONES = {
    "struck price": (CARD, CARD.replace("{1}", "<del>$9.99</del> <ins>{1}</ins>")),
    "price in a wrapper": (
        CARD,
        CARD.replace(
            "<p class=price>{1}</p>", "<div class=sale><s class=price>$9.99</s><b class=price>{1}</b></div>"
        ),
    ),
    "amounts": (CARD.replace("{1}", AMOUNT), CARD.replace("{1}", f"<del>$9.99</del><ins>{AMOUNT}</ins>")),
    "no link": (CARD, CARD.replace("<a href=/{0}>{0}</a>", "{0}")),
    "another class": (CARD, CARD.replace("card", "gone")),
    "a wrapper": (CARD, f"<div class=star>{CARD}</div>"),
    "another tag": (
        "<a class=card href=/{0}><b>{0}</b><i>{1}</i></a>",
        "<p class='card out'><b>{0}</b><i>{1}</i></p>",
    ),
    "no classes": (PLAIN, PLAIN.replace("<div>{1}", "<div>Sale</div><div>{1}")),
    "never closed": ("<div class=card><b>{0}</b><i>{1}</i>",) * 2,
}


def shop(usual, odd, at=2):
    cards = ((odd if n == at else usual).format(*each) for n, each in enumerate(zip(TEAS, PRICES, strict=True)))
    return jsoup.parse(f"<nav><a href=/>Home</a><a href=/teas>Teas</a></nav><main>{''.join(cards)}</main>")


def columns(result):
    return [[row[name] for row in result] for name in result.fields]


@pytest.mark.parametrize("at", [0, 2, 4])
@pytest.mark.parametrize("example", ["Sencha", "$3.50"])
@pytest.mark.parametrize(("usual", "odd"), ODD_ONES.values(), ids=ODD_ONES)
def test_one_odd_item_costs_no_row_and_no_column(usual, odd, example, at, run_both):
    doc = shop(usual, odd, at)
    result = jsoup.records(doc, example)
    assert TEAS in columns(result)
    assert PRICES in columns(result)
    assert ("9.99" in odd) == (["$9.99" * (n == at) for n in range(5)] in columns(result))
    assert run_both(result, doc) == list(result)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("$4<sup>50</sup>", "$4.50"),
        ("$4.<sup>50</sup>", "$4.50"),
        ("1.299<sup>95</sup> €", "1.299,95 €"),
        ("<sup>$</sup><b>4</b><sup>50</sup>", "$4.50"),
        ("10<sup>12</sup> m", "10¹² m"),
        ("1<sup>st</sup>", "1st"),
        (" <s>5</s> <i style='text-decoration: line-through'>6</i> 4 ", "4"),
    ],
)
def test_value_text(markup, text):
    assert jsoup.parse(f"<p>{markup}").expect_first("p").value_text == text


def test_the_dataframe_takes_the_options_of_a_table():
    doc = jsoup.parse("<ul><li><h3>A[1]</h3><p class=price>€4<sup>50</sup><li><h3>B</h3><p class=price>€12</ul>")
    frame = jsoup.records(doc, "B").to_dataframe(numbers=True, footnotes=False)
    assert frame.to_dict("list") == {"title": ["A", "B"], "price": [4.5, 12]}


def test_look_alikes_that_have_no_row_are_counted():
    result = jsoup.records(shop(CARD, "<div class=card-of-the-week><h2>{0}</h2>only {1}</div>"), "Sencha")
    assert (len(result), result.left_out) == (4, 1)
    assert "1 look-alike left out" in result._repr_html_()
    assert "left out" not in jsoup.records(shop(CARD, CARD), "Sencha")._repr_html_()


def test_a_comment_takes_no_field_from_its_reply(run_both):
    reply = "<div class=replies><div class=c><b>Bob</b><p>Hi</p></div></div>"
    doc = jsoup.parse(f"<div class=c><b>Ann</b><p>Tea?</p></div><div class=c><b>Cy</b>{reply}</div>")
    result = jsoup.records(doc, "Ann")
    assert values(result) == [("Ann", "Tea?"), ("Cy", ""), ("Bob", "Hi")]
    assert run_both(result, doc) == list(result)


def test_a_thousand_items_inside_one_another():
    doc = jsoup.parse("".join(f"<font class=a><b>t{n}.</b><i>{n}</i>" for n in range(1000)))
    assert values(jsoup.records(doc, "t500.")) == [(f"t{n}.", str(n)) for n in range(1000)]


@pytest.mark.parametrize(
    ("item", "count"), [("<font><p>t{}.</p>", 1000), ("<font>t{}.", 1000), ("<li><font size={0}>t{0}.", 80)]
)
def test_items_in_font_tags_that_are_never_closed(item, count):
    doc = jsoup.parse("".join(map(item.format, range(count))))
    assert values(jsoup.records(doc, "t70.")) == [(f"t{n}.",) for n in range(count)]


@pytest.mark.parametrize("head", ["", "<tr><th>Land<th>Tea<th>Price"])
@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            "<tr><td rowspan=2>Japan<td>Matcha<td>9.00<tr><td>Bancha<td>2.00",
            [("Japan", "Matcha", "9.00"), ("", "Bancha", "2.00")],
        ),
        (
            "<tr><td>Peru<td rowspan=2>Mate<td>9.00<tr><td>Chile<td>2.00",
            [("Peru", "Mate", "9.00"), ("Chile", "", "2.00")],
        ),
        ("<tr><td colspan=2>Mixed<td>1.00", [("Mixed", "", "1.00")]),
        ("<tr><script></script><td>Kenya<td>Milima<td>1.00", [("Kenya", "Milima", "1.00")]),
    ],
)
def test_a_span_moves_no_value_on_this_page_or_the_next(head, rows, expected):
    plain = f"<table>{head}<tr><td>Japan<td>Sencha<td>4.50<tr><td>India<td>Assam<td>3.20"
    expected = [("Japan", "Sencha", "4.50"), ("India", "Assam", "3.20"), *expected]
    doc, earlier = jsoup.parse(plain + rows), jsoup.records(jsoup.parse(plain), "Sencha")
    teas, namespace = jsoup.records(doc, "Sencha"), {}
    exec(earlier.code, namespace)
    assert values(teas) == values(earlier.read(doc)) == values(namespace["extract"](doc)) == expected
    assert list(teas.fields) == list(earlier.fields)


@pytest.mark.parametrize(
    "markup",
    [
        "<tr><th>Name<th>Price<tr><td>Tea<td hidden>17<td>3.50<tr><td>Mate<td hidden>18<td>5.00"
        "<tr><td>Milk<td hidden>19<td>1.20",
        "<tr><th hidden>Id<th>Name<th>Price<tr><td>Tea<td>3.50<tr><td>Mate<td>5.00<tr><td>Milk<td>1.20",
        "<tr><th>Name<th>Price<tr><td>Tea<td>3.50<tr><td style=display:none>9<td>Mate<td>5.00<tr><td>Milk<td>1.20",
        "<tr><th>Name<th>Price<tr><td>Tea<td>3.50<tr><td>Mate<td>5.00</table>"
        "<table><tr><th colspan=2>Name<th>Price<tr><td colspan=2>Milk<td>1.20",
        "<thead><tr><th colspan=2>Name<th colspan=2>Price<tbody><tr><td colspan=2>Tea<td>3.50"
        "<tr><td colspan=2>Mate<td>5.00<tr><td colspan=2>Milk<td>1.20",
    ],
)
def test_cells_are_under_the_headings_that_a_browser_shows_them_under(markup):
    teas = jsoup.records(jsoup.parse(f"<table>{markup}"), "Tea")
    assert list(teas.fields) == ["name", "price"]
    assert values(teas) == [("Tea", "3.50"), ("Mate", "5.00"), ("Milk", "1.20")]
