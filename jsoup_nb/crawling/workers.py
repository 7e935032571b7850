"""The threads of one run: they take tasks until none is left, or until they are stopped.

A task is first fetched, when it can still be given back, and then delivered, when it cannot.
The tasks of a host that has asked for a pause are set aside, so that other hosts go on meanwhile.
"""

import math
import threading
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from itertools import chain

from jsoup_nb.crawling.downloading.pauses import Paused
from jsoup_nb.crawling.downloading.politeness import Stopped
from jsoup_nb.crawling.errors import SchedulerError
from jsoup_nb.crawling.job import PageJob
from jsoup_nb.crawling.recorder import CrawlRecorder
from jsoup_nb.crawling.scheduling.protocol import Task
from jsoup_nb.crawling.settings import CrawlSettings

_SECONDS_BETWEEN_POLLS = 0.1  # for work that another machine has added
_SECONDS_OF_GRACE = 2
_SECONDS_TO_GIVE_BACK = 10
_MOST_SET_ASIDE = 1000  # each is held, and so kept from other machines


class WorkerPool:
    def __init__(
        self, settings: CrawlSettings, recorder: CrawlRecorder, workers: int, max_pages: int | None
    ) -> None:
        self.stopping = threading.Event()
        self.error: BaseException | None = None
        self.ran_out_of_pages = False
        self.left_paused_hosts = False
        self._settings, self._recorder, self._workers = settings, recorder, workers
        self._threads: list[threading.Thread] = []
        self._change = threading.Condition()  # guards all that follows
        self._pages_left = math.inf if max_pages is None else max_pages
        self._tasks_done = 0
        self._workers_busy = 0
        self._workers_finished = 0
        self._fetching: dict[str, Task] = {}  # in the order they were taken
        self._set_aside: dict[str, deque[Task]] = {}  # by the host that they wait for
        self._delivering = 0
        self._is_over = False

    def start(self) -> None:
        for number in range(self._workers):
            # A download that hangs must not keep Python from exiting.
            thread = threading.Thread(target=self._work, name=f"jsoup_nb worker {number + 1}", daemon=True)
            self._threads.append(thread)
            thread.start()

    def is_calling(self) -> bool:
        """Whether the caller is one of its workers, as in a pipeline or a hook."""
        return threading.current_thread() in self._threads

    def wait(self, seconds: float) -> bool:
        """Whether the work is over."""
        with self._change:
            return self._change.wait_for(
                lambda: self.stopping.is_set() or self._workers_finished == self._workers, seconds
            )

    def stop(self, error: BaseException | None = None) -> None:
        with self._change:
            self.error = self.error or error
            self.stopping.set()
            self._change.notify_all()

    def shut_down(self) -> None:
        """Let downloads finish if they soon do, and give the rest back. Pipelines always run to their end."""
        try:
            self.stop()
            with self._change:
                self._change.wait_for(lambda: not self._workers_busy, _SECONDS_OF_GRACE)
                self._is_over = True
                self._change.wait_for(lambda: not self._delivering)
        finally:  # a second interrupt cuts the wait short
            with self._change:
                abandoned = [*self._fetching.values(), *chain.from_iterable(self._set_aside.values())]
                self._fetching, self._set_aside, self._is_over = {}, {}, True
            # In a thread, which no interrupt reaches: a task that is not given back would be held for ever.
            thread = threading.Thread(target=self._give_back, args=[reversed(abandoned)], daemon=True)
            thread.start()
            thread.join(_SECONDS_TO_GIVE_BACK)

    def _give_back(self, tasks: Iterable[Task]) -> None:
        for task in tasks:
            with suppress(SchedulerError):  # its lease runs out instead
                self._settings.scheduler.release(task)

    def _work(self) -> None:
        try:
            while task := self._next_task():
                self._do(task)
        except BaseException as error:
            self.stop(error)
        finally:
            with self._change:
                self._workers_finished += 1
                self._change.notify_all()

    def _next_task(self) -> Task | None:
        while self._reserve_a_page():
            tasks_done = self._tasks_done
            if task := self._take():
                return task
            if self._is_out_of_work():
                break
            self._wait_for_change(tasks_done)
        return None

    def _is_out_of_work(self) -> bool:
        """Whether nothing is left, or only what waits for longer than a run should."""
        unfinished, pauses = self._settings.scheduler.unfinished(), self._settings.politeness.pauses
        with self._change:
            if not self._set_aside:
                return not unfinished
            if any(map(pauses.is_worth_waiting, self._set_aside)):
                return False
            is_out = self._count_set_aside() >= min(unfinished, _MOST_SET_ASIDE)
            self.left_paused_hosts |= is_out
            return is_out

    def _count_set_aside(self) -> int:
        return sum(map(len, self._set_aside.values()))

    def _reserve_a_page(self) -> bool:
        with self._change:
            # A page that another worker has reserved may turn out not to count, if robots.txt forbids it.
            self._change.wait_for(lambda: self.stopping.is_set() or self._pages_left > 0 or not self._workers_busy)
            if self.stopping.is_set() or self._pages_left <= 0:
                self.ran_out_of_pages = self._pages_left <= 0
                return False
            self._pages_left -= 1
            self._workers_busy += 1
            return True

    def _end_reservation(self, *, was_used: bool) -> None:
        with self._change:
            self._workers_busy -= 1
            if not was_used:
                self._pages_left += 1
            self._change.notify_all()

    def _take(self) -> Task | None:
        task = None
        try:
            task = self._due_or_new_task()
        finally:
            if task is None:
                self._end_reservation(was_used=False)
        if task is None:
            return None
        with self._change:
            if not self._is_over:
                self._fetching[task.key] = task
                return task
        self._give_back([task])  # the run ended before the scheduler answered
        self._end_reservation(was_used=False)
        return None

    def _due_or_new_task(self) -> Task | None:
        pauses = self._settings.politeness.pauses
        with self._change:
            for host, tasks in self._set_aside.items():
                if not pauses.seconds_left(host) and pauses.is_worth_waiting(host):
                    if len(tasks) == 1:
                        del self._set_aside[host]
                    return tasks.popleft()
            if self._count_set_aside() >= _MOST_SET_ASIDE:
                return None
        return self._settings.scheduler.take()

    def _wait_for_change(self, tasks_done: int) -> None:
        with self._change:
            self._change.wait_for(
                lambda: self.stopping.is_set() or self._tasks_done != tasks_done, _SECONDS_BETWEEN_POLLS
            )

    def _do(self, task: Task) -> None:
        job = PageJob(task, self._settings, self._recorder, self.stopping)
        try:
            with suppress(Stopped):  # `shut_down` gives the task back
                job.fetch()
                self._deliver(task, job)
        except Paused as pause:
            with self._change:
                if self._fetching.pop(task.key, None):  # or it has been given back already
                    self._set_aside.setdefault(pause.host, deque()).append(task)
        finally:
            with self._change:
                self._tasks_done += 1
                self._end_reservation(was_used=job.outcome.visit is not None)

    def _deliver(self, task: Task, job: PageJob) -> None:
        with self._settings.one_item_at_a_time:
            self._begin_delivery(task)
            try:
                job.deliver()
            except BaseException as error:  # such as SystemExit: the page is left for the next run
                self.stop(error)
                self._give_back([task])
                self._end_delivery()
                raise
        try:
            try:
                derived = job.close()
                job.record()
            except SchedulerError as error:  # or the task would be held for ever
                self.stop(error)
                self._give_back([task])
                raise
            self._settings.scheduler.finish(task, derived)
        finally:
            self._end_delivery()

    def _begin_delivery(self, task: Task) -> None:
        with self._change:
            if self._is_over:
                raise Stopped
            del self._fetching[task.key]
            self._delivering += 1

    def _end_delivery(self) -> None:
        with self._change:
            self._delivering -= 1
            self._change.notify_all()
