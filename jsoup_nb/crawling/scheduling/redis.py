"""The scheduler that machines share, on Redis Streams.

Format 1 is keys that begin `jsoup_nb:v1:{NAME}:`. `starts` and `derived` are streams of `key` and `data`,
read by the group `workers`; an entry is deleted when it is finished. `seen` maps each key to its owner.
`failed`, which older releases neither write nor read, maps a key to a record with a format number of its own.
`jsoup_nb:format:{NAME}` holds the format's number, so no release starts afresh beside a later one's crawl.

In a field of `seen`, each scheduler counts how often it has added start URLs. If that count falls, or a stream
vanishes, Redis has lost work, and an empty queue must not pass for a finished one. Older releases ignore the field.
"""

from __future__ import annotations

import logging
import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import chain
from typing import Any
from urllib.parse import urlsplit

from jsoup_nb.crawling.errors import SchedulerError
from jsoup_nb.crawling.scheduling.protocol import Task, first_key
from jsoup_nb.exceptions import InputError, optional_library, require_str

_FORMAT = "1"
_GROUP = "workers"
_BATCH = 1000
_MOST_CONNECTIONS = 16  # more workers than that take turns
_SECONDS_FOR_A_REPLY = 10
_FOR_EVER = 10**12  # milliseconds of idleness, after which any worker's lease has run out
_REPLY_OPTIONS = ("protocol", "legacy_responses")  # they change the shape of replies, which only we read
_log = logging.getLogger("jsoup_nb.crawl")

# Every script begins with this, so that nothing is written to what is left of a lost crawl, or counted there.
_CHECK = """
local seen, derived, starts, mark, marks = KEYS[1], KEYS[2], KEYS[3], ARGV[1], tonumber(ARGV[2])
local found = tonumber(redis.call('HGET', seen, mark) or 0)
if marks > 0 and (found < marks or redis.call('EXISTS', derived, starts) < 2) then
  return redis.error_reply('QUEUEGONE for good')
end
"""
# One step, or a crash between two writes would leave a URL seen but never queued, or a page done without its links.
_QUEUE = """
local function queue(stream, first)
  for at = first, #ARGV, 2 do
    if redis.call('HSETNX', seen, ARGV[at], ARGV[at]) == 1 then
      redis.call('XADD', stream, '*', 'key', ARGV[at], 'data', ARGV[at + 1])
    end
  end
end
"""
# Without `seen`, what is in `failed` was left by a crawl that is gone.
_START = (
    _QUEUE
    + "if redis.call('EXISTS', seen) == 0 then redis.call('DEL', KEYS[4]) end "
    + "queue(starts, 3) return redis.call('HINCRBY', seen, mark, 1)"
)
_FINISH = (
    _QUEUE
    + f"queue(derived, 5) redis.call('XACK', ARGV[3], '{_GROUP}', ARGV[4]) redis.call('XDEL', ARGV[3], ARGV[4])"
)
_CLAIM = "redis.call('HSETNX', seen, ARGV[3], ARGV[4]) return redis.call('HGET', seen, ARGV[3])"
_FAIL = "redis.call('HSET', KEYS[4], ARGV[3], ARGV[4])"
_COUNT = "return redis.call('XLEN', derived) + redis.call('XLEN', starts)"


class _QueueGoneError(SchedulerError):
    """Redis answers, but no longer has the crawl."""


def _client(library: Any, url: str) -> tuple[Any, str]:
    """A client, and its server's name. No message quotes the URL, in which a password may be misplaced."""
    with suppress(ValueError, TypeError, library.RedisError):
        parts = urlsplit(url)
        if url.count("@") == parts.netloc.count("@"):
            options = {"socket_timeout": _SECONDS_FOR_A_REPLY, "socket_connect_timeout": _SECONDS_FOR_A_REPLY}
            options |= {"max_connections": _MOST_CONNECTIONS, **library.connection.parse_url(url)}
            kept = {name: value for name, value in options.items() if name not in _REPLY_OPTIONS}
            pool = library.BlockingConnectionPool(**kept | {"decode_responses": True, "timeout": None})
            pool.connection_class(**pool.connection_kwargs)  # refuses an unknown option, and connects to nothing
            client = library.Redis(connection_pool=pool)
            return client, parts.netloc.rpartition("@")[2] or parts.path
    raise InputError(
        'RedisScheduler takes a URL such as "redis://:password@localhost:6379/0", with only the options that '
        "redis-py knows. "
        "In a password, write / ? # @ as %2F %3F %23 %40."
    )


