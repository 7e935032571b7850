"""When a request that failed is made again."""

from collections.abc import Collection
from dataclasses import KW_ONLY, dataclass
from typing import Literal

from jsoup_nb.exceptions import InputError
from jsoup_nb.net.redaction import redacted_repr
from jsoup_nb.pickles import stored

Failure = Literal["no-response", "broken", "unreachable", "unknown-host", "tls", "proxy", "malformed"]

_IDEMPOTENT = frozenset({"GET", "HEAD", "OPTIONS", "TRACE", "PUT", "DELETE"})


@stored
@dataclass(frozen=True)
class Attempt:
    """One request and what came of it: a `status`, or else a `failure`.

    `number` counts from 1 at each URL. `reason` is the server's phrase, or our sentence on the failure.
    Times are in seconds, and `started` counts from the beginning of the fetch.

    `failure` is "no-response", "broken", "unreachable", "tls", "unknown-host", "proxy" or "malformed".
    """

    method: str
    url: str
    _: KW_ONLY
    number: int = 1
    status: int | None = None
    failure: Failure | None = None
    reason: str = ""
    retry_after: float | None = None
    started: float = 0.0
    elapsed: float = 0.0

    def __repr__(self) -> str:
        return redacted_repr(self, "url")


@stored
@dataclass(frozen=True)
class Retry:
    """Up to `attempts` requests, with waits that begin at `backoff` seconds and double up to `max_wait`.

    A POST is repeated only with `post=True`. For another policy, subclass this and override `wait`.

    It retries the `statuses`, and connections that are refused, reset or closed with no response. Timeouts and
    failures of TLS, of a proxy or of a name lookup are never retried. Only the request that failed is repeated, not
    the redirects before it.
    """

    attempts: int = 5
    _: KW_ONLY
    backoff: float = 0.1
    max_wait: float = 60.0
    statuses: Collection[int] = (429, 503)
    post: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.attempts, int) or self.attempts < 1:
            raise InputError(f"Retry.attempts must be a whole number, 1 or more, not {self.attempts!r}.")
        for name in ("backoff", "max_wait"):
            seconds = getattr(self, name)
            if not isinstance(seconds, int | float) or not seconds >= 0:
                raise InputError(f"Retry.{name} must be a number of seconds, 0 or more, not {seconds!r}.")
        if not isinstance(self.statuses, Collection) or not all(isinstance(each, int) for each in self.statuses):
            raise InputError(f"Retry.statuses must be a collection such as (429, 503), not {self.statuses!r}.")

    def wait(self, attempt: Attempt) -> float | None:
        """The seconds to wait before trying again, or None to give up."""
        asked = attempt.retry_after or 0.0
        if attempt.number >= self.attempts or asked > self.max_wait or not self._is_worth_repeating(attempt):
            return None
        return max(asked, min(self.backoff * 2.0 ** min(attempt.number - 1, 64), self.max_wait))

    def _is_worth_repeating(self, attempt: Attempt) -> bool:
        if attempt.method == "POST" and not self.post:
            return False
        if attempt.failure == "no-response":
            return True
        may_pass = attempt.failure in ("broken", "unreachable") or attempt.status in self.statuses
        return may_pass and (attempt.method in _IDEMPOTENT or attempt.method == "POST")
