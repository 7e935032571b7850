"""Natural wrong guesses, each with the step that explains it: its rule, its place, and words from the reason."""

import pytest

import jsoup_nb as jsoup
from jsoup_nb.views.puzzles import PUZZLES

MARKUP = {puzzle.title: puzzle.markup for puzzle in PUZZLES}
AS_WRITTEN = None
LIST = "<ul><li>Green</li><li>Black</li></ul>"
ROWS = "<tbody><tr><td>4.50</td></tr></tbody>"

WRONG = {
    "Tags left out": [
        (f"<title>Tea</title>{LIST}", "title start", "1:1", "must be written in full"),
        (f"<html><title>Tea</title>{LIST}</html>", "imply head", "1:1", "implied it"),
        (f"<head></head><body><title>Tea</title>{LIST}</body>", "title start", "1:1", "into the implied <head>"),
        (
            'head\n title "Tea"\nbody\n ul\n  li "Green"\n   li "Black"',
            "item start",
            "4:3",
            "closed the <li> at 3:3",
        ),
    ],
    "A list in a paragraph": [
        (AS_WRITTEN, "block start", "2:3", "closed the <p> at 1:1"),
        ("<p>Today:</p><ul><li>Soup</li></ul>", "paragraph end", "3:1", "makes an empty one"),
    ],
    "Foster parenting": [
        (AS_WRITTEN, "formatting start", "2:3", "foster parenting"),
        (f"<table>{ROWS}</table><b>Prices</b>", "formatting start", "2:3", "in front of that table"),
        (f"<table>{ROWS}</table>", "formatting start", "2:3", "foster parenting"),
        ("<b>Prices</b><table><tr><td>4.50</td></tr></table>", "imply table body", "3:3", "implied it"),
    ],
    "Overlapping formatting": [
        ("<p>1<b>2<i>3</i></b>45</p>", "characters", "1:17", "reopened it"),
        ("<p>1<b>2<i>34</i></b>5</p>", "adoption agency: close", "1:13", "closed the <i> at 1:9"),
        ("<p>1<b>2<i>3</i></b><i>45</i></p>", "formatting end", "1:18", "closed the reopened <i>"),
        ("<p>1<b>2</b><i><b>3</b>4</i>5</p>", "formatting start", "1:9", "<b> at 1:5 was still open"),
    ],
    "The adoption agency": [
        ("<b>1<i>2<p>34</p></i></b>", "adoption agency: inner loop", "1:13", "clone of the <i>"),
        ("<b>1<i>2<p>3</p></i></b>4", "adoption agency: inner loop", "1:13", "clone of the <i>"),
        ("<b>1<i>2</i></b><i><p>34</p></i>", "adoption agency: clone", "1:13", "clone of the <b>"),
        ("<b>1<i>2<p>3</p></i></b><i>4</i><p></p>", "adoption agency: inner loop", "1:13", "moved it out of"),
    ],
    "Formatting that will not end": [
        ("<p><b>One</b></p><p>Two</p><p>Three</p>", "characters", "2:4", "reopened it"),
        ("<p><b>One</b></p><p><b>Two</b></p><p>Three</p>", "characters", "3:4", "reopened it"),
        ("<p><b>One<p>Two</p><p>Three</p></b></p>", "block start", "2:1", "closed the <b> at 1:4"),
        ("<p><b>One</b></p><b><p>Two</p><p>Three</p></b>", "block start", "2:1", "closed the <b> at 1:4"),
    ],
    "A link in a link": [
        (AS_WRITTEN, "link start", "1:17", "links cannot nest"),
        ('a href=one\n "One"\na "Two"\na href=one\n "more"', "link start", "1:17", "closed the <a> at 1:1."),
        ("<a>One</a><a>Two more</a>", "formatting end", "1:32", "closed the <a> at 1:17"),
    ],
    "A self-closed div": [
        (AS_WRITTEN, "block start", "1:1", "closes nothing"),
        ('div\n p "After"\n svg\n  circle\n   rect', "element start", "3:6", "closes itself"),
    ],
    "The end of a script": [
        ('head\n script\n  "say("</script>");"\nbody', "raw text end", "2:8", "closed the <script>"),
        ('head\n script\n  "say(""\nbody', "characters", "2:17", "goes into the implied <body>"),
    ],
    "Ampersands": [
        (AS_WRITTEN, "named character reference", "1:28", "was read as a character reference"),
        ('a href="?a=1©=2"\n "?a=1©=2"', "named character reference", "1:15", "stays as it is"),
    ],
    "A missing quote": [
        ('<a href="one">One</a><a href="two">Two</a>', "attribute value (double-quoted)", "1:10", "goes on"),
        ("<a>One</a><a>Two</a>", "attribute value (double-quoted)", "1:10", "part of the <a> at 1:1"),
        ("<a>One Two</a>", "attribute value (double-quoted)", "1:10", "part of the <a> at 1:1"),
    ],
    "Cells with no table": [
        (AS_WRITTEN, "table part outside table", "1:6", "made no element"),
        ('div\n table\n  tr\n   td "One"\n   td "Two"', "table part outside table", "1:6", "made no element"),
    ],
    "HTML in SVG": [
        (AS_WRITTEN, "leaving foreign content", "2:3", "closed the <svg>"),
        ('svg\np "Label"\nsvg\n circle', "leaving foreign content", "2:3", "closed the <svg>"),
        ('svg\n circle\np "Label"', "leaving foreign content", "2:3", "closed the <svg>"),
    ],
    "Noscript in the head": [
        ('head\n noscript\n  img\n title "Shop"\nbody', "leave noscript", "2:13", "closed the <noscript>"),
        ('head\n noscript\n title "Shop"\nbody\n img', "leave head", "2:13", "closed the <head>"),
    ],
    "<textarea><b>x</b></textarea>": [(AS_WRITTEN, "RCDATA", "1:11", "read as text")],
    "<p><!-- a <b>x</b>": [("<p><!--a--><b>x</b></p>", "comment", "1:12", "part of a comment")],
    "<!--c--><p>": [("<!--c-->\np", "comment outside html", "1:1", "outside the body")],
    "<br>b": [('br "b"', "void start", "1:1", "It is void")],
    "</body><p>": [("head\nbody\np", "body end", "1:1", "closes nothing")],
    "<span><div>a</span>b": [("<span><div>a</div></span>b", "ordinary end", "1:13", "was ignored")],
    "<span><div></span><hr>": [("span\n div\nhr", "ordinary end", "1:12", "stayed open")],
    "<p id=a id=b>": [("p id=b", "attribute name", "1:9", "dropped")],
    "<body a=1><body b=2>": [("body a=1", "second html or body", "1:11", "gave this one")],
    "<p><b c": [("p\n b", "after attribute name", "1:8", "never ends")],
    "<p></3>": [("p", "bogus comment", "1:6", "read as a comment")],
    "<image>": [("image", "void start", "1:1", "written as <image>")],
    "a &amp; b": [('"a &amp; b"', "named character reference", "1:4", "character reference")],
}


def test_every_puzzle_is_tried():
    assert MARKUP.keys() <= WRONG.keys()


@pytest.mark.parametrize(
    ("puzzle", "guess", "rule", "place", "words"), [(puzzle, *case) for puzzle in WRONG for case in WRONG[puzzle]]
)
def test_the_step_that_explains(puzzle, guess, rule, place, words):
    markup = MARKUP.get(puzzle, puzzle)
    verdict = jsoup.predict(markup).check(guess or markup)
    assert (verdict.correct, verdict.step.rule, str(verdict.step.span.start)) == (False, rule, place)
    assert words in str(verdict)


def test_no_step_explains_a_node_from_nowhere():
    verdict = jsoup.predict("<p>").check("p\nhr")
    assert (verdict.correct, verdict.step, verdict.difference.first.kind) == (False, None, "removed")
