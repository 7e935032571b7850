"""What counts as a proxy, and which one the environment names for a URL."""

import re
import urllib.request
from contextlib import suppress
from ipaddress import ip_address, ip_network

from jsoup_nb.exceptions import ErrorMessage, InputError, join_messages
from jsoup_nb.net.address import Address
from jsoup_nb.urls import hostname_of

_WITH_PORT = re.compile(r"(\[.*\]|[^:]*):([0-9]{1,5})")


def proxy_address(text: str, *, from_list: bool = False) -> Address:
    """In a list, a bare word or a page's URL is more likely a stray line than a proxy, so those are refused."""
    text = text.strip()
    try:
        address = Address.of(text if "://" in text else f"http://{text}")
    except InputError as error:
        raise InputError(f"A proxy is host:port or an http or https URL. {error}") from None
    if from_list and (address.target.strip("/") or not re.search(r"://|:[0-9]+/*$", text)):
        raise InputError("A proxy is host:port, or a URL such as http://user:password@host:port.")
    return address


class EnvironmentProxies:
    """`HTTP_PROXY` and its kin, or else the system's settings, as they are when this is made."""

    def __init__(self) -> None:
        self._named = urllib.request.getproxies()

    def proxy_for(self, address: Address) -> Address | None:
        named = self._named.get(address.scheme) or self._named.get("all")
        if not named or _is_loopback(address) or self._is_exempt(address):  # browsers too reach loopback directly
            return None
        try:
            return proxy_address(named)
        except InputError as error:
            problem = ErrorMessage("The environment's proxy cannot be used", python="; proxy=False ignores it")
            raise InputError(join_messages(problem, f". {error}")) from None

    def _is_exempt(self, address: Address) -> bool:
        if "no" not in self._named:
            return bool(
                urllib.request.proxy_bypass(address.authority)
            )  # Windows and macOS keep a list of their own
        # urllib knows only plain names in NO_PROXY.
        return any(_covers(entry, address) for entry in self._named["no"].replace(",", " ").split())


def _covers(entry: str, address: Address) -> bool:
    """An entry of NO_PROXY is `*`, a name with all under it, an address or a range, perhaps with a port."""
    if found := _WITH_PORT.fullmatch(entry):
        if int(found[2]) != (address.port or (443 if address.scheme == "https" else 80)):
            return False
        entry = found[1]
    if entry == "*":
        return True
    if address.is_ip:
        with suppress(ValueError):
            return ip_address(address.host.strip("[]")) in ip_network(re.sub(r"[\[\]]", "", entry), strict=False)
        return False
    name = "" if "/" in entry else hostname_of(f"http://{entry.removeprefix('*').strip('.')}")
    return bool(name) and _is_under(address.host, name)


def _is_loopback(address: Address) -> bool:
    return (
        ip_address(address.host.strip("[]")).is_loopback if address.is_ip else _is_under(address.host, "localhost")
    )


def _is_under(host: str, name: str) -> bool:
    return f".{host}".removesuffix(".").endswith(f".{name}")
