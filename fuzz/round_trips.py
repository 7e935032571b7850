"""Compares `round_trip` with Chromium's own parse, serialise and parse: the verdict, and the markup between."""

import argparse
import json
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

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
    """Those that still disagree once the known departures of Chromium's parser have been cut out."""
    for case, theirs in zip(cases, chromium.trees(cases), strict=True):
        if theirs is None:
            counts["Chromium hung or crashed"] += 1
            continue
        trip = _round_trip(case)
        if not trip.is_stable:
            counts["unstable"] += 1
            counts["unstable, with a reason"] += trip.reason is not None
        counts["same verdict"] += _answer(trip)[0] == theirs[0]
        if _answer(trip) == theirs:
            counts["same verdict and markup"] += 1
        elif departure := _departure_behind(chromium, case):
            counts[f"known: {departure}"] += 1
        else:
            yield case


def _round_trip(case: Case) -> jsoup.RoundTrip:
    return jsoup.round_trip(case.markup, context=case.context, scripting=case.scripting)


def _answer(trip: jsoup.RoundTrip) -> Any:
    """As UTF-16 has it, where two lone surrogates that come together are one character."""
    return json.loads(json.dumps([trip.is_stable, trip.markup]))


def _departure_behind(chromium: RoundTripper, case: Case) -> str | None:
    """The departure without which the answers agree, or which only the second parse meets."""
    name = None
    while True:
        trip, (theirs,) = _round_trip(case), chromium.trees([case])
        if theirs is None or _answer(trip) == theirs:
            return name if theirs else None
        if not (cut := without_first_departure(case)):
            break
        case, name = cut
    # What the serialiser wrote cannot be cut out, so here only the markup between the parses must agree.
    in_second_parse = without_first_departure(case._replace(markup=trip.markup))
    return f"{in_second_parse[1]}, second parse" if in_second_parse and _answer(trip)[1] == theirs[1] else None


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
