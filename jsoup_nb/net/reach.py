"""Which addresses a page may make us ask: none that is nearer to this machine than its own."""

from __future__ import annotations

import ipaddress
from enum import IntEnum

import httpcore2

_NAT64 = ipaddress.ip_network("64:ff9b::/96")


class Reach(IntEnum):
    PUBLIC = 0
    PRIVATE = 1
    LOOPBACK = 2
    LINK_LOCAL = 3  # where a cloud machine's credentials are served


class OutOfReachError(httpcore2.ConnectError):
    """An address is nearer than the page that names it."""


def reach_of(host: str) -> Reach:
    """Of an IP address. A name counts as public, unless it is this machine's."""
    try:
        address = ipaddress.ip_address(host.strip("[]").partition("%")[0])
    except ValueError:
        return Reach.LOOPBACK if f".{host}".rstrip(".").endswith(".localhost") else Reach.PUBLIC
    if isinstance(address, ipaddress.IPv6Address):
        inner = ipaddress.IPv4Address(int(address) % 2**32) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or inner or address
    if address.is_link_local:
        return Reach.LINK_LOCAL
    if address.is_loopback or address.is_unspecified:
        return Reach.LOOPBACK
    return Reach.PUBLIC if address.is_global and not address.is_multicast else Reach.PRIVATE


def within(reach: Reach, addresses: list[str]) -> list[str]:
    """Those of a host's addresses that may be asked."""
    if allowed := [each for each in addresses if reach_of(each) <= reach]:
        return allowed
    raise OutOfReachError("its address is more private than the page's")
