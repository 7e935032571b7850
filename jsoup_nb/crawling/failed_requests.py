"""Requests that failed, kept with the scheduler's queue so that the next process knows of them.

Format 1 of one is a JSON object. `retry` is the task that tries it again, `served` says which pipelines have its
item already, and `failures` has the `url`, `stage`, `message`, `traceback` and HTTP `status` of each.
"""

import json
from typing import Any

from jsoup_nb.crawling.errors import SchedulerError
from jsoup_nb.crawling.recorder import Outcome, Served
from jsoup_nb.crawling.results import Failure
from jsoup_nb.crawling.scheduling.memory import MemoryScheduler
from jsoup_nb.crawling.scheduling.protocol import FailureStore, Scheduler, Task
from jsoup_nb.exceptions import JsoupError
from jsoup_nb.net.errors import HttpStatusError
from jsoup_nb.net.response import Response

_FORMAT = 1


class FailedRequests:
    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._store = scheduler if isinstance(scheduler, FailureStore) else MemoryScheduler()

    def save(self, outcome: Outcome) -> None:
        """Keep it if it failed. Otherwise forget its earlier failure."""
        record = {
            "format": _FORMAT,
            "retry": outcome.retry,
            "served": outcome.served,
            "failures": list(map(_stored, outcome.failures)),
        }
        self._store.set_failure(outcome.key, json.dumps(record) if outcome.failures else None)

    def served(self, key: str) -> Served:
        text = self._store.failure(key)
        return _outcome(key, text).served if text else {}

    def besides(self, known: list[Outcome]) -> list[Outcome]:
        """Those of other crawlers, unless another try has been queued since."""
        retries = {outcome.retry for outcome in known}
        outcomes = (_outcome(key, text) for key, text in self._store.failures().items())
        others = (outcome for outcome in outcomes if outcome.retry not in retries)
        return [outcome for outcome in others if self._scheduler.owner_of(outcome.retry.key) is None]


def _stored(failure: Failure) -> dict[str, Any]:
    status = failure.error.status if isinstance(failure.error, HttpStatusError) else None
    return {name: getattr(failure, name) for name in ("url", "stage", "message", "traceback")} | {"status": status}


def _outcome(key: str, text: str) -> Outcome:
    record = json.loads(text)
    if record["format"] != _FORMAT:
        raise SchedulerError(
            f"The crawl's failures are stored in format {record['format']}, and this release reads format "
            f"{_FORMAT}. Upgrade jsoup_nb."
        )
    failures = [_failure(**each) for each in record["failures"]]
    return Outcome(key, Task(*record["retry"]), served=record["served"], failures=failures)


def _failure(url: str, stage: Any, message: str, traceback: str, status: int | None) -> Failure:
    error = HttpStatusError(message, Response(url, b"", status=status)) if status else JsoupError(message)
    return Failure(url, stage, message, error, traceback)
