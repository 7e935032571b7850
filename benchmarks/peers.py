"""Our speed and memory as ratios to other parsers'. Run `python -m benchmarks.peers [SECTION ...]`."""

import compileall
import json
import lzma
import resource
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any

import html5lib
import lxml.html
from bs4 import BeautifulSoup
from justhtml import JustHTML
from selectolax.lexbor import LexborHTMLParser

import jsoup_nb as jsoup
from benchmarks.measuring import best_seconds, memory, pages, report
from tests.suites import SUITES

LARGE = "wikipedia-2"
PARSERS: dict[str, Callable[[str], Any]] = {
    "jsoup_nb": jsoup.parse,
    "justhtml": partial(JustHTML, sanitize=False),
    "html5lib": html5lib.parse,
    "BeautifulSoup with html.parser": partial(BeautifulSoup, features="html.parser"),
    "BeautifulSoup with lxml": partial(BeautifulSoup, features="lxml"),
    "lxml (C)": lambda text: lxml.html.document_fromstring(text.encode(), lxml.html.HTMLParser(encoding="utf-8")),
    "selectolax (C)": LexborHTMLParser,
}
SELECTORS = [
    "a",
    "a[href]",
    "#content",
    ".reference",
    "div p",
    "ul > li",
    "h2 + p",
    "h2 ~ p",
    "table.infobox td",
    "a[href^='https://']",
    "img[src$='.png']",
    "a[title*='Zealand']",
    "h1, h2, h3",
    "li:first-child",
    "tr:nth-child(2n)",
    "p:last-of-type",
    "div:not(.thumb)",
    "li:has(> a)",
    "#bodyContent ol.references li cite a",
    "*",
]


def over_pages(functions: Mapping[str, Callable[[str], object]], rounds: int = 5) -> Counter[str]:
    total: Counter[str] = Counter()
    for text in pages().values():
        total.update(best_seconds({name: partial(each, text) for name, each in functions.items()}, rounds))
    return total


def parsing() -> None:
    print(f"Parsing {len(pages())} pages, with justhtml as 1")
    seconds = over_pages(PARSERS, 3)
    for name in PARSERS:
        report(name, seconds[name] / seconds["justhtml"], 0.5 if name == "jsoup_nb" else None)
    seconds = Counter()
    with lzma.open(SUITES / "detail-pages/sites.jsonl.xz") as sites:
        for text in (json.loads(site)["pages"][0]["html"] for site in sites):
            seconds.update(
                best_seconds({name: partial(PARSERS[name], text) for name in ("jsoup_nb", "justhtml")}, 3)
            )
    report("jsoup_nb on a page from each shop", seconds["jsoup_nb"] / seconds["justhtml"], 0.5)


def keeping() -> None:
    print(f"Memory that the tree of {LARGE} keeps, with the file as 1")
    text = pages()[LARGE]
    for name in ("jsoup_nb", "justhtml", "BeautifulSoup with lxml"):
        kept, _ = memory(partial(PARSERS[name], text))
        report(name, kept / len(text.encode()), 10 if name == "jsoup_nb" else None)


def selecting() -> None:
    print(f"{len(SELECTORS)} selectors on {LARGE}, searched before, with soupsieve as 1")
    trees = {"ours": jsoup.parse(pages()[LARGE]), "theirs": BeautifulSoup(pages()[LARGE], "html5lib")}
    seconds: Counter[str] = Counter()
    for query in SELECTORS:
        seconds.update(best_seconds({name: partial(tree.select, query) for name, tree in trees.items()}, 3))
    report("jsoup_nb", seconds["ours"] / seconds["theirs"], 0.33)


def writing() -> None:
    print("Writing the pages out, with justhtml as 1")
    seconds: Counter[str] = Counter()
    for text in pages().values():
        ours, theirs = jsoup.parse(text), JustHTML(text, sanitize=False)
        works = {name: partial(getattr, ours, name) for name in ("outer_html", "text")}
        works |= {"their outer_html": partial(theirs.to_html, pretty=False), "their text": theirs.to_text}
        seconds.update(best_seconds(works))
    for name in ("outer_html", "text"):
        report(name, seconds[name] / seconds[f"their {name}"], 1)


def tracing() -> None:
    print("Tracing")
    seconds = over_pages({"parse": jsoup.parse, "trace": jsoup.trace}, 3)
    report("time for the pages, with our parse as 1", seconds["trace"] / seconds["parse"], 8)
    text = pages()[LARGE]
    kept, peak = memory(partial(jsoup.trace, text))
    report(f"memory kept for {LARGE}, with the file as 1", kept / len(text.encode()), 40)
    report("and at its peak", peak / len(text.encode()), 40)


def importing() -> None:
    def seconds(module: str) -> float:
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([sys.executable, "-c", f"import {module}"], check=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    compileall.compile_dir(Path(jsoup.__file__).parent, quiet=1)  # as pip has done for bs4
    print("Importing, less Python's own start, with bs4 as 1")
    bare, ours, theirs = map(
        min, zip(*([seconds(each) for each in ("sys", "jsoup_nb", "bs4")] for _ in range(9)), strict=True)
    )
    report("jsoup_nb", (ours - bare) / (theirs - bare), 1)


if __name__ == "__main__":
    for section in (parsing, keeping, selecting, writing, tracing, importing):
        if section.__name__ in sys.argv[1:] or not sys.argv[1:]:
            section()
