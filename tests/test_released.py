"""Whatever a release stored opens whole. The samples are in the shared suites, a folder for each release."""

import json
import pickle
import shutil

import pytest

import jsoup_nb as jsoup
from jsoup_nb.crawl import Crawler, RedisScheduler
from tests import suites
from tests.crawl.conftest import redis_server
from tests.crawl.site import Linked, linking

RELEASES = ["9ca8163"]


def findings(diagnosis):
    return [(str(each), each.effect, each.advice, list(each.errors), each.fix) for each in diagnosis]


def tokens(stored):
    return [(repr(token), token.source_range) for token in stored]


def what_is_kept(source):
    """For each sample that is no tree: what to look at, and what that must be."""
    page = jsoup.parse(source)
    dirty = "<a href='https://a.example/' onclick=go()>a</a><table><td>b</table>"
    return {
        "diagnosis": (findings, findings(jsoup.diagnose(source))),
        "difference": (lambda each: (len(each), each.left.dump(), each.first.kind), (4, page.dump(), "removed")),
        "elements": (
            lambda each: [element.css_selector for element in each],
            [each.css_selector for each in page.select("b, td")],
        ),
        "errors": (list, list(page.errors)),
        "finding": (lambda each: findings([each]), findings(jsoup.diagnose(source)[:1])),
        "limits": (lambda each: each, jsoup.Limits(size=5000)),
        "parser": (lambda each: each.parse(source).dump(), page.dump()),
        "request": (lambda each: (each.method, each.url), ("GET", "https://shop.example/a")),
        "response": (
            lambda each: (each.status, each.url, each.parse().dump()),
            (200, "https://shop.example/", page.dump()),
        ),
        "safelist": (lambda each: jsoup.clean(dirty, each), jsoup.clean(dirty, jsoup.Safelist.basic())),
        "selector": (lambda each: (each.suggestion, each.reasons[0].code), ("table > tbody > tr", "implied")),
        "tokens": (tokens, tokens(jsoup.tokenize(source))),
        "trace": (lambda each: list(map(str, each)), list(map(str, jsoup.trace(source)))),
        "why": (str, str(jsoup.why(page.select_first("b")))),
    }


@pytest.mark.parametrize("release", RELEASES)
def test_every_pickle_opens_whole_and_can_be_shown(release):
    folder = suites.suite(f"released/{release}")
    dumps = json.loads((folder / "expected.json").read_bytes())
    kept = what_is_kept(dumps.pop("source")) | {
        name: (lambda tree: tree.dump(), dump) for name, dump in dumps.items()
    }
    assert {path.stem for path in folder.glob("*.pickle")} == set(kept)
    for name, (look, expected) in kept.items():
        stored = pickle.loads((folder / f"{name}.pickle").read_bytes())
        assert look(stored) == expected, name
        assert look(pickle.loads(pickle.dumps(stored))) == expected, name
        assert getattr(stored, "_repr_html_", lambda: None)() or repr(stored), name


@pytest.mark.parametrize("release", RELEASES)
def test_a_stored_crawl_goes_on_where_it_stopped(release, tmp_path):
    asked = []

    class Shop:
        def download(self, request):
            asked.append(number := int(request.url.rpartition("/")[2]))
            links = [f"/n/{child}" for child in (number * 2, number * 2 + 1) if child < 16]
            return jsoup.Response(request.url, linking(number, *links))

    shutil.copy(suites.suite(f"released/{release}/crawl.rdb"), tmp_path / "dump.rdb")
    with redis_server(tmp_path) as (url, _):
        crawler = Crawler(
            Linked, delay=0, robots=False, downloader=Shop(), scheduler=RedisScheduler(url, name="shop")
        )
        result = crawler.run("https://shop.example/n/1")
    assert (sorted(asked), result.failures) == (list(range(6, 16)), [])
