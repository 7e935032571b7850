import pytest

from jsoup_nb.crawl import Crawler
from tests.crawl.site import Linked, Reply, linking, numbered, redirect


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_robots_txt_holds_for_links_redirects_and_starts(serve, encoding):
    rules = "User-agent: jsoup_nb\r\nDisallow: /private\r\n\r\nUser-agent: *\r\nDisallow: /\r\n".encode(encoding)
    pages = {"/": linking("start", "/private/a", "/sly"), "/sly": redirect("/private/b")}
    site = serve(pages | {"/robots.txt": Reply(rules, type="application/octet-stream")})
    result = Crawler(Linked, delay=0, workers=3).run([site.url, f"{site.url}/private/c"])
    assert [asked.path for asked in site.asked] == ["/robots.txt", "/", "/sly"]
    assert result.skipped == {f"{site.url}/private/{name}": "robots" for name in "ab"}
    assert [each.message for each in result.failures] == [
        f"{site.url}/private/c is forbidden by the site's robots.txt."
    ]
    assert Crawler(Linked, delay=0, user_agent="Other").run(site.url).page_count == 0
    assert Crawler(Linked, delay=0, user_agent="Other", robots=False).run(site.url).items


def test_a_site_whose_robots_txt_is_down_is_left_alone(serve):
    site = serve({"/robots.txt": Reply(status=500), "/": linking("start")})
    [failure] = Crawler(Linked, delay=0).run(site.url).failures
    assert "robots.txt answered 500" in failure.message
    assert site.paths == []


@pytest.mark.parametrize(("delay", "rules"), [(0.1, ""), (0, "User-agent: *\nCrawl-delay: 0.1")])
def test_requests_to_a_host_are_spaced_however_many_workers_there_are(serve, delay, rules):
    site = serve(lambda asked: rules if asked.path == "/robots.txt" else numbered(6)(asked))
    result = Crawler(Linked, delay=delay, workers=5).run(f"{site.url}/0")
    assert result.page_count == 6
    assert result.elapsed >= 0.6  # a floor, which no slow machine can break


def test_other_hosts_are_never_asked(serve):
    other = serve({"/": linking("other")})
    start = linking("start", other.url, "/out", "mailto:tea@shop.example")
    site = serve({"/": start, "/out": redirect(f"{other.url}/out"), "/moved": redirect(other.url)})
    result = Crawler(Linked, delay=0).run([site.url, f"{site.url}/moved"])
    assert other.asked == []
    assert result.skipped == {
        f"{other.url}/": "host",
        f"{other.url}/out": "host",
        "mailto:tea@shop.example": "scheme",
    }
    assert "hosts=" in result.failures[0].message

    class Elsewhere(Linked, match_url=f"{other.url}/"): ...

    assert len(Crawler([Linked, Elsewhere], delay=0).run(site.url).items_of(Elsewhere)) == 1


def test_depth_is_limited(serve):
    site = serve(numbered(10, fan=1))
    result = Crawler(Linked, delay=0, max_depth=2).run(f"{site.url}/0")
    assert (site.paths, result.skipped) == (["/0", "/1", "/2"], {f"{site.url}/3": "depth"})


def test_pages_are_limited_exactly_and_for_each_run(serve, scheduler):
    site = serve(lambda asked: "User-agent: *\nDisallow: /2$" if "robots" in asked.path else numbered(15)(asked))
    result = Crawler(Linked, delay=0, max_pages=7, workers=4, scheduler=scheduler).run(f"{site.url}/0")
    assert (len(site.paths), result.ending) == (7, "max_pages")
    result = result.resume()
    assert (len(result.items), len(site.paths), len(set(site.paths)), result.ending) == (14, 14, 14, "finished")
