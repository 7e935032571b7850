"""`fields`, `Records.read` and the data in scripts."""

import pickle

import pytest

import jsoup_nb as jsoup

PLACES = {
    "an element": "<h1>Shop</h1><p class=note>Hello<p class=maker>{}",
    "after a label": "<ul><li>Colour: red<li><b>Made by:</b> {}<li>Size: 4</ul>",
    "one of many lines": "<p>Colour: red<br>Made by: {}<br>Size: 4",
    "a table": "<table><tr><th>Colour<td>red<tr><th>Made by<td>{}</table>",
    "a list of terms": "<dl><dt>Colour<dd>red<dt>Made by<dd>{}<dt>A rather long name of a term<dd>" + "long " * 20,
    "meta": '<meta name=viewport content=wide><meta name=author content="{}">',
    "an attribute": '<button data-size=4 data-maker="{}">Buy</button>',
    "JSON-LD": '<script type=application/ld+json>{{"@graph": [{{"@type": "Site", "brand": "x"}}, '
    '{{"@type": "Product", "brand": {{"name": "{}"}}}}]}}</script>',
    "a literal": "<script>window.state = {{item: {{maker: '{}'}}, go: function () {{}}}}</script>",
    "a call": '<script>track("view", {{maker: "{}", size: 4}})</script>',
    "position alone": "<div><div>Hello</div></div><div><div>{}</div></div>",
}


@pytest.mark.parametrize("markup", PLACES.values(), ids=PLACES)
def test_a_value_is_read_from_the_next_page_and_is_empty_where_it_is_missing(markup, run_both):
    found = jsoup.fields(jsoup.parse(markup.format("Acme")), maker="Acme")
    assert list(found) == [{"maker": "Acme"}]
    for doc, maker in (jsoup.parse(markup.format("Bolt and Nut")), "Bolt and Nut"), (jsoup.parse("<p>Gone"), ""):
        assert list(found.read(doc)) == run_both(found, doc) == [{"maker": maker}]


def test_a_label_is_followed_when_its_row_moves_or_goes():
    def page(*rows):
        return jsoup.parse("<table>" + "".join(f"<tr><th>{name}<td>{value}" for name, value in rows))

    found = jsoup.fields(page(("Size", "L"), ("Colour", "red")), colour="red")
    pages = page(("Colour", "sky blue"), ("Size", "S")), page(("Size", "S"), ("Weight", "1 kg"))
    assert [row["colour"] for row in found.read(pages)] == ["sky blue", ""]


@pytest.mark.parametrize("example", ["1299.9", 1299.9, "1.299,90"])
def test_a_number_matches_by_its_value(example):
    pages = [jsoup.parse(f"<p class=price>{price} €") for price in ("1.299,90", "5,00")]
    assert jsoup.fields(pages, price=example).to_dataframe(numbers=True, decimal=",").price.tolist() == [1299.9, 5]


@pytest.mark.parametrize("name", ["<h1>{}</h1>", "<h2>{}</h2>"])
@pytest.mark.parametrize("sale", ["<ins>$15.00</ins>", "<b><span>$15.00</span></b>", "$15.00"])
def test_a_sale_price_teaches_the_usual_place_and_the_name_above_it_is_no_label(name, sale):
    page = f"<div class=summary>{name}<p class=price>{{}}</p></div>".format
    found = jsoup.fields(jsoup.parse(page("Day Bag", f"<del>$20.00</del> {sale}")), name="Day Bag", price=15)
    assert list(found.read(jsoup.parse(page("Mug", "$12.00")))) == [{"name": "Mug", "price": "12.00"}]
    assert "Bag" not in found.code


def test_the_other_pages_show_which_place_holds_the_value():
    page = "<meta name=author content=Ann><h1>News</h1><p class=by>{}".format
    pages = (jsoup.parse(page(name)) for name in ("Ann", "Bob", "Cy"))
    assert [row["by"] for row in jsoup.fields(pages, by="Ann")] == ["Ann", "Bob", "Cy"]


def test_a_second_place_stands_in_for_one_that_a_page_lacks(run_both):
    first = jsoup.parse(
        '<script type=application/ld+json>{"@type": "Book", "isbn": "978-1"}</script><p>ISBN: 978-1'
    )
    found, other = pickle.loads(pickle.dumps(jsoup.fields(first, isbn="978-1"))), jsoup.parse("<p>ISBN: 978-2")
    assert list(found.read(other)) == run_both(found, other) == [{"isbn": "978-2"}]


def test_records_read_the_next_pages():
    page = "<ul><li><h3>{}</h3><li><h3>{}</h3></ul>".format
    found = jsoup.records(jsoup.parse(page("A", "B")), "A")
    assert [row["title"] for row in found.read([jsoup.parse(page(*"CD")), jsoup.parse(page(*"EF"))])] == [*"CDEF"]


@pytest.mark.parametrize(
    ("pages", "examples", "words"),
    [
        ("<p>Tea", {"name": "Tea"}, "Parse it first"),
        ([], {"name": "Tea"}, "Give a page"),
        (None, {}, "at least one value"),
        (None, {"name": " "}, "blank"),
        (None, {"name": ["Tea"]}, "not list"),
        (None, {"name": "Senchaa"}, "nearest text is 'Sencha'"),
    ],
)
def test_refusals(pages, examples, words):
    with pytest.raises(jsoup.JsoupError, match=words):
        jsoup.fields(jsoup.parse("<p>Sencha") if pages is None else pages, **examples)


def test_selector_for_points_to_fields_for_an_attribute():
    with pytest.raises(jsoup.NoMatchError, match=r"content attribute of <meta>, which fields\(\) can read"):
        jsoup.selector_for(jsoup.parse("<meta name=author content='Ann Lee'><p>Hi"), "Ann Lee")


@pytest.mark.parametrize(
    ("script", "data"),
    [
        ('<script id=__NEXT_DATA__ type=application/json>{"a": 1}', {"__NEXT_DATA__": {"a": 1}}),
        ('<script type=application/json><!--{"a": "x\ny"}-->', {"json": [{"a": "x\ny"}]}),
        ('<script type="Application/LD+JSON">[{"a": 1}, {"b": 2,}]', {"ld+json": [{"a": 1}, {"b": 2}]}),
        (
            "<script>var a = {b: 'c\\x41}', d: undefined, e: !0}, f = [1]",
            {"a": {"b": "cA}", "d": None, "e": True}, "f": [1]},
        ),
        ("<script>window['x'] = {a: 1}; shop.cart = [2]; x = {}", {"x": {"a": 1}, "shop.cart": [2]}),
        ('<script>self.s = JSON.parse("{\\"a\\": 1}")', {"s": {"a": 1}}),
        ("<script>// a = {b: 1}\ns = 'c = [1]'; if (d == [2]) t = s.split(/'/); e = [3]", {"e": [3]}),
        ("<script>a = {b: 1", {}),
        ("<script type=text/template>a = {b: 1}", {}),
        ("<script>a = " + "[" * 50_000, {}),
    ],
    ids=range(10),
)
def test_script_data(script, data):
    assert jsoup.parse(script + "</script>").script_data() == data


def test_script_value_sees_an_edit():
    doc = jsoup.parse("<script>a = {b: [{c: 1}, {d: 2.5}]}</script>")
    assert [doc.script_value("a", "b", key) for key in "cde"] == ["1", "2.5", ""]
    doc.expect_first("script").html = "a = {b: 'x'}"
    assert doc.script_value("a", "*") == "x"
