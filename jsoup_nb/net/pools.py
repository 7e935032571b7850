"""Open connections, kept for the next request: a pool for each proxy and each way of verifying."""

import ssl
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property

import httpcore2

from jsoup_nb.net.address import Address
from jsoup_nb.net.certificates import context_for
from jsoup_nb.net.deadline import Backend, addresses_of
from jsoup_nb.net.options import Settings, Verify
from jsoup_nb.net.proxies import EnvironmentProxies
from jsoup_nb.net.reach import Reach, within

_MOST_POOLS = 64  # a long list of proxies must not use up the process's files
_MOST_IDLE = 64
_IDLE_SECONDS = 4.0  # many servers hang up after 5, and a POST that meets that moment is not repeated

_Route = tuple[Address | None, ssl.SSLContext | None, ssl.SSLContext | None]


class Pools:
    """With a `reach`, they connect to no address that is more private than that."""

    def __init__(self, reach: Reach | None = None) -> None:
        self._reach = reach
        self._pools: dict[_Route, httpcore2.ConnectionPool] = {}  # the least recently used comes first
        self._users: Counter[_Route] = Counter()
        self._lock = threading.Lock()

    @contextmanager
    def lease(self, address: Address, proxy: Address | None, verify: Verify) -> Iterator[httpcore2.ConnectionPool]:
        if proxy and self._reach is not None:  # the proxy connects, so any of the host's addresses may be used
            for each in addresses_of(address.host, address.port or 0):
                within(self._reach, [each])
        to_server = context_for(verify) if address.scheme == "https" else None
        route = proxy, to_server, context_for(verify) if proxy and proxy.scheme == "https" else None
        with self._lock:
            pool = self._pools[route] = (
                self._pools.pop(route) if route in self._pools else _pool(*route, self._reach)
            )
            self._users[route] += 1
        try:
            yield pool
        finally:
            with self._lock:
                self._users -= Counter([route])
                for old in list(self._pools)[:-_MOST_POOLS]:
                    if old not in self._users:
                        self._pools.pop(old).close()
                if route not in self._users and self._pools.get(route) is not pool:  # closed meanwhile
                    pool.close()

    def close(self) -> None:
        """A request that is under way may finish; its pool is closed after it."""
        with self._lock:
            for route, pool in self._pools.items():
                if route not in self._users:
                    pool.close()
            self._pools.clear()

    def proxy_for(self, address: Address, settings: Settings) -> Address | None:
        """The one given, or else the environment's."""
        if settings.proxy is not None:
            return settings.proxy or None
        return self._environment.proxy_for(address)

    @cached_property
    def _environment(self) -> EnvironmentProxies:
        return EnvironmentProxies()


def core_url(address: Address) -> httpcore2.URL:
    return httpcore2.URL(scheme=address.scheme, host=address.host, port=address.port, target=address.target)


def _pool(
    proxy: Address | None, to_server: ssl.SSLContext | None, to_proxy: ssl.SSLContext | None, reach: Reach | None
) -> httpcore2.ConnectionPool:
    return httpcore2.ConnectionPool(
        ssl_context=to_server,
        proxy=httpcore2.Proxy(core_url(proxy), auth=proxy.login, ssl_context=to_proxy) if proxy else None,
        max_connections=None,
        max_keepalive_connections=_MOST_IDLE,
        keepalive_expiry=_IDLE_SECONDS,
        network_backend=Backend(None if proxy else reach),  # which enforces the deadline
    )
