"""What changes a parse apart from the tags: a `Parser`'s settings, the scripting flag and the doctype."""

from concurrent.futures import ThreadPoolExecutor

import pytest

import jsoup_nb as jsoup
from fuzz.checks import everything_about
from tests.helpers import body

UNFINISHED = ["<form><table><b>a", "<template><svg><![CDATA[", "<script><!--", "<pre>", "\n<form><p a='"]


def test_a_parser_carries_nothing_from_one_parse_to_another_even_across_threads():
    parser, pages = jsoup.Parser.html(), UNFINISHED * 20
    with ThreadPoolExecutor(4) as pool:
        documents = list(pool.map(parser.parse, pages))
    assert list(map(everything_about, documents)) == [everything_about(jsoup.parse(page)) for page in pages]


def test_a_parser_applies_its_settings_and_works_on_after_a_limit_error():
    parser = jsoup.Parser.html(encoding="latin1", scripting=True, max_errors=0, limits=jsoup.Limits(depth=3))
    with pytest.raises(jsoup.LimitError):
        parser.parse("<b><b>")
    for parse in parser.parse, parser.parse_fragment:
        root = parse(b"</x><noscript><b>\xe9")
        assert "<noscript><b>é</noscript>" in root.html
        assert root.errors == []


@pytest.mark.parametrize(
    ("markup", "scripting", "html"),
    [
        ("<noscript><p>a</noscript>", False, "<head><noscript></noscript></head><body><p>a</p></body>"),
        ("<noscript><p>a</noscript>", True, "<head><noscript><p>a</noscript></head><body></body>"),
        ("a<noscript><b>&lt;</b>", False, "<head></head><body>a<noscript><b>&lt;</b></noscript></body>"),
        ("a<noscript><b>&</noscript>", True, "<head></head><body>a<noscript><b>&</noscript></body>"),
    ],
)
def test_with_scripting_noscript_holds_raw_text(markup, scripting, html):
    assert jsoup.parse(markup, scripting=scripting).children[0].html == html


@pytest.mark.parametrize(("scripting", "name"), [(False, "b"), (True, "#text")])
def test_scripting_also_decides_a_noscript_context(scripting, name):
    assert jsoup.parse_fragment("<b>", "noscript", scripting=scripting).child_nodes[0].node_name == name


@pytest.mark.parametrize(
    ("doctype", "mode"),
    [
        ("", "quirks"),
        ("<!DOCTYPE html>", "no-quirks"),
        ("<!--a-->\n<!doctype HTML>", "no-quirks"),
        ("a<!DOCTYPE html>", "quirks"),
        ("<!DOCTYPE svg>", "quirks"),
        ("<!DOCTYPE html 5>", "quirks"),
        ('<!DOCTYPE html SYSTEM "about:legacy-compat">', "no-quirks"),
        ('<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01//EN">', "no-quirks"),
        ('<!DOCTYPE html PUBLIC "-//w3c//dtd html 3.2 final//en">', "quirks"),
        ('<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN">', "quirks"),
        ('<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN" "">', "quirks"),
        ('<!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01 Transitional//EN" "a">', "limited-quirks"),
        ('<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Transitional//EN">', "limited-quirks"),
    ],
)
def test_the_doctype_picks_the_quirks_mode_and_only_full_quirks_let_a_paragraph_hold_a_table(doctype, mode):
    assert jsoup.parse(doctype).quirks_mode == mode
    assert body(doctype + "<p><table>").endswith("</table></p>") == (mode == "quirks")
