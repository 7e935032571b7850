"""Hosts that have asked to be left alone for a while: with 429, or with 503 and Retry-After."""

import time
from collections import Counter
from dataclasses import dataclass
from threading import Lock

from jsoup_nb.crawling.request import host_of
from jsoup_nb.net.headers import retry_after
from jsoup_nb.net.response import Response

_SECONDS_WORTH_WAITING = 60
_SECONDS_AT_FIRST = 1  # for a host that names no time; it doubles with each pause in a row
_SECONDS_AT_MOST = 24 * 3600
_MOST_IN_A_ROW = 3
_MOST_REFUSALS = 3  # of one request, which must not hold up its host for ever


class Paused(BaseException):
    """The request must wait until the host of `url` may be asked again."""

    def __init__(self, url: str) -> None:
        self.host = host_of(url)


@dataclass
class _Pause:
    until: float = 0.0
    in_a_row: int = 0
    is_worth_waiting: bool = True


class Pauses:
    def __init__(self) -> None:
        self._lock = Lock()
        self._hosts: dict[str, _Pause] = {}
        self._refusals: Counter[str] = Counter()

    def check(self, url: str) -> None:
        if self.seconds_left(host := host_of(url)) or not self.is_worth_waiting(host):
            raise Paused(url)

    def note_response(self, response: Response, url: str) -> bool:
        """Whether the response asks for a pause. If so, it begins for the host of `url`."""
        host, asked, now = host_of(url), retry_after(response.headers), time.monotonic()
        with self._lock:
            if not (response.status == 429 or (response.status == 503 and asked is not None)):
                if not self.seconds_left(host):
                    self._hosts.pop(host, None)
                return False
            pause = self._hosts.setdefault(host, _Pause())
            pause.in_a_row += pause.until <= now  # requests that were under way together count as one
            if asked is None:
                asked = min(_SECONDS_AT_FIRST * 2 ** (pause.in_a_row - 1), _SECONDS_WORTH_WAITING)
            pause.until = max(pause.until, now + min(asked, _SECONDS_AT_MOST))
            if asked > _SECONDS_WORTH_WAITING or pause.in_a_row >= _MOST_IN_A_ROW:
                pause.is_worth_waiting = False
            return True

    def may_try_again(self, key: str) -> bool:
        """Count a refusal of the request with that key."""
        with self._lock:
            self._refusals[key] += 1
            return self._refusals[key] % _MOST_REFUSALS != 0

    def seconds_left(self, host: str) -> float:
        pause = self._hosts.get(host)
        return max(pause.until - time.monotonic(), 0) if pause else 0

    def is_worth_waiting(self, host: str) -> bool:
        """If not, the host is left alone for the rest of this run."""
        pause = self._hosts.get(host)
        return pause is None or pause.is_worth_waiting

    def begin_run(self) -> None:
        """A run that resumes a paused crawl waits for each pause, however long."""
        with self._lock:
            for pause in self._hosts.values():
                pause.is_worth_waiting = True

    def current(self) -> dict[str, float]:
        """The seconds left for each host that is paused."""
        with self._lock:
            left = {host: self.seconds_left(host) for host in self._hosts}
            return {host: seconds for host, seconds in left.items() if seconds or not self.is_worth_waiting(host)}
