"""The course's exercises. They stand here so that a lesson's cells show neither hints nor answers."""

from pathlib import Path

from IPython.display import HTML
from markupsafe import Markup

import jsoup_nb as jsoup


def folded(*answers):
    """Show some results, or lines of text, only to a reader who asks for them."""
    shown = Markup().join(
        Markup("<pre>{}</pre>").format(answer) if isinstance(answer, str) else Markup(answer._repr_html_())
        for answer in answers
    )
    return HTML(Markup("<details><summary>Made your guess? Show the answer</summary>{}</details>").format(shown))


# 1. A tour


def notice_in_a_row():
    return jsoup.predict(
        "<table><tr><td>Tea</td>Sold out!</tr></table>",
        question="This time the notice is in the row, but not in a cell. Write the tree: where does the notice go?",
        hint="Only a cell or a caption can hold text. And is anything implied?",
    )


# 2. The tokenizer


def angle_brackets():
    return jsoup.predict(
        '<p title="a > b">1 < 2 <b>so</b> &lt;i&gt;</p>',
        ask="tokens",
        question="Write the tokens. Which of these brackets belong to tags, and what text is left?",
        hint="Look at the character that follows each `<`.",
    )


def ampersands_in_a_link():
    return jsoup.predict(
        '<a href="?id=7&copy=2">?id=7&copy=2</a>',
        question="The same characters are written twice. Write the tree, with the link's `href` and its text.",
        hint="Links like this one are all over the web, and browsers must not break them.",
        attributes=True,
    )


def one_tag_three_times():
    return jsoup.predict(
        "<p><!--<i>--><textarea><i>&amp;</textarea>&amp;<i>x</i></p>",
        question="Write the tree. What becomes of each `<i>`, and of each `&amp;`?",
        hint="Which state is the tokenizer in when it meets each one?",
    )


def quotes_in_a_value():
    return jsoup.repair(
        """<img alt=Tom's "best" tea>""",
        solution="""<img alt="Tom's &quot;best&quot; tea">""",
        question="""Repair the markup so that the image's `alt` is exactly `Tom's "best" tea`.""",
        hint="The value needs quotes around it. A reference can stand for the same quote inside it.",
    )


def markup_as_text():
    return jsoup.repair(
        "<p>Write &lt; to get <, and <b> for bold.</p>",
        solution="<p>Write &amp;lt; to get &lt;, and &lt;b> for bold.</p>",
        question="Repair the markup so that a reader sees `Write &lt; to get <, and <b> for bold.`",
        hint="Each `&` and each `<` that is meant as text needs a reference of its own.",
    )


# 3. Insertion modes


def tags_left_out():
    return jsoup.predict(
        "<!DOCTYPE html><title>Tea</title><table><tr><td>Green<td>Black</table>",
        question="Write the whole tree, from `html` down.",
        hint="Some elements are in the tree whether you write them or not.",
    )


def head_or_body():
    return jsoup.predict(
        "<!DOCTYPE html><meta name=a>Hello<title>Tea</title>",
        question="Write the whole tree. Which nodes are in the head, and which in the body?",
        hint="What does text do to the “in head” mode? Does the parser go back?",
    )


def cells_without_a_row():
    return jsoup.predict(
        "<!DOCTYPE html><table><td>A<td>B<tr><td>C</table>",
        question="Write the tree. What is the parent of each cell, and of each row?",
        hint="Follow the first `<td>` through the modes, starting from “in table”.",
    )


# 4. Repairs


def paragraph_in_a_table():
    return jsoup.predict(
        "<table><tr><td>Tea</td></tr><p>Sold out</p></table>",
        question="Write the tree. Where does the paragraph end up?",
        hint="It is not in a cell, and the parser does not throw it away.",
    )


def bold_into_a_paragraph():
    return jsoup.predict(
        "<b>1<p>2</b>3</p>",
        question="The 1 and the 2 should be bold, but not the 3. Write the tree that does that.",
        hint="The paragraph stays in one piece. The `<b>` need not.",
    )


def bold_around_a_row():
    return jsoup.predict(
        "<table><b>1<tr><td>2</td></tr></table>3",
        question="Write the tree. Where does each digit go, and which of them are bold?",
        hint="Formatting does not reach into a cell. But is the `<b>` ever ended?",
    )


def link_into_a_block():
    return jsoup.predict(
        "<a href=menu>Our<div>teas</a>today</div>",
        question="Write the tree. Which words are in a link?",
        hint="Which element is the furthest block?",
    )


def same_tree_without_repairs():
    return jsoup.repair(
        "<p><i>Green<p>tea</i> only<table><tr><td>4.50</td></tr>Prices</table>",
        solution="<p><i>Green</i></p><p><i>tea</i> only</p>Prices<table><tr><td>4.50</td></tr></table>",
        context="body",
        question="Rewrite this markup so that it gives the very same tree, with nothing left to repair.",
        hint="Write each node where the tree has it, and close each `<i>` in its own paragraph.",
    )


# 5. The tree and selectors


def kinds_of_node():
    return jsoup.predict(
        "<li>Ask for <a>the <i>new</i> one</a><!--soon--> today</li>",
        question="Write the tree, with every node on a line of its own.",
        hint="Not every node is an element.",
    )


def two_prices(shop):
    return jsoup.pick(
        shop,
        "td + td",
        question="Select the two prices, and nothing else.",
        hint="What comes just before each price? Or where does it stand in its row?",
    )


def items_with_a_link(shop):
    return jsoup.pick(
        shop,
        "li:has(> a)",
        question="Select the list items that have a link as a child: the items, not the links.",
        hint="The selector inside `:has()` may begin with a combinator.",
    )


# 6. Debugging


def missing_quote():
    return jsoup.predict(
        '<p class="day>Thursday</p><p class="title">Metropolis</p>',
        question="Write the tree. Which tags and which words are left?",
        hint="A value that begins with a quote ends only at the next quote.",
    )


def what_members_get():
    return jsoup.pick(
        jsoup.parse(Path(__file__).parent / "data/cinema.html"),
        ".offers + ul > li",
        question="Select the two things that members get, and nothing else. Why does `.offers li` not do?",
        hint="Can a paragraph hold a list?",
    )


def next_week():
    draft = """<!DOCTYPE html>
<title>Next week<title>
<h2>Next week</h3>
<p><a href="/films/ran">Ran</a> and <a href="/films/jaws">Jaws</a></p>"""
    return jsoup.repair(
        draft,
        solution=draft.replace("week<title>", "week</title>").replace("</h3>", "</h2>"),
        question="Repair the two mistakes, so that both films are links.",
        hint="Look at each tag that should end an element.",
    )


# 7. Cleaning, and XML


def feed_read_as_html():
    return jsoup.predict(
        "<item><link>/sencha</link><inStock/><price>4.50</price></item>",
        question="Write the tree. What is inside the `<link>`, and what is the parent of the `<price>`?",
        hint="HTML has a `<link>` of its own. And what does `/>` do in HTML?",
    )
