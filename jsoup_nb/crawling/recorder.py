"""The running account of a crawl, which workers add to. Its lists are bounded, but for items and failures."""

import traceback
from collections import Counter
from dataclasses import dataclass, field, replace
from itertools import count
from threading import Lock

from jsoup_nb.crawling.pages.page import Page
from jsoup_nb.crawling.results import CrawlResult, Ending, Failure, Stage, Visit
from jsoup_nb.exceptions import JsoupError
from jsoup_nb.net.errors import HttpStatusError
from jsoup_nb.net.redaction import redacted_url
from jsoup_nb.net.response import Response
from jsoup_nb.progress import Meter
from jsoup_nb.strings import counted

MOST_VISITS = 1000
MOST_SKIPS = 10_000
MOST_ERROR_PAGES = 100


@dataclass
class Outcome:
    """What came of one request."""

    key: str
    visit: Visit | None = None
    kept: Page | None = None
    made: str | None = None  # the class of its item
    failures: list[Failure] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)


class Recorder:
    def __init__(self) -> None:
        self.turns = count()  # numbers the downloads as they begin
        self.seconds = 0.0
        self._lock = Lock()
        self._items: list[tuple[int, Page]] = []
        self._failures: dict[str, list[Failure]] = {}  # by the request's key
        self._fruitless: set[str] = set()  # the keys of those that failed before there was an item
        self._visits: list[Visit] = []
        self._skipped: dict[str, str] = {}
        self._item_counts: Counter[str] = Counter()
        self._page_count = 0
        self._latest = ""

    def add(self, outcome: Outcome) -> None:
        with self._lock:
            if visit := outcome.visit:
                self._page_count += 1
                self._latest = redacted_url(visit.url)
                self._skipped.pop(visit.url, None)  # it was too deep by another way
                if len(self._visits) < MOST_VISITS:
                    self._visits.append(visit)
                if outcome.kept is not None:
                    self._items.append((visit.number, outcome.kept))
            if outcome.made:
                self._item_counts[outcome.made] += 1
            if outcome.failures:
                self._add_failures(outcome)
            for url, reason in outcome.skipped.items():
                if len(self._skipped) < MOST_SKIPS:
                    self._skipped[url] = reason

    def reopen(self, key: str) -> bool:
        """Whether that request failed to give an item. If so its failure is forgotten, for another try."""
        with self._lock:
            if key not in self._fruitless:
                return False
            self._fruitless.remove(key)
            del self._failures[key]
            return True

    def _add_failures(self, outcome: Outcome) -> None:
        for failure in outcome.failures:
            if isinstance(error := failure.error, HttpStatusError) and len(self._failures) >= MOST_ERROR_PAGES:
                error.response = Response(error.url, b"", status=error.status, headers=error.response.headers)
        self._failures.setdefault(outcome.key, []).extend(outcome.failures)
        if not outcome.made:
            self._fruitless.add(outcome.key)

    def progress(self, waiting: int, seconds: float) -> Meter:
        with self._lock:
            items, failures = self._item_counts.total(), sum(map(len, self._failures.values()))
            counts = [
                counted(self._page_count, "page"),
                counted(items, "item"),
                *[counted(failures, "failure")] * bool(failures),
            ]
            facts = (*counts, f"{waiting:,} waiting", f"{self.seconds + seconds:,.0f} s")
            return Meter("Crawling", self._page_count, self._page_count + waiting, facts, self._latest)

    def result(self, ending: Ending, waiting: int) -> CrawlResult:
        with self._lock:
            visits = sorted(self._visits, key=lambda visit: visit.number)
            return CrawlResult(
                items=[item for _, item in sorted(self._items, key=lambda pair: pair[0])],
                failures=[failure for failures in self._failures.values() for failure in failures],
                skipped=dict(self._skipped),
                visits=[replace(visit, number=number) for number, visit in enumerate(visits, 1)],
                item_counts=dict(self._item_counts),
                page_count=self._page_count,
                waiting=waiting,
                elapsed=self.seconds,
                ending=ending,
            )


def failure_of(url: str, stage: Stage, error: Exception, doer: str = "", item: Page | None = None) -> Failure:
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
    return Failure(url, stage, f"{doer}: {message}" if doer else message, error, report, item)
