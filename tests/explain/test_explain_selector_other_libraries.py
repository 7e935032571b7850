"""`explain_selector` on pages made for scripts, and on queries made for other tools."""

import pytest

import jsoup_nb as jsoup

FOOTER = "<footer><div><span>Legal</span></div></footer>"
APP = f"<div id=root>\n</div>{FOOTER}<script src=app.js></script>"
PIXEL = "<!doctype html><head><noscript><img src=x></noscript>{}</head><body><div>a</div><div>b</div>"
SHOP = "<h1 class=price>Hello, world</h1><p>Cost: $5 (today) <a href=x>Read more</a><p>a table 'of' price"


@pytest.mark.parametrize(
    ("markup", "query", "code", "phrase", "suggestion"),
    [
        (APP, "#root > div > span", "empty-container", "is empty in the source", None),
        (APP, "#root:has(span)", "empty-container", "script probably fills it", None),
        (APP, "#root:contains(Tea)", "empty-container", "`#root`", None),
        (APP, ".product", "empty-container", "`#root`", None),
        (APP.replace("\n", "<p>Loading…</p>"), "#root div span", "empty-container", "placeholder", None),
        (APP.replace("\n", "<i class=spinner></i>"), "#root .spiner", "misspelt", "spinner", "#root .spinner"),
        (APP.replace("src=", "type=application/json src="), "#root span", "elsewhere", "none that is", None),
        (f"<div id=a>x</div>{FOOTER}", "#a > div > span", "elsewhere", "none that is", None),
        (f"<nav>x</nav>{FOOTER}", "nav span", "elsewhere", "none that is", None),
        ("<div id=a>x</div><p class=b>", "#a.b", "absent", "none of them", None),
        ("<div id=a><b>x</b></div><ul><li><b>", "#a ul b", "elsewhere", "none that is", None),
        (PIXEL.format("<title>t</title>"), "body > div:nth-child(2)", "scripting", "The <img> at 1:32", None),
        (PIXEL.format("<title>t</title>"), "head > title", "scripting", "scripting=True", None),
        (PIXEL.format(""), "body > div:nth-child(2)", "scripting", "not the same as here", None),
        (SHOP, 'p:contains("Cost")', "quotes", "without quotes", "p:contains(Cost)"),
        (SHOP, "p:has(a:containsOwn('Read'))", "quotes", "without quotes", "p:has(a:containsOwn(Read))"),
        (SHOP, 'p:matches("C.st")', "quotes", "without quotes", "p:matches(C.st)"),
        (SHOP, "h1::text", "parsel", ".select('h1').each_text", "h1 > ::text"),
        (SHOP, "p a::attr(href)", "parsel", ".each_attr('href')", "p a[href]"),
        (SHOP, "Read more", "plain-text", ".find_text('Read more')", ":containsOwn(Read more)"),
        (SHOP, "Hello, world", "plain-text", "find_text", ":containsOwn(Hello, world)"),
        (SHOP, "Cost: $5 (today)", "plain-text", "find_text", r":containsOwn(Cost: $5 \(today\))"),
        (SHOP, "table", "absent", "Nothing in this tree", None),
        (SHOP, "price", "misspelt", "It is a class", ".price"),
    ],
)
def test_the_reason(markup, query, code, phrase, suggestion):
    answer = jsoup.explain_selector(jsoup.parse(markup), query)
    assert ([reason.code for reason in answer.reasons], answer.suggestion) == ([code], suggestion)
    assert phrase in str(answer)
    assert code.replace("-", " ") in answer._repr_html_()


def test_an_edit_is_blamed_on_neither_a_script_nor_a_noscript():
    doc = jsoup.parse(PIXEL.format("") + "<main id=root><p>Tea</p></main><script>go()</script>")
    doc.select("p").remove()
    assert [reason.code for reason in jsoup.explain_selector(doc, "#root p").reasons] == ["removed"]


def test_a_noscript_that_changes_nothing_is_not_mentioned():
    assert jsoup.explain_selector(jsoup.parse(PIXEL.format("")), "body > div").reasons == []
