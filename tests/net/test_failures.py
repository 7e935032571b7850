"""Servers that misbehave: the errors, the retries and the deadline."""

import json
import socket
import struct
import subprocess
import sys
import threading
import zlib
from contextlib import suppress

import pytest

import jsoup_nb as jsoup
from tests.net.server import drop, endless, in_turn, page, raw, redirect, stall, truncate
from tests.suites import ROOT

QUICK = jsoup.Retry(backoff=0)
OK = b"HTTP/1.1 200 OK\r\n"
CAPPED = """
import json, resource, sys
import jsoup_nb as jsoup

connect = jsoup.connect
with open("/proc/self/statm") as sizes:
    cap = int(sizes.read().split()[0]) * resource.getpagesize() + 50_000_000
resource.setrlimit(resource.RLIMIT_AS, (cap, cap))
for url, timeout in json.loads(sys.argv[1]):
    try:
        print("fetched", connect(url, timeout=timeout, retry=jsoup.Retry(backoff=0)).get().title)
    except jsoup.FetchError as error:
        print(type(error).__name__, error)
"""


def busy(status=503, *headers):
    return page("Busy", status=status, headers=headers)


def reset(exchange):
    exchange.request.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    exchange.close_connection = True
    exchange.request.close()


def gigabyte_of_gzip():
    """After a full flush each megabyte packs to the same bytes, so only one need be packed."""
    packer, megabyte, checksum = zlib.compressobj(9, wbits=-15), bytes(1 << 20), 0
    piece = packer.compress(megabyte) + packer.flush(zlib.Z_FULL_FLUSH)
    for _ in range(1024):
        checksum = zlib.crc32(megabyte, checksum)
    return b"\x1f\x8b\x08" + bytes(7) + piece * 1024 + packer.flush() + struct.pack("<II", checksum, 1 << 30)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces RLIMIT_AS")
def test_each_misbehaviour_gets_its_error_under_a_memory_cap(server):
    bomb, gzipped = gigabyte_of_gzip(), ("Content-Encoding", "gzip")
    cases = {
        "/drop": (drop, "FetchError", "with no response. It was tried 5 times."),
        "/drip": (endless(OK + b"\r\n", b"x", 0.02), "FetchTimeoutError", "0.5 s ran out"),
        "/truncate": (truncate, "FetchError", "cut short: received 12 bytes, expected 100"),
        "/circle": (redirect("/circle"), "FetchError", "more than 20 redirects. They loop back to"),
        "/gzip": (page(bomb, headers=[gzipped]), "BodyTooLargeError", "10,000,000 bytes once unpacked"),
        "/twice": (page(zlib.compress(bomb, wbits=31), headers=[gzipped] * 2), "BodyTooLargeError", "unpacked"),
        "/error": (page(bomb, status=500, headers=[gzipped]), "HttpStatusError", "500"),
        "/flood": (endless(OK + b"\r\n", bytes(1 << 16)), "BodyTooLargeError", "10,000,000 bytes"),
        "/headers": (endless(OK, b"A: b\r\n" * 999), "FetchError", "not valid HTTP"),
        "/moved": (page(bomb, status=302, headers=[gzipped, ("Location", "/fine")]), "fetched", "Hello"),
        "/fine": (page(), "fetched", "Hello"),
    }
    jobs = [(server.at(path, route), 0.5 if path == "/drip" else 30) for path, (route, *_) in cases.items()]
    output = subprocess.check_output(
        [sys.executable, "-c", CAPPED, json.dumps(jobs)], text=True, cwd=ROOT, timeout=60
    )
    for line, (_, kind, words) in zip(output.splitlines(), cases.values(), strict=True):
        assert line.startswith(f"{kind} ")
        assert words in line


@pytest.mark.parametrize(
    ("route", "method", "tries", "message"),
    [
        (drop, "GET", 5, "no response"),
        (drop, "PATCH", 5, "no response"),
        (drop, "POST", 1, "no response"),
        (reset, "DELETE", 5, "connection broke|no response"),
        (truncate, "PUT", 5, "cut short"),
        (truncate, "PATCH", 1, "cut short"),
        (raw(OK + b"Transfer-Encoding: chunked\r\n\r\n1\r\nx\r\n"), "GET", 5, "cut short"),
        (raw(OK + b"Content-Le"), "GET", 5, "no response"),
        (busy(503), "GET", 5, "503 Service Unavailable. It was tried 5 times"),
        (busy(429), "HEAD", 5, "429"),
        (busy(503), "POST", 1, "503"),
        (busy(500), "GET", 1, "500"),
        (busy(503, ("Retry-After", "45")), "GET", 1, "asks for a wait of 45 s"),
        (busy(503, ("Retry-After", "9" * 400)), "GET", 1, "503"),
        (busy(503, ("Retry-After", "soon")), "GET", 5, "503"),
        (raw(b"SSH-2.0\r\n\r\n"), "GET", 1, "not valid HTTP"),
        (raw(b"HTTP/1.1 101 Switching\r\n\r\n"), "GET", 1, "not valid HTTP"),
    ],
)
def test_what_is_tried_again(server, route, method, tries, message):
    url = server.at("/", route)
    with pytest.raises(jsoup.FetchError, match=message) as caught:
        jsoup.connect(url, retry=QUICK).execute(method)
    assert (len(server.seen), caught.value.url) == (tries, url)


