import json
import subprocess
import sys
from contextlib import ExitStack

import pytest
import redis

import jsoup_nb as jsoup
from jsoup_nb.crawl import Crawler, RedisScheduler, Request, SchedulerError, Task
from tests.crawl.conftest import redis_server
from tests.crawl.site import Linked, linking, numbered
from tests.suites import ROOT


def test_three_processes_miss_no_page_though_one_is_killed(serve, redis_url, tmp_path):
    site, output = serve(numbered(1000, latency=0.005, fan=3)), tmp_path / "items.jsonl"
    command = [sys.executable, "-m", "tests.crawl.worker", redis_url, f"{site.url}/0", output]
    with ExitStack() as stack:
        workers = []
        for fate in ("doomed", "", ""):
            worker = subprocess.Popen(
                [*command, fate], cwd=ROOT, text=True, stdin=subprocess.PIPE, stdout=subprocess.PIPE
            )
            workers.append(stack.enter_context(worker))
            stack.callback(worker.kill)
        assert [worker.stdout.readline() for worker in workers] == ["ready\n"] * 3
        for worker in workers:
            print(file=worker.stdin, flush=True)
        in_its_hands = workers[0].stdout.readline().strip()
        workers[0].kill()
        reports = [worker.communicate(timeout=120)[0].split() for worker in workers[1:]]
    assert all(report[:2] == ["finished", "0"] and int(report[2]) > 0 for report in reports)
    assert {json.loads(line)["title"] for line in output.read_text().splitlines()} == set(map(str, range(1000)))
    assert site.paths.count(f"/{in_its_hands}") == 2
    assert len(site.paths) <= 1003


def test_a_slow_page_of_a_living_worker_is_not_taken_from_it(redis_url):
    slow, other = (RedisScheduler(redis_url, reclaim_after=0.8) for _ in range(2))
    slow.add_starts([Task("key", "data")])
    task = slow.take()
    with redis.from_url(redis_url, socket_timeout=30).monitor() as monitor:
        renewals = (each for each in monitor.listen() if each["command"].startswith("XCLAIM"))
        for _ in range(6):  # there are four to a lease, so the first lease has run out
            next(renewals)
    assert (other.take(), other.unfinished()) == (None, 1)
    slow.finish(task, [])
    assert other.unfinished() == 0


def test_a_new_crawler_goes_on_and_clear_starts_afresh(serve, redis_url):
    site = serve(numbered(5))

    def count(name="crawl", **options):
        scheduler = RedisScheduler(redis_url, name=name)
        return Crawler(Linked, delay=0, scheduler=scheduler, **options).run(f"{site.url}/0").page_count

    assert [count(max_pages=2), count(), count(), count("another")] == [2, 3, 0, 5]
    RedisScheduler(redis_url).clear()
    assert [count(), count("another")] == [5, 0]


def test_the_next_process_gives_a_failed_pipeline_its_items_and_knows_the_other_failures(serve, redis_url):
    pages = {"/": linking("start", "/a", "/gone"), "/a": linking("a"), "/form": linking("posted")}
    site, logged, saved = serve(pages), [], []
    starts = [site.url, Request(f"{site.url}/form", data={"q": "1"})]

    def crawler(is_full):
        def save(item):
            if is_full and item.title != "start":
                raise OSError("The disk is full")
            saved.append(item.title)

        pipelines = [lambda item: logged.append(item.title), save]
        return Crawler(Linked, delay=0, scheduler=RedisScheduler(redis_url), pipelines=pipelines)

    def failed(result):
        return sorted((each.url.removeprefix(site.url), each.stage) for each in result.failures)

    for _ in range(2):
        result = crawler(is_full=True).run(starts)
        assert failed(result) == [("/a", "pipeline"), ("/form", "pipeline"), ("/gone", "download")]
    repaired = crawler(is_full=False)
    result = repaired.run()
    assert (saved, failed(result)) == (["start", "a"], [("/form", "pipeline"), ("/gone", "download")])
    assert [each.error.status for each in result.failures if each.stage == "download"] == [404]
    pages["/gone"] = linking("back")
    assert repaired.run([each.url for each in result.failures]).failures == []
    assert sorted(logged) == sorted(saved) == ["a", "back", "posted", "start"]
    result = crawler(is_full=False).run(starts)
    assert (result.page_count, result.failures) == (0, [])


