"""How bytes become text: a byte order mark, then the caller, then `<meta>`, then UTF-8."""

import pytest

import jsoup_nb as jsoup
from tests.helpers import assert_trace_agrees, body

PAST_THE_PRESCAN = b"<!--" + b"x" * 1100 + b"-->"
DA = "да".encode("cp1251")


@pytest.mark.parametrize("label", ["utf-8", "utf-16le", "utf-16be"])
def test_a_byte_order_mark_overrules_the_caller_and_the_page(label):
    document = jsoup.parse("\ufeff<meta charset=koi8-r>é😀".encode(label), encoding="gbk")
    assert (document.encoding, document.body.html) == (label, "é😀")


@pytest.mark.parametrize(
    ("label", "data", "name", "text"),
    [
        ("gbk", "镕㐀𠮷".encode("gb18030"), "gbk", "镕㐀𠮷"),
        ("GB2312", "镕㐀𠮷".encode("gb18030") + b"\x80", "gbk", "镕㐀𠮷€"),
        ("gb18030", "镕㐀𠮷".encode("gb18030"), "gb18030", "镕㐀𠮷"),
        ("big5", "中文".encode("big5"), "big5", "中文"),
        ("sjis", "①日本".encode("cp932"), "shift_jis", "①日本"),
        ("euc-jp", b"\xad\xa1", "euc-jp", "①"),
        ("iso-2022-jp", "日本".encode("iso2022_jp"), "iso-2022-jp", "日本"),
        ("ks_c_5601-1987", "똠".encode("cp949"), "euc-kr", "똠"),
        ("latin1", b"\x93\xe9\x94\x81", "windows-1252", "“é”\x81"),
        ("us-ascii", b"\x80", "windows-1252", "€"),
        ("latin2", b"\xb3", "iso-8859-2", "ł"),
        ("koi8-r", "да".encode("koi8-r"), "koi8-r", "да"),
    ],
)
def test_a_legacy_encoding_is_read_as_browsers_read_it(label, data, name, text):
    for document in jsoup.parse(f"<meta charset={label}>".encode() + data), jsoup.parse(data, encoding=label):
        assert (document.encoding, document.body.html) == (name, text)


@pytest.mark.parametrize(
    ("start", "name"),
    [
        (b"", "utf-8"),
        (b"<meta", "utf-8"),
        (b'<META HTTP-EQUIV="Content-Type" CONTENT="text/html; charset=GBK">', "gbk"),
        (b'<meta content="text/html; charset=gbk">', "utf-8"),
        (b"<!-- <meta charset=gbk> -->", "utf-8"),
        (b'<a title="<meta charset=gbk>">', "utf-8"),
        (b"<meta charset=klingon><meta charset=gbk>", "gbk"),
        (b"<meta charset=gbk><meta charset=big5>", "gbk"),
        (b"<meta charset=utf-16>", "utf-8"),
        (b"<meta charset=x-user-defined>", "windows-1252"),
        (b'<?xml version="1.0" encoding="gbk"?>', "gbk"),
        (PAST_THE_PRESCAN + b"<meta charset=gbk><meta charset=big5>", "gbk"),
        (PAST_THE_PRESCAN + b"<meta charset=utf-8><meta charset=big5>", "utf-8"),
        (PAST_THE_PRESCAN + b"<script><meta charset=gbk></script>", "utf-8"),
    ],
    ids=lambda value: value[-50:],
)
def test_the_first_real_declaration_counts(start, name):
    assert jsoup.parse(start).encoding == name


@pytest.mark.parametrize("padding", [b"", PAST_THE_PRESCAN], ids=["early", "late"])
def test_the_caller_overrules_the_page(padding):
    assert body(padding + b"<meta charset=gbk>" + DA, encoding="windows-1251") == "да"


def test_utf_16_without_a_mark_can_be_named():
    assert body("<p>é".encode("utf-16-le"), encoding="utf-16") == "<p>é</p>"


def test_text_is_never_decoded_again():
    document = jsoup.parse("<meta charset=gbk>é", encoding="big5")
    assert (document.encoding, document.body.html) == (None, "é")


def test_a_late_meta_starts_the_parse_again_and_leaves_nothing_of_the_first(recwarn):
    data = b"<title>" + DA + b"</title>" + PAST_THE_PRESCAN + b"<meta charset=windows-1251>"
    document = jsoup.parse(data)
    assert (document.encoding, document.title) == ("windows-1251", "да")
    assert [error.code for error in document.errors] == ["missing-doctype"]
    assert len(jsoup.tokenize(data)) == 5
    assert len(assert_trace_agrees(data)) == len(jsoup.trace(document.source))
    assert not recwarn.list


@pytest.mark.parametrize(
    ("data", "encoding", "words"),
    [
        (b"\xe9 \xe9", None, "utf-8.*default"),
        (b"\xef\xbb\xbf\xe9", None, "utf-8.*byte order mark"),
        (b"\xff\xfea\x00b", None, "utf-16le.*byte order mark"),
        (b"<meta charset=gbk>\xff", None, "gbk.*<meta>"),
        (PAST_THE_PRESCAN + b"<meta charset=utf-8>\xff", None, "utf-8.*<meta>"),
        (b"\xff", "shift_jis", "shift_jis.*argument"),
        ("\ufffd".encode() + b"\xff", None, "1 in all"),
    ],
    ids=lambda value: value and value[-30:],
)
def test_bytes_that_do_not_decode_give_one_warning_with_the_cause_and_the_remedy(data, encoding, words):
    with pytest.warns(UnicodeWarning, match=f"{words}.*encoding=") as caught:
        assert "\ufffd" in jsoup.parse(data, encoding=encoding).source
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("label", ["utf-8", "utf-16le", "utf-16be", "gb18030"])
def test_a_replacement_character_written_on_purpose_gives_no_warning(recwarn, label):
    assert body("\ufffd&#xFFFD;".encode(label), encoding=label) == "\ufffd\ufffd"
    assert not recwarn.list
