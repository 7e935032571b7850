"""What comes back: statuses, types, encodings, compression and sizes."""

import gzip
import pickle
import zlib

import pytest

import jsoup_nb as jsoup
from tests.net.server import endless, page, raw

RARE = "镕喆㐀𠮷"
TEXT = b"".join(b"<p>%d" % number for number in range(40_000))


@pytest.fixture
def fetch(server):
    return lambda route, method="GET", **options: jsoup.connect(server.at("/", route), **options).execute(method)


def packed(body, encoding):
    return page(body, headers=[("Content-Encoding", encoding)])


def test_a_response_is_plain_data(server, fetch):
    headers = [("X-A", "1"), ("x-a", "2"), ("Set-Cookie", "a=1; Path=/")]
    fetched = fetch(
        page('\ufeff{"a": "é"}', status=201, content_type="Application/JSON; charset=UTF-8", headers=headers)
    )
    response = pickle.loads(pickle.dumps(fetched))
    assert (response.url, response.status, response.reason) == (f"{server.url}/", 201, "Created")
    assert (response.content_type, response.encoding, response.json()) == ("application/json", "utf-8", {"a": "é"})
    assert (response.headers["X-a"], response.headers.get_all("X-A")) == ("1, 2", ["1", "2"])
    assert (response.cookies, response.redirects, response.attempts) == ({"a": "1"}, [], 1)
    assert response.elapsed >= response.history[0].elapsed > 0


def test_what_is_not_json_says_so(fetch):
    with pytest.raises(jsoup.JsoupError, match=r"is not JSON.*begins '<title>"):
        fetch(page()).json()


def test_an_error_status_raises_with_the_page(server, fetch):
    route = page("<title>Gone</title>", status=410)
    with pytest.raises(jsoup.HttpStatusError, match="410 Gone") as caught:
        fetch(route)
    error = pickle.loads(pickle.dumps(caught.value))
    assert (str(error), error.status, error.url) == (str(caught.value), 410, f"{server.url}/")
    assert error.response.parse().title == fetch(route, ignore_http_errors=True).parse().title == "Gone"


@pytest.mark.parametrize(
    "route",
    [
        page(b"\x89PNG", status=404, content_type="image/png"),
        page("x" * 101, status=404),
        raw(b"HTTP/1.1 404 \r\nContent-Length: 9\r\n\r\nx"),
    ],
)
def test_the_status_is_the_error_whatever_its_page(fetch, route):
    with pytest.raises(jsoup.HttpStatusError, match="404 Not Found"):
        fetch(route, max_body_size=100)


def test_other_types_are_refused_unread(fetch):
    with pytest.raises(jsoup.UnsupportedMimeTypeError, match="ignore_content_type=True") as caught:
        fetch(endless(b"HTTP/1.1 200 OK\r\nContent-Type: video/mp4\r\n\r\n", b"x" * 1000))
    assert pickle.loads(pickle.dumps(caught.value)).content_type == "video/mp4"
    assert fetch(page(b"\x89", content_type="image/png"), ignore_content_type=True).content == b"\x89"


@pytest.mark.parametrize(
    ("kind", "first"),
    [
        *[(kind, "Feed") for kind in ("text/xml", "application/xml;a=b", "application/atom+xml", "image/svg+xml")],
        *[(kind, "html") for kind in (None, "nonsense", "TEXT/HTML", "text/plain", "application/ld+json")],
        ("text/xml, text/html", "html"),
    ],
)
def test_the_type_chooses_the_parser(fetch, kind, first):
    response = fetch(page("<Feed/>", content_type=kind))
    assert response.parse().child(0).tag_name == first
    assert response.parse(jsoup.Parser.xml()).child(0).tag_name == "Feed"


@pytest.mark.parametrize(
    ("route", "method"),
    [
        (page("x" * 101, content_type="image/png", headers=[("Content-Encoding", "br")]), "HEAD"),
        (page("", content_type="application/octet-stream"), "GET"),
        (packed(b"", "gzip"), "GET"),
        (page("", status=204), "GET"),
        (raw(b"HTTP/1.1 103 Early Hints\r\n\r\nHTTP/1.1 304 Not Modified\r\nContent-Length: 500\r\n\r\n"), "GET"),
    ],
)
def test_empty_bodies(fetch, route, method):
    response = fetch(route, method, max_body_size=100)
    assert (response.content, response.text, response.parse().body.html) == (b"", "", "")


@pytest.mark.parametrize(
    ("charset", "before", "codec", "options", "name", "origin"),
    [
        ("; charset=GBK", "", "gb18030", {}, "gbk", "Content-Type header"),
        ('; a=b;CHARSET="gb2312"', "<meta charset=utf-8>", "gb18030", {}, "gbk", "Content-Type header"),
        ("", "<meta charset=gb2312>", "gb18030", {}, "gbk", "<meta>"),
        ("; charset=klingon", "<meta charset=gbk>", "gb18030", {}, "gbk", "<meta>"),
        ("", f"<!--{'x' * 2000}--><meta charset=gbk>", "gb18030", {}, "gbk", "<meta>"),
        ("", f"<script>{' ' * 2000}'<meta charset=gbk>'</script>", "utf-8", {}, "utf-8", "default"),
        ("; charset=utf-8", "", "gb18030", {"encoding": "GBK"}, "gbk", "encoding argument"),
        ("; charset=gbk", "\ufeff", "utf-8", {}, "utf-8", "byte order mark"),
        ("; charset=utf-16", "", "utf-16-le", {}, "utf-16le", "Content-Type header"),
    ],
    ids=range(9),
)
def test_encodings(fetch, charset, before, codec, options, name, origin):
    response = fetch(page(f"{before}<p>{RARE}".encode(codec), content_type=f"text/html{charset}"), **options)
    doc = response.parse()
    assert (doc.text, doc.encoding, response.encoding, response.text) == (RARE, name, name, doc.source)
    assert origin in response._encoding().origin


