"""The threads of one run: they take tasks until none is left, or until they are stopped."""

import math
import threading

from jsoup_nb.crawling.downloading.politeness import Stopped
from jsoup_nb.crawling.errand import Errand
from jsoup_nb.crawling.ledger import Ledger
from jsoup_nb.crawling.plan import Plan
from jsoup_nb.crawling.scheduling.protocol import Task

_SECONDS_BETWEEN_LOOKS = 0.1  # for work that another machine has added
_SECONDS_OF_GRACE = 2


class Crew:
    def __init__(self, plan: Plan, ledger: Ledger, workers: int, max_pages: int | None) -> None:
        self.stopping = threading.Event()
        self.error: BaseException | None = None
        self.ran_out_of_pages = False
        self._plan, self._ledger, self._workers = plan, ledger, workers
        self._allowance = math.inf if max_pages is None else max_pages
        self._change = threading.Condition()
        self._finished = 0
        self._busy = 0
        self._gone = 0
        self._fetching: dict[str, Task] = {}  # what can still be given up, in the order it was taken
        self._delivering = 0
        self._is_over = False
        self._one_item_at_a_time = threading.Lock()

    def start(self) -> None:
        for number in range(self._workers):
            # A download that hangs must not keep Python from exiting.
            thread = threading.Thread(target=self._work, name=f"jsoup_nb worker {number + 1}", daemon=True)
            thread.start()

    def wait(self, seconds: float) -> bool:
        """Whether the work is over."""
        with self._change:
            return self._change.wait_for(lambda: self.stopping.is_set() or self._gone == self._workers, seconds)

    def stop(self) -> None:
        with self._change:
            self.stopping.set()
            self._change.notify_all()

    def disband(self) -> None:
        """Let downloads finish if they soon do, and give the rest back. Pipelines always run to their end."""
        self.stop()
        try:
            with self._change:
                self._change.wait_for(lambda: not self._busy, _SECONDS_OF_GRACE)
                self._is_over = True
                self._change.wait_for(lambda: not self._delivering)
        finally:  # a second interrupt cuts the wait short
            with self._change:
                abandoned, self._fetching, self._is_over = self._fetching, {}, True
            for task in reversed(abandoned.values()):
                self._plan.scheduler.release(task)

    def _work(self) -> None:
        try:
            while task := self._next_task():
                self._do(task)
        except BaseException as error:
            self.error = self.error or error
            self.stop()
        finally:
            with self._change:
                self._gone += 1
                self._change.notify_all()

    def _next_task(self) -> Task | None:
        while True:
            with self._change:
                # A page in hand may turn out not to count, if robots.txt forbids it.
                self._change.wait_for(lambda: self.stopping.is_set() or self._allowance > 0 or not self._busy)
                if self.stopping.is_set() or self._allowance <= 0:
                    self.ran_out_of_pages = self._allowance <= 0
                    return None
                self._allowance -= 1
                self._busy += 1
                finished = self._finished
            task = None
            try:
                task = self._plan.scheduler.take()
            finally:
                with self._change:
                    if task and self._is_over:  # the scheduler was slow to answer
                        self._plan.scheduler.release(task)
                    elif task:
                        self._fetching[task.key] = task
                    else:
                        self._rest(has_fetched=False)
            if task or not self._plan.scheduler.unfinished():
                return task
            with self._change:
                self._change.wait_for(
                    lambda: self.stopping.is_set() or self._finished != finished,  # noqa: B023 - called at once
                    _SECONDS_BETWEEN_LOOKS,
                )

    def _do(self, task: Task) -> None:
        errand = None
        try:
            errand = Errand(task, self._plan, self._ledger, self.stopping)
            errand.fetch()
            with self._one_item_at_a_time:
                if not self._commit(task):
                    return
                try:
                    errand.deliver()
                except BaseException:
                    self._uncommit(task)
                    raise
            try:
                derived = errand.close()
                self._ledger.add(errand.outcome)
                self._plan.scheduler.finish(task, derived)
            finally:
                self._uncommit(None)
        except Stopped:
            pass
        finally:
            with self._change:
                self._finished += 1
                self._rest(has_fetched=errand is not None and errand.outcome.visit is not None)

    def _commit(self, task: Task) -> bool:
        with self._change:
            if not self._is_over:
                del self._fetching[task.key]
                self._delivering += 1
            return not self._is_over

    def _uncommit(self, unfinished: Task | None) -> None:
        with self._change:
            self._delivering -= 1
            if unfinished:
                self._fetching[unfinished.key] = unfinished
            self._change.notify_all()

    def _rest(self, *, has_fetched: bool) -> None:
        self._busy -= 1
        self._allowance += not has_fetched
        self._change.notify_all()
