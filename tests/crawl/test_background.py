import pickle
import threading
from copy import copy

import pytest

import jsoup_nb as jsoup
from jsoup_nb.crawl import BackgroundCrawl, Crawler
from jsoup_nb.views.widgets.crawl import CrawlMonitor
from tests.crawl.site import Linked, linking, numbered


def test_it_gives_results_so_far_stops_and_goes_on(serve, scheduler):
    arrived, go_on = threading.Event(), threading.Event()

    def answer(asked):
        if asked.path == "/3":
            arrived.set()
            go_on.wait(20)
        return numbered(9)(asked)

    crawler = Crawler(Linked, delay=0, scheduler=scheduler)
    crawl = crawler.start(f"{serve(answer).url}/0")
    assert arrived.wait(20)
    assert (crawl.is_running, len(crawl.result.items), crawl.wait(0).ending) == (True, 3, "running")
    assert crawl.result.elapsed > 0
    with pytest.raises(jsoup.JsoupError, match="running already"):
        crawler.start()
    crawl.stop()
    go_on.set()
    result = crawl.wait()
    assert (crawl.is_running, result.ending, len(result.items) + result.waiting) == (False, "stopped", 9)
    assert (crawler.start().wait().ending, len(result.items)) == ("finished", 9)


@pytest.mark.parametrize("through", ["result", "handle", "crawler"])
def test_every_handle_shows_all_of_a_resumed_crawl_but_a_copy_stays(serve, through):
    crawler = Crawler(Linked, delay=0, max_pages=5)
    crawl = crawler.start(f"{serve(numbered(9)).url}/0")
    result = crawl.wait()
    copies = [copy(result), pickle.loads(pickle.dumps(result))]
    resumed = {"result": result.resume, "handle": lambda: crawl.resume().wait(), "crawler": crawler.run}[through]()
    for each in (result, resumed, crawl.result, crawl.wait(), crawler.result):
        assert (each.ending, len(each.to_dataframe(Linked)), each.waiting) == ("finished", 9, 0)
    assert [(each.ending, len(each.items), each.waiting) for each in copies] == [("max_pages", 5, 4)] * 2


def test_a_lost_handle_is_found_and_resuming_twice_is_harmless(serve):
    Crawler(Linked, delay=3600).start(f"{serve(numbered(9)).url}/0")
    [crawl] = BackgroundCrawl.running()
    crawl.stop()
    assert crawl.resume().resume().is_running
    crawl.stop()
    assert (crawl.wait(20).ending, BackgroundCrawl.running()) == ("stopped", [])


def test_a_click_counts_only_for_the_run_that_it_saw(serve):
    crawl = Crawler(Linked, delay=3600).start(f"{serve(numbered(9)).url}/0")
    monitor = CrawlMonitor(crawl)
    click = {"action": monitor._action}
    monitor._reply(click)
    assert crawl.wait(20).ending == "stopped"
    crawl.resume()
    monitor._reply(click)
    assert crawl._runner.is_going_on
    crawl.stop()
    crawl.wait()


def test_a_stop_straight_after_the_start_is_not_missed(serve):
    crawl = Crawler(Linked, delay=3600).start(f"{serve(numbered(9)).url}/0")
    crawl.stop()
    assert (crawl.wait(20).ending, crawl.result.waiting) == ("stopped", 1)


def test_bad_input_is_refused_at_the_callers_line():
    crawler = Crawler(Linked)
    with pytest.raises(jsoup.JsoupError, match="http or https URL"):
        crawler.start("tea")
    with pytest.raises(jsoup.JsoupError, match="timeout"):
        crawler.start().wait("soon")


def test_an_error_is_raised_by_wait_and_shown_as_text(serve):
    def leave(item):
        raise SystemExit("<img src=x>")

    crawl = Crawler(Linked, delay=0, pipelines=leave).start(serve({"/": linking("start")}).url)
    with pytest.raises(SystemExit):
        crawl.wait()
    card = str(CrawlMonitor(crawl)._card)
    assert "Crawl failed" in card
    assert "['SystemExit: <img src=x>']" in card
