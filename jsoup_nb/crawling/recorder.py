"""The results of a running crawl, which workers add to. Its lists are bounded, but for items and failures."""

import time
import traceback
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import count
from threading import Lock

from jsoup_nb.crawling.pages.page import Page
from jsoup_nb.crawling.results import CrawlState, Ending, Failure, Stage, Visit, about_pauses
from jsoup_nb.crawling.scheduling.protocol import Task
from jsoup_nb.exceptions import JsoupError
from jsoup_nb.net.errors import HttpStatusError
from jsoup_nb.net.redaction import redacted_url
from jsoup_nb.net.response import Response
from jsoup_nb.progress import Meter
from jsoup_nb.strings import counted

MOST_VISITS = 1000
MOST_SKIPS = 10_000
MOST_ERROR_PAGES = 100

# Under the name of an item's class, an entry for each pipeline: its name if it has taken the item, or else None.
Served = dict[str, list[str | None]]


@dataclass
class Outcome:
    """What came of one request."""

    key: str
    retry: Task  # named now, so that machines which all try it again queue it once
    visit: Visit | None = None
    kept: Page | None = None
    made: str | None = None  # the class of its item
    served: Served = field(default_factory=dict)
    failures: list[Failure] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)


class CrawlRecorder:
    def __init__(self) -> None:
        self.download_numbers = count()  # numbers the downloads as they begin
        self._seconds = 0.0  # of the runs that are over
        self._began: float | None = None
        self._lock = Lock()
        self._items: dict[str, tuple[int, Page]] = {}  # this and the next two, by the request's key
        self._failed: dict[str, Outcome] = {}
        self._half_done: set[str] = set()  # failed, but its item is counted
        self._visits: list[Visit] = []
        self._skipped: dict[str, str] = {}
        self._item_counts: Counter[str] = Counter()
        self._page_count = 0
        self._latest = ""
        self._snapshot: CrawlState | None = None  # kept until something changes, since a result asks at each access

    def begin_run(self) -> None:
        self._began = time.monotonic()

    def end_run(self) -> None:
        with self._lock:
            self._seconds, self._began = self._elapsed(), None

    def add(self, outcome: Outcome) -> None:
        """A request that is made again, after a failure or from a restarted Redis, replaces its record."""
        with self._lock:
            self._snapshot = None
            if outcome.made and outcome.key not in self._items and outcome.key not in self._half_done:
                self._item_counts[outcome.made] += 1
            if visit := outcome.visit:
                self._page_count += 1
                self._latest = redacted_url(visit.url)
                self._skipped.pop(visit.url, None)  # it was too deep by another way
                if len(self._visits) < MOST_VISITS:
                    self._visits.append(visit)
                if outcome.kept is not None:
                    self._items[outcome.key] = visit.number, outcome.kept
            self._failed.pop(outcome.key, None)
            if outcome.made:
                self._half_done.discard(outcome.key)
            if outcome.failures:
                self._add_failures(outcome)
            for url, reason in outcome.skipped.items():
                if len(self._skipped) < MOST_SKIPS:
                    self._skipped[url] = reason

    def failed(self) -> list[Outcome]:
        with self._lock:
            return list(self._failed.values())

    def revise_failures(self, inherited: list[Outcome], queued: Iterable[str]) -> None:
        """Add those of other crawlers, and drop those whose requests wait for another try."""
        with self._lock:
            self._snapshot = None
            self._failed |= {outcome.key: outcome for outcome in inherited}
            for key in queued:
                self._failed.pop(key, None)

    def _elapsed(self) -> float:
        return self._seconds + (0 if self._began is None else time.monotonic() - self._began)

    def _add_failures(self, outcome: Outcome) -> None:
        for failure in outcome.failures:
            if isinstance(error := failure.error, HttpStatusError) and len(self._failed) >= MOST_ERROR_PAGES:
                error.response = Response(error.url, b"", status=error.status, headers=error.response.headers)
        self._failed[outcome.key] = outcome
        if outcome.made:
            self._half_done.add(outcome.key)

    def progress(self, waiting: int, pauses: dict[str, float]) -> Meter:
        with self._lock:
            items, failures = self._item_counts.total(), sum(len(each.failures) for each in self._failed.values())
            counts = [
                counted(self._page_count, "page"),
                counted(items, "item"),
                *([counted(failures, "failure")] if failures else []),
            ]
            facts = (*counts, f"{waiting:,} waiting", f"{self._elapsed():,.0f} s")
            latest = about_pauses(pauses) or self._latest
            return Meter("Crawling", self._page_count, self._page_count + waiting, facts, latest)

    def snapshot(self, ending: Ending, waiting: int, pauses: dict[str, float]) -> CrawlState:
        with self._lock:
            if self._snapshot is None:
                visits = sorted(self._visits, key=lambda visit: visit.number)
                self._snapshot = CrawlState(
                    items=[item for _, item in sorted(self._items.values(), key=lambda pair: pair[0])],
                    failures=[failure for each in self._failed.values() for failure in each.failures],
                    skipped=dict(self._skipped),
                    visits=[replace(visit, number=number) for number, visit in enumerate(visits, 1)],
                    item_counts=dict(self._item_counts),
                    page_count=self._page_count,
                )
            return replace(self._snapshot, waiting=waiting, elapsed=self._elapsed(), ending=ending, paused=pauses)


def failure_of(
    url: str, stage: Stage, error: Exception, function_name: str = "", item: Page | None = None
) -> Failure:
    message = (
        str(error) if isinstance(error, JsoupError) else "".join(traceback.format_exception_only(error)).strip()
    )
    report = "".join(traceback.format_exception(error))
    # Frames would keep the page and its tree alive for as long as the failure is kept.
    waiting: list[BaseException | None] = [error]
    met = set()
    while waiting:
        if (link := waiting.pop()) is not None and id(link) not in met:
            met.add(id(link))
            link.__traceback__ = None
            waiting += link.__cause__, link.__context__
    return Failure(url, stage, f"{function_name}: {message}" if function_name else message, error, report, item)
