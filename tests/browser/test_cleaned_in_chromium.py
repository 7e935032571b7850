"""Chromium finds nothing outside the safelist in cleaned HTML, however it is parsed."""

import json
import os
import random
from itertools import accumulate

import pytest

import jsoup_nb as jsoup
from tests.safety.soup import Rules, cases

ROUNDS = int(os.environ.get("JSOUP_NB_ROUNDS", "1200"))

# The policy stops scripts and requests, while the parser still sees scripting as on. Frames inherit it.
PAGE = (
    """<!DOCTYPE html><meta http-equiv="Content-Security-Policy" content="default-src 'none'"><iframe></iframe>"""
)
READ = """(pieces) => {
  const elements = (root, frame = []) => [...root.querySelectorAll("*")].flatMap((element) => [
    ...(frame.includes(element) && !element.attributes.length ? [] :
      [[element.localName, Object.fromEntries([...element.attributes].map((a) => [a.name, a.value]))]]),
    ...(element.content?.nodeType ? elements(element.content) : []),
  ]);
  const whole = (page) => elements(page, [page.documentElement, page.head, page.body]);
  const fragment = (owner, html) => elements(Object.assign(owner.createElement("div"), { innerHTML: html }));
  const inert = new DOMParser().parseFromString("<!DOCTYPE html>", "text/html");
  const live = document.querySelector("iframe").contentDocument;
  return JSON.stringify(pieces.map((html) => {
    live.open();
    live.write(html);
    live.close();
    return {
      "document, scripting off": whole(new DOMParser().parseFromString(html, "text/html")),
      "document, scripting on": whole(live),
      "fragment, scripting off": fragment(inert, html),
      "fragment, scripting on": fragment(document, html),
    };
  }));
}"""


@pytest.fixture
def read(page):
    page.context.route("**/*", lambda route: route.abort())
    page.set_content(PAGE)
    return lambda pieces: json.loads(page.evaluate(READ, pieces))


def test_the_four_readings_differ_in_scripting_as_they_claim(read):
    [readings] = read(['<p><noscript><style></noscript><img src="x"></style></noscript>'])
    found = {way: [name for name, _ in elements] for way, elements in readings.items()}
    assert found == {
        "document, scripting off": ["p", "noscript", "style"],
        "document, scripting on": ["p", "noscript", "img"],
        "fragment, scripting off": ["p", "noscript", "style"],
        "fragment, scripting on": ["p", "noscript", "img"],
    }


def test_cleaned_soup_holds_only_what_is_allowed(read):
    for start in range(0, ROUNDS, 400):
        batch = list(cases(range(10**6 + start, 10**6 + start + 400)))
        cleaned = [jsoup.clean(markup, rules.safelist, base_uri=base) for markup, rules, base in batch]
        for (markup, rules, _), html, readings in zip(batch, cleaned, read(cleaned), strict=True):
            for way, elements in readings.items():
                assert rules.violations(elements) == [], (way, markup, html)


PIECES = """div p h2 ul li blockquote pre center section dl dd table tr td th caption br hr b i a span font
    span|display:block span|float:left div|display:flex div|display:grid b|position:absolute
    div|display:inline""".split()  # noqa: SIM905
WORDS = """(pieces) => pieces.map((html) => {
  document.body.innerHTML = html;
  return document.body.innerText.split(/\\s+/).filter(Boolean);
})"""


def nested(chance, depth):
    if not depth or chance.random() < 0.3:
        return chance.choice(["a", "b", "c", "d ", " e"])
    tag, _, style = chance.choice(PIECES).partition("|")
    inside = "".join(nested(chance, depth - 1) for _ in range(chance.randint(1, 3)))
    if tag in ("table", "tr", "td", "th", "caption"):
        return f"<table><tr><td>{inside}<th>{nested(chance, depth - 1)}<tr><td>f</table>"
    return f"<{tag}{style and f' style={style}'}>{inside}</{tag}>"


@pytest.mark.parametrize("name", ["none", "simple_text", "basic", "relaxed"])
def test_words_that_chromium_shows_apart_stay_apart(page, name):
    chance = random.Random(0)
    pieces = ["".join(nested(chance, 3) for _ in range(3)) for _ in range(ROUNDS // 8)]
    cleaned = [jsoup.clean(markup, getattr(jsoup.Safelist, name)()) for markup in pieces]
    page.set_content("<!DOCTYPE html>")
    for markup, *shown in zip(pieces, page.evaluate(WORDS, pieces), page.evaluate(WORDS, cleaned), strict=True):
        before, after = (set(accumulate(map(len, words))) for words in shown)
        # A block that is kept without its `display: inline` parts more than it did.
        assert before <= after if name == "relaxed" else before == after, markup


def test_nesting_past_the_depth_at_which_chromium_flattens_lets_nothing_in(read):
    tags = {"div", "svg", "foreignobject", "math", "mtext", "style", "table", "caption", "noscript"}
    rules = Rules(jsoup.Safelist().add_tags(*tags), tags, set())
    holders = ["", "<svg>", "<svg><foreignObject>", "<math><mtext><table><caption>", "<noscript>"]
    payload = "<style></noscript><img src=x onerror=x></style>"
    pieces = ["<div>" * depth + holder + payload for depth in range(506, 514) for holder in holders]
    for readings in read([jsoup.clean(markup, rules.safelist) for markup in pieces]):
        for elements in readings.values():
            assert len(elements) > 500
            assert rules.violations(elements) == []


def test_a_leading_newline_and_a_carriage_return_reach_the_browser(page):
    html = jsoup.clean("<pre>\n\na&#13;b</pre>", jsoup.Safelist.basic())
    script = "(html) => new DOMParser().parseFromString(html, 'text/html').body.textContent"
    assert page.evaluate(script, html) == "\na\rb"
