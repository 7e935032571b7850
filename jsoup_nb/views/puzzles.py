"""Classic pieces of markup whose trees surprise people, for the stepper's menu."""

from typing import NamedTuple


class Puzzle(NamedTuple):
    title: str
    markup: str
    question: str  # what is between backticks is set as code


PUZZLES = [
    Puzzle(
        "Tags left out",
        "<title>Tea</title>\n<ul>\n  <li>Green\n  <li>Black\n</ul>",
        "This is all that was written. How many elements does the tree have?",
    ),
    Puzzle("A list in a paragraph", "<p>Today:\n  <ul><li>Soup</li></ul>\n</p>", "How many paragraphs are there?"),
    Puzzle(
        "Foster parenting",
        "<table>\n  <b>Prices</b>\n  <tr><td>4.50</td></tr>\n</table>",
        "Where does the `<b>` end up, and what is the parent of the `<tr>`?",
    ),
    Puzzle(
        "Overlapping formatting",
        "<p>1<b>2<i>3</b>4</i>5</p>",
        "Is the 4 in italics? How many `<i>` elements does that take?",
    ),
    Puzzle(
        "The adoption agency",
        "<b>1<i>2<p>3</b>4</p>",
        "The `</b>` comes inside the paragraph. What happens to the `<p>`?",
    ),
    Puzzle("Formatting that will not end", "<p><b>One\n<p>Two\n<p>Three", "Which words are bold?"),
    Puzzle("A link in a link", "<a href=one>One <a href=two>Two</a> more</a>", "Which link is the word “more” in?"),
    Puzzle(
        "A self-closed div",
        "<div/>\n<p>After</p>\n<svg><circle/><rect/></svg>",
        "Which of the three slashes close anything?",
    ),
    Puzzle("The end of a script", '<script>\n  say("</script>");\n</script>', "Where does the script end?"),
    Puzzle(
        "Ampersands",
        '<a href="?a=1&copy=2">?a=1&copy=2</a>',
        "The same characters are written twice. Do they mean the same?",
    ),
    Puzzle(
        "A missing quote",
        '<a href="one>One</a>\n<a href="two">Two</a>',
        "How many links are there, and where do they lead?",
    ),
    Puzzle(
        "Cells with no table",
        "<div><td>One</td><td>Two</td></div>",
        "What is left of the cells? Then try it inside a `tr`.",
    ),
    Puzzle("HTML in SVG", "<svg>\n  <p>Label</p>\n  <circle/>\n</svg>", "Is the circle still in the picture?"),
    Puzzle(
        "Noscript in the head",
        "<head>\n  <noscript><img src=a></noscript>\n  <title>Shop</title>\n</head>",
        "Is the title in the head? Then switch scripting on.",
    ),
]
