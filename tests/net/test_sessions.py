"""Cookies and connections, kept and shared."""

import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import jsoup_nb as jsoup
from tests.net.server import endless, page, redirect


def setting(*cookies):
    return page(headers=[("Set-Cookie", cookie) for cookie in cookies])


def wait_until(condition):
    deadline = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


@pytest.fixture
def session():
    with jsoup.Session() as opened:
        yield opened


def test_cookies_are_kept_by_the_servers_rules(server, session):
    def sent_to(host, path="/"):
        session.connect(f"http://{host}:{server.port}{path}", ignore_http_errors=True).get()
        return server.last.headers["Cookie"]

    refused = ["far=1; Domain=x.test", "all=1; Domain=.test", "old=1; Max-Age=0", f"long={'x' * 5000}"]
    server.at("/set", setting("own=1", "deep=1; Path=/deep", "wide=1; Domain=shop.test", "tls=1; Secure", *refused))
    server.at("/out", setting("own=; Expires=Thu, 01 Jan 1970 00:00:00 GMT"))
    sent_to("shop.test", "/set")
    assert session.cookies == {"own": "1", "deep": "1", "wide": "1"}
    assert (sent_to("shop.test"), sent_to("shop.test", "/deep/a")) == ("own=1; wide=1", "deep=1; own=1; wide=1")
    assert (sent_to("a.shop.test"), sent_to("x.test"), sent_to("myshop.test")) == ("wide=1", None, None)
    sent_to("shop.test", "/out")
    assert sent_to("shop.test") == "wide=1"


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost"])
@pytest.mark.parametrize("cookie", ['a="x y"', 'a={"b":[1,2]}', "a=\xb2\xe8", "a=dA==", "a="])
def test_a_cookie_goes_back_as_it_came(server, session, host, cookie):
    server.at("/", setting(f"{cookie}; SameSite=Lax; HttpOnly"))
    for _ in range(2):
        session.connect(f"http://{host}:{server.port}").get()
    assert server.last.headers["Cookie"] == cookie


@pytest.mark.parametrize("attribute", ["Domain=localhost", "Expires=Thu, 31 Okt 2020 00:00:00 GMT", "Version=1"])
def test_cookies_that_browsers_accept(server, session, attribute):
    server.at("/", setting(f"a=1; {attribute}", "b=2"))
    for _ in range(2):
        session.connect(f"http://localhost:{server.port}").get()
    assert server.last.headers["Cookie"] == "a=1; b=2"


def test_a_calls_options_merge_and_do_not_stay(server):
    url = server.at("/", page())
    with jsoup.Session(
        headers={"A": "1", "B": "1"}, cookies={"a": "1", "b": "1"}, params={"a": 1, "b": 1}
    ) as session:
        session.connect(url, headers={"b": "2"}, cookies={"b": "2", "c": "2"}, params={"b": 2}).get()
        session.connect(url).get()
        assert session.cookies == {"a": "1", "b": "1"}
    assert [
        (seen.target, seen.headers["A"], seen.headers["B"], seen.headers["Cookie"]) for seen in server.seen
    ] == [
        ("/?a=1&b=2", "1", "2", "b=2; c=2; a=1"),
        ("/?a=1&b=1", "1", "1", "a=1; b=1"),
    ]


def test_the_server_can_renew_a_cookie_that_it_was_given(server):
    after = server.at("/b", page())
    login = server.at("/", redirect("/b", headers=[("Set-Cookie", "a=new"), ("Set-Cookie", "b=new")]))
    with jsoup.Session(cookies={"a": "old"}) as session:
        assert session.connect(login, cookies={"b": "old"}).execute().cookies == {"a": "new", "b": "new"}
        session.connect(after, cookies={"b": "mine"}).get()
    assert [seen.headers["Cookie"] for seen in server.seen] == ["b=old; a=old", "a=new; b=new", "b=mine; a=new"]


def test_a_site_cannot_pile_up_cookies(server, session):
    for batch in range(3):
        session.connect(server.at("/", setting(*(f"c{batch}-{number}=1" for number in range(90))))).get()
    assert (len(session.cookies), "c0-89" in session.cookies, "c2-89" in session.cookies) == (180, False, True)


def test_32_threads_are_served_at_once_and_keep_their_connections(server, session):
    together = threading.Barrier(32, timeout=20)

    def echo(exchange):
        together.wait()
        exchange.reply(exchange.path, headers=[("Set-Cookie", f"c{exchange.path[2:]}=1")])

    url = server.at("/", echo)
    with ThreadPoolExecutor(32) as threads:
        texts = list(threads.map(lambda number: session.connect(f"{url}?{number}").get().text, range(96)))
    assert texts == [f"/?{number}" for number in range(96)]
    assert (server.opened, len(session.cookies)) == (32, 96)


def test_every_connection_is_closed(server):
    url = server.at("/", page())
    with jsoup.Session(max_body_size=100) as session:
        for route in (page("x" * 101), page(content_type="image/png"), page(status=404)):
            with pytest.raises(jsoup.FetchError):
                session.connect(server.at("/bad", route)).get()
        session.connect(url).get()
        wait_until(lambda: (server.opened, server.closed) == (3, 2))
    jsoup.connect(url).get()
    wait_until(lambda: (server.opened, server.closed) == (4, 4))
    assert session.connect(url).get().title == "Hello"


def test_many_proxies_do_not_keep_many_connections(server, session):
    server.at("/", page())
    for number in range(80):
        session.connect("http://shop.test/", proxy=f"proxy{number}.test:{server.port}").execute()
    wait_until(lambda: (server.opened, server.closed) == (80, 16))


def test_an_interrupt_leaves_the_session_usable(server, session):
    def interrupting(exchange):
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)
        endless(b"HTTP/1.1 200 OK\r\n\r\n", b"x", 0.01)(exchange)

    with pytest.raises(KeyboardInterrupt):
        session.connect(server.at("/slow", interrupting)).get()
    assert session.connect(server.at("/", page())).get().title == "Hello"
    wait_until(lambda: server.closed == 1)
