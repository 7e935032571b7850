"""Each story of cookies is played to Chromium and to us, and both must send what is written here."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlsplit

import pytest

import jsoup_nb as jsoup
from jsoup_nb.net.browser import _QUIET
from tests.net.server import page, redirect, tunnel_to
from tests.suites import unavailable

PAST = "Thu, 01 Jan 1970 00:00:00 GMT"


def at_home(*lines, sent):
    """Set in turn at /dir/page, and then asked for there."""
    return [*(("shop.test/dir/page", line) for line in lines), ("shop.test/dir/page", sent)]


def over_https(line, is_kept):
    return [("https://shop.test/", line), ("https://shop.test/", line.partition(";")[0] if is_kept else None)]


def against_a_secure_one(*steps, sent):
    return [("https://shop.test/dir/", "a=1; Secure; Path=/dir"), *steps, ("https://shop.test/dir/page", sent)]


# A step is a URL and the line that it sets, but the last is a URL and the Cookie header that it must be sent.
STORIES = [
    *(
        at_home(f"a=1; {attributes}", sent="a=1")
        for attributes in (
            *("Domain=", "Domain", "Domain=.SHOP.test", "Domain=myshop.test; Domain=shop.test"),
            *("Path=x", "Path=", "Path", "Path=/other; Path=/dir", "Path=/other; Path=x", "Path=/dir/"),
            *("Max-Age=", "Max-Age", "Max-Age=1.5", "Max-Age=soon", "Max-Age=-", "Max-Age=0x", "Max-Age=0_0"),
            *(
                f"Max-Age={'9' * 400}",
                f"Max-Age=60; Expires={PAST}",
                "Max-Age=0; Max-Age=60",
                "Max-Age=0; Max-Age=x",
            ),
            *(
                "Expires=",
                "Expires=0",
                "Expires=31 Feb 1999 00:00:00",
                "Expires=1 Jan 1999",
                "Expires=1 Jan 69 0:0:0",
            ),
            *("Expires=1 Jan 1999 24:00:00", "Expires=Fri, 31 Dec 9999 23:59:59 GMT", "Port=1; Version=2; ;"),
            f"Path=/{'x' * 1024}",
        )
    ),
    *(
        at_home("a=1", f"a=; {attributes}", sent=None)
        for attributes in (
            *("Max-Age=0", "max-age = -1", "Max-Age=+0", f"Max-Age=x; Expires={PAST}", f'Expires="{PAST}"'),
            *("Expires=Wed, 31 Dec 1969 23:59:59 GMT", "Expires=Mon, 01 Jan 1900 00:00:00 GMT"),
            *("Expires=Sunday, 06-Nov-94 08:49:37 GMT", "Expires=Sun Nov  6 08:49:37 1994"),
            *("Expires=Mon, 01-Jan-0001 00:00:00 GMT", "Expires=1 January 70 0:0:1", "Expires=1 Jan 1600 0:0:0"),
        )
    ),
    at_home("a=1; Path=/dir; Path=/other", sent=None),
    at_home("a=1; Path=/di", sent=None),
    at_home("a=1; Domain=test", sent=None),
    at_home("a=1; Domain=a.shop.test", sent=None),
    at_home("a=1; Domain=shop.test.", sent=None),
    at_home("a=1; Secure", sent=None),
    at_home("a=1; Path=/", "b=2", "c=3; Path=/dir/page", "d=4", sent="c=3; b=2; d=4; a=1"),
    at_home("a=1", "b=2", "a=1", sent="a=1; b=2"),
    at_home("a=1", "a=2; Domain=shop.test", sent="a=1; a=2"),
    at_home(" a b = c d ", "expires=1", "$x=2", sent="a b=c d; expires=1; $x=2"),
    at_home('a="x;y"', sent='a="x'),
    at_home("one", "two", sent="two"),
    at_home("=", "=a=1", f"a={'x' * 4096}", sent=None),
    [("shop.test/dir/page", "a=1; Path=x"), ("shop.test/", None)],
    [("shop.test/", "a=1; Domain="), ("a.shop.test/", None)],
    [("shop.test/", "a=1; Domain=shop.test; Domain="), ("a.shop.test/", None)],
    [("a.shop.test/", "a=1; Domain=shop.test"), ("b.shop.test/", "a=1")],
    [("shop.test/", "a=1; Domain=shop.test"), ("myshop.test/", None)],
    *(
        [("shop.test/", "a=1; Domain=shop.test"), (who, f"a=; Domain=shop.test; {gone}"), ("shop.test/", sent)]
        for who, sent in (("myshop.test/", "a=1"), ("a.shop.test/", None))
        for gone in ("Max-Age=0", f"Expires={PAST}")
    ),
    [("www.jobs.cz/", "a=1; Domain=jobs.cz"), ("jobs.cz/", "a=1")],
    [("a.co.uk/", "a=1; Domain=co.uk"), ("b.co.uk/", None)],
    [("a.github.io/", "a=1; Domain=github.io"), ("b.github.io/", None)],
    [("bare/", "a=1; Domain=bare"), ("bare/", "a=1")],
    [("127.0.0.1/", "a=1; Domain=127.0.0.1"), ("127.0.0.1/", "a=1")],
    [("127.0.0.1/", "a=1; Domain=0.0.1"), ("127.0.0.1/", None)],
    [("shop.test/", "a=1; Secure"), ("https://shop.test/", None)],
    [("https://shop.test/", "a=1; Secure"), ("shop.test/", None)],
    at_home("__Secure-a=1", "__Host-a=1; Path=/", "__Secure-b=1; Secure", sent=None),
    *(
        over_https(line, is_kept=True)
        for line in (
            *("a=1; Secure", "__Secure-a=1; Secure; Domain=shop.test", "__Host-a=1; Secure; Path=/", "__Host=1"),
            *("__Http-a=1; Secure; HttpOnly", "__Host-Http-a=1; Secure; HttpOnly; Path=/"),
        )
    ),
    *(
        over_https(line, is_kept=False)
        for line in (
            *("__Secure-a=1", "__sEcUrE-a=1", "__Secure-a; Secure", "__Host-a=1; Path=/", "__Host-a=1; Secure"),
            *("__HOST-a=1; Secure; Path=/; Domain=shop.test", "__Host-a=1; Secure; Path=x"),
            *("__Http-a=1; Secure", "__Host-Http-a=1; Secure; Path=/"),
        )
    ),
    *(
        against_a_secure_one((who, line), sent="a=1")
        for who, line in (
            ("shop.test/dir/", "a=2"),
            ("shop.test/dir/", "a=; Max-Age=0"),
            ("shop.test/", "a=2; Path=/dir/page"),
            ("a.shop.test/dir/", "a=2; Domain=shop.test"),
        )
    ),
    against_a_secure_one(("shop.test/", "a=2"), sent="a=1; a=2"),
    against_a_secure_one(("https://shop.test/dir/", "a=2"), sent="a=2"),
]


@pytest.fixture
def play(server, secure):
    """Gives the Cookie header of the last step. `server` is also the proxy, so that URLs need no port."""
    server.at("CONNECT", tunnel_to(secure))

    def play(story, visit):
        for number, (place, line) in enumerate(story, 1):
            url, host = (place, secure) if place.startswith("https:") else (f"http://{place}", server)
            setting = [("Set-Cookie", line)] if number < len(story) else []
            # With no page to draw, Chromium is quick.
            host.at(urlsplit(url).path, page("", status=204, headers=setting))
            visit(url)
        return next(seen for seen in reversed(host.seen) if seen.headers["Host"] in url).headers["Cookie"]

    return play


@pytest.mark.parametrize("story", STORIES, ids=lambda story: story[-2][1][:50])
def test_we_send(story, play, server, ca_file):
    with jsoup.Session(proxy=server.url, verify=ca_file) as session:
        assert play(story, lambda url: session.connect(url).execute()) == story[-1][1]


def test_chromium_sends_the_same(play, server):
    if not (program := shutil.which("chromium")):
        unavailable("chromium is not on the PATH")

    def differences():
        from playwright.sync_api import sync_playwright

        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
            tab = browser.new_page(proxy={"server": server.url}, ignore_https_errors=True)
            send = tab.context.new_cdp_session(tab).send
            for story in STORIES:
                tab.context.clear_cookies()
                if (sent := play(story, lambda url: send("Page.navigate", {"url": url}))) != story[-1][1]:
                    yield story, sent

    with ThreadPoolExecutor(1) as thread:  # another test's Playwright may have a loop on this one
        assert thread.submit(list, differences()).result() == []


def test_plain_http_cannot_push_out_a_secure_cookie(play, server, ca_file):
    flood = [("shop.test/other/", f"c{number}=1") for number in range(180)]
    story = against_a_secure_one(*flood, ("shop.test/dir/", "a=2"), sent="a=1")
    with jsoup.Session(proxy=server.url, verify=ca_file) as session:
        assert play(story, lambda url: session.connect(url).execute()) == "a=1"


def test_a_refused_cookie_does_not_displace_a_given_one(server):
    start = server.at("/", redirect("/next", headers=[("Set-Cookie", "a=2; Secure")]))
    server.at("/next", page())
    assert jsoup.connect(start, cookies={"a": "1"}).execute().cookies == {}
    assert server.last.headers["Cookie"] == "a=1"
