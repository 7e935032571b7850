"""Forms, sent as a browser sends them."""

import pytest

import jsoup_nb as jsoup
from tests.net.server import page, redirect
from tests.net.test_requests import parts_of


@pytest.fixture
def form_of(server):
    def form_of(markup, encoding="utf-8"):
        server.at("/shop/", page())
        server.at("/send", page("<title>Thanks</title>"))
        return jsoup.parse(
            markup.encode(encoding), base_uri=f"{server.url}/shop/?old#top", encoding=encoding
        ).forms[0]

    return form_of


@pytest.mark.parametrize(
    ("markup", "method", "target", "body"),
    [
        ("<form action=../send?old><input name=q value='a b'>", "GET", "/send?q=a+b", b""),
        ("<base href=/else/><form method=put>", "GET", "/shop/?", b""),
        ("<form method=POST><textarea name=t>a\nb</textarea>", "POST", "/shop/?old", b"t=a%0D%0Ab"),
        ("<base href=/><form method=post action=send><input type=file name=f>", "POST", "/send", b"f="),
        (
            "<form method=post enctype=text/plain><input name=a value='é &'>",
            "POST",
            "/shop/?old",
            "a=é &\r\n".encode(),
        ),
        (
            "<form accept-charset='klingon gb2312'><input name=q value=茶><input type=hidden name=_charset_>",
            "GET",
            "/shop/?q=%B2%E8&_charset_=GBK",
            b"",
        ),
    ],
)
def test_what_a_form_sends(server, form_of, markup, method, target, body):
    jsoup.submit(form_of(markup))
    assert (server.last.method, server.last.target, server.last.body) == (method, target, body)


def test_the_pages_encoding_is_for_the_request_alone(server, form_of):
    form = form_of("<form action=/tea><input name=q value=茶>", "gbk")
    server.at("/tea", page("茶"))
    assert (jsoup.submit(form).text, server.last.target) == ("茶", "/tea?q=%B2%E8")


@pytest.mark.parametrize(
    ("markup", "ticked", "unticked"),
    [
        ("<input type=checkbox name=a>", "a=on", ""),
        ("<input type=checkbox name=a value=yes checked>", "a=yes", ""),
        ("<input type=hidden name=a value=0><input type=checkbox name=a value=1>", "a=0&a=1", "a=0"),
        ("<input name=a>", "a=true", "a=false"),
    ],
)
def test_true_and_false_tick_and_untick_a_checkbox(server, form_of, markup, ticked, unticked):
    for value, query in ((True, ticked), (False, unticked)):
        jsoup.submit(form_of(f"<form>{markup}"), {"a": value})
        assert server.last.target == f"/shop/?{query}"


def test_data_replaces_adds_and_removes(server, form_of):
    form = form_of("<form><input name=a value=1><input name=b value=1><input name=a><input name=c value=1>")
    jsoup.submit(form, {"d": 4, "a": ["x", "y"], "c": None})
    assert server.last.target == "/shop/?a=x&a=y&b=1&d=4"
    assert form.form_data()[0] == ("a", "1")


def test_a_button_overrules_the_form(server, form_of):
    form = form_of(
        "<form><input type=file name=e><input type=file name=f>"
        "<button name=go value=1 formaction=/send formmethod=post formenctype=multipart/form-data>"
    )
    assert (
        jsoup.submit(form, files={"f": ("a.txt", b"\n")}, submitter=form.expect_first("button")).title == "Thanks"
    )
    assert parts_of(server.last) == [
        ("e", "", "application/octet-stream", b""),
        ("f", "a.txt", "text/plain", b"\n"),
        ("go", None, None, b"1"),
    ]


def test_logging_in(server):
    markup = "<form method=post action=/in><input type=hidden name=csrf value=t><input name=user>"
    url = server.at("/", page(markup, headers=[("Set-Cookie", "csrf=t")]))
    server.at("/in", redirect("/home", headers=[("Set-Cookie", "sid=1")]))
    server.at("/home", page())
    with jsoup.Session(auth=("u", "p")) as session:
        home = session.submit(session.connect(url).get().forms[0], {"user": "me"})
    _, posted, last = server.seen
    assert (posted.body, posted.headers["Referer"], posted.headers["Origin"]) == (
        b"csrf=t&user=me",
        url,
        server.url,
    )
    assert (home.location, last.headers["Cookie"]) == (f"{server.url}/home", "csrf=t; sid=1")
    assert posted.headers["Authorization"] == "Basic dTpw"


@pytest.mark.parametrize("by_redirect", [False, True])
def test_a_page_cannot_send_the_sessions_secrets_elsewhere(server, other, by_redirect):
    form = page(f"<form method=post action={other.url}>")
    elsewhere = other.at("/", form)
    url = server.at("/", redirect(elsewhere) if by_redirect else form)
    with jsoup.Session(auth=("u", "p"), cookies={"a": "1"}, headers={"X-Key": "k"}, params={"key": "k"}) as session:
        session.submit(session.connect(url).get().forms[0])
    assert (other.last.method, other.last.target) == ("POST", "/")
    assert not {"Authorization", "Cookie", "X-Key"} & set(other.last.headers)


def test_forms_that_cannot_be_sent(server, form_of):
    for form, options, message in [
        (form_of("<form action=mailto:a@shop.test>"), {}, "not an http or https URL"),
        (form_of("<form method=dialog>"), {}, "sends nothing"),
        (form_of("<form method=post>"), {"files": {"f": b""}}, "cannot send files"),
        (form_of("<form>"), {"submitter": jsoup.Element("button")}, "not a button of this form"),
        (jsoup.parse("<form action=/a>").forms[0], {}, "parse it with base_uri="),
        (jsoup.parse("<form>"), {}, "takes a form"),
    ]:
        with pytest.raises(jsoup.JsoupError, match=message):
            jsoup.submit(form, **options)
    assert not server.seen
