"""Faults of Redis, of servers and of pipelines: after each, every URL is accounted for."""

import random
import threading
from collections import Counter

import pytest
import redis

import jsoup_nb as jsoup
from jsoup_nb.crawl import Crawler, RedisScheduler, Request, SchedulerError
from jsoup_nb.crawling import workers
from jsoup_nb.crawling.downloading import pauses
from jsoup_nb.display import as_text
from tests.crawl.conftest import Restartable
from tests.crawl.site import Linked, Reply, linking, numbered, redirect

GONE = r"queue of the crawl 'crawl' is gone"


def crawler_of(**options):
    return Crawler(Linked, **{"delay": 0, "retry": None, "keep_items": True} | options)


def titles(result):
    return sorted(int(item.title) for item in result.items)


def busy(seconds=None, status=429):
    return Reply("Later", status, () if seconds is None else (("Retry-After", seconds),))


@pytest.fixture
def store(tmp_path):
    with Restartable(tmp_path) as store:
        yield store


@pytest.mark.parametrize("loss", ["restart", "flush", "seen", "derived", "starts", "begun by another"])
def test_a_lost_queue_is_reported_until_the_crawl_starts_again(serve, store, loss):
    start, client, losses = f"{serve(numbered(30, fan=3)).url}/0", redis.Redis.from_url(store.url), [loss]

    def lose(item):
        if item.title == "9" and losses:
            match losses.pop():
                case "restart":
                    store.restart()
                case "seen" | "derived" | "starts":
                    client.delete(f"jsoup_nb:v1:{{crawl}}:{loss}")
                case _:
                    client.flushdb()
            if loss == "begun by another":
                RedisScheduler(store.url).add_starts([])

    crawler = crawler_of(scheduler=RedisScheduler(store.url), pipelines=lose)
    with pytest.raises(SchedulerError, match=GONE):
        crawler.run(start)
    for starts in ([], [f"{start}1"]):
        with pytest.raises(SchedulerError, match=GONE):
            crawler.run(starts)
    assert (crawler.result.ending, titles(crawler.result)) == ("failed", list(range(10)))
    result = crawler.run(start)
    assert (result.ending, titles(result), result.item_counts) == ("finished", list(range(30)), {"Linked": 30})


def test_a_queue_lost_between_runs_is_reported_unless_it_was_finished(serve, store):
    site = serve(numbered(3))
    unfinished, finished = (
        crawler_of(scheduler=RedisScheduler(store.url, name=name), max_pages=most).run(f"{site.url}/0")
        for name, most in (("crawl", 1), ("other", None))
    )
    store.restart()
    with pytest.raises(SchedulerError, match=GONE):
        unfinished.resume()
    assert finished.resume().ending == "finished"


def test_a_page_that_was_reached_before_it_was_passed_is_not_needed_to_start_again(serve, store):
    site, crawler = serve(numbered(9)), crawler_of(scheduler=RedisScheduler(store.url), max_pages=1)
    crawler.run(f"{site.url}/0")
    crawler.run(f"{site.url}/5")
    store.restart()
    assert crawler.run(f"{site.url}/0").waiting == 8


def test_a_snapshot_is_gone_on_from_unless_it_lacks_start_urls(serve, store):
    site, client = serve(numbered(9)), redis.Redis.from_url(store.url)

    def pipeline(item):
        if item.title == "2":
            client.save()
        if item.title == "5" and site.paths.count("/5") == 1:
            store.restart()

    crawler = crawler_of(scheduler=RedisScheduler(store.url, reclaim_after=0.1), pipelines=pipeline)
    assert titles(crawler.run(f"{site.url}/0")) == list(range(9))
    crawler = crawler_of(scheduler=RedisScheduler(store.url, name="later"), max_pages=1)
    crawler.run(f"{site.url}/0")
    client.save()
    result = crawler.run(f"{site.url}/77")
    store.restart()
    with pytest.raises(SchedulerError, match="is gone"):
        result.resume()
    assert crawler.run([f"{site.url}/0", f"{site.url}/77"]).waiting == 9


