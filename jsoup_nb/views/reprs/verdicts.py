"""A verdict, and an exercise as it shows where widgets do not run."""

from markupsafe import Markup

from jsoup_nb.display import html_view, text_view
from jsoup_nb.dom.document import Root
from jsoup_nb.dom.node import Node
from jsoup_nb.explain.exercises.verdict import LABELS, Verdict
from jsoup_nb.strings import WHITESPACE, excerpt, visible
from jsoup_nb.views import markup as m
from jsoup_nb.views.labels import node_pieces
from jsoup_nb.views.reprs.differences import SHEETS, difference_html, difference_text

__all__ = ["Verdict", "answer_html", "exercise_html", "exercise_text", "reasons_html", "shown_markup", "trees_html"]

_MOST_LINES, _LONGEST_LINE = 60, 300
_DEEPEST_INDENT = 30


def reasons_html(verdict: Verdict) -> Markup:
    why = m.block("text", Markup("<b>Why:</b> "), m.message(verdict._why)) if verdict._why else m.NOTHING
    return m.block("text", m.prose(verdict._what)) + why


def trees_html(verdict: Verdict) -> Markup:
    difference = verdict.difference
    return m.NOTHING if difference is None else difference_html(difference, LABELS, 40_000, says=False)


def answer_html(document: Root) -> Markup:
    """The real tree, as an outline that would be a right guess."""
    nodes = [(node, depth - 1) for node, depth in document._everything() if depth and not _is_blank(node)]
    rows = (m.joined(["  " * min(depth, _DEEPEST_INDENT), m.styled(node_pieces(node))]) for node, depth in nodes)
    shown = m.fitting(rows, 20_000, 200)
    if not shown:
        return m.block("text", "No nodes come of this markup.")
    more = len(nodes) - len(shown)
    return m.code_block(m.joined(shown, "\n")) + m.note(f"Not shown: {more:,} more." * bool(more))


def _is_blank(node: Node) -> bool:
    return node.node_name in ("#text", "#data") and not node.node_value.strip(WHITESPACE)


def shown_markup(document: Root) -> str:
    lines = document.source.replace("\r\n", "\n").strip("\n").expandtabs(4).split("\n")
    more = [f"… and {len(lines) - _MOST_LINES:,} more lines"] * (len(lines) > _MOST_LINES)
    return "\n".join([*(excerpt(line, _LONGEST_LINE) for line in lines[:_MOST_LINES]), *more])


def exercise_html(document: Root, facts: list[str], question: str, hint: str) -> str:
    folders = [m.folder("Hint", m.block("text", m.prose(hint)), is_open=False)] * bool(hint)
    folders.append(m.folder("Show the answer", answer_html(document), is_open=False))
    asked = m.block("text", m.prose(question)) if question else m.NOTHING
    return m.card("Predict the tree", facts, m.code_block(shown_markup(document)), asked, *folders)


def exercise_text(document: Root, facts: list[str], question: str) -> str:
    markup = [f"    {line}".rstrip() for line in shown_markup(document).split("\n")]
    asked = map(visible, question.replace("`", "").splitlines())
    return "\n".join([", ".join(["Predict the tree", *facts]), *markup, *asked])


def _facts(verdict: Verdict) -> list[str]:
    return [f"see step {verdict.step.index}"] if verdict.step else []


@html_view.register
def _verdict_as_html(verdict: Verdict) -> str:
    return m.card(verdict._title, _facts(verdict), reasons_html(verdict), trees_html(verdict), sheets=SHEETS)


@text_view.register
def _verdict_as_text(verdict: Verdict) -> str:
    trees = [] if verdict.difference is None else difference_text(verdict.difference, LABELS, says=False)
    said = [", ".join([verdict._title, *_facts(verdict)]), verdict._what.replace("`", ""), verdict._why]
    return "\n".join([*filter(None, said), *trees])