def test_a_failure_stored_in_format_1_opens_and_a_later_one_is_refused(serve, redis_url):
    site, store = serve({"/": linking("start")}), redis.Redis.from_url(redis_url)
    key, failed = Request(site.url)._key(), "jsoup_nb:v1:{crawl}:failed"
    failure = {"url": f"{site.url}/", "stage": "pipeline", "message": "full", "traceback": "", "status": None}
    retry = [f"{key}:1", json.dumps({"url": site.url})]
    record = {"format": 1, "retry": retry, "served": {"Linked": ["append", None]}, "failures": [failure]}
    Crawler(Linked, delay=0, scheduler=RedisScheduler(redis_url)).run(site.url)
    store.hset(failed, key, json.dumps(record))
    first, second = [], []
    Crawler(Linked, delay=0, scheduler=RedisScheduler(redis_url), pipelines=[first.append, second.append]).run()
    assert (len(first), len(second), store.exists(failed)) == (0, 1, 0)
    store.hset(failed, key, json.dumps({"format": 2}))
    with pytest.raises(SchedulerError, match="format 2"):
        Crawler(Linked, scheduler=RedisScheduler(redis_url)).run()
    RedisScheduler(redis_url).clear()
    assert store.keys() == []


def test_a_crawl_stored_in_format_1_opens(serve, redis_url):
    """These names, fields and keys are a promise: change them only with a migration."""
    assert Request("https://shop.example/a#b")._key() == "e49b3d3464e02ca066c44071"
    assert Request("https://shop.example/", data={"b": "2", "a": "1"})._key() == "8d1f4aac232b05a0e5611f21"
    site, store = serve(lambda asked: linking(asked.body.decode())), redis.Redis.from_url(redis_url)
    stored = {
        "url": site.url,
        "method": "POST",
        "data": {"q": "茶"},
        "charset": "GBK",
        "depth": 3,
        "meta": {"n": 1},
    }
    stored |= {"headers": {"X-Key": "k"}, "cookies": {"id": "1"}, "referrer": site.url, "user_agent": "Old"}
    store.set("jsoup_nb:format:{crawl}", "1")
    store.xadd("jsoup_nb:v1:{crawl}:derived", {"key": "k", "data": json.dumps(stored)})
    store.hset("jsoup_nb:v1:{crawl}:seen", Request(f"{site.url}/seen")._key(), "k")
    [item] = Crawler(Linked, delay=0, scheduler=RedisScheduler(redis_url)).run(f"{site.url}/seen").items
    assert (item.title, item.request.depth, item.request.meta) == ("q=%B2%E8", 3, {"n": 1})


def test_a_later_format_is_refused(redis_url):
    redis.Redis.from_url(redis_url).set("jsoup_nb:format:{crawl}", "2")
    with pytest.raises(SchedulerError, match="format 2"):
        Crawler(Linked, scheduler=RedisScheduler(redis_url)).run()


def test_losing_redis_ends_the_run_and_keeps_the_results(serve, tmp_path):
    with redis_server(tmp_path) as (url, process):

        def kill(item):
            if item.title == "2":
                process.kill()
                process.wait()

        crawler = Crawler(Linked, delay=0, scheduler=RedisScheduler(url), pipelines=kill, keep_items=True)
        with pytest.raises(SchedulerError, match=r"Redis at 127.0.0.1:\d+ cannot be used"):
            crawler.run(f"{serve(numbered(9)).url}/0")
    assert [item.title for item in crawler.result.items] == ["0", "1", "2"]


def test_a_password_is_not_shown_and_a_bad_url_is_refused(redis_url):
    scheduler = RedisScheduler(redis_url.replace("//", "//someone:secret@"))
    with pytest.raises(SchedulerError) as caught:
        scheduler.unfinished()
    assert "secret" not in f"{scheduler!r} {caught.value}"
    with pytest.raises(jsoup.JsoupError, match="redis://"):
        RedisScheduler("localhost")


@pytest.mark.parametrize("password", ["hush/hush", "hush#hush", "12?hush"])
def test_a_password_that_breaks_the_url_is_not_shown(redis_url, password):
    with pytest.raises(jsoup.JsoupError, match="%2F") as caught:
        RedisScheduler(redis_url.replace("//", f"//:{password}@"))
    assert "hush" not in str(caught.value)
