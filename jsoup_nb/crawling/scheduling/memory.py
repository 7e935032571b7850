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
        self._taken = 0

    def add_starts(self, tasks: Sequence[Task]) -> None:
        with self._lock:
            self._add(tasks, self._starts)

    def take(self) -> Task | None:
        with self._lock:
            if not (queue := self._derived or self._starts):
                return None
            self._taken += 1
            return queue.popleft()

    def finish(self, task: Task, derived: Sequence[Task]) -> None:
        with self._lock:
            self._add(derived, self._derived)
            self._taken -= 1

    def release(self, task: Task) -> None:
        with self._lock:
            self._derived.appendleft(task)
            self._taken -= 1

    def owner_of(self, key: str) -> str | None:
        return self._owners.get(key)

    def claim(self, key: str, owner: str) -> bool:
        with self._lock:
            return self._owners.setdefault(key, owner) == owner

    def unfinished(self) -> int:
        with self._lock:
            return len(self._starts) + len(self._derived) + self._taken

    def _add(self, tasks: Sequence[Task], queue: deque[Task]) -> None:
        for task in tasks:
            if task.key not in self._owners:
                self._owners[task.key] = task.key
                queue.append(task)
