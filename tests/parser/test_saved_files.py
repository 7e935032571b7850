"""A file as people save it gives the clean file's tree, or one warning that says what it is."""

import gzip
import io
import random
import zipfile

import pytest

import jsoup_nb as jsoup
from jsoup_nb.cli import main

PAGE = "<!DOCTYPE html>\n<title>Café</title>\n<p class=a>“Thé”<br>\n<pre>\na\nb</pre>"
WORD = """<html xmlns:o="urn:schemas-microsoft-com:office:office">
<head>
<meta http-equiv=Content-Type content="text/html; charset={}">
<!--[if gte mso 9]><xml><o:DocumentProperties><o:Author>x</o:Author></o:DocumentProperties></xml><![endif]-->
<style><!-- p.MsoNormal {{margin:0}} --></style>
</head>
<body lang=EN-GB style='tab-interval:36.0pt'>
<p class=MsoListParagraph><![if !supportLists]><span>·</span><![endif]>“Café”<o:p></o:p></p>
</body></html>""".replace("\n", "\r\n")
MHTML = (
    "From: <Saved by Blink>\r\nSubject: Tea\r\nMIME-Version: 1.0\r\nContent-Type: multipart/related;"
    "\r\n\tboundary=b\r\n\r\n--b\r\nContent-Type: text/html\r\n\r\n<p class=3Da>x"
)


def zipped(name):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(name, PAGE)
    return file.getvalue()


@pytest.mark.parametrize(
    "saved",
    [
        PAGE.encode("utf-8-sig"),
        PAGE.encode("utf-16"),
        ("\ufeff" + PAGE).encode("utf-16-be"),
        PAGE.replace("\n", "\r\n").encode(),
        PAGE.replace("\n", "\r").encode(),
        PAGE.replace("<p class", "<P CLASS").replace("pre>", "PRE>").replace("DOCTYPE html", "doctype HTML"),
    ],
)
def test_the_way_of_saving_changes_nothing(saved):
    document = jsoup.parse(saved)
    assert (document.dump(), document.errors) == (jsoup.parse(PAGE).dump(), [])


@pytest.mark.parametrize(
    ("label", "codec"), [("windows-1252", "cp1252"), ("unicode", "utf-16"), ("utf-8", "utf-8")]
)
def test_words_web_page_is_read(label, codec):
    saved = WORD.format(label).encode(codec)
    assert jsoup.parse(saved).select("p.MsoListParagraph").text == "·“Café”"
    assert "<p>·“Café”</p>" in jsoup.clean(saved, jsoup.Safelist().add_tags("p"))


OTHER_FORMATS = [
    (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n1 0 obj<</Type/Catalog>>", "a PDF"),
    (b"{\\rtf1\\ansi Tea}", "RTF"),
    (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
    (b"\xff\xd8\xff\xe0\0\x10JFIF\0\x01\x01", "not text"),
    (b"GIF89a\x01\0\x01\0\x80", "not text"),
    (b"RIFF\n\xff\0\0WEBPVP8 \x18\0\0\0", "not text"),
    (zipped("[Content_Types].xml"), "not text"),
    (zipped("page.html"), "not text"),
    (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(16), "not text"),
    (gzip.compress(PAGE.encode(), mtime=0), "not text.*compressed"),
    (random.Random(0).randbytes(5000), "not text"),
    (MHTML.encode(), "MHTML"),
    (PAGE.encode("utf-16-le"), "UTF-16.*utf-16le"),
    (PAGE.encode("utf-16-be"), "UTF-16.*utf-16be"),
    (("茶 " + PAGE).encode("utf-16-be"), "UTF-16.*utf-16be"),
    (PAGE.encode("utf-32-le"), "not text"),
]


@pytest.mark.parametrize("read", [jsoup.parse, jsoup.parse_fragment, jsoup.parse_xml, jsoup.trace, jsoup.diagnose])
@pytest.mark.parametrize(("data", "name"), OTHER_FORMATS, ids=[name for _, name in OTHER_FORMATS])
def test_another_format_draws_one_warning_that_says_so(read, data, name):
    with pytest.warns((UserWarning, UnicodeWarning), match=name) as caught:
        read(data)
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize(
    ("text", "name"), [(MHTML, "MHTML"), (PAGE.encode("utf-16-le").decode("latin-1"), "UTF-16")]
)
def test_so_does_one_that_was_read_as_text(text, name):
    with pytest.warns((UserWarning, UnicodeWarning), match=name):
        jsoup.parse(text)


@pytest.mark.parametrize(
    "markup",
    [b"BMW <b>cars", b"GIF89a is a format", b"<p>%PDF-1.7", b"PK <i>", b"<pre>" + MHTML.encode(), b"<p>\0"],
)
def test_markup_that_only_resembles_one_draws_none(recwarn, markup):
    jsoup.parse(markup)
    assert not recwarn.list


def test_the_command_line_words_the_remedy_as_an_option_and_that_option_works(tmp_path, capsys):
    path = tmp_path / "page.html"
    path.write_bytes(PAGE.encode("utf-16-le"))
    main(["select", "title", str(path)])
    assert "name utf-16le or utf-16be with --encoding." in capsys.readouterr().err
    main(["select", "title", "--encoding", "utf-16le", str(path)])
    assert capsys.readouterr() == ("<title>Café</title>\n", "")
