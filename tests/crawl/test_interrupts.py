import signal
import threading
import time

import pytest

import jsoup_nb as jsoup
from jsoup_nb.crawl import Crawler, MemoryScheduler, SchedulerError
from jsoup_nb.crawling import workers
from tests.crawl.site import Linked, linking, numbered


def numbers(items):
    return sorted(int(item.title) for item in items)


def interrupt():
    signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)


@pytest.mark.parametrize("workers", [1, 4])
def test_an_interrupt_keeps_the_results_and_the_next_run_goes_on(serve, scheduler, workers, caplog):
    def answer(asked):
        if asked.path == "/12":
            interrupt()
        return numbered(60, latency=0.01)(asked)

    site = serve(answer)
    crawler = Crawler(Linked, delay=0, workers=workers, scheduler=scheduler)
    first = crawler.run(f"{site.url}/0")
    assert (first.ending, first.waiting > 0, 12 in numbers(first.items)) == ("interrupted", True, True)
    assert "resume()" in caplog.text
    assert numbers(crawler.run(f"{site.url}/0").items) == list(range(60))
    assert len(site.paths) == 60


def test_a_download_that_hangs_is_given_up_and_delivered_once(serve, scheduler, monkeypatch):
    monkeypatch.setattr(workers, "_SECONDS_OF_GRACE", 0.05)
    go_on, delivered = threading.Event(), []

    def answer(asked):
        if asked.path == "/1" and site.paths.count("/1") == 1:
            interrupt()
            go_on.wait(30)
        return numbered(3)(asked)

    site = serve(answer)
    result = Crawler(Linked, delay=0, scheduler=scheduler, pipelines=delivered.append).run(f"{site.url}/0")
    assert (numbers(delivered), result.waiting) == ([0], 2)
    go_on.set()
    result = result.resume()
    for thread in threading.enumerate():
        if thread.name.startswith("jsoup_nb worker"):
            thread.join(30)
    assert (numbers(delivered), site.paths, result.failures) == ([0, 1, 2], ["/0", "/1", "/1", "/2"], [])


def test_stopping_does_not_wait_out_the_delay(serve):
    site = serve(numbered(5))
    crawler = Crawler(
        Linked, delay=3600, workers=3, robots=False, pipelines=lambda _: threading.Timer(0.1, crawler.stop).start()
    )
    result = crawler.run(f"{site.url}/0")
    assert (result.ending, result.page_count, result.waiting) == ("stopped", 1, 4)


def test_an_exit_from_a_pipeline_leaves_its_page_for_the_next_run(serve):
    exits, delivered = [SystemExit], []

    def pipeline(item):
        if item.title == "1" and exits:
            raise exits.pop()
        delivered.append(item)

    crawler = Crawler(Linked, delay=0, pipelines=pipeline)
    with pytest.raises(SystemExit):
        crawler.run(f"{serve(numbered(3)).url}/0")
    assert (crawler.result.ending, crawler.run().ending, numbers(delivered)) == ("failed", "finished", [0, 1, 2])


def test_a_running_crawler_cannot_be_run(serve):
    crawler = Crawler(Linked, delay=0, pipelines=lambda _: crawler.run())
    [failure] = crawler.run(f"{serve(numbered(1)).url}/0").failures
    assert isinstance(failure.error, jsoup.JsoupError)
    assert "running already" in failure.message


def test_every_task_is_given_back_though_the_scheduler_fails(serve):
    released, together = [], threading.Barrier(3, timeout=20)

    class Failing(MemoryScheduler):
        def release(self, task):
            released.append(task)
            raise SchedulerError("It is down.")

    class Stopping(Linked):
        @classmethod
        def before_download(cls, request):
            together.wait()
            crawler.stop()

    site = serve({})
    crawler = Crawler(Stopping, workers=3, scheduler=Failing())
    assert (crawler.run([f"{site.url}/{number}" for number in range(3)]).ending, len(released)) == ("stopped", 3)


def test_a_pipeline_that_outlasts_its_run_is_not_overtaken(serve, monkeypatch):
    monkeypatch.setattr(workers, "_SECONDS_OF_GRACE", 0)
    events, go_on = [], threading.Event()

    def pipeline(item):
        events.append(f"begin {item.title}")
        if item.title == "a":
            crawler.stop()
            while not crawler._runner.latest.pool._is_over:  # until the run waits for this pipeline alone
                time.sleep(0.01)
            interrupt()
            go_on.wait(20)
        events.append(f"end {item.title}")

    site = serve(lambda asked: linking(asked.path[1:]))
    crawler = Crawler(Linked, delay=0, robots=False, pipelines=pipeline)
    result = crawler.run(f"{site.url}/a")
    assert (result.ending, result.waiting) == ("interrupted", 1)
    threading.Timer(0.2, go_on.set).start()
    assert (crawler.run(f"{site.url}/b").ending, events) == ("finished", ["begin a", "end a", "begin b", "end b"])
