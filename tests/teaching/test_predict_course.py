"""Every exercise of the course: a right answer, then natural wrong ones with words from the reason for each."""

import re
import runpy
from functools import cache
from pathlib import Path

import nbformat
import pytest

import jsoup_nb as jsoup

LESSONS = Path(__file__).parents[2] / "notebooks"
ROW = 'table\n tbody\n  tr\n   td "Tea"'
FIRST_TOKENS = '<p>\n"1 < 2"\n<b>\n"so"\n</b>'
CELLS = "table\n tbody\n  tr\n   td Green\n   td Black"
THREE = "p\n <!--<i>-->\n textarea\n  {}\n {}\n i x"
ROW_OF_2 = 'table\n tbody\n  tr\n   td "2"'
FILMS = '<!DOCTYPE html><title>Next week{}<h2>Next week{}<p><a href="/films/ran">Ran</a> and {}</p>'
JAWS = '<a href="/films/jaws">Jaws</a>'
PRICES = "<table><tr><td>4.50</td></tr></table>"

BY_NAME = {
    "notice_in_a_row": (
        f"sold out!\n{ROW}",
        (f'{ROW}\n   "Sold out!"', "foster parenting"),
        (f'{ROW}\n"Sold out!"', "in front of"),
        ('"Sold out!"\ntable\n tr\n  td Tea', "implied it"),
    ),
    "angle_brackets": (
        f'{FIRST_TOKENS}\n"<i>"\n</p>',
        (f"{FIRST_TOKENS}\n<i>\n</p>", "The &lt; at 1:34 was read as a character reference"),
        (f'{FIRST_TOKENS}\n"&lt;i&gt;"\n</p>', "The &lt; at 1:34 was read as a character reference"),
        ('<p title="a">\n"b"', "goes on further"),
        ('<p>\n"1"\n<b>', "The < at 1:20 begins no tag. The character after < decides"),
    ),
    "ampersands_in_a_link": (
        'a href="?id=7&copy=2"\n "?id=7&copy;=2"',
        ('a href="?id=7&copy=2"\n "?id=7&copy=2"', "The &copy at 1:29 was read as a character reference"),
        ('a href="?id=7©=2"\n "?id=7©=2"', "The &copy at 1:15 stays as it is. In an attribute"),
        ('a href="?id=7"\n "?id=7©=2"', "The &copy at 1:15 stays as it is"),
    ),
    "one_tag_three_times": (
        THREE.format('"<i>&"', '"&"'),
        (THREE.format('i "&"', '"&"'), "The <i> at 1:24 is not a tag"),
        (THREE.format('"<i>&amp;"', '"&"'), "The &amp; at 1:27 was read as a character reference"),
        (THREE.format('"<i>&"', '"&amp;"'), "The &amp; at 1:43 was read as a character reference"),
        ('p\n i\n textarea "<i>&"\n "&"\n i x', "The <i> at 1:8 was read as part of a comment"),
    ),
    "quotes_in_a_value": (
        """<img alt='Tom&apos;s "best" tea'>""",
        ("""<img alt="Tom's "best" tea">""", "the quote that it is written in"),
        ("""<img alt='Tom's "best" tea'>""", "the quote that it is written in"),
        ("""<img alt="Tom's best tea">""", "the alt of <img>"),
    ),
    "markup_as_text": (
        "<p>Write &amp;lt; to get &lt;, and &lt;b&gt; for bold.</p>",
        (
            "<p>Write &lt; to get &lt;, and &lt;b> for bold.</p>",
            "The &lt; at 1:10 was read as a character reference",
        ),
        ("<p>Write &amp;lt; to get &lt;, and <b> for bold.</p>", "<b>"),
        ("<p>Write &amp;lt; to get &amp;lt;, and &lt;b> for bold.</p>", "The &amp; at 1:26 was read"),
    ),
    "tags_left_out": (
        "DOCTYPE html\nhtml\n head\n  title Tea\n body\n  " + CELLS.replace("\n", "\n  "),
        (f"title Tea\n{CELLS}", "written in full"),
        ("head\n title Tea\nbody\n table\n  tr\n   td Green\n   td Black", "implied it"),
        ("head\n title Tea\nbody\n table\n  tbody\n   tr\n    td Green\n     td Black", "closed the <td>"),
    ),
    "head_or_body": (
        "html\n head\n  meta\n body\n  hello\n  title tea",
        ("head\n meta\n title Tea\nbody\n Hello", "closed the implied <head>"),
        ("head\n meta\n Hello\n title Tea\nbody", "closed the implied <head>"),
        ("head\nbody\n meta\n Hello\n title Tea", "into the implied <head>"),
    ),
    "cells_without_a_row": (
        "html\n body\n  table\n   tbody\n    tr\n     td A\n     td B\n    tr\n     td C",
        ("table\n tr\n  td A\n  td B\n tr\n  td C", "implied it"),
        ("table\n tbody\n  td A\n  td B\n  tr\n   td C", "implied it"),
        ("table\n tbody\n  tr\n   td A\n    td B\n  tr\n   td C", "closed the <td>"),
    ),
    "paragraph_in_a_table": (
        f"p Sold out\n{ROW}",
        (f"{ROW}\np Sold out", "in front of"),
        (f"{ROW}\n  p Sold out", "foster parenting"),
        (ROW, "foster parenting"),
    ),
    "bold_into_a_paragraph": (
        "b 1\np\n b 2\n 3",
        ("b\n 1\n p 23", "adoption agency"),
        ("b 1\np 23", "clone"),
        ("b\n 1\n p 2\n3", "adoption agency"),
    ),
    "bold_around_a_row": (
        f"b 1\n{ROW_OF_2}\nb 3",
        (f"b 1\n{ROW_OF_2}\n3", "reopened it"),
        ("b 1\ntable\n tbody\n  tr\n   td\n    b 2\nb 3", "closed the <b>"),
        ("table\n b 1\n tbody\n  tr\n   td 2\nb 3", "foster parenting"),
    ),
    "link_into_a_block": (
        "a Our\ndiv\n a teas\n today",
        ("a\n Our\n div teas\ntoday", "adoption agency"),
        ("a Our\ndiv\n teas\n today", "clone"),
        ('a Our\ndiv\n a "teas today"', "closed the cloned <a>"),
    ),
    "same_tree_without_repairs": (
        f"<p><i>Green</i><p><i>tea</i> only</p>Prices{PRICES}",
        (f"<p><i>Green</i><p>tea only</p>Prices{PRICES}", "closed the <i> at 1:4"),
        (f"<p><i>Green</i><p><i>tea</i> only</p>{PRICES}Prices", "Prices"),
        (f"<p><i>Green<p>tea</i> only</p>Prices{PRICES}", "makes up for a mistake"),
    ),
    "kinds_of_node": (
        "li\n Ask for\n a\n  the\n  i new\n  one\n comment soon\n today",
        ("li\n Ask for\n a\n  the\n  i new\n  one\n today", "The comment"),
        ('li\n Ask for\n a\n  the\n  i "new one"\n <!--soon-->\n today', "closed the <i>"),
        ("li\n Ask for\n a\n  the\n  i new\n  one\n  <!--soon-->\n today", "closed the <a>"),
    ),
    "two_prices": (
        "td:last-child",
        ("td", 'should not match the <td> with "Cup"'),
        ("tr:last-child td + td", 'misses the <td> with "3.00"'),
        ("table > tr > td + td", "<tbody>"),
    ),
    "items_with_a_link": (
        "li:has(> a[href])",
        ("li:has(a)", 'should not match the <li> with "Green'),
        ("li > a", "should not match the <a>"),
        ("li.new", 'misses the <li> with "Matcha"'),
    ),
    "missing_quote": (
        "p Metropolis",
        ("p Thursday\np Metropolis", "part of the <p> at 1:1"),
        ('p "Thursday Metropolis"', "part of the <p> at 1:1"),
        ('p class="day" Metropolis', "goes on further"),
    ),
    "what_members_get": (
        ".offers + ul li",
        (".offers li", "closed"),
        (".offers + ul", "should not match the <ul>"),
        (".offers + ul > li:first-child", 'misses the <li> with "seats'),
    ),
    "next_week": (
        FILMS.format("</title>", "</h2>", JAWS),
        (FILMS.format("<title>", "</h2>", JAWS), "where </title> is meant"),
        (FILMS.format("</title>", "</h3>", JAWS), "makes up for a mistake"),
        (FILMS.format("</title>", "</h2>", "Jaws"), '"and Jaws" in your tree'),
    ),
    "feed_read_as_html": (
        "item\n link\n /sencha\n inStock\n  price 4.50",
        ("item\n link /sencha\n instock\n  price 4.50", "It is void"),
        ("item\n link\n /sencha\n instock\n price 4.50", "closes nothing"),
        ("item\n link\n instock\n  price 4.50", 'The text "/sencha"'),
    ),
}

