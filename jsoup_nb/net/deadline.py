"""Sockets that obey one deadline for a whole fetch.

A socket's own timeout starts again with each byte, so before every call it is set to the time that is left.
"""

from __future__ import annotations

import ipaddress
import math
import socket
import ssl
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

import httpcore2

from jsoup_nb.net.reach import Reach, within

_PIECE = 16_384  # one TLS record, so that a write is one wait
_PATIENCE_WITH_ONE_ADDRESS = 4.0
_LONGEST_WAIT = 2_000_000.0  # about the most that a socket accepts everywhere

_current: ContextVar[Deadline] = ContextVar("deadline")


class Deadline:
    def __init__(self, seconds: float | None) -> None:
        self._allowed = math.inf if seconds is None else seconds
        self._start = time.monotonic()

    @property
    def elapsed(self) -> float:
        return time.monotonic() - self._start

    @property
    def left(self) -> float:
        return self._allowed - self.elapsed

    def check(self) -> float:
        """The seconds left, if there are any."""
        if (left := self.left) <= 0:
            raise httpcore2.TimeoutException
        return min(left, _LONGEST_WAIT)

    @contextmanager
    def in_force(self) -> Iterator[None]:
        """A pooled socket serves one fetch after another, so it asks the thread whose deadline applies."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)

    @contextmanager
    def paused(self) -> Iterator[None]:
        before = time.monotonic()
        yield
        self._start += time.monotonic() - before


class UnknownHostError(httpcore2.ConnectError):
    """A name could not be resolved."""


class Backend(httpcore2.SyncBackend):
    """With a `reach`, the very addresses that were checked are connected to, so a name cannot change in between."""

    def __init__(self, reach: Reach | None = None) -> None:
        self._reach = reach

    def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore2.NetworkStream:
        deadline = _current.get()
        addresses = addresses_of(host, port)
        *others, last = addresses if self._reach is None else within(self._reach, addresses)
        for address in others:  # one that is dead, as IPv6 often is, must not use up all the time
            patience = min(deadline.check() / 2, _PATIENCE_WITH_ONE_ADDRESS)
            with suppress(httpcore2.ConnectError, httpcore2.ConnectTimeout):
                return _Stream(super().connect_tcp(address, port, patience))
        return _Stream(super().connect_tcp(last, port, deadline.check()))


class _Stream(httpcore2.NetworkStream):
    def __init__(self, stream: httpcore2.NetworkStream) -> None:
        self._stream = stream

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._stream.read(max_bytes, _current.get().check())

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        for start in range(0, len(buffer), _PIECE):
            self._stream.write(buffer[start : start + _PIECE], _current.get().check())

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> httpcore2.NetworkStream:
        name = server_hostname and server_hostname.strip("[]").removesuffix(".")
        if isinstance(to_proxy := self.get_extra_info("socket"), ssl.SSLSocket):
            # For TLS inside TLS, httpcore2 sets the timeout once and then calls these until a record is whole.
            _obey_deadline(to_proxy, "recv")
            _obey_deadline(to_proxy, "send")
        try:
            return _Stream(self._stream.start_tls(ssl_context, name, _current.get().check()))
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._stream.close()

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)


def _obey_deadline(connection: ssl.SSLSocket, method: str) -> None:
    call = getattr(connection, method)

    def in_time(*arguments: Any) -> Any:
        connection.settimeout(_current.get().check())
        return call(*arguments)

    setattr(connection, method, in_time)


def addresses_of(host: str, port: int) -> list[str]:
    """A lookup cannot be timed out or interrupted, so it gets a thread that can be left behind."""
    host, deadline = host.strip("[]"), _current.get()
    with suppress(ValueError):
        return [str(ipaddress.ip_address(host))]
    found: Future[list[str]] = Future()

    def look_up() -> None:
        try:
            entries = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
            found.set_result(list(dict.fromkeys(str(entry[4][0]) for entry in entries)))
        except Exception as error:
            found.set_exception(error)

    threading.Thread(target=look_up, name="jsoup_nb lookup", daemon=True).start()
    try:
        return found.result(deadline.check())
    except TimeoutError as error:
        raise httpcore2.ConnectTimeout from error
    except (OSError, UnicodeError) as error:
        raise UnknownHostError(error) from error
