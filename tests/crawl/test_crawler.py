import gc
import io
import json
import pickle
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

import pytest

import jsoup_nb as jsoup
from jsoup_nb.crawl import (
    ConsolePipeline,
    Crawler,
    Href,
    HttpDownloader,
    JsonLinesPipeline,
    JsonPath,
    Page,
    Request,
    Text,
    UrlParam,
)
from tests.crawl.site import Linked, Reply, linking, numbered, redirect


def crawl(starts, pages=Linked, **options):
    return Crawler(pages, delay=0, **options).run(starts)


def titles(result):
    return [item.title for item in result.items]


def test_a_listing_and_its_products(serve):
    listing = '<p class=item><a href="/item/1#top">a</a><a href="../item/2">b</a><a href="/item/1">c</a>'
    site = serve({"/tea/list": listing, "/item/1": "<h1>Green</h1>", "/item/2": "<h1>Black</h1>"})

    class Listing(Page, match_url=site.url + "/{section}/list"):
        section: Annotated[str, UrlParam()]
        details: Annotated[list[str], Href(".item a", click=True)]

    class Product(Page, match_url=site.url + "/item/{id}"):
        id: Annotated[int, UrlParam()]
        name: Annotated[str, Text("h1")]

    result = crawl([f"{site.url}/tea/list"], [Listing, Product])
    assert result.items[0].section == "tea"
    assert (
        result.items[1:] == result.items_of(Product) == [Product(id=1, name="Green"), Product(id=2, name="Black")]
    )
    assert result.to_dataframe(Product).to_dict("list") == {"id": [1, 2], "name": ["Green", "Black"]}
    assert (result.failures, result.ending, site.paths) == ([], "finished", ["/tea/list", "/item/1", "/item/2"])
    assert site.asked[-1].headers["referer"] == f"{site.url}/tea/list"


def test_the_code_of_records_crawls_to_one_table(serve):
    item = "<li class=tea><h3>{}</h3><p class=price>{}</li>".format
    first = item("Sencha", "<del>$9.00</del> <ins>$4.50</ins>") + item("Pot", "$1,299.00")
    site = serve({"/1": f"<ul>{first}</ul><a class=next href=2>On</a>", "/2": f"<ul>{item('Assam', '')}</ul>"})
    pasted = {"__name__": __name__}
    exec(jsoup.records(jsoup.parse(first), "Sencha").page_code, pasted)

    class Shop(pasted["Listing"], match_url="/{number}"):
        next: Annotated[str | None, Href("a.next", click=True)]
        number: Annotated[int, UrlParam()]

    result = crawl(f"{site.url}/1", Shop)
    table = result.to_dataframe(pasted["Row"], numbers=True)
    assert table.title.tolist() == ["Sencha", "Pot", "Assam"]
    assert table.price.fillna(-1).tolist() == [4.5, 1299, -1]
    assert result.to_dataframe(Shop, numbers=True).equals(result.to_dataframe(Shop))
    with pytest.raises(jsoup.JsoupError, match="page class"):
        result.to_dataframe("Row")
    exec(jsoup.records(jsoup.parse(first), "Sencha").page_code, pasted)  # the cell is run again
    with pytest.raises(jsoup.JsoupError, match="defined again"):
        result.to_dataframe(pasted["Row"])


def test_one_worker_finishes_a_start_breadth_first_before_the_next(serve, scheduler):
    links = {"a": ["a1", "a2", "b"], "a1": ["a11", "a"], "a2": ["a21", "a1"], "b": ["b1"]}
    site = serve(lambda asked: linking(asked.path, *links.get(asked.path[1:], ())))
    result = crawl([f"{site.url}/a", f"{site.url}/b", f"{site.url}/a"], scheduler=scheduler, robots=False)
    assert site.paths == titles(result) == ["/a", "/a1", "/a2", "/a11", "/a21", "/b", "/b1"]
    assert [(visit.number, visit.depth) for visit in result.visits] == list(enumerate([0, 1, 1, 2, 2, 0, 1], 1))


def test_workers_share_the_pages_of_one_start(serve, scheduler):
    together = threading.Barrier(4, timeout=20)

    def answer(asked):
        if asked.path in ("/1", "/2", "/3", "/4"):
            together.wait()
        return numbered(200)(asked)

    site = serve(answer)
    result = crawl(f"{site.url}/0", workers=4, scheduler=scheduler)
    assert result.failures == []
    assert sorted(site.paths) == sorted(f"/{number}" for number in range(200))