@pytest.mark.parametrize(
    ("lines", "kind", "encoding"),
    [
        (["text/html; charset=gbk", "text/html; charset=big5"], "text/html", "big5"),
        (["text/html; charset=gbk", "TEXT/html"], "text/html", "gbk"),
        (["text/plain; charset=gbk", "text/html"], "text/html", "utf-8"),
        (["text/html; charset=gbk", "text/plain", "text/html"], "text/html", "utf-8"),
        (["text/html; charset=gbk", 'text/html; charset=""'], "text/html", "utf-8"),
        (["text/html; charset=gbk", "*/*", "", "nonsense; charset=big5"], "text/html", "gbk"),
        (['text/html; a="b, image/png; charset=big5"; charset="g\\bk"; charset=big5'], "text/html", "gbk"),
        (['text/html; a="', "image/png"], "text/html", "utf-8"),
    ],
)
def test_the_last_content_type_counts(fetch, lines, kind, encoding):
    response = fetch(page(content_type=None, headers=[("Content-Type", line) for line in lines]))
    assert (response.content_type, response.encoding) == (kind, encoding)


def test_a_wrong_header_is_named_in_the_warning(fetch):
    with pytest.warns(UnicodeWarning, match="from the Content-Type header"):
        fetch(page(b"caf\xe9", content_type="text/html; charset=utf-8")).parse()


def test_a_meta_tag_inside_json_is_only_text(fetch):
    assert fetch(page('"<meta charset=gbk>é"', content_type="application/json")).json() == "<meta charset=gbk>é"


def test_text_that_is_already_decoded_stays_so():
    markup, headers = f"<meta charset=gbk><a href=b>{RARE}</a>", {"content-type": "text/html; charset=gbk"}
    response = pickle.loads(pickle.dumps(jsoup.Response("https://shop.test/a", markup, headers=headers)))
    link = response.parse().expect_first("a")
    assert (response.text, link.text, link.abs_url("href")) == (markup, RARE, "https://shop.test/b")
    assert (response.method, response.reason, response.attempts, response.redirects) == ("GET", "OK", 1, [])


COMPRESSED = [
    ("gzip", gzip.compress(TEXT)),
    ("X-GZIP", gzip.compress(TEXT[:9]) + gzip.compress(TEXT[9:])),
    ("deflate", zlib.compress(TEXT)),
    ("deflate", zlib.compress(TEXT, wbits=-15)),
    ("deflate, gzip", gzip.compress(zlib.compress(TEXT))),
]


@pytest.mark.parametrize(("encoding", "body"), COMPRESSED, ids=range(len(COMPRESSED)))
def test_compressed_bodies(fetch, encoding, body):
    assert fetch(packed(body, encoding), max_body_size=len(TEXT)).content == TEXT
    assert fetch(packed(body + b"\n<!-- cached -->", encoding)).content == TEXT
    with pytest.raises(jsoup.BodyTooLargeError, match="once unpacked"):
        fetch(packed(body, encoding), max_body_size=len(TEXT) - 1)
    with pytest.raises(jsoup.FetchError, match="cut short"):
        fetch(packed(body[:-20], encoding), retry=None)


@pytest.mark.parametrize("wbits", [31, 15, -15])
def test_compressed_data_may_come_a_byte_at_a_time(fetch, wbits):
    start = b"HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\nContent-Encoding: %b\r\n\r\n"
    chunks = b"".join(b"1\r\n%c\r\n" % byte for byte in zlib.compress(b"x" * 200_000, wbits=wbits))
    route = raw(start % (b"gzip" if wbits == 31 else b"deflate") + chunks + b"0\r\n\r\n")
    assert fetch(route).content == b"x" * 200_000


@pytest.mark.parametrize(
    ("encoding", "message"), [("gzip", "not valid gzip"), ("br", "with br"), ("gzip," * 5, "4 times")]
)
def test_what_cannot_be_unpacked_is_an_error(server, fetch, encoding, message):
    with pytest.raises(jsoup.FetchError, match=message):
        fetch(packed(TEXT, encoding))
    assert len(server.seen) == 1


def test_a_content_encoding_that_is_no_compression_is_passed_over(fetch):
    assert fetch(packed(b"tea", "UTF-8")).text == "tea"


def test_the_size_limit(fetch):
    assert len(fetch(page("x" * 100), max_body_size=100).content) == 100
    assert len(fetch(page("x" * 10_000_001), max_body_size=None).content) == 10_000_001
    with pytest.raises(jsoup.BodyTooLargeError, match="10,000,000 bytes"):
        fetch(raw(b"HTTP/1.1 200 OK\r\nContent-Length: 10000001\r\n\r\n"))
