"""Emails and pages saved as a single file."""

import base64
import gzip
import pickle
import random
import warnings
from contextlib import suppress

import pytest

import jsoup_nb as jsoup
from tests.projects import BROKEN, CLEAN, SURPLUS, email_of

# As Chromium saves it: the part names no charset, and a frame is a part too.
SINGLE_FILE = b"""From: <Saved by Blink>
Snapshot-Content-Location: https://shop.example/
MIME-Version: 1.0
Content-Type: multipart/related;
\ttype="text/html";
\tboundary="----b----"


------b----
Content-Type: text/html
Content-Transfer-Encoding: quoted-printable

<!DOCTYPE html><meta http-equiv=3D"Content-Type" content=3D"text/html; char=
set=3Dwindows-1252"><p>Caf=E9</p>
------b----
Content-Type: text/html

<p>A frame</p>
------b------
""".replace(b"\n", b"\r\n")
MESSAGES = {
    "quoted.eml": email_of(CLEAN),
    "base64.EML": email_of(CLEAN, cte="base64"),
    "latin.eml": email_of(CLEAN, charset="iso-8859-1", cte="8bit"),
    "wide.eml": b"Content-Type: text/html; charset=utf-16\nContent-Transfer-Encoding: base64\n\n"
    + base64.encodebytes(CLEAN.encode("utf-16")),
    "unknown-charset.eml": email_of(CLEAN).replace(b"utf-8", b"x-unknown"),
    "mbox.eml": b"From shop@example.org Mon Jan  1 00:00:00 2024\n" + email_of(CLEAN),
    "notepad.eml": b"\xef\xbb\xbf\r\n" + email_of(CLEAN).replace(b"\n", b"\r\n"),
    "packed.eml.gz": gzip.compress(email_of(CLEAN)),
    "page.mhtml": SINGLE_FILE,
    "old-mac.mht": SINGLE_FILE.replace(b"\r\n", b"\r"),
    "padded.mht": SINGLE_FILE.replace(b"=\r\n", b"=  \r\n"),
}


@pytest.fixture
def saved(tmp_path):
    def saved(data, name="a.eml"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return saved


@pytest.mark.parametrize("name", MESSAGES)
def test_a_message_gives_its_html_part(saved, name):
    assert jsoup.parse(saved(MESSAGES[name], name)).body.html.strip() == "<p>Café</p>"


def test_wherever_a_path_is_taken(saved):
    path = saved(email_of(BROKEN, charset="iso-8859-1"))
    assert "Café" in jsoup.parse_fragment(path, "div").text
    assert jsoup.trace(path).document.source == BROKEN
    assert list(map(str, jsoup.tokenize(path))) == list(map(str, jsoup.tokenize(BROKEN)))
    assert jsoup.clean(path, jsoup.Safelist.basic()) == jsoup.clean(BROKEN, jsoup.Safelist.basic())
    assert jsoup.as_written(path).select_first("p").text == "Café"
    assert jsoup.round_trip(path).is_stable
    assert [finding.code for finding in pickle.loads(pickle.dumps(jsoup.diagnose(path)))] == [SURPLUS]


def test_the_caller_overrules_the_header_which_overrules_the_page(saved):
    assert jsoup.parse(saved(email_of("<meta charset=latin1><p>Café"))).text == "Café"
    mislabelled = saved(email_of("<p>Café", charset="iso-8859-1").replace(b"iso-8859-1", b"utf-8"))
    with pytest.warns(UnicodeWarning, match="from the Content-Type header"):
        jsoup.parse(mislabelled)
    assert jsoup.parse(mislabelled, encoding="latin1").text == "Café"


def test_pictures_do_not_count_towards_what_can_be_traced(saved):
    path = saved(email_of(CLEAN) + b"x" * 5000)
    assert not jsoup.diagnose(path, limits=jsoup.Limits(trace_size=200))
    with pytest.raises(jsoup.LimitError):
        jsoup.parse(path, limits=jsoup.Limits(size=2000))


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"", "is empty"),
        (CLEAN.encode(), "name it .html"),
        (b"Subject: Tea\n\nPlain words", "no HTML part"),
        (b"Content-Type: message/rfc822\n\n" * 3000, "damaged"),
    ],
    ids=["empty", "html", "plain", "deep"],
)
def test_a_message_without_html_is_refused(saved, data, said):
    with pytest.raises(jsoup.JsoupError, match=said):
        jsoup.parse(saved(data))


def part(body, kind="text/html", *headers):
    return "\n".join([f"Content-Type: {kind}", *headers, "", body])


def multipart(kind, *parts, headers=()):
    boundary = kind[:3]
    body = "".join(f"--{boundary}\n{each}\n" for each in parts) + f"--{boundary}--\n"
    return part(body, f"multipart/{kind}; boundary={boundary}", *headers)


