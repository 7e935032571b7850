"""Redirects, and what may not follow them."""

import time

import pytest

import jsoup_nb as jsoup
from jsoup_nb.net.address import Address
from tests.net.server import endless, page, raw, redirect

SECRETS = {"auth": ("u", "p"), "cookies": {"a": "1"}, "headers": {"X-Key": "k", "Cookie": "b=2"}}


def test_the_final_url_is_the_base(server):
    server.at("/shop/tea/", page("<a href=green>"))
    middle = server.at("/shop/x", redirect("tea/"))
    first = server.at("/", redirect("\\shop\\x"))
    with jsoup.Session() as session:
        response = session.connect(f"{first}#top").execute()
    assert (response.url, response.redirects) == (f"{server.url}/shop/tea/#top", [f"{first}#top", f"{middle}#top"])
    assert response.parse().expect_first("a").abs_url("href") == f"{server.url}/shop/tea/green"
    assert (response.attempts, [each.status for each in response.history]) == (1, [302, 302, 200])


@pytest.mark.parametrize(
    ("status", "before", "after"),
    [
        *[(status, "POST", "GET") for status in (301, 302, 303)],
        *[(status, "POST", "POST") for status in (307, 308)],
        (301, "PUT", "PUT"),
        (303, "PUT", "GET"),
    ],
)
def test_methods_change_as_in_browsers(server, status, before, after):
    server.at("/b", page())
    jsoup.connect(server.at("/", redirect("/b", status))).execute(before, json=1)
    kept = (b"", None) if after == "GET" else (b"1", "application/json")
    assert (server.last.method, server.last.body, server.last.headers["Content-Type"]) == (after, *kept)


def test_head_stays_head(server):
    server.at("/b", page())
    assert jsoup.connect(server.at("/", redirect("/b", 303))).execute("HEAD").method == "HEAD"


def test_twenty_are_followed_and_no_more(server):
    server.at("/0", page())
    urls = [server.at(f"/{number + 1}", redirect(f"/{number}")) for number in range(21)]
    assert len(jsoup.connect(urls[19]).execute().redirects) == 20
    with pytest.raises(jsoup.FetchError, match=r"more than 20 redirects\.$"):
        jsoup.connect(urls[20]).get()


def test_they_can_be_left_unfollowed(server):
    response = jsoup.connect(server.at("/", redirect("/b")), follow_redirects=False).execute()
    assert (response.status, response.headers["location"], response.text) == (302, "/b", "Moved")
    assert jsoup.connect(server.at("/", page(status=302))).execute().status == 302


@pytest.mark.parametrize(
    "location", ["file:///page.html", "ftp://shop.test/", "javascript:1", "http://[", "data:,x"]
)
def test_only_to_http(server, location):
    with pytest.raises(jsoup.FetchError, match="redirect cannot be followed"):
        jsoup.connect(server.at("/", redirect(location))).get()


@pytest.mark.parametrize(
    ("location", "target"), [("/茶 1".encode(), "/%E8%8C%B6%201"), (b"/?\xb2\xe8%41", "/?%B2%E8%41")]
)
def test_a_locations_bytes_are_kept(server, location, target):
    url = server.at("/a", raw(b"HTTP/1.1 302 \r\nLocation: %b\r\n\r\n" % location))
    jsoup.connect(url, ignore_http_errors=True).get()
    assert server.last.target == target


@pytest.mark.parametrize("pause", [0, 0.01])
def test_a_redirects_own_body_is_not_waited_for(server, pause):
    server.at("/b", page())
    url = server.at("/", endless(b"HTTP/1.1 302 \r\nLocation: /b\r\n\r\n", b"x" * (1 if pause else 9999), pause))
    assert jsoup.connect(url, timeout=5).get().title == "Hello"


@pytest.mark.parametrize("stranger", ["port", "host", "subdomain"])
def test_secrets_never_reach_another_origin(server, other, stranger):
    home = f"http://shop.test:{server.port}"
    away = {"port": f"shop.test:{other.port}", "host": f"x.test:{server.port}", "subdomain": f"a.{home[7:]}"}[
        stranger
    ]
    host = other if stranger == "port" else server
    server.at("/", redirect("/near", headers=[("Set-Cookie", "c=3")]))
    server.at("/near", redirect(f"http://{away}/far"))
    host.at("/far", redirect(f"{home}/back", headers=[("Set-Cookie", "a=theirs")]))
    server.at("/back", page())
    jsoup.connect(home, user_agent="Tea", referrer=f"{home}/private?q", **SECRETS).get()
    seen = {each.target: each.headers for each in server.seen + other.seen}
    assert [seen["/near"][name] for name in ("Authorization", "X-Key", "Cookie")] == [
        "Basic dTpw",
        "k",
        "b=2; a=1; c=3",
    ]
    assert set(seen["/far"]) == {"Host", "User-Agent", "Accept", "Accept-Encoding", "Referer"}
    assert [seen["/far"][name] for name in ("Host", "User-Agent", "Referer")] == [away, "Tea", f"{home}/"]
    assert (seen["/back"]["Authorization"], seen["/back"]["Cookie"]) == (None, "a=1; c=3")


def test_the_one_other_origin_that_is_trusted_is_the_https_twin():
    plain, twin = Address.of("http://shop.test/"), Address.of("https://shop.test:443/a")
    assert (plain.trusts(twin), twin.trusts(plain), twin.as_referrer_to(plain)) == (True, False, None)
    assert not plain.trusts(Address.of("https://shop.test:8443/"))


def test_on_redirect_is_told_first_and_off_the_clock(server):
    target, told = server.at("/b", page()), []

    def look(url):
        told.append((url, len(server.seen), jsoup.connect(target).get().title))
        time.sleep(1.05)

    assert jsoup.connect(server.at("/", redirect("b")), on_redirect=look, timeout=1).get().title == "Hello"
    assert told == [(target, 1, "Hello")]


def test_what_on_redirect_raises_passes_unchanged(server):
    error = ConnectionResetError()

    def refuse(url):
        raise error

    with pytest.raises(ConnectionResetError) as caught:
        jsoup.connect(server.at("/", redirect("b")), on_redirect=refuse).get()
    assert (caught.value, len(server.seen)) == (error, 1)
