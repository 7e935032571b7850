"""Servers for the tests of fetching. With them, no name is really looked up and no real proxy is used."""

import os
import socket
import ssl

import pytest
import trustme

from tests.net.server import Server


@pytest.fixture
def lookups(monkeypatch):
    """The names asked for. Those under `.test` are loopback, and any other is unknown."""
    real, asked = socket.getaddrinfo, []

    def look_up(host, *arguments, **options):
        if host != "127.0.0.1":
            asked.append(host)
            if not host.endswith((".test", "localhost")):
                raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")
        return real("127.0.0.1", *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    for name in [name for name in os.environ if name.lower().endswith("_proxy")]:
        monkeypatch.delenv(name)
    return asked


@pytest.fixture
def server(lookups):
    with Server() as running:
        yield running


@pytest.fixture
def other(lookups):
    with Server() as running:
        yield running


@pytest.fixture(scope="session")
def authority():
    return trustme.CA()


@pytest.fixture(scope="session")
def ca_file(authority, tmp_path_factory):
    path = tmp_path_factory.mktemp("tls") / "ca.pem"
    authority.cert_pem.write_to_path(path)
    return path


@pytest.fixture
def secure(lookups, authority):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("127.0.0.1", "shop.test").configure_cert(context)
    with Server(context) as running:
        yield running
