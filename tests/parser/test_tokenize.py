"""`tokenize` gives the tokens as the tree builder received them."""

import pytest

import jsoup_nb as jsoup
from tests.helpers import written


def described(markup, **options):
    tokens = jsoup.tokenize(markup, **options)
    return [(type(token).__name__, *(getattr(token, name) for name in token.__match_args__)) for token in tokens]


@pytest.mark.parametrize(
    ("markup", "token"),
    [
        ("<A HREF='x&amp;y' b c=1 c=2/>", ("StartTag", "a", {"href": "x&y", "b": "", "c": "1"}, False)),
        ("<a href=?a&copy=1 />", ("StartTag", "a", {"href": "?a&copy=1"}, True)),
        ("<svg viewBox=1>", ("StartTag", "svg", {"viewbox": "1"}, False)),
        ("<image>", ("StartTag", "image", {}, False)),
        ("</P a>", ("EndTag", "p")),
        ("a &lt; b < c\r\n&notit;&#x80;\0", ("Characters", "a < b < c\n¬it;€\0")),
        ("<!--a--b-->", ("CommentToken", "a--b")),
        ("<?xml a?>", ("CommentToken", "?xml a?")),
        ("<?php echo 1?>", ("ProcessingInstructionToken", "php", "echo 1")),
        ("<!doctype HTML>", ("Doctype", "html", None, None, False)),
        ("<!doctype html public ''", ("Doctype", "html", "", None, True)),
    ],
)
def test_a_token_has_its_values_and_covers_its_source(markup, token):
    assert described(markup) == [token]
    assert written(jsoup.tokenize(markup)[0], markup) == markup


@pytest.mark.parametrize(
    ("markup", "scripting", "last"),
    [
        ("<title><b>&lt;", False, ("Characters", "<b><")),
        ("<style><b>&lt;", False, ("Characters", "<b>&lt;")),
        ("<script><!--<script></script>", False, ("Characters", "<!--<script></script>")),
        ("<svg><style><g>", False, ("StartTag", "g", {}, False)),
        ("<svg><![CDATA[<g>]]>", False, ("Characters", "<g>")),
        ("<p><![CDATA[a]]>", False, ("CommentToken", "[CDATA[a]]")),
        ("<noscript><b>", False, ("StartTag", "b", {}, False)),
        ("<noscript><b>", True, ("Characters", "<b>")),
    ],
)
def test_the_tree_builder_decides_how_content_is_read(markup, scripting, last):
    assert described(markup, scripting=scripting)[-1] == last


def test_tokens_cover_the_source_in_order_with_nothing_implied_or_ignored():
    pieces = ["<tr\r\n>", "😀\r\n&amp;", "<pre>", "\r\nx", "</b>", "<!--\r-->", "<title>", "a</b>", "</title >"]
    markup = "".join(pieces)
    assert [written(token, markup) for token in jsoup.tokenize(markup)] == pieces


def test_a_token_keeps_its_attributes_when_its_element_gains_more():
    assert [token.attributes for token in jsoup.tokenize("<body a><body b>")] == [{"a": ""}, {"b": ""}]


@pytest.mark.parametrize("markup", ["", "</>", "<a href='"])
def test_markup_that_emits_nothing_gives_no_tokens(markup):
    assert jsoup.tokenize(markup) == []


@pytest.mark.parametrize(
    "tag",
    [
        '<a b="1" c="2">',
        """<a b='"1"'>""",
        '<a b c="1">',
        '<a b="1" b="2">',
        '<a b="1>2">',
        '<a b=1"2">',
        '<a b="1"/>',
    ],
)
def test_a_tag_reads_the_same_after_others_of_its_outline(tag):
    markup = f"""<a b="" c=""><a b=""><a b='""'><a b c=""><a b=""/>{tag}{tag}"""
    doc, traced = jsoup.parse(markup), jsoup.trace(markup).document
    assert (doc.dump(), doc.errors) == (traced.dump(), traced.errors)
