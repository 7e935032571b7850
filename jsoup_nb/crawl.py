"""A Gecco-style crawler: page classes say what to take, and `Crawler` fetches, follows and collects.

It needs the extra jsoup_nb[crawl].
"""

from jsoup_nb.exceptions import optional_library as _optional_library

for _library in ("pydantic", "protego", "tqdm"):
    _optional_library(_library, "The crawler", "crawl")

from jsoup_nb.crawling.background import BackgroundCrawl
from jsoup_nb.crawling.crawler import Crawler
from jsoup_nb.crawling.downloading.browser import BrowserDownloader
from jsoup_nb.crawling.downloading.http import HttpDownloader
from jsoup_nb.crawling.downloading.protocol import Downloader
from jsoup_nb.crawling.errors import FieldError, SchedulerError
from jsoup_nb.crawling.pages.fields import Attr, FirstOf, Href, Html, JsonPath, Nested, ScriptValue, Text, UrlParam
from jsoup_nb.crawling.pages.page import Page
from jsoup_nb.crawling.pipelines import ConsolePipeline, JsonLinesPipeline
from jsoup_nb.crawling.request import Request
from jsoup_nb.crawling.results import CrawlResult, Failure, Visit
from jsoup_nb.crawling.scheduling.memory import MemoryScheduler
from jsoup_nb.crawling.scheduling.protocol import Scheduler, Task
from jsoup_nb.crawling.scheduling.redis import RedisScheduler
from jsoup_nb.views.drawings.crawl import draw_crawl

__all__ = [
    "Attr",
    "BackgroundCrawl",
    "BrowserDownloader",
    "ConsolePipeline",
    "CrawlResult",
    "Crawler",
    "Downloader",
    "Failure",
    "FieldError",
    "FirstOf",
    "Href",
    "Html",
    "HttpDownloader",
    "JsonLinesPipeline",
    "JsonPath",
    "MemoryScheduler",
    "Nested",
    "Page",
    "RedisScheduler",
    "Request",
    "Scheduler",
    "SchedulerError",
    "ScriptValue",
    "Task",
    "Text",
    "UrlParam",
    "Visit",
    "draw_crawl",
]