class RedisScheduler:
    """Shares one crawl, called `name`, between processes and machines. It needs Redis 6.2 or later.

    A page is acknowledged once its pipelines have run. A living worker renews its hold on its pages; those of
    a dead one go to another after `reclaim_after` seconds, so their items may be delivered twice.

    Failures stay in Redis too, and each run takes over those that others left. Redis counts as lost after ten
    silent seconds. At most 16 connections are opened, unless the URL has `?max_connections=`.
    """

    def __init__(self, url: str = "redis://localhost:6379/0", *, name: str = "crawl", reclaim_after: float = 15):
        is_number = isinstance(reclaim_after, int | float) and not isinstance(reclaim_after, bool)
        if not (is_number and 0.1 <= reclaim_after <= 1e6):
            raise InputError(f"reclaim_after is a number of seconds, from 0.1 to a million, not {reclaim_after!r}.")
        self._library = optional_library("redis", "RedisScheduler", "crawl")
        self._redis, self._place = _client(self._library, require_str(url, "The URL"))
        self._name = require_str(name, "name")
        self._derived, self._starts, self._seen, self._failed = (
            f"jsoup_nb:v{_FORMAT}:{{{name}}}:{part}" for part in ("derived", "starts", "seen", "failed")
        )
        self._format_key = f"jsoup_nb:format:{{{name}}}"
        self._lease = reclaim_after
        self._consumer = secrets.token_hex(8)
        self._scripts = {
            each: self._redis.register_script(_CHECK + each) for each in (_START, _FINISH, _CLAIM, _FAIL, _COUNT)
        }
        self._mark, self._marks = f"added:{self._consumer}", 0  # our field of `seen`, and the count that it had
        self._start_keys: set[str] = set()  # what the unfinished work stems from
        self._was_finished = False
        self._lock = threading.Lock()
        self._held: dict[str, tuple[str, str]] = {}  # from a task's key to its stream and its entry
        self._is_renewing = False
        self._next_search = 0.0

    def add_starts(self, tasks: Sequence[Task]) -> None:
        """Create or join the crawl in Redis, and queue the tasks that no worker has seen, as start URLs."""
        self._check_for_loss(tasks)
        with self._errors_translated():
            self._redis.setnx(self._format_key, _FORMAT)
            if (found := self._redis.get(self._format_key)) != _FORMAT:
                raise SchedulerError(
                    f"The crawl {self._name!r} is stored in format {found}, and this release reads format "
                    f"{_FORMAT}. Upgrade jsoup_nb, or use another name=."
                )
            if self._redis.exists(self._seen) and not self._redis.exists(self._derived):
                raise self._gone("Call the scheduler's clear(), and start again.")
            for stream in (self._derived, self._starts):
                try:
                    self._redis.xgroup_create(stream, _GROUP, id="0", mkstream=True)
                except self._library.ResponseError as error:
                    if "BUSYGROUP" not in str(error):
                        raise
            self._was_finished = False
            keys = [task.key for task in tasks if task.key == first_key(task)]
            if keys and self._start_keys:  # a page that the crawl has reached already is no new beginning
                owners = self._redis.hmget(self._seen, keys)
                keys = [key for key, owner in zip(keys, owners, strict=True) if owner is None]
            self._start_keys.update(keys)
            for first in range(0, len(tasks) or 1, _BATCH):
                self._marks = self._run(_START, *chain.from_iterable(tasks[first : first + _BATCH]))

    def take(self) -> Task | None:
        """A task that was given up or left by a dead worker, else a derived one, else a start URL, else None."""
        with self._errors_translated():
            if time.monotonic() >= self._next_search:
                if task := self._reclaim(self._derived) or self._reclaim(self._starts):
                    return task
                self._next_search = time.monotonic() + min(self._lease / 4, 1)
            return self._read(self._derived) or self._read(self._starts)

    def finish(self, task: Task, derived: Sequence[Task]) -> None:
        """Queue those of `derived` that have not been seen, and acknowledge `task`, in one step on the server."""
        with self._releasing(task) as (stream, entry):
            self._run(_FINISH, stream, entry, *chain.from_iterable(derived))

    def release(self, task: Task) -> None:
        """Give up a task that was not finished, so that any worker can take it at once."""
        with self._releasing(task) as (stream, entry), self._lock:
            del self._held[task.key]  # first, or a renewal could undo this
            self._redis.xclaim(stream, _GROUP, self._consumer, 0, [entry], idle=_FOR_EVER, justid=True)
            self._next_search = 0

    def owner_of(self, key: str) -> str | None:
        """The key of the task that this key was first seen for, or None if no worker has seen it."""
        with self._errors_translated():
            owner: str | None = self._redis.hget(self._seen, key)
            return owner

    def claim(self, key: str, owner: str) -> bool:
        """Mark the key as seen for `owner`, unless any worker has seen it; and say whether `owner` has it."""
        with self._errors_translated():
            return bool(self._run(_CLAIM, key, owner) == owner)

    def unfinished(self) -> int:
        """How many tasks wait or are being worked on, by any worker."""
        with self._errors_translated():
            count: int = self._run(_COUNT)
        self._was_finished = not count
        return count

    def set_failure(self, key: str, record: str | None) -> None:
        """Keep the record of a request that failed, for any worker to read. None deletes it."""
        with self._errors_translated():
            if record is None:
                self._redis.hdel(self._failed, key)
            else:
                self._run(_FAIL, key, record)

    def failure(self, key: str) -> str | None:
        """The record of the request with this key, if it failed at any worker."""
        with self._errors_translated():
            record: str | None = self._redis.hget(self._failed, key)
            return record

    def failures(self) -> dict[str, str]:
        """The records of all the requests that failed, by their keys."""
        with self._errors_translated():
            return (
                dict(self._redis.hscan_iter(self._failed, count=_BATCH)) if self._redis.exists(self._seen) else {}
            )

    def clear(self) -> None:
        """Forget this crawl, so that it can be run from the start. Other keys are left alone."""
        with self._errors_translated():
            self._redis.delete(self._derived, self._starts, self._seen, self._failed, self._format_key)
        self._marks, self._start_keys = 0, set()

    def __repr__(self) -> str:
        return f"<RedisScheduler {self._name!r} at {self._place}>"

    def _check_for_loss(self, starts: Sequence[Task]) -> None:
        """A lost crawl may begin again if nothing was left of it, or if `starts` lead to all that was."""
        try:
            with self._errors_translated():
                self._run(_COUNT)
        except _QueueGoneError:
            if self._was_finished:
                self._start_keys = set()
            elif self._start_keys and self._start_keys <= set(map(first_key, starts)):
                _log.warning("Redis has lost the queue of the crawl %r, so it starts again.", self._name)
            else:
                raise
            with self._errors_translated():
                parts = self._seen, self._derived, self._starts
                is_old_snapshot = not self._was_finished and self._redis.hexists(self._seen, self._mark)
                # Otherwise another machine has started it again already.
                if is_old_snapshot or self._redis.exists(*parts) < len(parts):
                    self._redis.delete(*parts, self._failed)
            self._marks = 0

    def _gone(self, advice: str) -> SchedulerError:
        return _QueueGoneError(
            f"The queue of the crawl {self._name!r} is gone from Redis at {self._place}, which may have been "
            f"restarted or emptied. The URLs that waited there were not fetched. {advice}"
        )

    def _run(self, script: str, *arguments: str) -> Any:
        keys = [self._seen, self._derived, self._starts, self._failed]
        return self._scripts[script](keys, [self._mark, self._marks, *arguments])

    def _read(self, stream: str) -> Task | None:
        while reply := self._redis.xreadgroup(_GROUP, self._consumer, {stream: ">"}, count=1):
            if task := self._hold(stream, *reply[0][1][0]):
                return task
        return None

    def _reclaim(self, stream: str) -> Task | None:
        cursor = "0-0"
        while True:
            idle = int(self._lease * 1000)
            cursor, entries, *_ = self._redis.xautoclaim(stream, _GROUP, self._consumer, idle, cursor, count=1)
            if entries and entries[0][1] and (task := self._hold(stream, *entries[0])):
                return task
            if cursor == "0-0":
                return None

    def _hold(self, stream: str, entry: str, fields: dict[str, str]) -> Task | None:
        """None if we hold it already: Redis hands out our own tasks again after a sleep, or from a snapshot."""
        with self._lock:
            is_new = fields["key"] not in self._held
            self._held[fields["key"]] = stream, entry
            if not self._is_renewing:
                self._is_renewing = True
                threading.Thread(target=self._renew, name="jsoup_nb leases", daemon=True).start()
        return Task(fields["key"], fields["data"]) if is_new else None

    def _renew(self) -> None:
        while True:
            time.sleep(self._lease / 4)
            with self._lock, suppress(self._library.RedisError):  # the workers will meet the same error
                if not self._held:
                    self._is_renewing = False
                    return
                renewals = self._redis.pipeline(transaction=False)
                for stream, entry in self._held.values():
                    renewals.xclaim(stream, _GROUP, self._consumer, 0, [entry], justid=True)
                renewals.execute()

    @contextmanager
    def _releasing(self, task: Task) -> Iterator[tuple[str, str]]:
        """Even if Redis is not told, the lease must run out."""
        try:
            with self._errors_translated():
                yield self._held[task.key]
        finally:
            with self._lock:
                self._held.pop(task.key, None)

    @contextmanager
    def _errors_translated(self) -> Iterator[Any]:
        try:
            yield
        except self._library.RedisError as error:
            if "QUEUEGONE" in str(error) or "NOGROUP" in str(error):
                means = "pass all its start URLs to run()" if self._start_keys else "make a new RedisScheduler"
                raise self._gone(f"To start again, {means}.") from None
            raise SchedulerError(f"Redis at {self._place} cannot be used: {error}") from error
