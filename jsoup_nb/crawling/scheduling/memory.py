"""The scheduler of a crawl that one process runs."""

from collections import deque
from collections.abc import Sequence
from threading import Lock

from jsoup_nb.crawling.scheduling.protocol import Task


class MemoryScheduler:
    """Keeps the queues and the seen URLs in this process. It is the default."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._starts: deque[Task] = deque()
        self._derived: deque[Task] = deque()
        self._owners: dict[str, str] = {}
        self._failures: dict[str, str] = {}
        self._taken = 0

    def add_starts(self, tasks: Sequence[Task]) -> None:
        """Queue the tasks that have not been seen, as start URLs."""
        with self._lock:
            self._add(tasks, self._starts)

    def take(self) -> Task | None:
        """The oldest derived task or, if none waits, the oldest start URL. None if nothing waits."""
        with self._lock:
            if not (queue := self._derived or self._starts):
                return None
            self._taken += 1
            return queue.popleft()

    def finish(self, task: Task, derived: Sequence[Task]) -> None:
        """Queue those of `derived` that have not been seen, and count `task` as done."""
        with self._lock:
            self._add(derived, self._derived)
            self._taken -= 1

    def release(self, task: Task) -> None:
        """Take back a task that was not finished, to be handed out before any other."""
        with self._lock:
            self._derived.appendleft(task)
            self._taken -= 1

    def owner_of(self, key: str) -> str | None:
        """The key of the task that this key was first seen for, or None if it has not been seen."""
        return self._owners.get(key)

    def claim(self, key: str, owner: str) -> bool:
        """Mark the key as seen for `owner`, unless it is seen already; and say whether `owner` has it."""
        with self._lock:
            return self._owners.setdefault(key, owner) == owner

    def unfinished(self) -> int:
        """How many tasks wait or are being worked on."""
        with self._lock:
            return len(self._starts) + len(self._derived) + self._taken

    def set_failure(self, key: str, record: str | None) -> None:
        """Keep the record of a request that failed. None deletes it."""
        with self._lock:
            if record is None:
                self._failures.pop(key, None)
            else:
                self._failures[key] = record

    def failure(self, key: str) -> str | None:
        """The record of the request with this key, if it failed."""
        return self._failures.get(key)

    def failures(self) -> dict[str, str]:
        """The records of all the requests that failed, by their keys."""
        with self._lock:
            return dict(self._failures)

    def _add(self, tasks: Sequence[Task], queue: deque[Task]) -> None:
        for task in tasks:
            if task.key not in self._owners:
                self._owners[task.key] = task.key
                queue.append(task)
