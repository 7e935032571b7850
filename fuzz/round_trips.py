"""Compares `round_trip` with Chromium's own parse, serialise and parse: the verdict, and the markup between."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator

import jsoup_nb as jsoup
from fuzz.chromium import generated
from fuzz.departures import without_first_departure
from fuzz.soup import Case
from fuzz.trees import Chromium, _expression

_BATCH = 500


class RoundTripper(Chromium):
    """Where `Chromium` answers with a tree, this answers with `[is_stable, markup]`."""

    def __init__(self) -> None:
        super().__init__()
        self._script = f"cases => {_expression('fuzz', 'round_trips.js')}(cases)"


def disagreements(chromium: RoundTripper, cases: list[Case], counts: Counter[str]) -> Iterator[Case]:
    """Those that no known departure of Chromium's parser accounts for."""
    for case, theirs in zip(cases, chromium.trees(cases), strict=True):
        if theirs is None:
            counts["Chromium hung or crashed"] += 1
            continue
        trip = jsoup.round_trip(case.markup, context=case.context, scripting=case.scripting)
        if not trip.is_stable:
            counts["unstable"] += 1
            counts["unstable, with a reason"] += trip.reason is not None
        # As UTF-16 has it, where two lone surrogates that come together are one character.
        ours = json.loads(json.dumps([trip.is_stable, trip.markup]))
        counts["same verdict"] += ours[0] == theirs[0]
        if ours == theirs:
            counts["same verdict and markup"] += 1
        elif cut := without_first_departure(case) or without_first_departure(case._replace(markup=trip.markup)):
            counts[f"known: {cut[1]}"] += 1
        else:
            yield case


def main() -> int:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("--documents", type=int, default=10_000)
    arguments.add_argument("--seed", type=int, default=0)
    options = arguments.parse_args()
    chromium, counts = RoundTripper(), Counter[str]()
    faults: list[Case] = []
    for start in range(0, options.documents, _BATCH):
        numbers = range(start, min(start + _BATCH, options.documents))
        faults += disagreements(chromium, [generated(options.seed, number) for number in numbers], counts)
    print(f"Chromium {chromium.version}, seed {options.seed}: {options.documents:,} documents")
    for name, count in counts.most_common():
        print(f"{count:7,} {name}")
    print(f"{len(faults):7,} other differences")
    for case in sorted(faults, key=lambda case: len(case.markup))[:20]:
        print(ascii(case), ascii(chromium.trees([case])[0]), sep="\n  Chromium: ")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