# Exercises in Python, by the code that the student changes. First come the openings of the cells that they need.
IN_PYTHON = {
    "short = full": (
        [],
        'short = "<!DOCTYPE html><p>Hot<h2>Tea</h2>"',
        ('short = "<!DOCTYPE html><p>Hot</p><h2>Tea</h2>"', "with 5 tags"),
        ('short = "<!DOCTYPE html><p>Hot</p><h2>Tea"', "<h2>"),
        ('short = "<p>Hot</p><h2>Tea</h2>"', "the tree has changed"),
    ),
    '"div p b i hr"': (
        [],
        '"b i p hr div"',
        ('"div p b i hr"', "finished before div"),
        ('"b i hr p div"', "finished before hr"),
        ('"b i p hr"', "name all five"),
    ),
    '"Sencha")  # change this': (
        ["market = "],
        '"Sencha", exclude="Win a teapot")',
        ('"Sencha")', "'Win a teapot'"),
        ('["Sencha", "Assam", "Oolong"])', "'Win a teapot'"),
        ('"Home")', "'Teas'"),
    ),
    '.add_tags("p")': (
        [],
        '.add_tags("p", "b", "abbr").add_attributes("abbr", "title")',
        ('.add_tags("p", "b")', "Got:    <p><b>Fine</b> OP</p>"),
        ('.add_tags("p", "b", "abbr")', "<abbr>OP"),
        ('.add_tags("p", "abbr").add_attributes("abbr", "title")', "Got:    <p>Fine"),
    ),
    "<Tea boxes=2>Uva</tea><note>Milk &": (
        [],
        "<tea boxes='2'>Uva</tea><note>Milk &amp;",
        ("<tea boxes=2>Uva</tea><note>Milk &amp;", "quote"),
        ("<Tea boxes='2'>Uva</tea><note>Milk &amp;", "</tea>"),
        ("<tea boxes='2'>Uva</tea><note>Milk &", "&"),
    ),
    '"/tea/1").get().expect_form("form")\n    session.submit(form, {"boxes": 1})': (
        [],
        '"/tea/3").get().expect_form("form"); session.submit(form, {"boxes": 2})\n'
        '    session.submit(session.connect(shop.url + "/tea/5").get().expect_form("form"), {"boxes": 1})',
        ('"/tea/3").get().expect_form("form"); session.submit(form, {"boxes": 2})', "['2 × Rooibos']"),
        ('"/tea/5").get().expect_form("form"); session.submit(form, {"boxes": 1})', "['1 × Uva']"),
        ('"/tea/3").get().expect_form("form")', "holds []"),
    ),
    'Text("p")': (
        ["from typing import Annotated"],
        'Text("p", regex="From (.*)")',
        ('Text("p")', "'From South Africa"),
        ('Text("p", regex=r"From (\\w+)")', "'South'"),
        ('Text(".origin-country")', "None"),
    ),
    "<table><tr><td>Rye</td></tr></table>": (
        [],
        "<table><tbody><tr><td>Rye</td></tr></tbody></table>",
        ("<table><tr><td>Rye</td></tr></table>", "<tbody>"),
        ("<table><tbody><td>Rye</td></tbody></table>", "<tr>"),
        ("<p>Rye</p>", "must still say Rye"),
    ),
    '<div class="price">£{{ price }}</div>': (
        [""],
        '<span class="price">£{{ price }}</span>',
        ('<div class="price">£{{ price }}</div>', "still fails"),
        ('<span class="price">£{{ price }}', "still fails"),
        ('<span class="price">{{ price }}</span>', "keep its price"),
    ),
}


