"""The scheduler that machines share, on Redis Streams.

Format 1 is four keys that begin `jsoup_nb:v1:{NAME}:`. `starts` and `derived` are streams of `key` and `data`,
read by the group `workers`; an entry is deleted when it is finished. `seen` maps each key to its owner.
`jsoup_nb:format:{NAME}` holds the format's number, so no release starts afresh beside a later one's crawl.
"""

from __future__ import annotations

import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

from jsoup_nb.crawling.errors import SchedulerError
from jsoup_nb.crawling.scheduling.protocol import Task
from jsoup_nb.exceptions import InputError, optional_library, require_str

_FORMAT = "1"
_GROUP = "workers"
_BATCH = 1000
_SECONDS_FOR_A_REPLY = 10
_FOR_EVER = 10**12  # milliseconds of idleness, after which any worker's lease has run out

# One step, or a worker that died between the two writes would leave a URL seen but never queued.
_ADD = """
for at = 1, #ARGV, 2 do
  if redis.call('HSETNX', KEYS[1], ARGV[at], ARGV[at]) == 1 then
    redis.call('XADD', KEYS[2], '*', 'key', ARGV[at], 'data', ARGV[at + 1])
  end
end
"""


def _client(library: Any, url: str) -> tuple[Any, str]:
    """A client, and its server's name. No message quotes the URL, in which a password may have gone astray."""
    with suppress(ValueError):
        parts = urlsplit(url)
        if url.count("@") == parts.netloc.count("@"):
            waits = {"socket_timeout": _SECONDS_FOR_A_REPLY, "socket_connect_timeout": _SECONDS_FOR_A_REPLY}
            client = library.Redis.from_url(url, decode_responses=True, **waits)
            return client, parts.netloc.rpartition("@")[2] or parts.path
    raise InputError(
        'RedisScheduler takes a URL such as "redis://:password@localhost:6379/0". '
        "In a password, write / ? # @ as %2F %3F %23 %40."
    )


class RedisScheduler:
    """Shares one crawl, called `name`, between processes and machines. It needs Redis 6.2 or later.

    A page is acknowledged once its pipelines have run. A living worker renews its hold on its pages; those of
    a dead one go to another after `reclaim_after` seconds, so their items may be delivered twice.
    """

    def __init__(self, url: str = "redis://localhost:6379/0", *, name: str = "crawl", reclaim_after: float = 15):
        is_number = isinstance(reclaim_after, int | float) and not isinstance(reclaim_after, bool)
        if not (is_number and 0.1 <= reclaim_after <= 1e6):
            raise InputError(f"reclaim_after is a number of seconds, from 0.1 to a million, not {reclaim_after!r}.")
        self._library = optional_library("redis", "RedisScheduler", "crawl")
        self._redis, self._place = _client(self._library, require_str(url, "The URL"))
        self._name = require_str(name, "name")
        self._derived, self._starts, self._seen = (
            f"jsoup_nb:v{_FORMAT}:{{{name}}}:{part}" for part in ("derived", "starts", "seen")
        )
        self._format_key = f"jsoup_nb:format:{{{name}}}"
        self._lease = reclaim_after
        self._consumer = secrets.token_hex(8)
        self._add = self._redis.register_script(_ADD)
        self._lock = threading.Lock()
        self._held: dict[str, tuple[str, str]] = {}  # from a task's key to its stream and its entry
        self._is_renewing = False
        self._next_search = 0.0

    def add_starts(self, tasks: Sequence[Task]) -> None:
        with self._talking():
            self._redis.setnx(self._format_key, _FORMAT)
            if (found := self._redis.get(self._format_key)) != _FORMAT:
                raise SchedulerError(
                    f"The crawl {self._name!r} is stored in format {found}, and this release reads format "
                    f"{_FORMAT}. Upgrade jsoup_nb, or use another name=."
                )
            for stream in (self._derived, self._starts):
                try:
                    self._redis.xgroup_create(stream, _GROUP, id="0", mkstream=True)
                except self._library.ResponseError as error:
                    if "BUSYGROUP" not in str(error):
                        raise
            self._queue(tasks, self._starts)

    def take(self) -> Task | None:
        with self._talking():
            if time.monotonic() >= self._next_search:
                if task := self._reclaim(self._derived) or self._reclaim(self._starts):
                    return task
                self._next_search = time.monotonic() + min(self._lease / 4, 1)
            return self._read(self._derived) or self._read(self._starts)

    def finish(self, task: Task, derived: Sequence[Task]) -> None:
        with self._letting_go(task) as (stream, entry):
            self._queue(derived, self._derived)
            self._redis.pipeline().xack(stream, _GROUP, entry).xdel(stream, entry).execute()

    def release(self, task: Task) -> None:
        with self._letting_go(task) as (stream, entry), self._lock:
            del self._held[task.key]  # first, or a renewal could undo this
            self._redis.xclaim(stream, _GROUP, self._consumer, 0, [entry], idle=_FOR_EVER, justid=True)
            self._next_search = 0

    def owner_of(self, key: str) -> str | None:
        with self._talking():
            owner: str | None = self._redis.hget(self._seen, key)
            return owner

    def claim(self, key: str, owner: str) -> bool:
        with self._talking():
            return bool(self._redis.hsetnx(self._seen, key, owner)) or self.owner_of(key) == owner

    def unfinished(self) -> int:
        with self._talking():
            return sum(self._redis.pipeline().xlen(self._derived).xlen(self._starts).execute())

    def clear(self) -> None:
        """Forget this crawl, so that it can be run from the start. Other keys are left alone."""
        with self._talking():
            self._redis.delete(self._derived, self._starts, self._seen, self._format_key)

    def __repr__(self) -> str:
        return f"<RedisScheduler {self._name!r} at {self._place}>"

    def _queue(self, tasks: Sequence[Task], stream: str) -> None:
        for first in range(0, len(tasks), _BATCH):
            self._add([self._seen, stream], [part for task in tasks[first : first + _BATCH] for part in task])

    def _read(self, stream: str) -> Task | None:
        reply = self._redis.xreadgroup(_GROUP, self._consumer, {stream: ">"}, count=1)
        return self._hold(stream, *reply[0][1][0]) if reply else None

    def _reclaim(self, stream: str) -> Task | None:
        cursor = "0-0"
        while True:
            idle = int(self._lease * 1000)
            cursor, entries, *_ = self._redis.xautoclaim(stream, _GROUP, self._consumer, idle, cursor, count=1)
            # After a pause, such as a laptop's sleep, our own tasks look abandoned too.
            if entries and entries[0][1] and entries[0][1]["key"] not in self._held:
                return self._hold(stream, *entries[0])
            if cursor == "0-0":
                return None

    def _hold(self, stream: str, entry: str, fields: dict[str, str]) -> Task:
        with self._lock:
            self._held[fields["key"]] = stream, entry
            if not self._is_renewing:
                self._is_renewing = True
                threading.Thread(target=self._renew, name="jsoup_nb leases", daemon=True).start()
        return Task(fields["key"], fields["data"])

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
    def _letting_go(self, task: Task) -> Iterator[tuple[str, str]]:
        """Even if Redis is not told, the lease must run out."""
        try:
            with self._talking():
                yield self._held[task.key]
        finally:
            with self._lock:
                self._held.pop(task.key, None)

    @contextmanager
    def _talking(self) -> Iterator[Any]:
        try:
            yield
        except self._library.RedisError as error:
            raise SchedulerError(f"Redis at {self._place} cannot be used: {error}") from error
