"""`explain_selector` for a scraper that has stopped working, with and without the page on which it worked."""

import pytest

import jsoup_nb as jsoup

TEAS = [("Sencha", "4.50"), ("Assam", "3.20"), ("Mint", "3.20")]
CARD = "<div class=card><h3>{0}</h3><span class=price>{1}</span><span class=note>In stock</span></div>"
ROW = "<tr><td>{0}<td>{1}<td>yes"


def shop(item, teas=TEAS, around="<main>{}</main>"):
    items = "".join(item.format(*each) for each in teas)
    return jsoup.parse(f"<script>go()</script><nav><b>Cart</b> <i>4.50</i></nav>{around.format(items)}<p>Bye")


CHANGES = {
    "a class": (CARD.replace("price", "cost"), ".card .price", "`.price` has become `.cost`"),
    "two classes": (CARD.replace("price", "a").replace("card", "b"), ".card .price", "`.card` has become `.b`"),
    "a tag": (
        CARD.replace("span class=price>{1}</span", "p>{1}</p"),
        ".card > span.price",
        "`span` has become `p`",
    ),
    "a wrapper": (CARD.replace("</h3>", "</h3><div>") + "</div>", ".card > .price", "is now in `div.card > div >"),
    "swapped names": (CARD.replace("price", "x").replace("note", "price"), ".price", "`.price` has become `.x`"),
}
TODAYS = {
    "same": TEAS,
    "new prices": [("Sencha", "4.90"), ("Assam", "3.30"), ("Mint", "1.00")],
    "new rows": [("Chai", "7.00"), *TEAS[1:], ("Rose", "8.00")],
    "all new": [("Chai", "7.00"), ("Rose", "8.00")],
}


@pytest.mark.parametrize("teas", TODAYS.values(), ids=TODAYS)
@pytest.mark.parametrize(("card", "query", "words"), CHANGES.values(), ids=CHANGES)
def test_it_says_what_changed_and_finds_every_row_again(card, query, words, teas):
    today = shop(card, teas)
    explanation = jsoup.explain_selector(today, query, was=shop(CARD))
    assert today.select(explanation.suggestion).each_text == [price for _, price in teas]
    assert words in str(explanation)
    assert [reason.code for reason in explanation.reasons] == ["changed"]


def test_a_column_that_has_moved():
    was, today = (shop(row, around="<table>{}</table>") for row in (ROW, "<tr><td>{0}<td>Japan<td>{1}<td>yes"))
    better = jsoup.explain_selector(today, "td:nth-child(2)", was=was).suggestion
    assert today.select(better).each_text == ["4.50", "3.20", "3.20"]


@pytest.mark.parametrize("query", [".price", ".card:first-child h3"])
@pytest.mark.parametrize("teas", TODAYS.values(), ids=TODAYS)
def test_other_content_is_no_change(query, teas):
    explanation = jsoup.explain_selector(shop(CARD, teas), query, was=shop(CARD))
    assert (explanation.reasons, explanation.suggestion) == ([], None)


def test_what_is_gone_gets_no_suggestion():
    today = shop(CARD.replace("<span class=note>In stock</span>", "").replace("price", "notes"))
    explanation = jsoup.explain_selector(today, ".note", was=shop(CARD))
    assert (explanation.reasons[0].code, explanation.suggestion) == ("gone", None)
    assert "nothing on the earlier page either" in str(jsoup.explain_selector(today, ".tax", was=shop(CARD)))
    with pytest.raises(jsoup.JsoupError, match="Parse the markup first"):
        jsoup.explain_selector(today, ".note", was="<p>")


def test_a_new_hash_is_seen_without_the_earlier_page():
    card = (
        "<div class=Card_root__Zk3_p><b class=Price_label__77aQe>{0}</b><i class=Price_value__9zKq1>{1}</i></div>"
    )
    explanation = jsoup.explain_selector(shop(card), ".Card_root__1bQx9 .Price_value__a8Xb2")
    assert explanation.suggestion == ".Card_root__Zk3_p .Price_value__9zKq1"
    assert "`.Card_root__1bQx9` has become `.Card_root__Zk3_p`" in str(explanation)
    unknown = jsoup.explain_selector(
        shop("<div id=m></div><b class=css-7h2qa><i class=css-0p3zz>{1}</i></b>"), ".css-1x9k2"
    )
    assert (unknown.reasons[0].code, unknown.suggestion) == ("renamed", None)
    assert "script" not in f"{explanation} {unknown}"


@pytest.mark.parametrize(
    ("markup", "query"),
    [
        ("<table id=t><thead><tr><th>Tea<th>Price</table>", "#t tbody tr"),
        ("<table id=t><tr><th>Tea<th>Price</table>", "#t tr td"),
        ("<section class=offers><h2>Offers</h2><div></div></section>", ".offers .card"),
    ],
)
def test_a_script_is_blamed_for_what_holds_only_its_header(markup, query):
    explanation = jsoup.explain_selector(jsoup.parse(f"{markup}<script src=a.js></script>"), query)
    assert "holds only its header" in str(explanation)
    assert "script" not in str(jsoup.explain_selector(jsoup.parse(markup), query))


def test_both_causes_are_named():
    head = "<head><noscript><div>Turn it on</div></noscript><script src=a.js></script></head>"
    doc = jsoup.parse(f"{head}<body><div><table><tr><th>Tea</table></div>")
    told = str(jsoup.explain_selector(doc, "body > div:nth-child(1) > table td"))
    assert "scripting=True" in told
    assert "A script probably fills it" in told