def encoded(name, body):
    return part(body, "text/html", f"Content-Transfer-Encoding: {name}")


PICTURE = part("R0lG", "image/gif", "Content-Transfer-Encoding: base64")
ONE, TWO, THREE = (part(word) for word in ("one", "two", "three"))


@pytest.mark.parametrize(
    ("message", "text"),
    [
        (multipart("mixed", ONE, PICTURE, TWO, part("x", "text/html; name=a.html")), "one two"),
        (multipart("alternative", ONE, TWO, part("x", "text/calendar")), "two"),
        (multipart("mixed", multipart("alternative", ONE, multipart("related", TWO, ONE)), THREE), "two three"),
        (multipart('related; start="<b>"', ONE, part("two", "text/html", "Content-ID: <b>")), "two"),
        (multipart("mixed", ONE, part(TWO, "message/rfc822", "Content-Disposition: inline")), "one two"),
        (multipart("mixed", ONE, part(TWO, "message/rfc822"), part("<svg>x</svg>", "image/svg+xml")), "one"),
        (multipart("mixed", part("<p>one</html>")).removesuffix("--mix--\n"), "one"),
        (multipart("related", ONE, PICTURE)[:-12], "one"),
        (encoded("base64 ", "b25l \nIHR3bw=="), "one two"),
        (encoded("\n BASE64 (as sent)", "b24=\nZQ=="), "one"),
        (encoded("\n\tQuoted-Printable ", "o=\nn=65"), "one"),
    ],
    ids=lambda value: value[:9],
)
def test_the_parts_that_a_mail_program_shows(saved, message, text):
    assert jsoup.parse(saved(message.encode())).text == text


def test_parts_in_two_charsets_make_one_page_with_no_mistake_of_ours(saved):
    page = "<!doctype html><html><head><meta charset={0}></head><body><p>Café</p></body></html>"
    parts = [
        part(page.format(name).encode(name).decode("latin1"), f"text/html; charset={name}")
        for name in ("latin1", "utf-8")
    ]
    path = saved(multipart("mixed", *parts).encode("latin1"))
    assert jsoup.parse(path).select("p").each_text == ["Café", "Café"]
    assert not jsoup.diagnose(path)


@pytest.mark.parametrize(
    ("message", "said"),
    [
        (multipart("related", part("<p>one two"))[:-12], "cut short"),
        (multipart("alternative", part("one", "text/plain"), TWO)[:70], "cut short"),
        (encoded("base64", "b25lIHR3b"), "cut short"),
        (encoded("base64", "b25lIHR"), "cut short"),
        (encoded("quoted-printable", "<a href=3"), "cut short"),
        (encoded("base64", "<p>one</p>"), "base64, but is not"),
        (encoded("x-gzip64", "b25l"), "encoded as 'x-gzip64'"),
        (multipart("mixed", ONE).replace("=mix", "=other"), "boundary"),
    ],
    ids=lambda value: value[:9],
)
def test_a_part_that_is_not_whole_is_refused(saved, message, said):
    with pytest.raises(jsoup.JsoupError, match=said):
        jsoup.parse(saved(message.encode()))


def test_a_message_that_is_cut_after_its_html_is_read(saved):
    with pytest.warns(UserWarning, match="cut short after"):
        assert jsoup.parse(saved(multipart("mixed", ONE, PICTURE)[:-12].encode())).text == "one"


@pytest.mark.parametrize(
    ("outer", "inner"),
    [("http://old.example/", "http://shop.example/\n a/b.html"), ("http://shop.example/", "a/b.html")],
)
def test_content_location_is_the_base_url(saved, outer, inner):
    page = part("<a href=c>c</a>", "text/html", f"Content-Location: {inner}")
    path = saved(multipart("related", page, headers=[f"Content-Location: {outer}"]).encode())
    assert jsoup.parse(path).location == jsoup.trace(path).document.location == "http://shop.example/a/b.html"
    assert jsoup.clean(path, jsoup.Safelist.basic()) == '<a href="http://shop.example/a/c">c</a>'
    assert jsoup.parse(path, base_uri="http://mine.example/").location == "http://mine.example/"


def test_a_damaged_message_is_read_or_refused_and_never_a_crash(saved):
    chance = random.Random(0)
    for _ in range(150):
        data = bytearray(chance.choice([SINGLE_FILE, MESSAGES["base64.EML"]]))
        for _ in range(4):
            at = chance.randrange(len(data))
            data[at : at + chance.randrange(9)] = chance.choice(
                [b"", b";", b"*", b'"', b"\n", b"\xff", b"(", b"*="]
            )
        with suppress(jsoup.JsoupError), warnings.catch_warnings(action="ignore"):
            jsoup.parse(saved(data))