@pytest.mark.parametrize(
    ("query", "count"), [("", 256), ("?max_connections=2", 16), ("?protocol=3", 2), ("?protocol=2", 2)]
)
def test_any_number_of_workers_and_either_protocol(serve, redis_url, query, count):
    crawler = crawler_of(scheduler=RedisScheduler(redis_url + query), workers=count)
    result = crawler.run(f"{serve(numbered(40, fan=40)).url}/0")
    assert (titles(result), result.failures) == (list(range(40)), [])
    assert redis.Redis.from_url(redis_url).info()["connected_clients"] < 100


def test_an_unknown_option_of_redis_is_refused(redis_url):
    with pytest.raises(jsoup.JsoupError, match="options"):
        RedisScheduler(f"{redis_url}?colour=red")


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("refused", ["/1", "/robots.txt"])
def test_a_host_that_asks_for_a_long_pause_keeps_its_urls_and_others_go_on(serve, scheduler, status, refused):
    site = serve(lambda asked: busy(120, status) if asked.path == refused else numbered(9)(asked))
    other = serve(numbered(5))
    crawler = Crawler(Linked, delay=0, scheduler=scheduler)
    result = crawler.run([f"{site.url}/0", f"{other.url}/0"])
    assert (result.ending, result.failures, len(other.paths)) == ("paused", [], 5)
    assert (site.asked[-1].path, result.waiting) == (refused, 8 if refused == "/1" else 1)
    assert 60 < result.paused[site.host] <= 120
    assert f"{site.host} has asked for a pause" in as_text(result)
    count, crawl = len(site.asked), crawler.start()
    assert crawl.wait(0.3).ending == "running"
    crawl.stop()
    assert (crawl.wait().waiting, len(site.asked)) == (result.waiting, count)


@pytest.mark.parametrize("seconds", [0.3, None])
def test_a_short_pause_is_waited_out(serve, scheduler, seconds, monkeypatch):
    monkeypatch.setattr(pauses, "_SECONDS_AT_FIRST", 0.3)
    site = serve(lambda asked: busy(seconds) if len(site.asked) == 2 else numbered(4)(asked))
    result = crawler_of(scheduler=scheduler, robots=False).run(f"{site.url}/0")
    assert (result.ending, titles(result), result.failures, result.page_count) == ("finished", [0, 1, 2, 3], [], 4)
    assert site.asked[2].time - site.asked[1].time >= 0.3


def test_a_host_that_keeps_refusing_ends_the_run_however_many_urls_wait(serve, scheduler, monkeypatch):
    monkeypatch.setattr(workers, "_MOST_SET_ASIDE", 4)
    site = serve(lambda asked: busy(0.05) if 1 < len(site.asked) < 5 else numbered(9)(asked))
    result = crawler_of(scheduler=scheduler, robots=False).run(f"{site.url}/0")
    assert (result.ending, result.waiting, result.failures) == ("paused", 8, [])
    assert titles(result.resume()) == list(range(9))


def test_one_url_that_is_always_refused_fails_and_a_post_is_not_repeated(serve):
    site = serve({"/": busy(0)})
    assert [each.error.status for each in crawler_of().run(site.url).failures] == [429]
    assert len(crawler_of().run(Request(site.url, data={"a": "1"})).failures) == 1
    assert [asked.method for asked in site.asked if asked.path == "/"] == ["GET"] * 3 + ["POST"]


@pytest.mark.parametrize("keep_items", [True, False])
def test_after_a_failed_pipeline_only_that_one_gets_the_item_again(serve, scheduler, keep_items):
    sound, repaired, faults = [], [], ["1", "1"]

    def flaky(item):
        if item.title in faults:
            raise OSError(faults.pop())
        repaired.append(item.title)

    pipelines = [lambda item: sound.append(item.title), flaky]
    crawler = crawler_of(scheduler=scheduler, pipelines=pipelines, keep_items=keep_items)
    result = crawler.run(f"{serve(numbered(3)).url}/0")
    for _ in range(2):
        assert [each.stage for each in result.failures] == ["pipeline"]
        result = crawler.run([each.url for each in result.failures])
    assert (sound, repaired, result.failures) == (["0", "1", "2"], ["0", "2", "1"], [])
    assert (titles(result), result.item_counts) == ([0, 1, 2] * keep_items, {"Linked": 3})


