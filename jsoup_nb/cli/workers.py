"""Does one piece of work for each file on all cores, and gives the results in the files' order."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from jsoup_nb.exceptions import JsoupError
from jsoup_nb.garbage_collection import TreeCollector

Task = TypeVar("Task")
Result = TypeVar("Result")

_BATCH = 16  # tasks for each worker; their results wait in memory behind a slow one
_MOST_WORKERS = 61  # Windows allows no more
_collector = TreeCollector()  # each process has its own


def in_order(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int | None, size_of: Callable[[Task], int | None]
) -> Generator[Result, None, None]:
    """A task with no size, as one that reads a pipe has none, is done in this process."""
    sizes = {number: size for number, task in enumerate(tasks) if (size := size_of(task)) is not None}
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(jobs or cores, len(sizes), _MOST_WORKERS)
    threshold = gc.get_threshold()
    _collect_seldom()
    try:
        if workers <= 1:
            yield from (_after_collecting(work, task) for task in tasks)
        else:
            yield from _in_processes(work, tasks, workers, sizes)
    finally:
        gc.unfreeze()
        gc.set_threshold(*threshold)


def _in_processes(
    work: Callable[[Task], Result], tasks: Sequence[Task], workers: int, sizes: dict[int, int]
) -> Generator[Result, None, None]:
    others = set(multiprocessing.active_children())
    pool, batch = ProcessPoolExecutor(workers, initializer=_begin_worker), workers * _BATCH
    begun: dict[int, Future[Result]] = {}

    def begin_batch(first: int) -> None:
        """The largest first, so that no core is left with one when the others have finished."""
        numbers = [number for number in range(first, first + batch) if number in sizes]
        for number in sorted(numbers, key=sizes.__getitem__, reverse=True):
            begun[number] = pool.submit(_after_collecting, work, tasks[number])

    try:
        begin_batch(0)
        for number, task in enumerate(tasks):
            if number % batch == 0:
                begin_batch(number + batch)
            result = begun[number].result() if number in begun else _after_collecting(work, task)
            begun.pop(number, None)
            yield result
    except BrokenProcessPool:
        raise JsoupError("A worker process was killed, perhaps for want of memory. Try --jobs 1.") from None
    finally:
        if begun:  # an interrupt does not wait for them
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
        pool.shutdown(cancel_futures=True)


def _after_collecting(work: Callable[[Task], Result], task: Task) -> Result:
    """Collecting comes first, so that no result waits for it and the last file needs none."""
    _collector.collect_if_due()
    return work(task)


def _collect_seldom() -> None:
    gc.freeze()  # then a collection costs only what the last file left
    gc.set_threshold(500_000)  # nearly all that is made lives until the file is done


def _begin_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _collect_seldom()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
