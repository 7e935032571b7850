"""CPU time and memory, measured alike for us and for our peers."""

import gc
import gzip
import resource
import time
import tracemalloc
from collections.abc import Callable, Mapping
from functools import cache

from tests.suites import SUITES

Work = Callable[[], object]


@cache
def pages() -> dict[str, str]:
    paths = sorted((SUITES / "pages").glob("*.html.gz"))
    if not paths:
        raise SystemExit(f"There are no pages in {SUITES}; set JSOUP_NB_SUITES to the folder of the shared suites.")
    return {path.name.removesuffix(".html.gz"): gzip.decompress(path.read_bytes()).decode() for path in paths}


def _cpu_so_far() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def cpu_seconds(work: Work) -> float:
    """Collecting stays on, and the processes that it waits for count."""
    gc.collect()
    began = _cpu_so_far()
    result = work(), [[] for _ in range(1000)]  # the lists set off any collection that is due
    seconds = _cpu_so_far() - began
    del result
    return seconds


def best_seconds(works: Mapping[str, Work], rounds: int = 5) -> dict[str, float]:
    """The contestants take turns, so that a busy moment hurts none more than another."""
    best = dict.fromkeys(works, float("inf"))
    for _ in range(rounds):
        for name, work in works.items():
            best[name] = min(best[name], cpu_seconds(work))
    return best


def memory(work: Work) -> tuple[int, int]:
    """The bytes that its result keeps, and the most that it used at once."""
    gc.collect()
    tracemalloc.start()
    result = work()
    gc.collect()
    kept, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    del result
    return kept, peak


def report(label: str, ratio: float, most: float | None = None) -> None:
    verdict = "" if most is None else f"at most {most:g}" + ": MISSED" * (ratio > most)
    print(f"  {label:<52}{ratio:6.2f}  {verdict}".rstrip(), flush=True)
