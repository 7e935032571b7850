"""TLS and proxies."""

import ssl
import threading
import time

import pytest

import jsoup_nb as jsoup
from tests.net.server import endless, page, tunnel_to


def test_a_certificate_is_verified_and_not_tried_again(secure, monkeypatch):
    for variable in ("SSL_CERT_FILE", "SSL_CERT_DIR"):
        monkeypatch.delenv(variable, raising=False)
    with pytest.raises(jsoup.FetchError, match=r"certificate cannot be verified: .+ pass verify=path\.$"):
        jsoup.connect(secure.at("/", page())).get()
    assert (secure.opened, secure.seen) == (1, [])


def test_the_ways_to_trust_one(secure, ca_file, monkeypatch):
    url = secure.at("/", page())
    for verify in (ca_file, str(ca_file), ssl.create_default_context(cafile=ca_file), False):
        assert jsoup.connect(url, verify=verify).get().title == "Hello"
    monkeypatch.setenv("SSL_CERT_FILE", str(ca_file))
    assert jsoup.connect(f"https://shop.test:{secure.port}").get().title == "Hello"


def test_an_unverified_connection_is_not_reused_for_a_verified_request(secure):
    with jsoup.Session() as session:
        session.connect(secure.at("/", page()), verify=False).get()
        with pytest.raises(jsoup.FetchError, match="cannot be verified"):
            session.connect(secure.url).get()


def test_other_tls_failures_are_named(secure, server, ca_file, tmp_path):
    with pytest.raises(jsoup.FetchError, match="Hostname mismatch"):
        jsoup.connect(f"https://other.test:{secure.port}", verify=ca_file).get()
    with pytest.raises(jsoup.JsoupError, match="cannot read certificates"):
        jsoup.connect(secure.url, verify=tmp_path / "missing.pem").get()
    with pytest.raises(jsoup.FetchError, match="may speak plain http"):
        jsoup.connect(f"https://127.0.0.1:{server.port}", verify=ca_file).get()


@pytest.mark.parametrize(("form", "login"), [("{}", None), ("http://{}/", None), ("u:p%40@{}", "Basic dTpwQA==")])
def test_http_through_a_proxy(server, lookups, form, login):
    server.at("/a", page())
    jsoup.connect("http://shop.test/a?b#c", proxy=form.format(f"127.0.0.1:{server.port}")).get()
    seen = server.last
    assert (seen.target, seen.headers["Host"]) == ("http://shop.test/a?b", "shop.test")
    assert (seen.headers["Proxy-Authorization"], lookups) == (login, [])


def test_https_through_a_tunnel(server, secure, ca_file):
    secure.at("/", page())
    server.at("CONNECT", tunnel_to(secure))
    with jsoup.Session(proxy=f"u:p@127.0.0.1:{server.port}", verify=ca_file, auth=("a", "b")) as session:
        assert [session.connect("https://shop.test/").get().title for _ in range(2)] == ["Hello"] * 2
        secure.at("/", endless(b"HTTP/1.1 200 OK\r\n\r\n", b"x", 0.02))
        with pytest.raises(jsoup.FetchTimeoutError):
            session.connect("https://shop.test/", timeout=0.3).get()
    (asked,) = server.seen
    assert (asked.target, asked.headers["Proxy-Authorization"]) == ("shop.test:443", "Basic dTpw")
    assert asked.headers["Authorization"] is secure.last.headers["Proxy-Authorization"] is None


def test_a_proxy_that_speaks_tls(secure, ca_file):
    secure.at("/", page())
    assert jsoup.connect("http://shop.test/", proxy=secure.url, verify=ca_file).get().title == "Hello"


@pytest.mark.parametrize("is_connected", [False, True], ids=["handshake", "response"])
def test_the_timeout_holds_for_https_through_a_proxy_that_speaks_tls(secure, ca_file, is_connected):
    slow = threading.Event()
    secure.at("/", page())
    secure.at("CONNECT", tunnel_to(secure, slow.is_set))
    with jsoup.Session(proxy=secure.url, verify=ca_file) as session:
        if is_connected:
            assert session.connect("https://shop.test/").get().title == "Hello"
        slow.set()
        start = time.monotonic()
        with pytest.raises(jsoup.FetchTimeoutError):
            session.connect("https://shop.test/", timeout=0.3).get()
        assert time.monotonic() - start < 2


def test_a_proxys_failures_name_it(server):
    server.at("CONNECT", page(status=407))
    with pytest.raises(jsoup.FetchError, match=r"proxy refused to connect to shop\.test: 407"):
        jsoup.connect("https://shop.test/", proxy=server.url).get()
    with pytest.raises(jsoup.FetchError, match=r"The proxy nowhere\.invalid is unknown"):
        jsoup.connect("http://shop.test/", proxy="nowhere.invalid:8080").get()


def test_the_environments_proxy(server, other, monkeypatch):
    server.at("/", page("direct"))
    other.at("/", page("proxied"))
    monkeypatch.setenv("http_proxy", other.url)
    monkeypatch.setenv("no_proxy", "near.test")

    def route(host, **options):
        return jsoup.connect(f"http://{host}:{server.port}/", **options).get().text

    assert route("shop.test") == "proxied"
    assert {route("127.0.0.1"), route("localhost"), route("near.test"), route("shop.test", proxy=False)} == {
        "direct"
    }
