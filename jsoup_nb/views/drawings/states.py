"""`draw_states`."""

from collections import Counter
from math import log10
from typing import Literal

from jsoup_nb.exceptions import InputError, InputTypeError
from jsoup_nb.strings import counted
from jsoup_nb.tracing.trace import Trace
from jsoup_nb.views.drawings.boxes import legend, wrapped
from jsoup_nb.views.drawings.drawing import FONT, Drawing, label_text
from jsoup_nb.views.drawings.palette import BLUE, FAINT, INK, LINE, ORANGE, PAINTS, RED
from jsoup_nb.views.drawings.transitions import StateGraph, state_graph_of

_MOST_CAUSES = 3


def draw_states(
    trace: Trace, machine: Literal["tokenizer", "tree"] = "tokenizer", *, max_states: int = 18
) -> Drawing:
    """Draw the tokenizer's states, or the tree builder's insertion modes, that a parse went through.

    `trace` is what `trace(markup)` returns. `machine` is "tokenizer" for the states, or "tree" for the modes. Each
    arrow says which characters or tokens caused that move, and how often it was made. Past `max_states`, each
    family of tokenizer states, such as those of comments, is folded into one box.

    >>> drawing = draw_states(trace("<p>Tea"))  # a notebook shows it as a picture
    >>> drawing.as_text.splitlines()[0]
    '3 tokenizer states, 3 transitions'
    """
    if not isinstance(trace, Trace):
        raise InputTypeError(f"draw_states takes a Trace, such as trace(markup), not {type(trace).__name__}.")
    if machine not in ("tokenizer", "tree"):
        raise InputError(f'machine must be "tokenizer" or "tree", not {machine!r}.')
    if machine == "tree" and trace._log.job.xml:
        raise InputError('XML has no insertion modes to draw; machine="tokenizer" draws its states.')
    if not isinstance(max_states, int):
        raise InputTypeError("max_states must be a whole number.")
    graph = state_graph_of(trace._log, machine)
    moves = sum(causes.total() for causes in graph.causes.values())
    noun = "tokenizer state" if machine == "tokenizer" else "insertion mode"
    summary = f"{counted(len(graph.steps), noun)}, {counted(moves, 'transition')}"
    graph.fold_to(max_states)
    folded = "A block stands for a family of states; max_states opens it" if graph.folded else ""
    imposed = "Dashed: the tree builder switched the state" if any(move.is_imposed for move in graph.causes) else ""
    label = legend([], f"{summary}; a heavy border marks the last", imposed, folded)
    return draw_graph(graph, f"A drawing of {summary}", "\n".join([summary, *_lines(graph)]), label)


def draw_graph(graph: StateGraph, description: str, as_text: str, label: str) -> Drawing:
    """The stepper finds the states and the transitions by their ids."""
    drawing = Drawing.blank(description, as_text, label=label, nodesep="0.3", ranksep="0.22")
    drawing.node_attr.update(fontname=FONT, fontsize="12", style="filled,rounded", margin="0.11,0.06")
    drawing.edge_attr.update(arrowsize="0.65")
    names = {state: f"s{number}" for number, state in enumerate(graph.steps)}
    drawing.node("start", "", shape="point", width="0.1", height="0.1", color=INK, fillcolor=INK)
    drawing.edge("start", names[graph.start], color=INK)
    for state, name in names.items():
        drawing.node(name, id=f"state-{name[1:]}", **_look_of(state, graph))
    for number, (move, causes) in enumerate(graph.causes.items()):
        times = causes.total()
        ends = [names[move.source], names[move.target]]
        # Folded raw text goes above the data state, where there is room, and not beside the tags.
        is_upward = move.is_imposed and move.target in graph.folded
        drawing.edge(
            *(reversed(ends) if is_upward else ends),
            id=f"transition-{number}",
            dir="back" if is_upward else None,
            label=_edge_label(causes),
            penwidth=f"{1 + 0.6 * log10(times):.1f}",
            weight=str(1 + round(3 * log10(times))),
            color=ORANGE if move.is_imposed else LINE,
            style="dashed" if move.is_imposed else None,
        )
    return drawing


def _lines(graph: StateGraph) -> list[str]:
    return [
        f"{move.source} → {move.target}: {' '.join([*_commonest(causes), f'×{causes.total():,}'])}"
        for move, causes in graph.causes.items()
    ]


def _commonest(causes: Counter[str]) -> list[str]:
    named = [cause for cause, _ in causes.most_common() if cause]
    return named[:_MOST_CAUSES] + (["…"] if len(named) > _MOST_CAUSES else [])


def _edge_label(causes: Counter[str]) -> str:
    count = f'<font face="{FONT}" point-size="9" color="{BLUE}">×{causes.total():,}</font>'
    lines = "".join(f'<b>{label_text(line)}</b><br align="left"/>' for line in wrapped(_commonest(causes), 11))
    if causes.total() >= 10:  # a large diagram must stay narrow
        lines, count = f'{lines}{count}<br align="left"/>', " "
    # The count is in a cell of its own, as Graphviz would misplace a second font on the same line.
    cells = f'<td width="4"></td><td>{lines or " "}</td><td width="4"></td><td>{count}</td><td width="6"></td>'
    return f'<<table border="0" cellspacing="0" cellpadding="0"><tr>{cells}</tr></table>>'


def _look_of(state: str, graph: StateGraph) -> dict[str, str]:
    lines = [*map(label_text, wrapped(state.split(), 17))]
    facts = counted(graph.steps[state], "step")
    if state in graph.folded:
        facts = f"{graph.folded[state]} states, {facts}"
    lines.append(f'<font point-size="9" color="{FAINT}">{facts}</font>')
    if errors := graph.errors[state]:
        lines.append(f'<font point-size="9" color="{RED}">{counted(errors, "error")}</font>')
    fill, border = PAINTS["removed" if errors else "reopened" if state in graph.folded else "element"]
    look = {"label": f"<{'<br/>'.join(lines)}>", "fillcolor": fill, "color": border}
    if state in graph.folded:
        look |= {"shape": "box3d", "style": "filled"}
    return look | {"penwidth": "2.6" if state == graph.end else "1"}
