import pytest

import jsoup_nb as jsoup
from jsoup_nb.crawl import BrowserDownloader, Crawler, Request
from tests.crawl.site import Linked, Reply, linking, redirect
from tests.net import server as routes
from tests.net.chromium import own_chromium  # noqa: F401
from tests.net.conftest import authority, lookups, secure, server  # noqa: F401 - fixtures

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


@pytest.mark.parametrize("is_secure", [False, True])
def test_a_request_s_cookies_reach_no_other_port_or_scheme(is_secure, serve, server, secure):  # noqa: F811
    other, home = serve({"/moved": linking("moved")}), secure if is_secure else server
    loads = f"""<img src={other.url}/img><script src={other.url}/script></script>
        <iframe src={other.url}/frame></iframe>
        <script>fetch("{other.url}/fetch", {{credentials: "include"}}); new WebSocket("ws://{other.host}/socket");
        document.write(`<h1>${{document.cookie}}</h1><img src=/own><img src=/out>`)</script>"""
    home.at("/out", routes.redirect(f"{other.url}/moved"))
    downloader = BrowserDownloader(verify=False)
    pages = [Request(url, cookies={"id": "1"}) for url in (home.at("/", routes.page(loads)), f"{home.url}/out")]
    assert [downloader.download(page).parse().select("h1").text for page in pages] == ["id=1", "moved"]
    assert {each.headers["cookie"] for each in home.seen} == {"id=1"}
    assert set(other.paths) >= {"/img", "/script", "/frame", "/fetch", "/socket", "/moved"}
    assert not any("cookie" in asked.headers for asked in other.asked)


def test_a_request_s_cookies_follow_it_up_to_https_and_not_down(server, secure):  # noqa: F811
    server.at("CONNECT", routes.tunnel_to(secure))
    server.at("/up", routes.redirect("https://shop.test/end"))
    secure.at("/down", routes.redirect("http://shop.test/end"))
    downloader = BrowserDownloader(proxy=server.url, verify=False, wait_for="title")
    for site in (server, secure):
        site.at("/end", routes.page())
    for url in ("http://shop.test/up", "https://shop.test/down"):
        downloader.download(Request(url, cookies={"id": "1"}))
    sent = {each.target: each.headers["cookie"] for each in server.seen + secure.seen}
    targets = ["http://shop.test/up", "/end", "/down", "http://shop.test/end"]
    assert [sent[target] for target in targets] == ["id=1", "id=1", "id=1", None]


def test_a_server_s_cookies_carry_over_and_are_renewed(serve):
    def visit(asked):
        renewed = [("Set-Cookie", f"last={asked.path[1:]}"), ("Set-Cookie", "old=1; Max-Age=600; HttpOnly")]
        return Reply(linking(sorted(asked.headers.get("cookie", "").split("; "))), headers=renewed)

    site, downloader = serve(dict.fromkeys(["/a", "/b", "/c"], visit)), BrowserDownloader(wait_for="h1")
    sent = [downloader.download(Request(f"{site.url}/{name}")).parse().text for name in "abc"]
    assert sent == ["['']", "['last=a', 'old=1']", "['last=b', 'old=1']"]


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
