"""Which group of a robots.txt counts, and how much of the file (RFC 9309)."""

import pytest

from jsoup_nb.crawl import Crawler, HttpDownloader
from tests.crawl.site import Linked, Reply, linking


def may_crawl(serve, rules, path="/", **options):
    site = serve({"/robots.txt": Reply(rules, type="text/plain"), path: linking("page")})
    return bool(Crawler(Linked, delay=0, **options).run(site.url + path).items)


@pytest.mark.parametrize(
    ("rules", "agent", "is_allowed"),
    [
        ("User-agent: Mozilla\nAllow: /\n\nUser-agent: *\nDisallow: /", None, False),
        ("User-agent: compatible\nAllow: /\n\nUser-agent: JSOUP_NB/2 # us\nDisallow: /", None, False),
        ("User-agent: jsoup\nDisallow: /", None, True),
        ("User-agent: jsoup_nb2\rUser-agent: *bot\rDisallow: /", None, True),
        ("User-agent: jsoup_nb\nDisallow: /a\n\nUser-agent: x\nUser-agent: jsoup_nb\nDisallow: /", None, False),
        (
            "User-agent: teabot\nDisallow: /",
            "Mozilla/5.0 (X11) Chrome/1 TeaBot/1.0 (+http://a.example/bot/)",
            False,
        ),
        ("User-agent: tea\nDisallow: /", "TeaBot", True),
        ("User-agent: Chrome\nAllow: /\n\nUser-agent: *\nDisallow: /", "Mozilla/5.0 (X11) Chrome/1", False),
    ],
)
def test_a_group_is_ours_only_by_our_whole_product_token(serve, rules, agent, is_allowed):
    assert may_crawl(serve, rules, **({"user_agent": agent} if agent else {})) == is_allowed


@pytest.mark.parametrize(("path", "is_allowed"), [("/early", False), ("/late", True), ("/other", True)])
def test_the_first_500_kib_count_whatever_the_size_limit(serve, path, is_allowed):
    rules = "User-agent: *\n" + "# filler\n" * 56_000 + "Disallow: /early\n"
    rules = rules.ljust(512_000 - len("\nDisallow: /")) + "\nDisallow: /cut\nDisallow: /late\n" + "#" * 11_000_000
    assert may_crawl(serve, rules, path, downloader=HttpDownloader(max_body_size=1000)) == is_allowed