def test_a_failed_url_is_tried_again_as_the_request_that_it_was(serve, scheduler, caplog):
    site = serve({})
    crawler = crawler_of(scheduler=scheduler)
    result = crawler.run([Request(site.url, json=number, meta={"n": number}) for number in (1, 2)])
    site.pages["/"] = lambda asked: linking(asked.body.decode())
    result = crawler.run([each.url for each in result.failures])
    assert (titles(result), result.failures, caplog.text) == ([1, 2], [], "")
    crawler.run(Request(site.url, json=1))
    assert "nothing to fetch" in caplog.text


@pytest.mark.parametrize("seed", range(10))
def test_every_url_is_accounted_for_whatever_goes_wrong(serve, store, seed):
    chance, count, lock = random.Random(seed), 40, threading.Lock()
    errors = [Reply(status=500), Reply(status=404), busy(0.02), busy(0.02, 503), busy(status=503), "no title"]
    troubles = {f"/{number}": chance.choices(errors, k=chance.choice([0, 0, 0, 1, 2])) for number in range(count)}
    troubles["/39"] = [redirect("/1")] * 1000
    events = {chance.randrange(count): each for each in chance.choices(["stop", "fail", "save"], k=8)}
    events |= {chance.randrange(count): each for each in chance.choices(["restart", "restart empty"], k=2)}
    restarts = []

    def answer(asked):
        if asked.path == "/robots.txt":
            return "User-agent: *\nDisallow: /38"
        with lock:
            return troubles[asked.path].pop() if troubles[asked.path] else numbered(count, fan=3)(asked)

    def pipeline(item):
        match event := events.pop(int(item.title), None):
            case "stop":
                crawler.stop()
            case "fail":
                raise OSError("The disk is full.")
            case "save":
                redis.Redis.from_url(store.url).save()
            case "restart" | "restart empty":
                restarts.append(event)
                store.restart(empty=event == "restart empty")

    def reached(result):
        made = titles(result)
        assert len(made) == len(set(made))
        return {0, *(child for number in made for child in range(3 * number + 1, 3 * number + 4) if child < count)}

    def numbers(urls):
        return {int(url.rpartition("/")[2]) for url in urls}

    site, client = serve(answer), redis.Redis.from_url(store.url, decode_responses=True)
    crawler = crawler_of(
        scheduler=RedisScheduler(store.url, reclaim_after=0.2),
        pipelines=pipeline,
        workers=chance.choice([1, 3, 8]),
        max_pages=chance.choice([7, None]),
    )
    starts, endings = [f"{site.url}/0"], Counter()
    for _ in range(200):
        try:
            result = crawler.start(starts).wait(20)
        except SchedulerError as error:
            if not restarts:
                raise
            if "is gone" in str(error):
                starts = [f"{site.url}/0"]
            continue
        streams = (client.xrange(f"jsoup_nb:v1:{{crawl}}:{name}") for name in ("starts", "derived"))
        queued = [Request._from_stored(fields["data"]).url for stream in streams for _, fields in stream]
        # A restart puts pages back in the queue, and then they answer for all that they lead to.
        owed = numbers(queued) | numbers(each.url for each in result.failures)
        for number in range(1, count) if restarts else ():
            owed |= {number} if (number - 1) // 3 in owed else set()
        assert reached(result) <= {*titles(result), *numbers(result.skipped), *owed}
        assert (result.waiting, result.ending == "finished") == (len(queued), not queued)
        endings[result.ending] += 1
        starts = [each.url for each in result.failures] if not queued or chance.random() < 0.3 else []
        if not queued and not starts:
            break
    assert (titles(result), result.failures, endings["running"]) == (list(range(38)), [], 0)
    assert result.skipped == {f"{site.url}/38": "robots", f"{site.url}/39": "duplicate"}