def test_a_page_that_redirects_lead_to_is_fetched_once(serve, scheduler):
    def gated(asked):
        return linking(asked.path) if asked.path in asked.headers.get("cookie", "") else redirect("/gate")

    def gate(asked):
        back = site.paths[-2]
        return redirect(back, ("Set-Cookie", f"for={back}"))

    start = linking("start", "/old", "/older", "/alias", "/known", "/x", "/y")
    pages = {"/": start, "/old": redirect("/new"), "/older": redirect("/new"), "/new": linking("new", "/new")}
    site = serve(
        pages | {"/alias": redirect("/known"), "/known": linking("known"), "/x": gated, "/y": gated, "/gate": gate}
    )
    result = crawl(site.url, scheduler=scheduler)
    assert titles(result) == ["start", "new", "known", "/x", "/y"]
    assert (site.paths.count("/new"), site.paths.count("/known")) == (1, 1)
    assert result.skipped == {f"{site.url}/older": "duplicate", f"{site.url}/alias": "duplicate"}


def test_failures_are_recorded_and_the_crawl_goes_on(serve):
    start = linking("start", "/gone", "/untitled", "/refused", "/loop", "/image", "/hooked")
    pages = {
        "/": start,
        "/untitled": "<a href=/beyond>",
        "/refused": linking("refused"),
        "/beyond": linking("beyond"),
    }
    site = serve(pages | {"/loop": redirect("/loop"), "/image": Reply(b"x", type="image/png")})

    class Picky(Linked):
        @classmethod
        def before_download(cls, request):
            if request.url.endswith("hooked"):
                raise KeyError("token")

    def refuse(item):
        if item.title == "refused":
            raise ValueError("no room")

    delivered = []
    result = crawl(site.url, Picky, pipelines=[refuse, delivered.append])
    assert [item.title for item in delivered] == ["start", "refused", "beyond"]
    assert [
        (each.url.removeprefix(site.url), each.stage, type(each.error).__name__) for each in result.failures
    ] == [
        ("/gone", "download", "HttpStatusError"),
        ("/untitled", "field", "FieldError"),
        ("/refused", "pipeline", "ValueError"),
        ("/loop", "download", "FetchError"),
        ("/image", "download", "UnsupportedMimeTypeError"),
        ("/hooked", "hook", "KeyError"),
    ]
    refusal = result.failures[2]
    assert (refusal.message, refusal.item.title) == ("refuse: ValueError: no room", "refused")
    assert 'raise ValueError("no room")' in refusal.traceback


def test_a_start_that_no_class_matches_is_a_failure_unless_it_redirects_to_one(serve):
    class Item(Linked, match_url="/item/{id}"): ...

    site = serve({"/": redirect("/item/1"), "/item/1": linking("one", "/about"), "/other": linking("other")})
    result = crawl([site.url, f"{site.url}/other"], Item)
    assert (titles(result), result.skipped) == (["one"], {f"{site.url}/about": "unmatched"})
    assert "The patterns are /item/{id}" in result.failures[0].message


def test_hooks_and_pipelines_derive_requests(serve):
    site = serve(
        lambda asked: linking(f"{asked.method} {asked.path} {asked.body.decode()} {asked.headers.get('x-key')}")
    )

    class Hooked(Linked):
        @classmethod
        def before_download(cls, request):
            if request.depth == 0:
                request.headers["X-Key"] = "k"

        @classmethod
        def after_download(cls, request, response):
            request.sub_request("from-hook", meta={"n": 1})
            return jsoup.Response(response.url, response.text.replace("GET", "got"))

    def more(item):
        for page in ("1", "2", "1"):
            item.request.sub_request("/search", data={"page": page})

    result = crawl(f"{site.url}/a/b", Hooked, pipelines=more, keep_items=True, max_depth=1, robots=False)
    assert titles(result) == ["got /a/b k", "got /a/from-hook k", "POST /search page=1 k", "POST /search page=2 k"]
    assert result.items[1].request.meta == {"n": 1}
    with pytest.raises(jsoup.JsoupError, match="in a pipeline or a hook"):
        result.items[0].request.sub_request("/late")


def test_a_request_s_cookies_and_charset_stay_on_its_origin(serve):
    other = serve({"/": linking("镕")})
    site = serve(lambda asked: linking("朱镕基", "/next", other.url).encode("gbk"))
    start = Request(site.url, data={"q": "茶"}, cookies={"id": "1"}, headers={"X-Key": "k"}, charset="GBK")
    result = crawl(start, hosts=[other.host], robots=False)
    assert titles(result) == ["朱镕基", "朱镕基", "镕"]
    assert [(each.body, each.headers["cookie"]) for each in site.asked] == [(b"q=%B2%E8", "id=1"), (b"", "id=1")]
    assert not {"cookie", "x-key"} & other.asked[0].headers.keys()


