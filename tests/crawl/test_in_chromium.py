import pytest

import jsoup_nb as jsoup
from jsoup_nb.crawl import BrowserDownloader, Crawler, Request
from tests.crawl.site import Linked, Reply, linking, redirect
from tests.net.chromium import own_chromium  # noqa: F401

pytestmark = pytest.mark.usefixtures("own_chromium")

WRITES = """<!doctype html><meta charset=gbk><body><script>
fetch("/data").then(reply => reply.text()).then(text => document.body.innerHTML = text)</script>"""


def test_a_class_that_needs_javascript(serve):
    class Rendered(Linked, match_url="/app", downloader=BrowserDownloader()): ...

    pages = {"/": linking("start", "/app"), "/app": WRITES, "/data": linking("镕 by script", "/end")}
    site = serve(pages | {"/end": linking("end")})
    result = Crawler([Linked, Rendered], delay=0, workers=2).run(site.url)
    assert ([item.title for item in result.items], result.failures) == (["start", "镕 by script", "end"], [])


def test_a_request_s_own_parts_reach_its_origin_only(serve):
    other = serve({"/": linking("other")})
    site = serve(
        {
            "/form": redirect(other.url.replace("127.0.0.1", "localhost")),
            "/json": Reply('{"a": "<b>"}', type="application/json"),
        }
    )
    downloader = BrowserDownloader(wait_for=":root")
    request = Request(
        f"{site.url}/form", data={"q": "1"}, headers={"X-Key": "k"}, cookies={"id": "1"}, user_agent="Me"
    )
    assert downloader.download(request).parse().text == "other"
    asked = site.asked[0]
    assert (asked.method, asked.body) == ("POST", b"q=1")
    assert [asked.headers[name] for name in ("x-key", "cookie", "user-agent")] == ["k", "id=1", "Me"]
    assert not {"x-key", "cookie"} & other.asked[0].headers.keys()
    assert downloader.download(Request(f"{site.url}/json")).json() == {"a": "<b>"}
    assert "cookie" not in site.asked[-1].headers


def test_the_crawl_s_rules_hold_in_the_browser(serve):
    other = serve({})
    start = Reply(linking("start", "/out", "/scripted", "/gone", "/next"), headers=[("Set-Cookie", "seen=1")])
    pages = {"/": start, "/out": redirect(other.url), "/scripted": "<script>location = '/private'</script>"}
    pages["/next"] = lambda asked: linking(asked.headers.get("cookie"))
    site = serve(pages | {"/robots.txt": "User-agent: *\nDisallow: /private"})
    result = Crawler(Linked, delay=0, downloader=BrowserDownloader()).run(site.url)
    assert result.skipped == {f"{other.url}/": "host", f"{site.url}/private": "robots"}
    assert ([item.title for item in result.items], other.asked) == (["start", "seen=1"], [])
    assert [failure.error.status for failure in result.failures] == [404]


@pytest.mark.parametrize(
    ("page", "options", "error", "cause"),
    [
        ("<script>while (true);</script>", {"timeout": 1}, jsoup.FetchTimeoutError, "did not load"),
        (
            "<script>onload = () => setTimeout(() => { while (true); })</script>",
            {"timeout": 2},
            jsoup.FetchTimeoutError,
            "did not",
        ),
        ("<p>", {"timeout": 2, "wait_for": "h1"}, jsoup.FetchTimeoutError, "did not"),
        (
            "<script>document.write('x'.repeat(999))</script>",
            {"max_body_size": 500},
            jsoup.BodyTooLargeError,
            "500",
        ),
        (redirect("/"), {}, jsoup.FetchError, "TOO_MANY_REDIRECTS"),
    ],
)
def test_failures_name_their_cause(serve, page, options, error, cause):
    with pytest.raises(error, match=cause):
        BrowserDownloader(**options).download(Request(serve({"/": page}).url))
