"""`Crawler`."""

from __future__ import annotations

import logging
import math
from collections import defaultdict
from collections.abc import Iterable
from threading import Lock
from typing import Unpack

from jsoup_nb.crawling import gecco_files
from jsoup_nb.crawling.background import BackgroundCrawl
from jsoup_nb.crawling.downloading.http import HttpDownloader
from jsoup_nb.crawling.downloading.politeness import Politeness
from jsoup_nb.crawling.downloading.protocol import Downloader, checked_downloader
from jsoup_nb.crawling.errors import SchedulerError
from jsoup_nb.crawling.gecco_files import Lines, Starts
from jsoup_nb.crawling.pages.page import Page
from jsoup_nb.crawling.pages.patterns import host_template
from jsoup_nb.crawling.pipelines import Pipeline, checked_pipelines
from jsoup_nb.crawling.recorder import Recorder
from jsoup_nb.crawling.request import Request, host_of, is_http
from jsoup_nb.crawling.results import CrawlResult, Ending, about_pauses
from jsoup_nb.crawling.scheduling.memory import MemoryScheduler
from jsoup_nb.crawling.scheduling.protocol import Scheduler, Task, another_try
from jsoup_nb.crawling.settings import Settings, checked_pages
from jsoup_nb.crawling.workers import WorkerPool
from jsoup_nb.exceptions import InputError, InputTypeError, require_str
from jsoup_nb.net.connection import Options
from jsoup_nb.progress import Meter, progress_display

_SECONDS_BETWEEN_REPORTS = 0.2
_MOST_WORKERS = 256
_log = logging.getLogger("jsoup_nb.crawl")


