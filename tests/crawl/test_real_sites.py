"""Logins, secrets, old encodings and servers that come back."""

import datetime
from typing import Annotated

import pytest

import jsoup_nb as jsoup
from jsoup_nb.crawl import Crawler, JsonLinesPipeline, Nested, Page, Request, UrlParam, draw_crawl
from jsoup_nb.crawling import recorder
from jsoup_nb.crawling.downloading import politeness
from jsoup_nb.display import as_html, as_text
from tests.crawl.site import Linked, Reply, linking, numbered, redirect


def crawl(starts, pages=Linked, **options):
    return Crawler(pages, delay=0, **options).run(starts)


def test_a_login_in_a_start_url_reaches_its_links_on_that_origin_alone(serve):
    other = serve({"/": linking("other")})
    site = serve(lambda asked: linking("in", "/next", other.url))
    crawl(site.url.replace("//", "//me:secret@"), hosts=[other.host], robots=False)
    assert [asked.headers.get("authorization") for asked in site.asked + other.asked] == [
        *["Basic bWU6c2VjcmV0"] * 2,
        None,
    ]


def test_links_get_a_renewed_cookie_and_the_start_s_proxy_and_user_agent(serve):
    site = serve({})
    proxy = serve(lambda asked: Reply(linking("in", "/next"), headers=(("Set-Cookie", "id=new"),)))
    crawl(Request(site.url, cookies={"id": "old"}, proxy=proxy.host, user_agent="Mine"), robots=False)
    sent = [(asked.headers["cookie"], asked.headers["user-agent"]) for asked in proxy.asked]
    assert (sent, site.asked) == ([("id=old", "Mine"), ("id=new", "Mine")], [])


def test_cookies_and_charset_survive_a_move_to_https():
    asked = []

    class Upgrading:
        def download(self, request):
            asked.append((request.url, request.cookies, request.charset))
            return jsoup.Response(request.url.replace("http:", "https:"), linking("in", "/next"))

    crawl(Request("http://shop.example", cookies={"id": "1"}, charset="GBK"), downloader=Upgrading(), robots=False)
    assert asked[1] == ("https://shop.example/next", {"id": "1"}, "GBK")


def test_secrets_in_urls_are_not_shown(serve):
    start = linking("start", "/gone?token=hush", "/private?token=hush")
    site = serve({"/?api_key=hush": start, "/robots.txt": "User-agent: *\nDisallow: /private"})
    result = crawl([f"{site.url}/?api_key=hush", f"http://me:hush@{site.host}/private"])
    parts = [result.failures, result.visits, result.items[0].request, as_html(result), as_text(result)]
    parts += result.failures[0].error.response.history
    assert "hush" not in f"{parts} {draw_crawl(result).source} {[each.traceback for each in result.failures]}"
    assert [each.url for each in result.failures] == [f"{site.url}/gone?token=hush", f"{site.url}/private"]


def test_what_a_hook_adds_to_a_url_is_not_written_out(serve, tmp_path):
    class Signed(Linked):
        request: Request

        @classmethod
        def before_download(cls, request):
            request.url += "?k=hush"

    site, path = serve({"/?k=hush": linking("start")}), tmp_path / "items.jsonl"
    crawl(site.url, Signed, pipelines=JsonLinesPipeline(path))
    assert path.read_text().count(f'"{site.url}/"') == 2


def test_queries_are_in_the_page_s_encoding(serve):
    class Search(Linked):
        q: Annotated[list[str], UrlParam()]

    page = linking("茶", "/茶?q=茶&q=tea", "/?q=%C2%CC%B2%E8").encode("gbk")
    site = serve(lambda asked: Reply(page, type="text/html; charset=gbk"))
    assert [item.q for item in crawl(site.url, Search).items] == [[], ["茶", "tea"], ["绿茶"]]
    assert site.paths[1] == "/%E8%8C%B6?q=%B2%E8&q=tea"


def test_a_loop_of_redirects_between_known_pages_is_a_failure(serve, scheduler):
    site = serve({"/": linking("start", "/a", "/b"), "/a": redirect("/b"), "/b": redirect("/a")})
    [failure] = crawl(site.url, scheduler=scheduler).failures
    assert "They loop back to" in failure.message


def test_a_url_that_failed_is_tried_again_when_it_is_asked_for(serve, scheduler):
    pages = {"/robots.txt": Reply(status=500), "/": linking("start", "/late"), "/moved": linking("late")}
    site = serve(pages)
    crawler = Crawler(Linked, delay=0, scheduler=scheduler)
    assert len(crawler.run(site.url).failures) == 1
    del pages["/robots.txt"]
    [failure] = crawler.run(site.url).failures
    pages["/late"] = redirect("/moved")
    result = crawler.run([site.url, failure.url])
    assert ([item.title for item in result.items], result.failures) == (["start", "late"], [])
    assert site.paths == ["/", "/late", "/late", "/moved"]


def test_rules_that_were_read_outlast_a_robots_txt_that_goes_down(serve, monkeypatch):
    monkeypatch.setattr(politeness, "_SECONDS_TO_TRUST_RULES", 0)
    answers = ["User-agent: *\nDisallow: /2"]
    site = serve(numbered(3))
    site.pages = lambda asked: numbered(3)(asked) or (answers.pop() if answers else Reply(status=500))
    assert (crawl(f"{site.url}/0").failures, site.paths) == ([], ["/0", "/1"])


def test_only_the_first_error_pages_are_kept(serve, monkeypatch):
    monkeypatch.setattr(recorder, "MOST_ERROR_PAGES", 1)
    result = crawl(serve({"/": linking("start", "/a", "/b")}).url)
    responses = [failure.error.response for failure in result.failures]
    assert [(each.status, each.text) for each in responses] == [(404, "Not here"), (404, "")]


def test_a_list_that_can_be_called_is_one_pipeline(serve):
    class Collector(list):
        __call__ = list.append

    crawl(f"{serve(numbered(2)).url}/0", pipelines=(collector := Collector()))
    assert len(collector) == 2


def test_what_could_never_work_is_refused_with_its_cause(serve):
    async def save(item): ...

    def follow(item):
        yield item

    class Waiting(Linked):
        @classmethod
        async def before_download(cls, request): ...

    class Early(Page, match_url="*"):
        rows: Annotated[list["Row"], Nested("tr")]  # noqa: F821 - the mistake under test

    url = serve({}).url
    for cause, attempt in [
        ("save must be a plain function", lambda: Crawler(Linked, pipelines=save)),
        ("follow must be a plain function", lambda: Crawler(Linked, pipelines=[follow])),
        ("Waiting.before_download must be", lambda: Crawler(Waiting)),
        ("Early uses the name Row", lambda: Crawler(Early)),
        ("hosts", lambda: Crawler(Linked, hosts=[1])),
        ("proxies is a list", lambda: Crawler(Linked, proxies=None)),
        ("stored as JSON", lambda: crawl(Request(url, data={"on": datetime.date(2020, 1, 1)}))),
    ]:
        with pytest.raises(jsoup.JsoupError, match=cause):
            attempt()
