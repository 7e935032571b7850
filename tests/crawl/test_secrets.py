"""A crawl's credentials go only to the origin that they were given for."""

import pytest

import jsoup_nb as jsoup
from jsoup_nb.crawl import Crawler, HttpDownloader, RedisScheduler, Request
from tests.crawl.site import Linked, linking, redirect
from tests.net import server as routes
from tests.net.conftest import authority, ca_file, lookups, secure, server  # noqa: F401 - fixtures

SECRETS = {"auth": ("me", "pw"), "headers": {"X-Key": "k"}, "cookies": {"id": "1"}, "params": {"token": "t"}}
HEADERS = ["authorization", "x-key", "cookie"]
ALL = [*HEADERS, "token"]
WAYS = {
    "options": lambda **options: options,
    "downloader": lambda **options: {"downloader": HttpDownloader(**options)},
    "session": lambda **options: {"downloader": HttpDownloader(jsoup.Session(**options))},
    "both": lambda **options: {"downloader": HttpDownloader(jsoup.Session(), **options)},
}


def secrets_of(target, headers):
    return [name for name in ALL if name in headers or f"{name}=" in target]


def secrets_at(site):
    return {asked.path.partition("?")[0]: secrets_of(asked.path, asked.headers) for asked in site.asked}


def by_path(pages):
    return lambda asked: pages.get(asked.path.partition("?")[0])


@pytest.mark.parametrize("way", WAYS)
def test_an_http_link_gets_none_until_it_redirects_to_https(way, server, secure, ca_file):  # noqa: F811
    server.at("CONNECT", routes.tunnel_to(secure))
    secure.at("/", routes.page(linking("start", "http://shop.test/old")))
    server.at("/old", routes.redirect("https://shop.test/new"))
    secure.at("/new", routes.page(linking("new")))
    options = WAYS[way](proxy=server.url, verify=ca_file, **SECRETS)
    result = Crawler(Linked, delay=0, **options).run("https://shop.test/")
    assert [item.title for item in result.items] == ["start", "new"]
    assert {each.target: secrets_of(each.target, each.headers) for each in server.seen} == {
        "shop.test:443": [],
        "http://shop.test/robots.txt": [],
        "http://shop.test/old": [],
    }
    assert [secrets_of(each.target, each.headers) for each in secure.seen] == [ALL, ALL, HEADERS]


@pytest.mark.parametrize("way", WAYS)
def test_another_host_gets_none_by_a_link_a_redirect_or_a_second_try(way, serve):
    at_home = {"/last": linking("last")}
    home = serve(by_path(at_home))
    other = serve(by_path({"/moved": linking("moved"), "/linked": linking("linked", "/gone", f"{home.url}/last")}))
    at_home |= {"/": linking("start", f"{other.url}/linked", "/out"), "/out": redirect(f"{other.url}/moved")}
    options = WAYS[way](**SECRETS | {"headers": {"X-Key": "k", "Accept-Language": "cy"}})
    crawler = Crawler(Linked, delay=0, hosts=other.host, **options)
    crawler.run([failure.url for failure in crawler.run(home.url).failures])
    assert secrets_at(home) == dict.fromkeys(["/robots.txt", "/", "/out", "/last"], ALL)
    assert secrets_at(other) == {"/robots.txt": [], "/linked": [], "/moved": [], "/gone": []}
    assert (other.paths.count("/gone"), {asked.headers["accept-language"] for asked in other.asked}) == (2, {"cy"})


@pytest.mark.parametrize("name", SECRETS)
def test_two_start_origins_are_refused_at_once_or_in_a_later_run(name, serve):
    first, second = serve({}), serve({})
    crawler = Crawler(Linked, delay=0, **{name: SECRETS[name]})
    with pytest.raises(jsoup.JsoupError, match=f"unclear which site may get {name}=.*Give each site its own"):
        crawler.start([first.url, second.url])
    assert first.asked == []
    assert crawler.run(first.url).page_count == 1
    with pytest.raises(jsoup.JsoupError, match="unclear"):
        crawler.run(second.url)
    assert second.asked == []


def test_each_site_can_be_given_its_own(serve):
    first, second = (serve(by_path({"/": linking("start", "/next"), "/next": linking("next")})) for _ in range(2))

    class Private(Linked, match_url=f"{first.url}/*", downloader=HttpDownloader(**SECRETS)): ...

    own = Request(second.url.replace("//", "//me:pw@"), cookies={"id": "2"})
    Crawler([Linked, Private], delay=0, headers={"Accept-Language": "cy"}).run([first.url, own])
    assert (secrets_at(first)["/next"], secrets_at(second)["/next"]) == (ALL, ["authorization", "cookie"])


def test_a_worker_that_joins_must_name_the_origin(serve, redis_url):
    other = serve({"/": linking("other")})
    home = serve(by_path({"/": linking("start", other.url, "/next"), "/next": linking("next")}))

    def worker(**options):
        return Crawler(Linked, delay=0, hosts=other.host, scheduler=RedisScheduler(redis_url), **SECRETS, **options)

    worker(max_pages=1).run(home.url)
    with pytest.raises(jsoup.JsoupError, match="no start URL names one"):
        worker().run()
    worker().run(home.url)
    assert (secrets_at(other)["/"], secrets_at(home)["/next"]) == ([], ALL)
