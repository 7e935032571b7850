"""Compares our trees with Chromium's, and shrinks each difference that is not a known departure."""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from itertools import product
from random import Random

from fuzz.departures import without_first_departure
from fuzz.soup import Case, html_case
from fuzz.trees import Chromium, our_tree

_BATCH = 1000
_MOST_SHRUNK = 40


def generated(seed: int, number: int) -> Case:
    case = html_case(Random(f"{seed} {number}"))
    # Chromium can parse neither a document nor a template's content with scripting on, unless scripts run.
    return case._replace(scripting=False) if case.context in (None, "template") else case


def unexplained(chromium: Chromium, cases: list[Case], departures: Counter[str]) -> list[Case]:
    """The cases that still differ once the known departures, which are counted, have been cut out."""
    faults = []
    while differing := chromium.differing(cases):
        cases = []
        for case in differing:
            if cut := without_first_departure(case):
                cases.append(cut[0])
                departures[cut[1]] += 1
            else:
                faults.append(case)
    return faults


def shrunk(chromium: Chromium, case: Case) -> Case:
    """A case that still differs, with all cut from it that can be."""
    while True:
        differing = (each for cases in _simpler(case) for each in chromium.differing(cases))
        if not (simpler := next((each for each in differing if not without_first_departure(each)), None)):
            return case
        case = simpler


def _simpler(case: Case) -> Iterator[list[Case]]:
    """In batches, the boldest cuts first."""
    markup = case.markup
    yield [each for each in (Case(markup), Case(markup, case.context)) if each != case]
    tags = [0, *(at for at, char in enumerate(markup) if at and char == "<"), len(markup)]
    characters = range(len(markup) + 1)
    for edges, width in (*product([tags], (8, 4, 2, 1)), *product([characters], (16, 5, 2, 1))):
        cuts = zip(edges, edges[width:], strict=False)
        yield [case._replace(markup=markup[:start] + markup[end:]) for start, end in cuts]


def _show(chromium: Chromium, case: Case) -> None:
    print(ascii(case))
    ours, theirs = our_tree(case), chromium.trees([case])[0] or []
    for name, rows in (("ours", ours), ("Chromium", theirs)):
        print(f"  {name:8}", *(ascii(row[:4]) for row in rows))


def main() -> int:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--documents", type=int, default=100_000)
    arguments.add_argument("--seed", type=int, default=0)
    options = arguments.parse_args()
    chromium, departures = Chromium(), Counter[str]()
    faults: list[Case] = []
    for start in range(0, options.documents, _BATCH):
        numbers = range(start, min(start + _BATCH, options.documents))
        faults += unexplained(chromium, [generated(options.seed, number) for number in numbers], departures)
    print(f"Chromium {chromium.version}, seed {options.seed}: {options.documents:,} documents")
    for name, count in departures.most_common():
        print(f"{count:7,} known: {name}")
    for case in chromium.unanswered:
        print(f"Chromium hung or crashed on {case!a}")
    print(f"{len(faults):7,} other differences", flush=True)
    shortest = sorted(faults, key=lambda case: len(case.markup))[:_MOST_SHRUNK]
    for case in dict.fromkeys(shrunk(chromium, case) for case in shortest):
        _show(chromium, case)
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