class Crawler:
    """Fetches pages, makes an item of each by the page class that its URL matches, and follows their links.

    It obeys robots.txt, waits `delay` seconds between requests to a host, and stays on the hosts that the
    start URLs, the patterns and `hosts` name. A run ends after `max_pages`. Items that go to a pipeline are
    not kept, unless `keep_items` is set. Other options are those of `connect`, for the default downloader.
    """

    def __init__(
        self,
        pages: type[Page] | Iterable[type[Page]],
        *,
        workers: int = 1,
        delay: float = 1.0,
        max_pages: int | None = 10_000,
        max_depth: int | None = 100,
        robots: bool = True,
        hosts: Iterable[str] = (),
        pipelines: Pipeline | Iterable[Pipeline] = (),
        keep_items: bool | None = None,
        user_agents: Lines = (),
        proxies: Lines = (),
        downloader: Downloader | None = None,
        scheduler: Scheduler | None = None,
        progress: bool | None = None,
        **options: Unpack[Options],
    ) -> None:
        _require_number("workers", workers, 1, _MOST_WORKERS)
        _require_number("max_pages", 1 if max_pages is None else max_pages, 1)
        _require_number("max_depth", 0 if max_depth is None else max_depth, 0)
        if isinstance(delay, bool) or not isinstance(delay, int | float) or not 0 <= delay < math.inf:
            raise InputError(f"delay is a number of seconds, 0 or more, not {delay!r}.")
        if downloader is not None and options:
            raise InputTypeError(f"With a downloader of your choice, give {min(options)}= to that downloader.")
        if scheduler is not None and (isinstance(scheduler, type) or not isinstance(scheduler, Scheduler)):
            raise InputTypeError(
                f'scheduler is one such as RedisScheduler("redis://..."), not {type(scheduler).__name__}.'
            )
        classes = checked_pages(pages)
        patterns = [pattern.host for page in classes for pattern in page.__rules__.patterns if pattern.host]
        self._own_downloader = HttpDownloader(**options)
        self._settings = Settings(
            pages=classes,
            pipelines=checked_pipelines(pipelines),
            keep_items=keep_items,
            scheduler=MemoryScheduler() if scheduler is None else scheduler,
            downloader=self._own_downloader if downloader is None else checked_downloader(downloader),
            politeness=Politeness(delay, robots),
            max_depth=max_depth,
            host_patterns=[*patterns, *map(host_template, _checked_hosts(hosts))],
            start_hosts=set(),
            user_agents=gecco_files.user_agents(user_agents),
            proxies=gecco_files.proxies(proxies),
        )
        self._workers, self._max_pages, self._progress = workers, max_pages, progress
        self._recorder = Recorder()
        self._running = Lock()
        self._pool: WorkerPool | None = None
        self._ending: Ending = "finished"
        self._waiting = 0

    def run(self, starts: Starts = ()) -> CrawlResult:
        """Crawl from the start URLs: strings, `Request`s, or the `Path` of a starts.json.

        An interrupt ends the run and returns the results so far. The next run goes on from there, and fetches
        nothing a second time, except a URL that failed and is among its `starts`.
        """
        return self._complete(self._begin(starts), self._progress)

    def start(self, starts: Starts = ()) -> BackgroundCrawl:
        """Crawl from `starts` as `run` does, but in the background: it returns a handle at once."""
        pool = self._begin(starts)
        return BackgroundCrawl(lambda: self._complete(pool, False), pool.stop, lambda: self.result, self._meter)

    def stop(self) -> None:
        """End the run as an interrupt would. Call it from a pipeline, a hook or another thread."""
        if pool := self._pool:
            pool.stop()

    @property
    def result(self) -> CrawlResult:
        """The results so far, even while it runs or after `run` raised."""
        result = self._recorder.result(self._ending, self._waiting, self._settings.politeness.pauses.current())
        result._resume = self.run
        return result

    def __repr__(self) -> str:
        return f"<Crawler of {', '.join(page.__name__ for page in self._settings.pages)}>"

    def _meter(self) -> Meter:
        return self._recorder.progress(self._waiting, self._settings.politeness.pauses.current())

    def _begin(self, starts: Starts) -> WorkerPool:
        """All that can be refused at the caller's line. `_complete` must follow."""
        requests = gecco_files.start_requests(starts)
        tasks = [request._task() for request in requests]
        if not self._running.acquire(blocking=False):
            raise InputError("This crawler is running already. To add a URL to it, use request.sub_request(url).")
        try:
            self._settings.start_hosts.update(host_of(request.url) for request in requests)
            self._settings.politeness.forget_failures()
            self._settings.politeness.pauses.begin_run()
            self._add_starts(requests, tasks)
            self._waiting = self._settings.scheduler.unfinished()
            if tasks and not self._waiting:
                _log.warning("There is nothing to fetch: this crawl has seen all of these start URLs before.")
            self._pool, self._ending = (
                WorkerPool(self._settings, self._recorder, self._workers, self._max_pages),
                "running",
            )
            self._recorder.begin_run()
        except BaseException as error:
            if isinstance(error, SchedulerError):
                self._ending = "failed"
            self._running.release()
            raise
        return self._pool

    def _add_starts(self, requests: list[Request], tasks: list[Task]) -> None:
        """A bare URL stands for the requests that failed there, with their bodies, headers and meta."""
        failed = {outcome.key: outcome for outcome in self._recorder.failed()}
        failed_at = defaultdict(list)
        for outcome in failed.values():
            failed_at[outcome.failures[0].url].append(outcome)
        queued: dict[str, Task] = {}
        for task, request in dict(zip(tasks, requests, strict=True)).items():
            if request.url in failed_at and task == Request(request.url)._task():
                queued |= {outcome.key: outcome.task for outcome in failed_at[request.url]}
            else:
                queued.setdefault(task.key, task)
        self._settings.scheduler.add_starts(
            [another_try(task) if key in failed else task for key, task in queued.items()]
        )
        for key in queued:  # only now, since the scheduler may have refused them
            self._recorder.forget_failure(key)

    def _complete(self, pool: WorkerPool, progress: bool | None) -> CrawlResult:
        try:
            self._supervise(pool, progress)
            return self.result
        finally:
            self._running.release()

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
            self._own_downloader.close()
            self._recorder.end_run()
            self._pool = None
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
                    show(self._meter())


def _ending_of(pool: WorkerPool) -> Ending:
    if pool.stopping.is_set():
        return "stopped"
    return "max_pages" if pool.ran_out_of_pages else "paused" if pool.left_paused_hosts else "finished"


def _checked_hosts(hosts: Iterable[str]) -> list[str]:
    several = hosts if isinstance(hosts, Iterable) and not isinstance(hosts, str) else [hosts]
    names = (require_str(each, "Each of hosts") for each in several)
    return [host_of(name) if is_http(name) else name for name in names]


def _require_number(name: str, value: object, least: int, most: float = math.inf) -> None:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        wanted = f"{least} or more, or None for no limit" if most == math.inf else f"from {least} to {most}"
        raise InputError(f"{name} is a whole number, {wanted}, not {value!r}.")
