"""One machine of a shared crawl. A doomed one hangs in its pipeline, holding pages, until it is killed."""

import sys
import time
from pathlib import Path

from jsoup_nb.crawl import Crawler, JsonLinesPipeline, RedisScheduler
from tests.crawl.site import Linked

redis_url, start, output, fate = sys.argv[1:]
delivered = []


def hang(item):
    delivered.append(item)
    if fate == "doomed" and len(delivered) == 5:
        print(item.title, flush=True)
        time.sleep(600)


scheduler = RedisScheduler(redis_url, reclaim_after=1)
crawler = Crawler(
    Linked, workers=3, delay=0, scheduler=scheduler, pipelines=[hang, JsonLinesPipeline(Path(output))]
)
print("ready", flush=True)
sys.stdin.readline()
result = crawler.run(start)
print(result.ending, len(result.failures), result.page_count)
