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
