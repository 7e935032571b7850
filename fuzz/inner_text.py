"""Compares `inner_text` with Chromium's `innerText` on generated markup, and shrinks each difference."""

import argparse
import re
from collections.abc import Sequence
from random import Random
from typing import Any

from playwright.sync_api import Browser, Page

import jsoup_nb as jsoup
from jsoup_nb.net.browser import with_browser

_PIXEL = "data:image/gif;base64,R0lGODlhAQABAAAAACH5BAEKAAEALAAAAAABAAEAAAICTAEAOw=="
_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:"
_START = f'<!DOCTYPE html><meta http-equiv=Content-Security-Policy content="{_POLICY}">'
# Every image loads, as it would for a reader, and no style sheet is left.
_READ = f"""cases => cases.map(markup => {{
  document.body.innerHTML = markup;
  for (const sheet of document.querySelectorAll("style, link")) sheet.remove();
  for (const image of document.querySelectorAll("img")) image.src = "{_PIXEL}";
  return document.body.innerText;
}})"""
_TAGS = """a b span span span div div p p br br pre h1 ul li table tr td td th tbody caption img input button select
option optgroup textarea details summary dialog noscript script template hr ruby rt rp nobr q label fieldset legend
video canvas wbr svg text math mi center xmp form x-y"""
_STYLES = {
    "display": "none none block inline inline-block flex inline-flex grid contents list-item table nonsense",
    "visibility": "hidden visible",
    "white-space": "pre pre-line pre-wrap nowrap normal",
    "text-transform": "uppercase lowercase capitalize",
    "float": "left",
    "position": "absolute relative",
}
_TEXTS = ["a", "tea", "Two words", " ", " ", "\n", " x ", "y\n z", "\t", "&nbsp;", "é  ß", "<!---->"]


class Chromium:
    """An offline page, with scripts off, that reads many bodies at a call."""

    def __init__(self) -> None:
        self._page = with_browser(_blank_page)

    def inner_texts(self, bodies: Sequence[str]) -> Any:
        return with_browser(lambda browser: self._page.evaluate(_READ, list(bodies)))

    def differing(self, bodies: Sequence[str]) -> list[str]:
        answers = zip(bodies, self.inner_texts(bodies), strict=True)
        return [body for body, theirs in answers if our_text(body) != theirs]


def _blank_page(browser: Browser) -> Page:
    page = browser.new_context(offline=True, java_script_enabled=False).new_page()
    page.set_content(_START)
    return page


def our_text(body: str) -> str:
    return jsoup.parse_fragment(body).inner_text


def generated(seed: int, number: int) -> str:
    chance = Random(f"{seed} {number}")
    tags = chance.sample(_TAGS.split(), 6)
    pieces = [chance.choice(["", "", "", "<table><tr><td>"])]
    for _ in range(chance.randint(2, 25)):
        roll, tag, name = chance.random(), chance.choice(tags), chance.choice(list(_STYLES))
        style = f' style="{name}:{chance.choice(_STYLES[name].split())}"'
        attribute = chance.choice([*[""] * 10, style, style, style, " hidden", " open"])
        pieces.append(
            chance.choice(_TEXTS) if roll < 0.5 else f"<{tag}{attribute}>" if roll < 0.82 else f"</{tag}>"
        )
    return "".join(pieces)


def shrunk(chromium: Chromium, body: str) -> str:
    while True:
        parts = re.finditer(r"<[^>]*>|[^<>]+(?![^<]*>)", body), re.finditer(r' style="[^"]*"| open| hidden', body)
        cuts = [body[: part.start()] + body[part.end() :] for kind in parts for part in kind]
        if not (simpler := chromium.differing(cuts)):
            return body
        body = simpler[0]


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--documents", type=int, default=5000)
    arguments.add_argument("--seed", type=int, default=0)
    arguments.add_argument("--shown", type=int, default=10, help="how many differences to shrink and print")
    options = arguments.parse_args()
    chromium = Chromium()
    differing = chromium.differing([generated(options.seed, number) for number in range(options.documents)])
    print(f"Seed {options.seed}: {len(differing):,} of {options.documents:,} texts differ from Chromium's")
    for body in dict.fromkeys(shrunk(chromium, body) for body in sorted(differing, key=len)[: options.shown]):
        print(f"{body!r}\n  ours {our_text(body)!r}, Chromium's {chromium.inner_texts([body])[0]!r}")


if __name__ == "__main__":
    main()
