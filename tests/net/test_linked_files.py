"""The styles and pictures that `preview` and the explorer embed: where they come from, and what is never asked."""

import base64
import pickle
import socket
from email.message import EmailMessage

import httpcore2
import pytest

import jsoup_nb as jsoup
from jsoup_nb.net.reach import Reach, reach_of
from jsoup_nb.views import linked_files
from tests.net.server import page, redirect


def embedded(content):
    return base64.b64encode(content).decode()


def frame(doc, **options):
    return jsoup.preview(doc, **options)._page


def css(text):
    return page(text, content_type="text/css")


def test_sheets_imports_fonts_and_pictures_are_fetched_only_when_asked_for(server):
    server.at("/css/a.css", css("@import 'b.css' print; /* url(no.png) */ p { background: url(../bg.png#x) }"))
    server.at("/css/b.css", css("@import 'a.css'; @font-face { src: url(f.eot), url(f.woff2), url(f.ttf) }"))
    for name in ("/bg.png", "/css/f.woff2", "/late.png"):
        server.at(name, page(name, content_type="image/png"))
    markup = "<link rel=stylesheet href=css/a.css><img src=data:, data-src=late.png><img src=gone.png>"
    doc = jsoup.connect(server.at("/", page(markup))).get()
    assert "assets=True fetches 3 linked files" in jsoup.preview(doc)._repr_html_()
    assert len(server.seen) == 1
    shown = jsoup.preview(doc, assets=True)
    assert all(embedded(name) in shown._page for name in (b"/bg.png", b"/css/f.woff2", b"/late.png"))
    assert "@media print{" in shown._page
    assert "1 file missing" in shown._repr_html_()
    assert len(server.seen) == 7


def test_secrets_stay_on_their_origin_and_out_of_pickles(server, other):
    server.at("/away.png", redirect(other.url + "/moved.png"))
    markup = f"<img src=own.png><img src=away.png><img src={other.url}/other.png>é".encode("cp1252")
    url = server.at("/", page(markup, content_type="text/html; charset=windows-1252"))
    options = {"auth": ("ann", "hush"), "headers": {"X-Key": "hush"}, "cookies": {"id": "hush"}}
    response = jsoup.connect(url, **options).execute()
    frame(response.parse(), assets=True)
    assert [seen.headers["X-Key"] for seen in server.seen] == ["hush"] * 3
    assert len(other.seen) == 2
    assert not any(seen.headers[name] for seen in other.seen for name in ("X-Key", "Cookie", "Authorization"))
    assert b"hush" not in pickle.dumps([response, response.parse(), jsoup.parse(response)])


def test_the_count_and_the_bytes_are_capped(server, monkeypatch):
    for number in range(40):
        server.at(f"/{number}.png", page(b"x" * 1000, content_type="image/png"))
    doc = jsoup.parse("".join(f"<img src={number}.png>" for number in range(40)), base_uri=server.url)
    monkeypatch.setattr(linked_files, "MOST_FILES", 10)
    assert "30 files missing, past the limit" in jsoup.preview(doc, assets=True)._repr_html_()
    assert len(server.seen) == 10
    monkeypatch.setattr(linked_files, "MOST_BYTES", 6000)
    assert frame(doc, assets=True).count("data:image/png") == 6


