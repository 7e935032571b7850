"""How a crawl scales: with workers, and in memory. Run `python -m benchmarks.crawl`."""

import gc
import multiprocessing
import time
import tracemalloc
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from sys import getsizeof

from jsoup_nb.crawl import Crawler, MemoryScheduler
from tests.crawl.site import Linked, numbered, serving

FILLER = "<p>Some <b>words</b> to parse.</p>" * 40


def _serve(pipe: Connection, count: int, latency: float, fan: int) -> None:
    with serving(numbered(count, latency, fan, FILLER), keeps_notes=False) as site:
        pipe.send(f"{site.url}/0")
        pipe.recv()


@contextmanager
def site_of(count: int, latency: float = 0, fan: int = 10) -> Iterator[str]:
    """In a process of its own, so that it takes none of the crawler's time or memory."""
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.Process(target=_serve, args=(theirs, count, latency, fan), daemon=True)
    process.start()
    try:
        yield ours.recv()
    finally:
        process.kill()


def seconds(start: str, workers: int) -> float:
    began = time.perf_counter()
    result = Crawler(Linked, workers=workers, delay=0, progress=False).run(start)
    assert result.page_count == len(result.items) == 200
    return time.perf_counter() - began


def memory(count: int) -> tuple[int, int]:
    """The most that was alive at any hundredth page: outside the scheduler, and in it."""
    samples = []

    def sample(item: Linked) -> None:
        if int(item.title) % 100 == 99:
            gc.collect()
            samples.append((tracemalloc.get_traced_memory()[0], _size_of(scheduler)))

    with site_of(count) as start:
        scheduler = MemoryScheduler()
        tracemalloc.start()
        result = Crawler(Linked, delay=0, pipelines=sample, scheduler=scheduler, progress=False).run(start)
        tracemalloc.stop()
    assert result.page_count == count
    return max(total - urls for total, urls in samples), max(urls for _, urls in samples)


def _size_of(scheduler: MemoryScheduler) -> int:
    queued = sum(getsizeof(task) + getsizeof(task.data) for task in scheduler._derived)
    return (
        getsizeof(scheduler._owners)
        + sum(map(getsizeof, scheduler._owners))
        + getsizeof(scheduler._derived)
        + queued
    )


if __name__ == "__main__":
    with site_of(200, latency=0.05) as url:
        one, eight = seconds(url, 1), seconds(url, 8)
    print(f"200 pages at 50 ms: 1 worker {one:.2f} s, 8 workers {eight:.2f} s: {one / eight:.1f} times as fast")
    for pages in (1_000, 10_000):
        rest, seen = memory(pages)
        print(f"{pages:,} pages: {rest / 1e6:.2f} MB, and {seen / 1e6:.2f} MB of URLs seen or waiting")
