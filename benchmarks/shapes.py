"""How cost grows from 1,000 to 10,000 on markup that invites quadratic time. Run `python -m benchmarks.shapes`."""

import gc
import runpy
import sys
from collections.abc import Callable
from functools import partial

import jsoup_nb as jsoup
from benchmarks.measuring import Work, best_seconds, memory
from tests.suites import SUITES

MOST = 15
QUERIES = {"div div": "div div", ":nth-child": ":nth-child(2n+1)", "~": "* ~ *", ":has": "*:has(table, b)"}
# Below these, a ratio is that of two roundings.
LEAST_SECONDS, LEAST_BYTES = 0.0002, 10_000


def works_for(markup: str) -> dict[str, Work]:
    doc = jsoup.parse(markup)
    return {
        "parse": partial(jsoup.parse, markup),
        "trace": partial(jsoup.trace, markup),
        "diagnose": partial(jsoup.diagnose, markup),
        "outer_html": lambda: doc.outer_html,
        **{name: partial(doc.select, query) for name, query in QUERIES.items()},
    }


def growth(shape: Callable[[int], str]) -> dict[str, tuple[float, float]]:
    small, large = works_for(shape(1_000)), works_for(shape(10_000))
    gc.collect()
    gc.freeze()  # a collection should cost what the work made, not what this process holds besides
    ratios = {}
    for name in small:
        seconds = best_seconds({"small": small[name], "large": large[name]}, 5)
        peaks = memory(small[name])[1], memory(large[name])[1]
        ratios[name] = (
            seconds["large"] / max(seconds["small"], LEAST_SECONDS),
            peaks[1] / max(peaks[0], LEAST_BYTES),
        )
    gc.unfreeze()
    return ratios


if __name__ == "__main__":
    print(f"Time and peak memory at 10,000, with 1,000 as 1; at most {MOST}, or marked !")
    print(f"  {'':<34}", *(f"{name:>12}" for name in works_for("")))
    for title, shape in runpy.run_path(str(SUITES / "tools/shapes.py"))["SHAPES"].items():
        if title in sys.argv[1:] or not sys.argv[1:]:
            cells = (f"{'!' * (max(pair) > MOST)}{pair[0]:.1f} {pair[1]:4.1f}" for pair in growth(shape).values())
            print(f"  {title:<34}", *(f"{cell:>12}" for cell in cells), flush=True)
