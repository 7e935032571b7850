"""How often `selector_for` finds what a person would mean by two examples, going by model-labelled cases.

Each case is two random members of one of 200 random families of `benchmarks.examples`, as places in `body *`.
A model that saw the page, but neither that family nor our answer, wrote a selector for each natural reading.
"""

import json
from collections import Counter
from itertools import groupby
from pathlib import Path

import jsoup_nb as jsoup
from benchmarks.examples import LONGEST, families
from tests.suites import page_text


def main() -> None:
    cases = [json.loads(line) for line in Path(__file__).with_suffix(".jsonl").read_text("utf-8").splitlines()]
    right: Counter[str] = Counter()
    for name, on_page in groupby(cases, lambda case: case["page"]):
        doc = jsoup.parse(page_text(name))
        elements = doc.select("body *")
        family_of = {each: family for family in families(doc) for each in family}
        for case in on_page:
            pair = [elements[place] for place in case["examples"]]
            query = jsoup.selector_for(doc, *pair)
            found = set(doc.select(query)) if len(query) <= LONGEST else set()
            is_family = found == set(family_of[pair[0]])
            is_meant = any(found == set(doc.select(reading)) for reading in case["families"])
            right.update({"the family": is_family, "a reading": is_meant, "either": is_family or is_meant})
    print(f"{len(cases)} cases:", ", ".join(f"{count / len(cases):.1%} {name}" for name, count in right.items()))


if __name__ == "__main__":
    main()