def test_a_fetch_recovers(server):
    url = server.at("/", in_turn(drop, truncate, busy(), page()))
    response = jsoup.connect(url, retry=jsoup.Retry(backoff=0, post=True)).execute("POST", data={"a": 1})
    assert [each.failure or each.status for each in response.history] == ["no-response", "broken", 503, 200]
    assert (response.attempts, response.parse().title) == (4, "Hello")
    assert [seen.body for seen in server.seen] == [b"a=1"] * 4


def test_a_post_is_not_repeated_when_the_page_it_leads_to_fails(server):
    server.at("/done", in_turn(drop, page()))
    jsoup.connect(server.at("/", redirect("/done", 303))).post({"a": 1})
    assert [seen.method for seen in server.seen] == ["POST", "GET", "GET"]


def test_retry_after_is_waited_out(server):
    first, second = (
        jsoup.connect(server.at("/", in_turn(busy(429, ("Retry-After", "1")), page()))).execute().history
    )
    assert second.started - first.started >= first.retry_after == 1


def test_retry_after_as_a_date_goes_by_the_servers_clock(server):
    dates = b"Date: Sun, 06 Nov 1994 08:49:37 GMT\r\nRetry-After: Sun, 06 Nov 1994 08:51:37 GMT\r\n"
    url = server.at("/", raw(b"HTTP/1.1 503 \r\n%b\r\n" % dates))
    response = jsoup.connect(url, ignore_http_errors=True, timeout=None).execute()
    assert [each.retry_after for each in response.history] == [120]


def test_waits_double_up_to_the_longest():
    policy = jsoup.Retry(6, backoff=1, max_wait=5)
    waits = [policy.wait(jsoup.Attempt("GET", "", number=number, status=503)) for number in range(1, 7)]
    assert waits == [1, 2, 4, 5, 5, None]


@pytest.mark.parametrize("options", [{"attempts": 0}, {"backoff": -1}, {"max_wait": "1"}, {"statuses": 503}])
def test_a_bad_policy_is_refused(options):
    with pytest.raises(jsoup.JsoupError, match=f"Retry.{next(iter(options))} must be"):
        jsoup.Retry(**options)


class OnceMore(jsoup.Retry):
    def wait(self, attempt):
        return 0 if attempt.number == 1 else None


@pytest.mark.parametrize(
    ("policy", "status", "tries"), [(None, 503, 1), (jsoup.Retry(1), 503, 1), (OnceMore(), 404, 2)]
)
def test_the_policy_can_be_replaced(server, policy, status, tries):
    assert (
        jsoup.connect(server.at("/", busy(status)), retry=policy, ignore_http_errors=True).execute().attempts
        == tries
    )


def test_an_unknown_host_is_looked_up_once(lookups):
    with pytest.raises(jsoup.FetchError, match=r"The host nowhere\.invalid is unknown: Name or service not known"):
        jsoup.connect("http://nowhere.invalid/").get()
    assert lookups == ["nowhere.invalid"]


def test_a_port_where_nothing_listens(lookups):
    with socket.socket() as unheard:
        unheard.bind(("127.0.0.1", 0))
        with pytest.raises(jsoup.FetchError, match=r"Connection refused\. It was tried 5 times"):
            jsoup.connect(f"http://127.0.0.1:{unheard.getsockname()[1]}", retry=QUICK).get()


@pytest.mark.parametrize(
    ("route", "stage"),
    [
        (stall, "waiting for a response"),
        (endless(OK + b"A: ", b"b", 0.02), "waiting for a response"),
        (endless(b"", b"HTTP/1.1 100 Continue\r\n\r\n"), "waiting for a response"),
        (endless(OK + b"\r\n", b"x", 0.02), "reading the body"),
        (endless(OK + b"Content-Encoding: gzip\r\n\r\n", zlib.compress(b"", wbits=31) * 999), "reading the body"),
    ],
)
@pytest.mark.parametrize("kind", ["server", "secure"])
def test_no_server_outlasts_the_timeout(request, ca_file, kind, route, stage):
    server = request.getfixturevalue(kind)
    with pytest.raises(jsoup.FetchTimeoutError, match=f"0.4 s ran out while {stage}"):
        jsoup.connect(server.at("/", route), timeout=0.4, verify=ca_file).get()
    assert len(server.seen) == 1


def test_the_timeout_covers_an_upload(server):
    with pytest.raises(jsoup.FetchTimeoutError, match="sending the request"):
        jsoup.connect(server.at("/", stall), timeout=0.4).post(body=bytes(50_000_000))


def test_the_timeout_covers_all_redirects_together(server):
    def slowly(exchange):
        server.stopping.wait(0.1)
        redirect("/")(exchange)

    with pytest.raises(jsoup.FetchTimeoutError):
        jsoup.connect(server.at("/", slowly), timeout=0.35).get()


def test_the_timeout_covers_a_lookup(lookups, monkeypatch):
    released = threading.Event()
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: released.wait() and [])
    with pytest.raises(jsoup.FetchTimeoutError, match="while connecting"):
        jsoup.connect("http://shop.test/", timeout=0.2).get()
    released.set()


def test_the_timeout_covers_a_dripped_handshake(lookups, ca_file):
    def drip():
        with listener.accept()[0] as client, suppress(ConnectionError):
            client.sendall(b"\x16\x03\x03\x3f\x00")
            while not over.wait(0.02):
                client.sendall(b"\x02")

    over = threading.Event()
    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=drip, daemon=True).start()
        with pytest.raises(jsoup.FetchTimeoutError, match="while connecting"):
            jsoup.connect(f"https://127.0.0.1:{listener.getsockname()[1]}", timeout=0.3, verify=ca_file).get()
    over.set()
