"""What is sent: methods, queries, bodies and headers; and what is refused before anything is."""

import io
import json
import re
from email import message_from_bytes
from pathlib import Path

import pytest

import jsoup_nb as jsoup
from tests.net.server import page


@pytest.fixture
def url(server):
    return server.at("/", page())


def parts_of(seen):
    message = message_from_bytes(f"Content-Type: {seen.headers['Content-Type']}\r\n\r\n".encode() + seen.body)
    return [
        (
            part.get_param("name", header="content-disposition"),
            part.get_filename(),
            part["content-type"],
            part.get_payload(decode=True),
        )
        for part in message.get_payload()
    ]


def test_get_gives_the_document(server, url):
    connection = jsoup.connect(url)
    assert not server.seen
    doc = connection.get()
    assert (doc.title, doc.location) == ("Hello", url)
    assert re.fullmatch(r"Mozilla/5\.0 \(compatible; jsoup_nb/[\d.]+\)", server.last.headers["User-Agent"])
    assert "Content-Length" not in server.last.headers


@pytest.mark.parametrize(
    "method", ["get", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS", "TRACE", "PROPFIND"]
)
def test_every_method(server, url, method):
    response = jsoup.connect(url).execute(method)
    assert response.method == server.last.method == method.upper()
    assert response.parse().title == ("" if method == "HEAD" else "Hello")


@pytest.mark.parametrize(
    ("suffix", "options", "target"),
    [
        ("a b/../é?q=é ü#top", {}, "/%C3%A9?q=%C3%A9%20%C3%BC"),
        ("?", {}, "/?"),
        ("?a=%zz|[]", {}, "/?a=%zz|[]"),
        ("?a=1#top", {"params": {"b": ["x y", 2], "c": None, "d": True}}, "/?a=1&b=x+y&b=2&d=true"),
        ("", {"params": [("a", "~*&="), ("a", "\ud800")]}, "/?a=%7E*%26%3D&a=%EF%BF%BD"),
        ("", {"params": {"q": "镕😀"}, "encoding": "gb2312"}, "/?q=%E9F%26%23128512%3B"),
        ("", {"params": {"q": "é"}, "encoding": "utf-16"}, "/?q=%C3%A9"),
    ],
)
def test_urls_and_queries(server, url, suffix, options, target):
    jsoup.connect(url + suffix, ignore_http_errors=True, **options).execute()
    assert server.last.target == target


@pytest.mark.parametrize(
    "label", ["iso-8859-8-i", "x-mac-cyrillic", "x-user-defined", "iso-2022-kr", "sjis", "koi8-u"]
)
def test_any_label_can_be_sent_in(server, url, label):
    jsoup.connect(url, params={"q": "a"}, encoding=label).execute()
    assert server.last.target == "/?q=a"


@pytest.mark.parametrize(
    ("options", "arguments", "content_type", "body"),
    [
        ({}, {}, None, b""),
        ({}, {"data": {"a": "é 1"}}, "application/x-www-form-urlencoded", b"a=%C3%A9+1"),
        ({"encoding": "gbk"}, {"data": {"茶": "喆"}}, "application/x-www-form-urlencoded", b"%B2%E8=%86%B4"),
        ({}, {"json": []}, "application/json", b"[]"),
        ({}, {"body": b"\0\xff"}, "application/octet-stream", b"\0\xff"),
        ({}, {"body": "é"}, "text/plain; charset=utf-8", "é".encode()),
        ({"headers": {"content-type": "text/xml"}}, {"body": io.BytesIO(b"<a/>")}, "text/xml", b"<a/>"),
    ],
)
def test_bodies(server, url, options, arguments, content_type, body):
    assert jsoup.connect(url, **options).post(**arguments).title == "Hello"
    seen = server.last
    assert (seen.headers["Content-Type"], seen.headers["Content-Length"], seen.body) == (
        content_type,
        str(len(body)),
        body,
    )


def test_a_large_body_arrives_whole(server, url):
    value = list(range(200_000))
    jsoup.connect(url).execute("PUT", json=value)
    assert json.loads(server.last.body) == value


def test_multipart(server, url, tmp_path):
    path = tmp_path / "menu.html"
    path.write_bytes(b"<p>\xff")
    with path.open("rb") as opened:
        files = {"a": [path, opened], "b": b"raw", "c": ('x"\r\n.txt', "é"), "d": ("d", b"", "image/png")}
        jsoup.connect(url, headers={"Content-Type": "multipart/form-data"}).post({"n": 1}, files=files)
    assert parts_of(server.last) == [
        ("n", None, None, b"1"),
        *[("a", "menu.html", "text/html", b"<p>\xff")] * 2,
        ("b", "b", "application/octet-stream", b"raw"),
        ("c", "x%22%0D%0A.txt", "text/plain", "é".encode()),
        ("d", "d", "image/png", b""),
    ]


def test_headers_cookies_and_auth(server, url):
    headers = {"X-Name": " é ", "accept": None, "Cookie": "a=1"}
    jsoup.connect(url, headers=headers, cookies={"b": "2"}, user_agent="Tea", referrer=url, auth=("u", "p:é")).get()
    sent = server.last.headers
    assert sent["X-Name"].encode("latin-1").decode() == "é"
    assert (sent["Accept"], sent.get_all("Cookie"), sent.get_all("User-Agent")) == (None, ["a=1; b=2"], ["Tea"])
    assert (sent["Referer"], sent["Authorization"]) == (url, "Basic dTpwOsOp")


def test_a_login_in_the_url_is_sent_and_then_forgotten(server, url):
    doc = jsoup.connect(url.replace("//", "//u:p%40@")).get()
    assert (server.last.headers["Authorization"], doc.location) == ("Basic dTpwQA==", url)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("file:///page.html", "not an http or https URL"),
        ("ftp://u:secret@shop.test/", "'ftp://shop.test/' is not an http"),
        ("data:,x", "not an http or https URL"),
        ("shop.test/a", "Begin it with https://"),
        ("localhost:8000", "Begin it with https://"),
        ("http://", "not a valid URL"),
        ("http://shop.test:99999", "not a valid URL"),
        ("", "not a valid URL"),
        (None, "must be a str"),
    ],
)
def test_bad_urls(given, message):
    with pytest.raises(jsoup.JsoupError, match=message):
        jsoup.connect(given)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"timout": 1}, "Did you mean timeout?"),
        ({"data": {}}, "pass it to execute"),
        ({"headers": {"A": "secret\r\nB: c"}}, "line break"),
        ({"headers": {"A B": "c"}}, "name of a header"),
        ({"headers": {"A": 1}}, "must be a str"),
        ({"headers": {"Content-Length": "1"}}, "cannot be set"),
        ({"headers": ["A"]}, "must be a dict"),
        ({"user_agent": "secret\n"}, "line break"),
        ({"referrer": "secret\0"}, "control character"),
        ({"cookies": {"a": "secret; b=1"}}, "semicolon"),
        ({"cookies": {"a=": "1"}}, "name of a cookie"),
        ({"auth": "u:secret"}, r"\(user, password\)"),
        ({"params": "a=1"}, "dict or a list of pairs"),
        ({"proxy": "socks5://u:secret@127.0.0.1:1"}, "A proxy is host:port"),
        ({"timeout": 0}, "None for no limit"),
        ({"timeout": float("nan")}, "above 0"),
        ({"max_body_size": -1}, "above 0"),
        ({"verify": None}, "a bool, a path"),
        ({"follow_redirects": "no"}, "True or False"),
        ({"encoding": "klingon"}, "not an encoding"),
        ({"retry": 3}, r"Retry\(attempts=3\)"),
        ({"on_redirect": 3}, "a function"),
    ],
)
def test_bad_options_are_refused_at_once_and_not_quoted(options, message):
    for make in (jsoup.Session, lambda **given: jsoup.connect("http://shop.test", **given)):
        with pytest.raises(jsoup.JsoupError, match=message) as caught:
            make(**options)
        assert "secret" not in str(caught.value)


@pytest.mark.parametrize(
    ("method", "arguments", "message"),
    [
        ("GET", {"data": {"a": "1"}}, "takes no body"),
        ("HEAD", {"body": b""}, "takes no body"),
        ("OPTIONS", {"json": {}}, "takes no body"),
        ("GET /", {}, "not a method"),
        ("CONNECT", {}, "not a method"),
        ("POST", {"data": {}, "json": {}}, "one body"),
        ("POST", {"data": "a=1"}, "use body="),
        ("POST", {"data": {"a": {"b": 1}}}, "goes in json="),
        ("POST", {"json": {1j}}, "cannot be written as JSON"),
        ("POST", {"body": 1}, "must be bytes"),
        ("POST", {"files": {"a": "menu.html"}}, r"pass Path\(name\)"),
        ("POST", {"files": {"a": Path("no such file")}}, "cannot be read"),
        ("POST", {"files": {"a": ("a", b"", "a/b\r\nC: d")}}, "line break"),
    ],
)
def test_bad_requests_are_not_sent(server, url, method, arguments, message):
    with pytest.raises(jsoup.JsoupError, match=message):
        jsoup.connect(url).execute(method, **arguments)
    assert not server.opened
