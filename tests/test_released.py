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
from tests.test_pickles import modules_named_by


def findings(diagnosis):
    return [(str(each), each.effect, each.advice, list(each.errors), each.fix) for each in diagnosis]


def tokens(stored):
    return [(repr(token), token.source_range) for token in stored]


def reasons(changes):
    return [(str(each), each.reason) for each in changes]


def trees(dumps):
    return {name: (lambda tree: tree.dump(), dump) for name, dump in dumps.items()}


def kept_in_format_1(expected):
    """For each sample: what to look at, and what that must be."""
    source = expected.pop("source")
    page = jsoup.parse(source)
    dirty = "<a href='https://a.example/' onclick=go()>a</a><table><td>b</table>"
    return trees(expected) | {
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


def kept_in_format_2(expected):
    sources, lengths = expected["sources"], expected["lengths"]
    page, diagnosis = jsoup.parse(sources["source"]), jsoup.diagnose(sources["template"])
    changes = jsoup.diff(jsoup.as_written(sources["source"]), page)
    assert (len(diagnosis), len(changes)) == (lengths["diagnosis"], lengths["changes"])
    return trees(expected["dumps"]) | {
        "changes": (reasons, reasons(changes)),
        "comparison": (
            lambda each: (each.document.dump(), each.groups),
            (page.dump(), (("jsoup_nb",), ("html5lib",))),
        ),
        "diagnosis": (findings, findings(diagnosis)),
        "finding": (lambda each: findings([each]), findings(diagnosis[:1])),
        "fix": (lambda each: (each.edits, each.fixed), (diagnosis[0].fix.edits, diagnosis[0].fix.fixed)),
        "records": (list, expected["records"]),
        "report": (len, lengths["report"]),
        "round_trip": (str, str(jsoup.round_trip(sources["unstable"]))),
        "selector": (lambda each: (each.suggestion, each.reasons[0].code), ("table > tbody > tr", "implied")),
        "survey": (
            lambda each: [group.places[0].finding.code for group in each],
            ["missing-end-tag", "misplaced-in-table", "implied-element"],
        ),
        "trace": (lambda each: list(map(str, each)), list(map(str, jsoup.trace(sources["source"])))),
        "verdict": (
            lambda each: (each.correct, each.step.index, each.difference.first.right.tag_name),
            (False, 14, "p"),
        ),
        "why": (str, str(jsoup.why(page.select_first("b")))),
    }


@pytest.mark.parametrize(("release", "kept_in"), [("9ca8163", kept_in_format_1), ("83ee36b", kept_in_format_2)])
def test_every_pickle_opens_whole_and_can_be_shown(release, kept_in):
    folder = suites.suite(f"released/{release}")
    kept = kept_in(json.loads((folder / "expected.json").read_bytes()))
    assert {path.stem for path in folder.glob("*.pickle")} == set(kept)
    for name, (look, expected) in kept.items():
        stored = pickle.loads((folder / f"{name}.pickle").read_bytes())
        assert look(stored) == expected, name
        assert look(pickle.loads(again := pickle.dumps(stored))) == expected, name
        assert modules_named_by(again) == {"jsoup_nb.pickles"}, name
        assert getattr(stored, "_repr_html_", lambda: None)() or repr(stored), name


def test_a_stored_crawl_goes_on_where_it_stopped(tmp_path):
    asked = []

    class Shop:
        def download(self, request):
            asked.append(number := int(request.url.rpartition("/")[2]))
            links = [f"/n/{child}" for child in (number * 2, number * 2 + 1) if child < 16]
            return jsoup.Response(request.url, linking(number, *links))

    shutil.copy(suites.suite("released/9ca8163/crawl.rdb"), tmp_path / "dump.rdb")
    with redis_server(tmp_path) as (url, _):
        crawler = Crawler(
            Linked, delay=0, robots=False, downloader=Shop(), scheduler=RedisScheduler(url, name="shop")
        )
        result = crawler.run("https://shop.example/n/1")
    assert (sorted(asked), result.failures) == (list(range(6, 16)), [])
