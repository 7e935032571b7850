"""A response's reprs, URLs on the command line, and the manual's examples."""

import pytest

import jsoup_nb as jsoup
from jsoup_nb.cli import main
from jsoup_nb.display import as_text
from tests.net.server import drop, in_turn, page, redirect


def test_a_response_shows_its_story_and_no_secrets(server):
    headers = [("Set-Cookie", "sid=SECRET; HttpOnly"), ("X-Auth-Token", "SECRET"), ("X-Tea", "green")]
    server.at("/b", in_turn(drop, page("<meta charset=gbk>", headers=headers)))
    url = server.at("/a", redirect("/b?page=2&access_token=SECRET", 301)).replace("//", "//u:SECRET@")
    connection = jsoup.connect(
        url, params={"api_key": "SECRET"}, cookies={"c": "SECRET"}, headers={"X-Odd": "SECRET"}
    )
    response = connection.execute()
    shown = jsoup.parse(response._repr_html_()).text
    for view in (shown, as_text(response)):
        for words in ("301 Moved Permanently", "1 redirect", "1 retry", "no response", "page=2", "green", " ms"):
            assert words in view
        assert "Read as gbk, from a <meta> tag." in view
        assert "sid=(hidden); HttpOnly" in view
    assert "Authorization (hidden)" in shown
    assert "SECRET" not in f"{response._repr_html_()} {as_text(response)} {response!r} {connection!r}"


def test_an_error_hides_secrets_in_its_url(server):
    with pytest.raises(jsoup.HttpStatusError, match=r"/\?q=tea&password=\(hidden\) failed"):
        jsoup.connect(server.url, params={"q": "tea", "password": "SECRET"}).get()


def test_a_servers_words_stay_text_and_short():
    nasty = "<img src=x>\x1b[2J" * 500
    response = jsoup.Response(nasty, b"x", headers=[(f"{nasty}{number}", nasty) for number in range(500)])
    html, text = response._repr_html_(), as_text(response)
    assert not jsoup.parse(html).select("img")
    assert "\x1b" not in html + text
    assert "440 more are not shown." in text
    assert len(html) < 40_000


def test_the_command_line_reads_a_url(server, capsys, tmp_path):
    markup = "<!doctype html><title>a</title><a href=b>镕</a></i>".encode("gbk")
    server.at("/shop/", page(markup, content_type="text/html; charset=gbk"))
    url = server.at("/", redirect("/shop/"))
    feed = server.at("/feed", page("<link>tea</link>", content_type="application/rss+xml"))
    for arguments, status, words in [
        (["select", "a", "--attr", "abs:href", url], 0, f"{server.url}/shop/b\n"),
        (["select", "a", "--text", url], 0, "镕\n"),
        (["select", "link", "--text", feed], 0, "tea\n"),
        (["tree", url], 0, '"镕"'),
        (["step", url, "-o", str(tmp_path / "steps.html")], 0, "Wrote"),
        (["check", url.replace("//", "//u:p@")], 1, f"{url}:1:"),
        (["check", "--diff", url], 2, "a URL is no file to patch"),
        (["check", "--limit", "trace_size=10", url], 2, "--limit trace_size=100."),
        (["tree", f"{url}gone"], 2, f"{url}gone: The server answered 404 Not Found.\n"),
        (["tree", server.at("/old", redirect("/gone"))], 2, f"After a redirect to {url}gone: The server"),
        (["tree", server.at("/png", page(content_type="image/png"))], 2, "image/png, not text or XML.\n"),
    ]:
        assert main(arguments) == status
        assert words in "".join(capsys.readouterr())
