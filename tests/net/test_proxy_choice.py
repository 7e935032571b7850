"""Which route is chosen. Nothing is sent."""

import pytest

import jsoup_nb as jsoup
from jsoup_nb.net.address import Address
from jsoup_nb.net.proxies import EnvironmentProxies, proxy_address


@pytest.mark.parametrize(
    ("no_proxy", "direct", "proxied"),
    [
        ("192.0.2.0/24", "192.0.2.7", "198.51.100.7"),
        ("192.0.2.9/24", "192.0.2.7:8080", "[2001:db8::1]"),
        ("192.0.2.7", "192.0.2.7", "192.0.2.70"),
        ("2001:db8:0::1", "[2001:db8::1]:8080", "[2001:db8::2]"),
        ("[2001:db8::1]", "[2001:db8::1]", "shop.test"),
        ("[2001:db8::1]:81", "[2001:db8::1]:81", "[2001:db8::1]"),
        ("2001:db8::/64", "[2001:db8::5]", "[2001:db8:1::5]"),
        ("*.shop.test", "a.b.shop.test", "myshop.test"),
        (".shop.test", "shop.test", "shop.test.other.test"),
        ("SHOP.test.", "a.shop.test.", "myshop.test"),
        ("shop.test:80", "shop.test", "shop.test:81"),
        ("茶.test", "茶.test", "tea.test"),
        ("a.test, ,b.test c.test,/,[,2.7", "c.test", "192.0.2.7"),
        ("a.test, *", "shop.test", None),
        ("*", "192.0.2.7", None),
        ("", "[::1]", "shop.test"),
    ],
)
def test_no_proxy(lookups, monkeypatch, no_proxy, direct, proxied):
    monkeypatch.setenv("HTTP_PROXY", "proxy.test:3128")
    monkeypatch.setenv("NO_PROXY", no_proxy)
    choose = EnvironmentProxies().proxy_for
    assert choose(Address.of(f"http://{direct}/")) is None
    if proxied:
        assert choose(Address.of(f"http://{proxied}/")).authority == "proxy.test:3128"
    assert lookups == []


@pytest.mark.parametrize(
    "line", ["proxy.test", "u:secret@proxy.test", "http://proxy.test/list", "u:secret@a.test:x"]
)
def test_a_stray_line_in_a_list_is_no_proxy(line):
    with pytest.raises(jsoup.JsoupError, match="A proxy is host:port") as caught:
        proxy_address(line, from_list=True)
    assert "secret" not in str(caught.value)


@pytest.mark.parametrize("line", ["proxy.test:80", "http://proxy.test/", " u:p@proxy.test:80 "])
def test_a_proxy_in_a_list(line):
    assert proxy_address(line, from_list=True).origin == "http://proxy.test"


def test_a_refused_url_is_shown_without_its_secrets():
    with pytest.raises(jsoup.JsoupError, match=r"'ftp://shop\.test/\?token=\(hidden\)' is not an http"):
        jsoup.connect("ftp://u:secret@shop.test/?token=secret")
