"""What a crawl asks of a scheduler."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple, Protocol, runtime_checkable


class Task(NamedTuple):
    """A request as a scheduler sees it: two with one `key` are the same page, and `data` is text to keep."""

    key: str
    data: str


def another_try(task: Task) -> Task:
    """A scheduler takes each key once, so another try needs another key."""
    return Task(f"{first_key(task)}:{secrets.token_hex(4)}", task.data)


def first_key(task: Task) -> str:
    """The key that the task had at its first try."""
    return task.key.partition(":")[0]


@runtime_checkable
class Scheduler(Protocol):
    """Two queues, and the keys that have been seen. Several threads call it at once, and no method waits.

    Each seen key has an owner: the task's own key or, for a page that a redirect led to, that task's key.
    """

    def add_starts(self, tasks: Sequence[Task]) -> None:
        """Queue those that have not been seen, as start URLs."""

    def take(self) -> Task | None:
        """The oldest derived task or, if none waits, the oldest start URL. None if nothing waits."""

    def finish(self, task: Task, derived: Sequence[Task]) -> None:
        """Queue those of `derived` that have not been seen, and then let `task` go for good."""

    def release(self, task: Task) -> None:
        """Take back a task that was not finished, to be handed out before any other."""

    def owner_of(self, key: str) -> str | None:
        """The key of the task that this key was first seen for, or None if it has not been seen."""

    def claim(self, key: str, owner: str) -> bool:
        """Mark the key as seen, unless it is; and say whether its owner is `owner`."""

    def unfinished(self) -> int:
        """How many tasks wait or are being worked on, by any worker."""


@runtime_checkable
class FailureStore(Protocol):
    """What a scheduler may add, so that the next crawler on it knows what has failed. Records are plain text."""

    def set_failure(self, key: str, record: str | None) -> None:
        """Keep the record of a request that failed, in place of any before it. None deletes it."""

    def failure(self, key: str) -> str | None:
        """The record of the request with this key, if there is one."""

    def failures(self) -> dict[str, str]:
        """All the records, by their keys."""
