"""An exercise as it shows where widgets do not run, and the parts of it that the widget shows too."""

import re
from collections.abc import Iterable

from markupsafe import Markup

from jsoup_nb.dom.document import Root
from jsoup_nb.dom.node import Node
from jsoup_nb.strings import WHITESPACE, excerpt, visible
from jsoup_nb.teaching.exercises.picking import elements_numbered
from jsoup_nb.teaching.homework.tasks import ExerciseTask
from jsoup_nb.views import markup as m
from jsoup_nb.views.labels import node_pieces
from jsoup_nb.views.outline import with_ancestors

TITLES = {
    "tree": "Predict the tree",
    "tokens": "Predict the tokens",
    "repair": "Repair the markup",
    "pick": "Write a selector",
}
YOUR_ANSWER = "Your answer"
_MOST_LINES, _LONGEST_LINE = 60, 300
_MOST_ROWS, _MOST_OPEN_ROWS, _DEEPEST_INDENT = 200, 25, 30
_TYPED = Markup('<div class="jnb-typed" style="{}">{}</div>')  # `web/exercise/exercise.js` keeps it up to date
_WANTED = Markup('<span class="jnb-wanted" style="background:#ffc40044">{} <b>← this</b></span>')


def facts_of(task: ExerciseTask) -> list[str]:
    job = task.parse._log.job
    inside = [f"inside a <{excerpt(job.context.name)}>"] if job.context else []
    return [*inside, "with scripting on"] if job.scripting else inside


def shown_lines(text: str) -> str:
    lines = text.strip("\n").expandtabs(4).split("\n")
    more = [f"… and {len(lines) - _MOST_LINES:,} more lines"] if len(lines) > _MOST_LINES else []
    return "\n".join([*(excerpt(line, _LONGEST_LINE) for line in lines[:_MOST_LINES]), *more])


def outline_html(document: Root, wanted: Iterable[Node] = ()) -> Markup:
    """A tree, as an outline that would be a right guess."""
    marked = set(wanted)

    def row(node: Node, depth: int) -> Markup:
        label = m.styled(node_pieces(node))
        return m.joined(["  " * min(depth, _DEEPEST_INDENT), _WANTED.format(label) if node in marked else label])

    nodes = [(node, depth - 1) for node, depth in document._everything() if depth and not _is_blank(node)]
    near = _near(marked) if marked and len(nodes) > _MOST_ROWS else None
    shown = m.fitting((row(*each) for each in nodes if near is None or each[0] in near), 40_000, _MOST_ROWS)
    if not shown:
        return m.block("text", "No nodes come of this markup.")
    more = len(nodes) - len(shown)
    return m.code_block(m.joined(shown, "\n")) + m.note(f"Not shown: {more:,} more." if more else "")


def _near(marked: set[Node]) -> set[Node]:
    """The marked nodes, the way down to each, and its first child."""
    return with_ancestors(marked) | {node._first for node in marked if node._first}


def _is_blank(node: Node) -> bool:
    return node.node_name in ("#text", "#data") and not node.node_value.strip(WHITESPACE)


def given(task: ExerciseTask) -> tuple[str, Markup]:
    """What the student works from, and its title."""
    if task.kind == "repair":
        rows = (re.sub(r"\s*\n\s*", " ", row) for row in f"\n{task.wanted_tree}".split("\n| "))
        return "Wanted tree", m.code_block(shown_lines("\n".join(row for row in rows if row.strip(' "'))))
    if task.kind == "pick":
        return "Tree", outline_html(task.parse.document, elements_numbered(task.parse, task.wanted_nodes))
    return "Markup", m.code_block(shown_lines(task.markup))


def task_html(task: ExerciseTask, title: str, answer: str, key: Markup) -> str:
    heading, shown = given(task)
    parts = [
        m.block("text", m.prose(task.question)) if task.question else m.NOTHING,
        m.folder(heading, shown, is_open=shown.count("\n") < _MOST_OPEN_ROWS),
    ]
    # With nothing typed it has no words, which would show wherever styles are dropped.
    label = answer.strip() and (YOUR_ANSWER if task.is_answer(answer) else "Markup")
    typed = m.folder(label, m.code_block(shown_lines(answer)))
    parts.append(_TYPED.format("" if answer.strip() else "display:none", typed))
    if task.hint:
        parts.append(m.folder("Hint", m.block("text", m.prose(task.hint)), is_open=False))
    if key:
        parts.append(m.folder("Show the answer", key, is_open=False))
    return m.card(title, facts_of(task), *parts)


def task_text(task: ExerciseTask, title: str) -> str:
    markup = [f"    {line}".rstrip() for line in shown_lines(task.markup).split("\n")]
    asked = map(visible, task.question.replace("`", "").splitlines())
    return "\n".join([", ".join([title, *facts_of(task)]), *markup, *asked])
