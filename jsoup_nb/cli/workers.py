"""Does one piece of work for each file on all cores, and gives the results in the files' order."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import Self, TypeVar

from jsoup_nb.exceptions import JsoupError

Task = TypeVar("Task")
Result = TypeVar("Result")

_MOST_WORKERS = 61  # Windows allows no more
_BATCH_SIZE, _LEAST_SIZE = 50_000, 1000  # small files travel together, as handing work over takes time too
_AHEAD = 16  # batches for each worker; their results wait in memory behind a slow one
_MOST_GARBAGE = 10_000  # objects; so few are still in the processor's cache


class Workers:
    """The processes start when there is first enough to share out, and serve until the block ends."""

    def __init__(self, jobs: int | None, file_count: int) -> None:
        cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
        self._count = min(jobs or cores, file_count, _MOST_WORKERS)
        self._pool: ProcessPoolExecutor | None = None
        self._others = set(multiprocessing.active_children())

    def __enter__(self) -> Self:
        self._threshold = gc.get_threshold()
        _collect_seldom()
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        gc.unfreeze()
        gc.set_threshold(*self._threshold)
        if self._pool:
            if kind:  # an interrupt does not wait for them
                for worker in set(multiprocessing.active_children()) - self._others:
                    worker.terminate()
            self._pool.shutdown(cancel_futures=True)
        if kind is BrokenProcessPool:
            raise JsoupError("A worker process was killed, perhaps for want of memory. Try --jobs 1.") from None

    def in_order(
        self, work: Callable[[Task], Result], tasks: Sequence[Task], size_of: Callable[[Task], int | None]
    ) -> Iterator[Result]:
        """A task with no size, as one that reads a pipe has none, is done in this process."""
        batches = list(_batches(tasks, size_of)) if self._count > 1 else []
        if sum(bool(size) for size, _ in batches) < 2:
            yield from (_after_collecting(work, task) for task in tasks)
            return
        self._pool = pool = self._pool or ProcessPoolExecutor(self._count, initializer=_begin_worker)
        begun: dict[int, Future[list[Result]]] = {}
        ahead = self._count * _AHEAD

        def begin(first: int) -> None:
            """The largest first, so that no core is left with one when the others have finished."""
            numbered = enumerate(batches[first : first + ahead], first)
            for number, (size, batch) in sorted(numbered, key=lambda each: -each[1][0]):
                if size:
                    begun[number] = pool.submit(_do_all, work, batch)

        begin(0)
        for number, (size, batch) in enumerate(batches):
            if number % ahead == 0:
                begin(number + ahead)
            yield from begun.pop(number).result() if size else _do_all(work, batch)


def _batches(tasks: Sequence[Task], size_of: Callable[[Task], int | None]) -> Iterator[tuple[int, list[Task]]]:
    """Each with its size, which is 0 for a task that has none."""
    total, batch = 0, list[Task]()
    for task in tasks:
        size = size_of(task)
        if batch and (size is None or total + size > _BATCH_SIZE):
            yield total, batch
            total, batch = 0, []
        if size is None:
            yield 0, [task]
        else:
            total += max(size, _LEAST_SIZE)
            batch.append(task)
    if batch:
        yield total, batch


def _do_all(work: Callable[[Task], Result], tasks: list[Task]) -> list[Result]:
    return [_after_collecting(work, task) for task in tasks]


def _after_collecting(work: Callable[[Task], Result], task: Task) -> Result:
    """Collecting comes first, so that no result waits for it and the last file needs none."""
    new_objects, young_collections, _ = gc.get_count()
    if new_objects > _MOST_GARBAGE or young_collections:
        gc.collect(1)  # a tree has reference cycles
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