@pytest.mark.parametrize("proxy", [None, "proxy.test:8"])
def test_a_public_page_cannot_make_us_ask_a_private_address(monkeypatch, proxy):
    """Nothing is looked up and nothing is connected to: both are replaced."""
    names = {"inner.test": "10.0.0.8", "cdn.test": "93.184.216.34", "proxy.test": "10.0.0.1", "localhost": "::1"}
    monkeypatch.setattr(socket, "getaddrinfo", lambda host, *_, **__: [(0, 0, 0, "", (names[host], 0))])
    tried = []

    def connect(self, host, *_):
        tried.append(host)
        raise httpcore2.ConnectError

    monkeypatch.setattr(httpcore2.SyncBackend, "connect_tcp", connect)
    for name in ("http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY", "no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    if proxy:
        monkeypatch.setenv("http_proxy", proxy)
    hosts = ["inner.test", "localhost", "0x7f.1", "192.168.1.1", "[::ffff:10.0.0.1]", "169.254.1.1", "cdn.test"]
    markup = "".join(f"<img src=http://{host}/a.png>" for host in hosts)
    frame(jsoup.parse(markup, base_uri="http://shop.test/"), assets=True)
    assert tried == [names["proxy.test" if proxy else "cdn.test"]]


def test_reach():
    hosts = [
        "shop.test",
        "8.8.8.8",
        "100.64.0.1",
        "[fd00::1]",
        "64:ff9b::a00:1",
        "0.0.0.0",
        "a.localhost.",
        "fe80::1",
    ]
    assert list(map(reach_of, hosts)) == [
        *[Reach.PUBLIC] * 2,
        *[Reach.PRIVATE] * 3,
        *[Reach.LOOPBACK] * 2,
        Reach.LINK_LOCAL,
    ]


def test_a_page_is_as_private_as_the_address_that_it_came_from(server):
    server.at("/a.png", page(b"picture", content_type="image/png"))
    server.at("/", page("<img src=a.png>"))
    assert embedded(b"picture") in frame(jsoup.connect(f"http://shop.test:{server.port}/").get(), assets=True)


def test_a_saved_page_reads_its_own_folder_and_nothing_else(tmp_path):
    folder = tmp_path / "My shop_files"
    folder.mkdir()
    (folder / "a.css").write_bytes(
        "\ufeffp::after { content: 'é' } b { background: url(b.png?v=2) }".encode("utf-16-le")
    )
    (folder / "b.png").write_bytes(b"picture")
    (tmp_path / "private.png").write_bytes(b"private")
    (folder / "link.png").symlink_to(tmp_path / "private.png")
    outside = [
        "private.png",
        "My shop_files/link.png",
        "My shop_files/..%2fprivate.png",
        (tmp_path / "private.png").as_uri(),
    ]
    markup = '<link rel=stylesheet href="./My shop_files/a.css">' + "".join(
        f'<img src="{each}">' for each in outside
    )
    (path := tmp_path / "My shop.html").write_text(markup + "<p>Tea")
    for node in (jsoup.parse(path), jsoup.parse(path, base_uri="https://shop.test/teas/1").clone()):
        assert "content: 'é'" in frame(node.select("p"))
        assert embedded(b"picture") in frame(node)
        assert embedded(b"private") not in frame(node)


def test_an_mhtml_file_has_its_own(tmp_path):
    message = EmailMessage()
    markup = "<link rel=stylesheet href=cid:css@x><img src=small.png srcset='small.png 1x, big.png 2x'>"
    message.set_content(markup, subtype="html", headers=["Content-Location: https://shop.test/"])
    message.add_related("p { color: teal }", subtype="css", cid="<css@x>")
    message.add_related(b"picture", "image", "png", headers=["Content-Location: https://shop.test/big.png"])
    (path := tmp_path / "shop.mhtml").write_bytes(bytes(message))
    assert "color: teal" in frame(jsoup.parse(path))
    assert embedded(b"picture") in frame(jsoup.parse(path))


def test_connect_takes_the_options_of_the_parser(server):
    url = server.at("/", page("<body><noscript><p>On</noscript>"))
    assert jsoup.connect(url).get().select("p")
    assert not jsoup.connect(url, scripting=True).get().select("p")
    assert not jsoup.Session(scripting=True).connect(url, max_errors=0).execute().parse().select("p")
    assert jsoup.connect(server.at("/x", page("<a/>", content_type="text/xml")), scripting=True).get().select("a")
    with pytest.raises(jsoup.JsoupError, match="max_errors"):
        jsoup.connect(url, max_errors=-1)
