"""Forms and queries in encodings other than UTF-8."""

import sys

import pytest

import jsoup_nb as jsoup
from jsoup_nb.net.browser import with_browser
from tests.net.chromium import own_chromium  # noqa: F401
from tests.net.server import page


@pytest.mark.parametrize(
    ("encoding", "text", "written"),
    [
        ("gbk", "€", "%80"),
        ("gb18030", "€", "%A2%E3"),
        ("euc-jp", "①", "%AD%A1"),
        ("big5", "€", "%A3%E1"),
        ("iso-2022-jp", "①€", "%1B%24B-%21%1B%28B%26%238364%3B"),
        ("latin1", "\x81①", "%81%26%239312%3B"),
        ("utf-16", "€\ud800", "%E2%82%AC%EF%BF%BD"),
        ("iso-2022-kr", "€", "%E2%82%AC"),
    ],
)
def test_params_and_data(server, encoding, text, written):
    pytest.importorskip("endec")
    jsoup.connect(server.at("/", page(content_type=None)), params={"q": text}, encoding=encoding).execute(
        "POST", data={"q": text}
    )
    assert (server.last.target, server.last.body.decode()) == (f"/?q={written}", f"q={written}")


def test_without_endec_python_s_tables_are_used(server, monkeypatch):
    monkeypatch.setitem(sys.modules, "endec", None)
    jsoup.connect(server.at("/", page()), params={"q": "茶€"}, encoding="shift_jis").execute()
    assert server.last.target == "/?q=%92%83%26%238364%3B"


@pytest.mark.usefixtures("own_chromium")
def test_a_form_is_written_as_chromium_writes_it(server):
    pytest.importorskip("endec")
    encodings = ("gbk", "gb18030", "big5", "euc-jp", "shift_jis", "iso-2022-jp", "euc-kr", "latin1", "koi8-u")
    text = " ".join(chr(code) for code in (*range(0x21, 0xD800), *range(0xE000, 0xFFFE), 0x20BB7))
    form = "<form method=post action=/send accept-charset={}><input type=hidden name=q></form>"
    url = server.at("/", page("".join(map(form.format, encodings))))
    server.at("/send", page("", status=204))

    def from_chromium(browser):
        with browser.new_page() as tab:
            tab.goto(url)
            for form in tab.locator("form").all():
                with tab.expect_response("**/send"):
                    form.evaluate("(form, text) => { form.q.value = text; form.submit() }", text)

    with_browser(from_chromium)
    theirs = [seen.body for seen in server.seen if seen.method == "POST"]
    for form, body in zip(jsoup.connect(url).get().forms, theirs, strict=True):
        jsoup.submit(form, {"q": text})
        pairs = zip(text.split(" "), server.last.body.split(b"+"), body.split(b"+"), strict=True)
        assert [each for each in pairs if each[1] != each[2]] == [], form["accept-charset"]
