import json

import pytest

import jsoup_nb as jsoup
from jsoup_nb.crawl import Crawler
from tests.crawl.site import Linked, Reply, linking, numbered


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8", "\n"), ("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_the_three_files_as_people_save_them(serve, tmp_path, encoding, newline):
    def answer(asked):
        path = "/" + asked.path.split("/", 3)[-1]
        return linking("镕").encode("gbk") if path == "/form" else numbered(40)(asked._replace(path=path))

    site, proxies = serve({}), [serve(answer), serve(answer)]
    starts = [
        {"url": f"{site.url}/form", "charset": "GBK", "posts": {"q": "茶"}, "cookies": {}, "parameters": {}},
        {"url": f"{site.url}/0", "charset": None, "posts": {}},
    ]
    files = {
        "starts.json": json.dumps(starts, indent=1, ensure_ascii=False),
        "userAgents": "Agent A (x, y)\n\n Agent B \n",
        "proxys": f"# 代理\n{proxies[0].host}\n{proxies[1].host} ",
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding, newline=newline)
    crawler = Crawler(Linked, delay=0, user_agents=tmp_path / "userAgents", proxies=tmp_path / "proxys")
    result = crawler.run(tmp_path / "starts.json")
    assert (len(result.items), result.items[0].title, site.asked) == (41, "镕", [])
    asked = proxies[0].asked + proxies[1].asked
    assert all(proxy.asked for proxy in proxies)
    assert {each.headers["user-agent"] for each in asked} == {"Agent A (x, y)", "Agent B"}
    assert [each.body for each in asked if each.method == "POST"] == [b"q=%B2%E8"]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("starts.json", b'[{"url": "http://127.0.0.1/"},\n]', "starts.json is not JSON.*line [12]"),
        ("starts.json", b"", "starts.json is not JSON"),
        ("starts.json", b'[{"URL": "x"}]', 'entry 1: .*"url"'),
        ("starts.json", b'[{"url": "shop.example"}]', "entry 1: .*https://"),
        ("starts.json", b'[{"url": "http://127.0.0.1/", "charset": "GKB"}]', "entry 1: 'GKB'"),
        ("starts.json", b'[{"url": "http://127.0.0.1/", "charest": "GBK"}]', "not 'charest'"),
        ("starts.json", '[{"url": "http://127.0.0.1/茶"}]'.encode("gbk"), "line 1: this is not UTF-8"),
        ("proxies", b"127.0.0.1:1\n127.0.0.1\n", "line 2: A proxy is host:port"),
        ("proxies", b"127.0.0.1:eighty\n", "line 1: A proxy is host:port"),
        ("proxies", b"# none\n", "names no proxy"),
        ("user_agents", "“Agent”".encode(), "line 1: A user agent"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, name, content, cause):
    path = tmp_path / name
    path.write_bytes(content)
    with pytest.raises(jsoup.JsoupError, match=cause):
        Crawler(Linked).run(path) if name == "starts.json" else Crawler(Linked, **{name: path})


@pytest.mark.parametrize(
    ("sent_as", "header", "extra"),
    [("utf-8", "; charset=utf-8", {}), ("gbk", "", {}), ("gbk", "; charset=utf-8", {"forceUseCharset": True})],
)
def test_a_start_s_charset_yields_to_the_header_unless_it_is_forced(serve, sent_as, header, extra):
    site = serve(lambda asked: Reply(linking("绿茶", "/next").encode(sent_as), type=f"text/html{header}"))
    result = Crawler(Linked, delay=0, robots=False).run({"url": site.url, "charset": "GBK", **extra})
    assert [item.title for item in result.items] == ["绿茶", "绿茶"]
