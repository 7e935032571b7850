"""Open connections, kept for the next request: a pool for each proxy and each way of verifying."""

import ipaddress
import os
import ssl
import threading
import urllib.request
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property, lru_cache

import httpcore2
import httpx2

from jsoup_nb.exceptions import InputError
from jsoup_nb.net.address import Address
from jsoup_nb.net.deadline import Backend
from jsoup_nb.net.options import Settings, Verify, proxy_address

_MOST_POOLS = 64  # a long list of proxies must not use up the process's files
_MOST_IDLE = 64
_IDLE_SECONDS = 4.0  # many servers hang up after 5, and a POST that meets that moment is not repeated

_Route = tuple[Address | None, ssl.SSLContext | None, ssl.SSLContext | None]
_making_context = threading.Lock()


class Pools:
    def __init__(self) -> None:
        self._pools: dict[_Route, httpcore2.ConnectionPool] = {}  # the least recently used comes first
        self._users: Counter[_Route] = Counter()
        self._lock = threading.Lock()

    @contextmanager
    def lease(self, address: Address, proxy: Address | None, verify: Verify) -> Iterator[httpcore2.ConnectionPool]:
        to_server = _context(verify) if address.scheme == "https" else None
        route = proxy, to_server, _context(verify) if proxy and proxy.scheme == "https" else None
        with self._lock:
            pool = self._pools[route] = self._pools.pop(route) if route in self._pools else _pool(*route)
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
        """The one given, or else the environment's, which as in browsers is never used for this machine."""
        if settings.proxy is not None:
            return settings.proxy or None
        named = self._environment.get(address.scheme) or self._environment.get("all")
        if not named or _is_loopback(address.host) or urllib.request.proxy_bypass(address.authority):
            return None
        try:
            return proxy_address(named)
        except InputError as error:
            raise InputError(f"The environment's proxy cannot be used; proxy=False ignores it. {error}") from None

    @cached_property
    def _environment(self) -> dict[str, str]:
        return urllib.request.getproxies()


def core_url(address: Address) -> httpcore2.URL:
    return httpcore2.URL(scheme=address.scheme, host=address.host, port=address.port, target=address.target)


def _pool(
    proxy: Address | None, to_server: ssl.SSLContext | None, to_proxy: ssl.SSLContext | None
) -> httpcore2.ConnectionPool:
    # httpx2's own transport takes no network backend, and ours is what enforces the deadline.
    return httpcore2.ConnectionPool(
        ssl_context=to_server,
        proxy=httpcore2.Proxy(core_url(proxy), auth=proxy.login, ssl_context=to_proxy) if proxy else None,
        max_connections=None,
        max_keepalive_connections=_MOST_IDLE,
        keepalive_expiry=_IDLE_SECONDS,
        network_backend=Backend(),
    )


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return f".{host}".removesuffix(".").endswith(".localhost")


def _context(verify: Verify) -> ssl.SSLContext:
    if isinstance(verify, ssl.SSLContext):
        return verify
    with _making_context:
        if isinstance(verify, bool):
            return _shared_context(verify, (os.environ.get("SSL_CERT_FILE"), os.environ.get("SSL_CERT_DIR")))
        try:
            return _shared_context(os.path.abspath(verify), os.stat(verify).st_mtime_ns)
        except OSError as error:
            problem = "It holds none in PEM format" if isinstance(error, ssl.SSLError) else error.strerror
            raise InputError(f"verify= cannot read certificates from {os.fspath(verify)!r}: {problem}.") from error


@lru_cache(maxsize=16)
def _shared_context(verify: bool | str, version: object) -> ssl.SSLContext:
    """Loading certificates is slow, so it is done again only when `version` says that they may differ."""
    if isinstance(verify, bool):
        return httpx2.create_ssl_context(verify)
    if os.path.isdir(verify):
        return ssl.create_default_context(capath=verify)
    return ssl.create_default_context(cafile=verify)
