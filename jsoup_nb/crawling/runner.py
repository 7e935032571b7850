"""A crawler's runs, one after another. The crawler, its result, its handles and their widgets all ask here."""

import logging
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Event, Lock, Thread

from jsoup_nb.crawling import gecco_files
from jsoup_nb.crawling.cells import Execution, current_execution
from jsoup_nb.crawling.errors import SchedulerError
from jsoup_nb.crawling.gecco_files import Starts
from jsoup_nb.crawling.recorder import CrawlRecorder, Outcome
from jsoup_nb.crawling.request import Request, host_of, origin_of
from jsoup_nb.crawling.results import CrawlResult, CrawlState, Ending, about_pauses
from jsoup_nb.crawling.scheduling.protocol import Task
from jsoup_nb.crawling.settings import CrawlSettings
from jsoup_nb.crawling.workers import WorkerPool
from jsoup_nb.exceptions import InputError
from jsoup_nb.progress import Meter, progress_display

_SECONDS_BETWEEN_REPORTS = 0.2
_log = logging.getLogger("jsoup_nb.crawl")

running: list["Runner"] = []  # in this process


@dataclass(frozen=True)
class Run:
    number: int
    pool: WorkerPool
    over: Event = field(default_factory=Event)


class Runner:
    """`latest` is the run that is going, or the last one, and `error` is what ended it."""

    def __init__(
        self,
        settings: CrawlSettings,
        workers: int,
        max_pages: int | None,
        progress: bool | None,
        close: Callable[[], None],
    ) -> None:
        self.result = CrawlResult(self._snapshot, self._resume)
        self.latest: Run | None = None
        self.error: BaseException | None = None
        self.watchers: list[Callable[[Run], None]] = []  # told of each run as it begins
        self._settings, self._workers, self._max_pages = settings, workers, max_pages
        self._progress, self._close = progress, close
        self._recorder = CrawlRecorder()
        self._one_run_at_a_time = Lock()
        self._started_by: set[Execution] = set()
        self._start_origins: set[str] = set()
        self._ending: Ending = "finished"
        self._waiting = 0

    @property
    def is_running(self) -> bool:
        return self.latest is not None and not self.latest.over.is_set()

    @property
    def is_going_on(self) -> bool:
        """Whether it runs, and has not been asked to stop."""
        return self.latest is not None and not self.latest.pool.stopping.is_set()

    def run(self, starts: Starts = ()) -> CrawlResult:
        self._complete(self._begin(starts), self._progress)
        return self.result

    def start(self, starts: Starts = ()) -> None:
        def complete(run: Run) -> None:
            try:
                self._complete(run, False)
            except BaseException as error:
                _log.error("The crawl in the background has failed: %s", error)  # wait() may never be called

        Thread(target=complete, args=[self._begin(starts)], name="jsoup_nb crawl", daemon=True).start()

    def stop(self) -> None:
        if self.latest:
            self.latest.pool.stop()

    def wait(self, seconds: float | None = None) -> CrawlResult:
        if self.latest and self.latest.over.wait(seconds) and self.error:
            raise self.error
        return self.result

    def meter(self) -> Meter:
        return self._recorder.progress(self._waiting, self._settings.politeness.pauses.current())

    def _snapshot(self) -> CrawlState:
        return self._recorder.snapshot(self._ending, self._waiting, self._settings.politeness.pauses.current())

    def _resume(self) -> CrawlResult:
        return self.wait() if self.is_going_on and self._can_wait() else self.run()

    def _can_wait(self) -> bool:
        """A pipeline or a hook would wait for itself."""
        return self.latest is not None and not self.latest.pool.is_calling()

    def _wait_until_stopped(self) -> None:
        """For a run that has been asked to stop."""
        if self.latest and not self.is_going_on and self._can_wait():
            self.latest.over.wait()

    def _begin(self, starts: Starts) -> Run:
        """The part of a run that can raise for bad input, done in the caller's thread. `_complete` must follow."""
        tasks = {request._task(): request for request in gecco_files.start_requests(starts)}
        if execution := current_execution():
            self._stop_earlier_crawls(execution)
        self._wait_until_stopped()
        if not self._one_run_at_a_time.acquire(blocking=False):
            raise InputError("This crawler is running already. To add a URL to it, use request.sub_request(url).")
        try:
            self._add_starts(tasks)
            self._settings.politeness.forget_failures()
            self._settings.politeness.pauses.begin_run()
            self._waiting = self._settings.scheduler.unfinished()
            if tasks and not self._waiting:
                _log.warning("There is nothing to fetch: this crawl has seen all of these start URLs before.")
        except BaseException as error:
            if isinstance(error, SchedulerError):
                self._ending, self.error = "failed", error
            self._one_run_at_a_time.release()
            raise
        pool = WorkerPool(self._settings, self._recorder, self._workers, self._max_pages)
        run = Run(self.latest.number + 1 if self.latest else 1, pool)
        self.latest, self.error, self._ending = run, None, "running"
        self._recorder.begin_run()
        running.append(self)
        for watcher in self.watchers:
            watcher(run)
        return run

    def _stop_earlier_crawls(self, execution: Execution) -> None:
        """Running a cell again wipes the Stop button of the crawl that it began, and replaces its handle."""
        earlier = [each for each in running[:] if any(map(execution.repeats, each._started_by))]
        for each in earlier:
            each.stop()
        for each in earlier:
            each._wait_until_stopped()
            if each is not self:
                _log.warning("The crawl that this cell began earlier was still running, and has been stopped.")
        self._started_by.add(execution)

    def _add_starts(self, starts: dict[Task, Request]) -> None:
        """A bare URL stands for the requests that failed there, with their bodies, headers and meta."""
        known = self._recorder.failed()
        inherited = self._settings.failed_requests.besides(known)
        failed = {outcome.key: outcome for outcome in (*known, *inherited)}
        failed_at = defaultdict(list)
        for outcome in failed.values():
            failed_at[outcome.failures[0].url].append(outcome)
        queued = {outcome.key: outcome.retry for outcome in inherited if _failed_in_a_pipeline(outcome)}
        origins = set(self._start_origins)
        for task, request in starts.items():
            if request.url in failed_at and task == Request(request.url)._task():
                queued |= {outcome.key: outcome.retry for outcome in failed_at[request.url]}
            elif task.key in failed:
                queued.setdefault(task.key, failed[task.key].retry._replace(data=task.data))
            else:
                queued.setdefault(task.key, task)
            # A link that is tried again was chosen by a page, so its origin is not trusted with credentials.
            depths = [_request_of(outcome).depth for outcome in failed_at.get(request.url, ())]
            if not depths or 0 in depths:
                origins.add(origin_of(request.url))
        self._settings.begin_at(origins)
        self._start_origins = origins
        self._settings.start_hosts.update(host_of(request.url) for request in starts.values())
        self._settings.scheduler.add_starts(list(queued.values()))
        self._recorder.revise_failures(inherited, queued)  # only now, since the scheduler may have refused them

    def _complete(self, run: Run, progress: bool | None) -> None:
        try:
            self._supervise(run.pool, progress)
        except BaseException as error:
            self.error = error
            raise
        finally:
            running.remove(self)
            self._one_run_at_a_time.release()
            run.over.set()

    def _supervise(self, pool: WorkerPool, progress: bool | None) -> None:
        try:
            self._watch(pool, progress)
        except BaseException as error:
            pool.stop(error)
        finally:
            ending = _ending_of(pool)
            try:
                pool.shut_down()
                self._waiting = self._settings.scheduler.unfinished()
            except KeyboardInterrupt as interrupt:
                pool.stop(interrupt)
            except SchedulerError as error:
                if ending == "finished":
                    self._waiting = 0
                else:  # what was left may be lost
                    pool.stop(error)
            self._close()
            self._recorder.end_run()
        if isinstance(pool.error, KeyboardInterrupt):
            self._ending = "interrupted"
            _log.warning("The crawl was interrupted. Its results are kept, and result.resume() goes on.")
        elif pool.error:
            self._ending = "failed"
            raise pool.error
        else:
            self._ending = ending if self._waiting else "finished"
        if self._ending == "paused":
            pauses = about_pauses(self._settings.politeness.pauses.current())
            _log.warning("The crawl is paused. %s result.resume() waits for that, and goes on.", pauses)

    def _watch(self, pool: WorkerPool, progress: bool | None) -> None:
        with progress_display("Crawling", progress) as show:
            pool.start()
            while not pool.wait(_SECONDS_BETWEEN_REPORTS):
                self._waiting = self._settings.scheduler.unfinished()
                if show:
                    show(self.meter())


def _ending_of(pool: WorkerPool) -> Ending:
    if pool.stopping.is_set():
        return "stopped"
    return "max_pages" if pool.ran_out_of_pages else "paused" if pool.left_paused_hosts else "finished"


def _request_of(outcome: Outcome) -> Request:
    return Request._from_stored(outcome.retry.data)


def _failed_in_a_pipeline(outcome: Outcome) -> bool:
    """Its item was in another process, and may be nowhere else. A POST is not repeated unasked."""
    return any(each.stage == "pipeline" for each in outcome.failures) and _request_of(outcome).method == "GET"
