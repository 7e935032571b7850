"""Does one piece of work for each file on all cores, and gives the results in the files' order."""

import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from typing import TypeVar

from jsoup_nb.exceptions import JsoupError

Task = TypeVar("Task")
Result = TypeVar("Result")

_AHEAD = 16  # tasks for each worker; their results wait in memory behind a slow one
_MOST_WORKERS = 61  # Windows allows no more


def in_order(
    work: Callable[[Task], Result], tasks: Sequence[Task], jobs: int | None, can_move: Callable[[Task], bool]
) -> Generator[Result, None, None]:
    """A task that cannot move to another process, as one that reads standard input cannot, is done in this one."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    workers = min(jobs or cores, sum(map(can_move, tasks)), _MOST_WORKERS)
    gc.freeze()  # then a collection costs only what the last file left
    try:
        if workers <= 1:
            yield from (_then_collect(work, task) for task in tasks)
        else:
            yield from _in_processes(work, tasks, workers, can_move)
    finally:
        gc.unfreeze()


def _in_processes(
    work: Callable[[Task], Result], tasks: Sequence[Task], workers: int, can_move: Callable[[Task], bool]
) -> Generator[Result, None, None]:
    pool = ProcessPoolExecutor(workers, initializer=_begin_worker)
    begun: deque[Future[Result] | None] = deque()
    try:
        for number, task in enumerate(tasks):
            for later in tasks[number + len(begun) : number + workers * _AHEAD]:
                begun.append(pool.submit(_then_collect, work, later) if can_move(later) else None)
            future = begun.popleft()
            yield future.result() if future else _then_collect(work, task)
    except BrokenProcessPool:
        raise JsoupError("A worker process was killed, perhaps for want of memory. Try --jobs 1.") from None
    finally:
        for worker in multiprocessing.active_children() if begun else ():  # an interrupt does not wait for them
            worker.terminate()
        pool.shutdown(cancel_futures=True)


def _then_collect(work: Callable[[Task], Result], task: Task) -> Result:
    """A tree is full of circles, so nothing else would free it before the next is built."""
    try:
        return work(task)
    finally:
        gc.collect()


def _begin_worker() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on
    threading.Thread(target=_end_with_parent, daemon=True).start()
    gc.freeze()
    gc.set_threshold(100_000)  # nearly all that is made lives until the file is done


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
