"""Puts one mistake at a random place in clean pages, and asks whether `diagnose` brings the page back.

The mistakes are model-written and the rules were tuned on them, so this is a guard against getting worse, and no
measure of quality. Run `python -m benchmarks.mistakes [rounds for each seed] [seeds]`.
"""

import re
import sys
import warnings
from functools import cache
from random import Random
from typing import NamedTuple

import jsoup_nb as jsoup
from benchmarks.planting import KINDS, CleanPage
from tests import suites

# These kinds only damage what was there. The others add something, so the page that they began with cannot return.
UNDOABLE = re.compile("unclosed|surplus|mistyped|without its bracket|missing quote|invisible")


class Score(NamedTuple):
    on_its_line: bool
    alone: bool
    clean: bool
    restored: bool | None


@cache
def clean_pages(largest, is_flat):
    """The real pages and the small fixed ones, with whatever `diagnose` finds in them fixed first."""
    real = [suites.page_text(name) for name in sorted(suites.page_hashes())]
    small = [case["fixed"] for case in suites.json_lines("mistakes/mistakes.jsonl")]
    fixed = [str(jsoup.diagnose(text.encode(), encoding="utf-8").fixed) for text in real if len(text) < largest]
    groups = [text for text in fixed if not jsoup.diagnose(text).errors], small
    return [
        [CleanPage(re.sub(r"(?m)^[\t ]+", "", text) if is_flat else text) for text in group] for group in groups
    ]


def broken_page(name, seed, largest, is_flat):
    """Three in four are real pages. One with no place for this kind of mistake is passed over."""
    random = Random(f"{name} {seed}")
    real, small = clean_pages(largest, is_flat)
    for _ in range(1000):
        page = random.choice(real if random.random() < 0.75 else small)
        try:
            text, offset = KINDS[name](page, random)
        except IndexError:
            continue
        return page.text, text, text.count("\n", 0, offset) + 1
    raise LookupError(f"No page has a place for: {name}")


def tree(text):
    return "".join(jsoup.parse(str(text)).outer_html.split())


def score(name, seed, largest=400_000, is_flat=False):
    """`is_flat` takes all indentation out of the page first."""
    original, text, line = broken_page(name, seed, largest, is_flat)
    with warnings.catch_warnings(action="ignore", category=UnicodeWarning):
        diagnosis = jsoup.diagnose(text.encode())
    errors, fixed = diagnosis.errors, diagnosis.fixed
    return Score(
        bool(errors) and errors[0].line == line,
        len(errors) == 1,
        not jsoup.diagnose(fixed).errors,
        tree(fixed) == tree(original) if UNDOABLE.search(name) else None,
    )


def spread(shares):
    low, high = (f"{share:.0%}" for share in (min(shares), max(shares)))
    return low if low == high else f"{low[:-1]} to {high}"


def row(title, scores_by_seed):
    columns = zip(*(zip(*scores, strict=True) for scores in scores_by_seed), strict=True)
    cells = ["" if None in column[0] else spread([sum(each) / len(each) for each in column]) for column in columns]
    print("| " + " | ".join([title, *cells]) + " |", flush=True)


def main(rounds=20, seeds=3):
    print("| Kind of mistake | On its line | The only error | `fixed` is clean | The tree comes back |")
    print("| --- |" + " --: |" * 4)
    for name, is_flat in [*((name, False) for name in KINDS), ("unclosed div", True), ("surplus end tag", True)]:
        scores = [
            [score(name, f"{seed} {turn}", is_flat=is_flat) for turn in range(rounds)] for seed in range(seeds)
        ]
        row(name.capitalize().replace("svg", "SVG") + ", with no indentation" * is_flat, scores)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
