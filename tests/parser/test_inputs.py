"""What can be given as `markup`, and what is said when it is the wrong thing."""

import gzip
import io
from pathlib import Path

import pytest

import jsoup_nb as jsoup
from tests.helpers import body

PAGE = "<p>café 😀</p>"
DATA = PAGE.encode()


@pytest.mark.parametrize("mark", ["", "\ufeff"], ids=["plain", "marked"])
@pytest.mark.parametrize(
    "given_as",
    [
        pytest.param(str, id="str"),
        pytest.param(str.encode, id="bytes"),
        pytest.param(lambda text: bytearray(text.encode()), id="bytearray"),
        pytest.param(lambda text: memoryview(text.encode()), id="memoryview"),
        pytest.param(io.StringIO, id="text file"),
        pytest.param(lambda text: io.BytesIO(text.encode()), id="binary file"),
    ],
)
def test_every_kind_of_markup_gives_the_same_source_and_tree(given_as, mark):
    document = jsoup.parse(given_as(mark + PAGE))
    assert (document.source, document.body.html) == (PAGE, PAGE)


@pytest.mark.parametrize("markup", ["\ufeff\ufeffx", "\ufeff\ufeffx".encode(), "\ufeff\ufeffx".encode("utf-16-le")])
def test_only_the_first_byte_order_mark_is_dropped(markup):
    assert body(markup) == "\ufeffx"


@pytest.mark.parametrize("markup", ["", b"", "\ufeff", io.BytesIO(), io.StringIO()])
def test_empty_input_gives_an_empty_page(markup):
    assert jsoup.parse(markup).outer_html == "<html><head></head><body></body></html>"


@pytest.mark.parametrize(
    ("name", "pack"), [("a.html", bytes), ("a.html.gz", gzip.compress), ("A.GZ", gzip.compress)]
)
def test_a_path_is_read_and_unpacked(tmp_path, name, pack):
    (tmp_path / name).write_bytes(pack(DATA))
    assert body(tmp_path / name) == PAGE


@pytest.mark.parametrize(("mode", "encoding"), [("r", "utf-8"), ("rb", None)])
def test_an_open_file_is_read_from_where_it_stands_and_left_open(tmp_path, mode, encoding):
    (tmp_path / "a.html").write_bytes(b"skipped\n" + DATA)
    with open(tmp_path / "a.html", mode, encoding=encoding) as file:
        file.readline()
        assert body(file) == PAGE
        assert not file.closed


def test_a_file_that_gives_one_byte_at_a_time_is_read_whole():
    class Trickle(io.BytesIO):
        def read(self, size):
            return super().read(1)

    assert body(Trickle(DATA)) == PAGE


@pytest.mark.parametrize("content", [DATA, gzip.compress(DATA)[:-12]], ids=["not packed", "cut short"])
def test_a_damaged_archive_is_named_in_the_error(tmp_path, content):
    (tmp_path / "bad.gz").write_bytes(content)
    with pytest.raises(jsoup.JsoupError, match=r"bad\.gz.*cannot be unpacked"):
        jsoup.parse(tmp_path / "bad.gz")


def test_a_missing_file_raises_what_python_raises(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"absent\.html"):
        jsoup.parse(tmp_path / "absent.html")


@pytest.mark.parametrize("read", [jsoup.parse, jsoup.tokenize, jsoup.trace, jsoup.Parser.html().parse])
@pytest.mark.parametrize(
    ("text", "remedy"),
    [
        ("https://shop.example/a.html?b=1", "connect"),
        (" HTTP://shop.example\n", "connect"),
        ("page.html", "Path"),
        (r"C:\Saved pages\My page.HTM", "Path"),
        ("pages/a.html.gz", "Path"),
        ("page.html\n", "Path"),
    ],
)
def test_a_url_or_file_name_given_as_markup_warns_once_at_the_callers_line(read, text, remedy):
    with pytest.warns(UserWarning, match=remedy) as caught:
        read(text)
    assert [Path(warning.filename) for warning in caught] == [Path(__file__)]


@pytest.mark.parametrize("markup", ["hello", "see https://shop.example", "<a href=a.html>a.html", b"page.html"])
def test_other_markup_does_not_warn(recwarn, markup):
    jsoup.parse(markup)
    assert not recwarn.list


def test_a_fragment_may_be_just_a_url(recwarn):
    assert jsoup.parse_fragment("https://shop.example/").html == "https://shop.example/"
    assert not recwarn.list


@pytest.mark.parametrize(
    ("arguments", "kind", "words"),
    [
        ({"markup": None}, TypeError, "not NoneType"),
        ({"markup": 3}, TypeError, "not int"),
        ({"markup": ["<p>"]}, TypeError, "not list"),
        ({"base_uri": None}, TypeError, "base_uri"),
        ({"limits": 100}, TypeError, "Limits"),
        ({"max_errors": -1}, ValueError, "max_errors"),
        ({"max_errors": "10"}, ValueError, "max_errors"),
        ({"encoding": "klingon"}, ValueError, "klingon"),
        ({"encoding": "utf-32"}, ValueError, "decode the bytes yourself"),
        ({"encoding": 8}, ValueError, "not an encoding"),
    ],
)
def test_a_wrong_argument_raises_an_error_of_ours_that_names_it(arguments, kind, words):
    with pytest.raises(kind, match=words) as caught:
        jsoup.parse(**{"markup": PAGE, **arguments})
    assert isinstance(caught.value, jsoup.JsoupError)
