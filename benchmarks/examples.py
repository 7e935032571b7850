"""How often two members of a family give `selector_for` a short query for exactly that family.

A family is five or more elements with text that have the same tag and classes, as have their parents, and so on
up to the root. That takes nothing from the code under test. Give folders to try other pages.
"""

import argparse
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

import jsoup_nb as jsoup
from tests.suites import page_hashes, page_text

LONGEST = 80


def families(doc: jsoup.Document) -> list[list[jsoup.Element]]:
    paths: dict[object, int] = {}
    path_of: dict[object, int] = {}
    groups = defaultdict(list)
    for element in doc.select("body *"):
        path = path_of.get(element.parent), element.tag_name, frozenset(element.class_names)
        path_of[element] = paths.setdefault(path, len(paths))
        groups[path_of[element]].append(element)
    return [group for group in groups.values() if sum(each.has_text for each in group) >= 5]


def pages(folders: list[Path], most: int, chance: random.Random) -> Iterator[tuple[str, str]]:
    if not folders:
        yield from ((name, page_text(name)) for name in page_hashes())
    for folder in folders:
        paths = sorted(folder.rglob("*.html"))
        for path in chance.sample(paths, min(most, len(paths))):
            yield path.name, path.read_text("utf-8", "replace")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    parser.add_argument("--pages", type=int, default=30, help="how many to take from each folder")
    parser.add_argument("--families", type=int, default=1000, help="the most to take from each page")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--misses", action="store_true", help="print each")
    options = parser.parse_args()
    chance = random.Random(options.seed)
    outcomes: dict[str, int] = dict.fromkeys(("exact", "wider", "narrower", "other", "too long"), 0)
    lengths, seconds, parses = [], [], []
    for name, markup in pages(options.folders, options.pages, chance):
        start = time.process_time()
        doc = jsoup.parse(markup)
        parsing = time.process_time() - start
        every = families(doc)
        for family in chance.sample(every, min(options.families, len(every))):
            pair = chance.sample([each for each in family if each.has_text], 2)
            start = time.process_time()
            query = jsoup.selector_for(doc, *pair)
            seconds.append(time.process_time() - start)
            parses.append(seconds[-1] / parsing)
            found, wanted = set(doc.select(query)), set(family)
            outcome = "wider" if found > wanted else "narrower" if found < wanted else "other"
            outcome = "too long" if len(query) > LONGEST else "exact" if found == wanted else outcome
            outcomes[outcome] += 1
            lengths.append(len(query))
            if options.misses and outcome != "exact":
                path = " < ".join(each._label() for each in [pair[0], *pair[0].parents[:3]])
                print(f"{name}: {outcome}, {len(found)} for {len(wanted)}: {query}    ({path})")
    print(f"{len(lengths)} families:", ", ".join(f"{n / len(lengths):.1%} {name}" for name, n in outcomes.items()))
    print(f"Median length {statistics.median(lengths):.0f} characters")
    print(f"Median time {statistics.median(parses):.1f} times the page's parse; slowest call {max(seconds):.2f} s")


if __name__ == "__main__":
    main()