def test_json_pages_are_followed(serve):
    class Api(Page, match_url="/api?page={page}"):
        page: Annotated[int, UrlParam()]
        next: Annotated[str | None, JsonPath("$.next", click=True)]

    answers = {"/api?page=1": '{"next": "?page=2"}', "/api?page=2": '{"next": null}'}
    site = serve({path: Reply(text, type="application/json") for path, text in answers.items()})
    result = crawl(f"{site.url}/api?page=1", Api)
    assert result.items == [Api(page=1, next=f"{site.url}/api?page=2"), Api(page=2, next=None)]


def test_downloaders_for_the_crawl_and_for_a_class(serve):
    class Canned:
        def download(self, request):
            return jsoup.Response(request.url, linking("canned"), status=410 if "gone" in request.url else 200)

    class Special(Linked, match_url="/special/*", downloader=Canned()): ...

    site = serve({"/": linking("served", "/special/1", "/special/gone")})
    with jsoup.Session(cookies={"login": "yes"}) as session:
        result = crawl(site.url, [Linked, Special], downloader=HttpDownloader(session, user_agent="Mine"))
    assert (titles(result), site.paths, result.failures[0].error.status) == (["served", "canned"], ["/"], 410)
    assert (site.asked[-1].headers["cookie"], site.asked[-1].headers["user-agent"]) == ("login=yes", "Mine")


def test_the_ready_made_pipelines(serve, tmp_path):
    path, console = tmp_path / "items.jsonl", io.StringIO()
    path.write_text('{"cut": "of')

    class Printed(Linked, match_url="/printed", pipelines=ConsolePipeline(console)): ...

    site = serve({"/": linking("茶\u2028", "/printed"), "/printed": linking("a\x1b[2J")})
    result = crawl(site.url, [Linked, Printed], pipelines=JsonLinesPipeline(path))
    assert list(map(json.loads, path.read_text("utf-8").splitlines()[1:])) == [
        {"_page": "Linked", "_url": f"{site.url}/", "title": "茶\u2028", "links": [f"{site.url}/printed"]},
        {"_page": "Printed", "_url": f"{site.url}/printed", "title": "a\x1b[2J", "links": []},
    ]
    assert console.getvalue() == "Printed(title='a\\x1b[2J', links=[])\n"
    assert (result.items, result.item_counts) == ([], {"Linked": 1, "Printed": 1})
    with pytest.raises(jsoup.JsoupError, match="keep_items=True"):
        result.to_dataframe(Printed)


def test_a_line_that_is_being_written_is_not_taken_for_one_cut_off(tmp_path):
    path, item = tmp_path / "items.jsonl", Linked(title="long " * 10_000, links=[])
    with ThreadPoolExecutor(4) as writers:
        list(writers.map(lambda _: JsonLinesPipeline(path)(item), range(1000)))
    assert [json.loads(line)["title"] for line in path.read_text().splitlines()] == [item.title] * 1000


def test_nothing_holds_a_page_once_it_is_done(serve):
    held = []

    class Watched(Linked):
        @classmethod
        def after_download(cls, request, response):
            held.append(weakref.ref(response))

    site = serve({"/": linking("start", "/untitled"), "/untitled": ""})
    result = crawl(site.url, Watched, pipelines=lambda item: held.append(weakref.ref(item)))
    gc.collect()
    assert (len(result.failures), [each() for each in held]) == (1, [None] * 3)


def test_a_result_pickles(serve):
    result = crawl(serve({"/": linking("start", "/gone")}).url)
    loaded = pickle.loads(pickle.dumps(result))
    assert (loaded.items, loaded.visits, loaded.failures[0].error.status) == (result.items, result.visits, 404)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"workers": 0}, "workers"),
        ({"delay": float("nan")}, "delay"),
        ({"max_pages": "10"}, "max_pages"),
        ({"pipelines": ConsolePipeline}, "not its class"),
        ({"pipelines": "consolePipeline"}, "something to call"),
        ({"scheduler": "redis://"}, "RedisScheduler"),
        ({"downloader": HttpDownloader(), "timeout": 5}, "timeout="),
        ({"user_agents": "userAgents"}, "Path"),
        ({"time_out": 5}, "timeout"),
    ],
)
def test_bad_options_are_refused(options, cause):
    with pytest.raises(jsoup.JsoupError, match=cause):
        Crawler(Linked, **options)
