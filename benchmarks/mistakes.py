"""Puts one mistake at a random place in clean pages, and scores what `diagnose` says.

python -m benchmarks.mistakes [rounds for each kind] [seed]
"""

import sys
import time
import warnings
from functools import cache
from random import Random

import jsoup_nb as jsoup
from benchmarks.slips import KINDS, CleanPage
from tests import suites


@cache
def clean_pages(largest):
    """The real pages and the small fixed ones, with whatever `diagnose` finds in them mended first."""
    real = [suites.page_text(name) for name in sorted(suites.page_hashes())]
    small = [case["fixed"] for case in suites.json_lines("mistakes/mistakes.jsonl")]
    mended = [str(jsoup.diagnose(text.encode(), encoding="utf-8").fixed) for text in real if len(text) < largest]
    return [CleanPage(text) for text in mended if not jsoup.diagnose(text).errors], list(map(CleanPage, small))


def broken_page(name, seed, largest):
    """Three in four are real pages. One with no place for this kind of mistake is passed over."""
    random = Random(f"{name} {seed}")
    real, small = clean_pages(largest)
    for _ in range(1000):
        try:
            text, offset = KINDS[name](random.choice(real if random.random() < 0.75 else small), random)
        except IndexError:
            continue
        return text, text.count("\n", 0, offset) + 1
    raise LookupError(f"No page has a place for: {name}")


def score(name, seed, largest=400_000):
    """Is the first error on the right line, how many more are there, and does `fixed` leave none?"""
    text, line = broken_page(name, seed, largest)
    with warnings.catch_warnings(action="ignore", category=UnicodeWarning):
        diagnosis = jsoup.diagnose(text.encode())
    errors = diagnosis.errors
    return (
        bool(errors) and errors[0].line == line,
        max(len(errors) - 1, 0),
        not jsoup.diagnose(diagnosis.fixed).errors,
    )


def slowest_ratio():
    def seconds(work, text):
        started = time.process_time()
        work(text)
        return time.process_time() - started

    texts = [suites.page_text(name) for name in suites.page_hashes()]
    return max(
        min(seconds(jsoup.diagnose, text) for _ in range(3)) / min(seconds(jsoup.parse, text) for _ in range(3))
        for text in texts
    )


def row(title, scores):
    right, surplus, mended = (sum(column) / len(scores) for column in zip(*scores, strict=True))
    return f"| {title} | {right:.1%} | {surplus:.2f} | {mended:.1%} |".replace(".0%", "%")


def main(rounds=50, seed=0):
    print("| Kind of mistake | First error on the right line | Surplus findings for each page | `fixed` is clean |")
    print("| --- | --: | --: | --: |")
    everything = []
    for name in KINDS:
        scores = [score(name, f"{seed} {turn}") for turn in range(rounds)]
        print(row(name.capitalize().replace("svg", "SVG"), scores), flush=True)
        everything += scores
    print(row("**All**", everything))
    print(f"\nOn the real pages, diagnose takes at most {slowest_ratio():.1f} times as long as parse.")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
