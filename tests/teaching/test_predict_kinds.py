"""Whole kinds of guess: natural spellings, evasions, misread references, and lists of tokens."""

from random import Random

import pytest

import jsoup_nb as jsoup
from fuzz.soup import html_case
from jsoup_nb.teaching.exercises.tokens import TokenVerdict, token_list
from jsoup_nb.teaching.exercises.verdict import Verdict

TOKENS = "<!DOCTYPE html><p id=a>R&amp;D<!--x--></p>"


@pytest.mark.parametrize(
    ("markup", "guess"),
    [
        ("<p>Hello", "p\n hello"),
        ("<p>Hello", "p: hello"),
        ("<p>Hello", "p > Hello"),
        ("<p>Hello", 'element p\n text "Hello"'),
        ("<p>Hello", "html (implied)\n body\n  p\n   #text: Hello"),
        ("<title>Menu</title>", "html\n head\n  title\n   menu"),
        ("<b>b</b>", "b\n b"),
        ("<b><b>b</b></b>", "b\n b\n  b"),
        ("<a href=x>Our teas", 'a href="x" "Our teas"'),
        ("<a href=x>Our teas", "a href=x our teas"),
        ("<input disabled>disabled", "input disabled\ndisabled"),
        ("<!doctype html><p>", "DOCTYPE html\np"),
        ("<!doctype html><p>", "doctype\np"),
        ("<!doctype html><p>", "!DOCTYPE html\nhtml\n body\n  p"),
        ("<p><!--a b-->", 'p\n #comment "a b"'),
        ("<p>©", "p\n &copy;"),
        ("<p>caf\u00e9", 'p "cafe\u0301"'),
        ("<p title=é>&copy 1", 'p title="&eacute;"\n "&#169; 1"'),
        ("<p>1 < 2", 'p "1 &lt; 2"'),
        ("<p>R&amp;D", "p R&D"),
        ("<p>&amp;copy;", 'p "&copy;"'),
        ("<br>", "<br>"),
    ],
)
def test_a_right_guess_is_right(markup, guess):
    assert jsoup.predict(markup).check(guess)


@pytest.mark.parametrize("ask", ["tree", "tokens"])
@pytest.mark.parametrize(
    "guess",
    ["2", "two", "3 nodes", "It has two children.", "a paragraph with bold text", "<p>Hot <b>tea</b></p>"],
)
def test_an_evasion_is_not_checked(guess, ask):
    said = str(jsoup.predict("<p>Hot <b>tea</b></p>", ask=ask).check(guess))
    assert said.startswith("Not checked")
    assert "a line" in said


def test_markup_is_still_pasted_when_it_is_laid_out_or_wrapped():
    exercise = jsoup.predict("<!doctype html><p>Hot <b>tea</b></p>")
    for guess in ("<p>\n Hot\n <b>tea</b>\n</p>", "<html><body><P>Hot <b>tea</b></P></body></html>"):
        assert "own markup" in str(exercise.check(guess))


@pytest.mark.parametrize(
    ("markup", "guess", "words"),
    [
        ("<p>&amp;lt;", 'p "<"', "not read again"),
        ("<p>&amp; &amp;", 'p "& &amp;"', "The &amp; at 1:10 was read"),
        ("<p>&notit;", 'p "&notit;"', "longest known name"),
        ("<p>&teapot;", 'p "🫖"', "No character has that name"),
        ("<p>&#65;", 'p "B"', 'gives "A"'),
        ("<p><style>a&amp;b</style>", 'p\n style "a&b"', "not replaced in the <style>"),
        ("<p><!--a&amp;b-->", "p\n <!--a&b-->", "not replaced in a comment"),
        ("<p title='a&amp;b'>", 'p title="a&amp;b"', "The &amp; at 1:12 was read"),
        ("<!--<i>--><p title='<i>'>", "p\n i", "The <i> at 1:21 was read as part of the <p>"),
        ("<p>&lt;i&gt;", "p\n i", "only text"),
        ("<p><!--<i>--></p><hr><br>", "p\n <!--<i>-->\nhr\nbr\ni", "Nothing in the markup"),
        ("<textarea><i></textarea><i></i>", "textarea\n i", "is not a tag"),
    ],
)
def test_the_reason_is_about_the_right_sign(markup, guess, words):
    assert words in str(jsoup.predict(markup).check(guess))


@pytest.mark.parametrize(
    "guess",
    [
        '<!DOCTYPE html>\n<p id="a">\n"R&D"\n<!--x-->\n</p>',
        "doctype\nstart tag p\ntext R&D\ncomment x\nend tag p\nEOF",
        '1. DOCTYPE html\n2. Start tag: <p>\n3. "R"\n4. "&"\n5. "D"\n6. comment: "x"\n7. End tag: </p>',
        'Doctype(html)\nStartTag(p)\nCharacters("R&D")\nComment(x)\nEndTag(p)',
        "<!doctype html>\np id=a\nR&D\n<!-- x -->\n/p",
        '<!doctype html>, <p>, "R&D", <!--x-->, </p>',
    ],
)
def test_ways_to_write_tokens(guess):
    assert jsoup.predict(TOKENS, ask="tokens").check(guess)


@pytest.mark.parametrize(
    ("markup", "guess", "words"),
    [
        ("<p>a", '<p>\n"a"\n</p>', "The tokenizer adds no tags"),
        ("<p>a", '<html>\n<p>\n"a"', "No <html> is written at 1:1"),
        ("</b><p>", "<p>", "Each tag is a token"),
        ("<p>a", "<p>", "A text begins at 1:4"),
        ("<title><b></title>", "<title>\n<b>\n</title>", "is not a tag"),
        ("<p id=a id=b>", "<p id=b>", "dropped"),
        ("</3>", '"</3>"', "A comment begins at 1:1"),
    ],
)
def test_wrong_tokens_get_a_reason_and_a_step(markup, guess, words):
    verdict = jsoup.predict(markup, ask="tokens").check(guess)
    assert (verdict.correct, verdict.step is not None) == (False, True)
    assert words in str(verdict)


def test_spoiled_guesses_about_soup_get_a_verdict():
    explained = 0
    for seed in range(150):
        chance = Random(seed)
        case = html_case(chance)
        parse = jsoup.trace(case.markup, context=case.context, scripting=case.scripting)
        outline = [row[2:] for row in parse.document.dump().splitlines()]
        for judge, rows in ((TokenVerdict, token_list(parse)), (Verdict, outline)):
            at = chance.randrange(len(rows) + 1)
            whole, extra = "\n".join(rows), chance.choice(["<i>", "</p>", '"&amp;"', "<!--a-->", "td A"])
            spoiled = ["\n".join([*rows[:at], *rest]) for rest in (rows[at + 1 :], [extra, *rows[at:]])]
            for guess in (*spoiled, whole.replace('"', ""), whole.replace("&", "&amp;"), case.markup):
                explained += judge(parse, guess).step is not None
    assert explained > 150