@cache
def lessons():
    """The code cells of each."""
    notebooks = (nbformat.read(path, as_version=4) for path in sorted(LESSONS.glob("*.ipynb")))
    return [[cell.source for cell in each.cells if cell.cell_type == "code"] for each in notebooks]


def cell_with(code):
    return next((cell, lesson) for lesson in lessons() for cell in lesson if code in cell)


def test_no_exercise_is_left_out():
    cells = [cell for lesson in lessons() for cell in lesson]
    assert set(re.findall(r"exercises\.(\w+)\(", "\n".join(cells))) - {"folded"} == BY_NAME.keys()
    assert [cell for cell in cells if '"Right!"' in cell and not any(code in cell for code in IN_PYTHON)] == []
    assert [cell for cell in cells if re.search(r"hint=|jsoup\.(predict|repair|pick)\(", cell)] == []
    assert min(map(len, BY_NAME.values())) >= 4
    assert min(map(len, IN_PYTHON.values())) >= 5


@pytest.mark.parametrize("name", BY_NAME)
def test_an_exercise_by_name(name):
    arguments, scope = [], {"jsoup": jsoup}
    if f"{name}(shop)" in cell_with(f"exercises.{name}(")[0]:
        exec(cell_with("shop = jsoup.parse(")[0], scope)
        arguments = [scope["shop"]]
    exercise = runpy.run_path(str(LESSONS / "exercises.py"))[name](*arguments)
    right, *wrong = BY_NAME[name]
    assert exercise.check(right), str(exercise.check(right))
    verdicts = [(str(exercise.check(guess)), words) for guess, words in wrong]
    assert [(said, words) for said, words in verdicts if not (said.startswith("Not yet") and words in said)] == []


@pytest.mark.parametrize("code", IN_PYTHON, ids=range(len(IN_PYTHON)))
def test_an_exercise_in_python(code, capsys, monkeypatch):
    monkeypatch.chdir(LESSONS)
    monkeypatch.syspath_prepend(LESSONS)
    needs, right, *wrong = IN_PYTHON[code]
    cell, lesson = next((cell, each) for each in lessons() for cell in each if code in cell and '"Right!"' in cell)
    scope = {"jsoup": jsoup, "__name__": __name__}
    for earlier in lesson:
        if earlier.startswith((*needs, "import demo_site")):
            exec(earlier, scope)

    def said(answer):
        capsys.readouterr()
        exec(cell.replace(code, answer, 1), scope)
        return capsys.readouterr().out

    assert said(right) == "Right!\n"
    verdicts = [(said(answer), words) for answer, words in wrong]
    assert [(text, words) for text, words in verdicts if not (text.startswith("Not yet") and words in text)] == []
