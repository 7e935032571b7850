"""Traces, their steps, the parser's state, tokens and annotated source."""

from collections.abc import Iterator
from itertools import groupby, islice

from markupsafe import Markup

from jsoup_nb.display import html_view, text_view
from jsoup_nb.dom.element import Element
from jsoup_nb.parser.tokens import Token
from jsoup_nb.strings import counted, excerpt, visible
from jsoup_nb.tracing.replay import ParserState
from jsoup_nb.tracing.step import Step
from jsoup_nb.tracing.trace import AnnotatedSource, Trace
from jsoup_nb.views import markup as m
from jsoup_nb.views.labels import node_pieces, plain, token_pieces
from jsoup_nb.views.reprs.errors import error_html
from jsoup_nb.views.reprs.tree import tree_html, tree_text

_DETACHED = "Detached, until the adoption agency puts it back:"
_MOST_STEPS, _MOST_ROWS = 600, 60
_MOST_LINES = 12
_MOST_CHARACTERS = 8000
_LISTED_EFFECTS = {
    "insert",
    "extend-text",
    "move",
    "move-children",
    "detach",
    "add-attribute",
    "pop",
    "ignore",
    "bind",
}
# Styled inline, so that an untrusted notebook keeps the table short and the marks tinted.
_SCROLLING = Markup('<div style="max-height:40em;overflow:auto">{}</div>')
_MODE_MARK = Markup('<span class="jnb-state" style="background-color:rgba(163,92,255,0.15)">{}</span>')


class _TokenSteps:
    """The steps in which the tokenizer reads a token, and those in which the tree builder handles it."""

    def __init__(self, steps: list[Step], source: str) -> None:
        self.last = steps[-1].index
        self.numbers = f"{steps[0].index}–{self.last}"
        reading = [step for step in steps if step.kind == "tokenizer"]
        building = [step for step in steps if step.kind == "tree"]
        unread = "(start)" if steps[-1].rule == "fragment" else "(end)"
        self.source = excerpt(source[steps[0].span.start.offset : steps[-1].span.end.offset], 32) or unread
        self.states = _path([step.tokenizer_state for step in reading])
        self.modes = _path([step.insertion_mode or step.rule for step in building])  # XML has only rules
        self.errors = list(dict.fromkeys(error.code for step in steps for error in step.errors))[:_MOST_LINES]
        effects = [str(effect) for step in building for effect in step.effects if effect.kind in _LISTED_EFFECTS]
        self.effects = _cut(effects)


def _steps_by_token(trace: Trace) -> Iterator[_TokenSteps]:
    steps: list[Step] = []
    for step in islice(trace, _MOST_STEPS):
        if steps and step.kind == "tokenizer" and steps[-1].kind == "tree":
            yield _TokenSteps(steps, trace.document.source)
            steps = []
        steps.append(step)
    yield _TokenSteps(steps, trace.document.source)


def _cut(lines: list[str]) -> list[str]:
    return lines if len(lines) <= _MOST_LINES else [*lines[:_MOST_LINES], f"+ {len(lines) - _MOST_LINES:,} more"]


def _path(names: list[str]) -> str:
    return " › ".join(_cut([name for name, _ in groupby(names)]))


def _steps_left(trace: Trace, last: _TokenSteps) -> str:
    left = len(trace) - 1 - last.last
    return f"{counted(left, 'more step')}: see them with Stepper(trace) or to_dataframe()." if left else ""


def _token_row(columns: m.StackingTable, group: _TokenSteps) -> Markup:
    errors = [m.block("error", code) for code in group.errors]
    effects = [m.block("effect", m.message(effect)) for effect in group.effects]
    source, states = m.span("literal", group.source), m.span("faint", group.states)
    return columns.row(group.numbers, source, m.joined(errors + effects), group.modes, states)


@html_view.register
def _trace_as_html(trace: Trace) -> str:
    groups = list(islice(_steps_by_token(trace), _MOST_ROWS))
    is_xml = trace._log.job.xml
    modes = "Rule" if is_xml else "Insertion modes"
    columns = m.StackingTable(
        ("Steps", 5), ("Source", 5), ("What happens to the tree", 13), (modes, 7), ("Tokenizer states", 6)
    )
    rows = m.fitting((_token_row(columns, group) for group in groups), 80_000, _MOST_ROWS)
    return m.card(
        "Trace",
        ["XML" if is_xml else "", counted(len(trace), "step"), counted(len(trace._log.errors), "parse error")],
        _SCROLLING.format(columns.table(rows)),
        m.note(_steps_left(trace, groups[len(rows) - 1])),
    )


@text_view.register
def _trace_as_text(trace: Trace) -> str:
    groups = list(islice(_steps_by_token(trace), 20))
    lines = [repr(trace)[1:-1]]
    for group in groups:
        lines.append(f"{group.numbers:>8}  {group.source}  [{group.modes}]")
        lines += [f"{'':12}! {code}" for code in group.errors] + [f"{'':12}{effect}" for effect in group.effects]
    return "\n".join([*lines, _steps_left(trace, groups[-1])]).rstrip()


def _where(step: Step) -> str:
    if step.kind == "tokenizer":
        return f"tokenizer, in the “{step.tokenizer_state}” state"
    if step.insertion_mode is None:
        return f"tree builder, by the rule “{step.rule}”"
    borrowed = f", by the rules for “{step.rules_of}”" if step.rules_of not in (None, step.insertion_mode) else ""
    return f"tree builder, in the “{step.insertion_mode}” mode{borrowed}"


@html_view.register
def _step_as_html(step: Step) -> str:
    link = Markup(' <a href="{}" target="_blank" rel="noopener">The standard</a>').format(step.spec_url)
    return m.card(
        f"Step {step.index}",
        [_where(step), f"at {step.span.start}"],
        m.code_block(m.styled(token_pieces(step.token))) if step.token else m.NOTHING,
        m.block("text", m.prose(step.explanation), link),
        m.block("text", *(m.block("effect", m.message(line)) for line in _cut(list(map(str, step.effects))))),
        *map(error_html, step.errors[:_MOST_LINES]),
    )


@text_view.register
def _step_as_text(step: Step) -> str:
    token = [f"Token: {plain(token_pieces(step.token))}"] if step.token else []
    told = [f"- {effect}" for effect in step.effects] + [f"! {error}" for error in step.errors]
    return "\n".join(
        [f"Step {step.index} at {step.span.start}: {_where(step)}", *token, step.explanation, *_cut(told)]
    )


def _state_rows(state: ParserState) -> dict[str, str]:
    def listed(elements: list[Element] | list[Element | None]) -> str:
        names = [excerpt(element._name) if element else "(marker)" for element in elements[-40:]]
        return ("… " if len(elements) > 40 else "") + " ".join(names) or "(none)"

    if state.insertion_mode is None:
        return {"Tokenizer state": state.tokenizer_state, "Open elements": listed(state.open_elements)}
    return {
        "Tokenizer state": state.tokenizer_state,
        "Insertion mode": state.insertion_mode,
        "Open elements": listed(state.open_elements),
        "Active formatting": listed(state.active_formatting),
    }


@html_view.register
def _state_as_html(state: ParserState) -> str:
    rows = [m.row(m.span("faint", name), value) for name, value in _state_rows(state).items()]
    trees = [tree_html(state.document, 50_000)]
    if state.detached:
        trees += m.note(_DETACHED), tree_html(state.detached, 20_000)
    return m.card("The parser", [f"after step {state.index}"], m.table([], rows), *trees)


@text_view.register
def _state_as_text(state: ParserState) -> str:
    rows = [f"{name}: {value}" for name, value in _state_rows(state).items()]
    detached = [_DETACHED, plain(node_pieces(state.detached)), *tree_text(state.detached)] if state.detached else []
    return "\n".join([f"The parser after step {state.index}", *rows, *tree_text(state.document), *detached])


@html_view.register
def _token_as_html(token: Token) -> str:
    return m.card(type(token).__name__, [f"at {token.source_range}"], m.code_block(m.styled(token_pieces(token))))


def _annotated_start(annotated: AnnotatedSource) -> tuple[list[str], str]:
    """The pieces that fit, made safe to show, and a note on the rest."""
    pieces = []
    room = _MOST_CHARACTERS
    for piece in annotated._pieces:
        lines = piece[:room].replace("\r\n", "\n").replace("\t", "    ").split("\n")
        pieces.append("\n".join(map(visible, lines)))
        if (room := room - len(piece)) <= 0:
            break
    rest = len(annotated) - _MOST_CHARACTERS
    return pieces, f"{counted(rest, 'more character')}: print() gives them all." if rest > 0 else ""


@html_view.register
def _annotated_as_html(annotated: AnnotatedSource) -> str:
    pieces, rest = _annotated_start(annotated)
    source = m.code_block(*(_MODE_MARK.format(piece) if odd % 2 else piece for odd, piece in enumerate(pieces)))
    changes = f"{counted(len(annotated._pieces) // 2, 'change')} of insertion mode"
    fact = changes if annotated._has_modes else "XML has no insertion modes to mark"
    return m.card("Source", [fact], m.block("scroll", source), m.note(rest))


@text_view.register
def _annotated_as_text(annotated: AnnotatedSource) -> str:
    pieces, rest = _annotated_start(annotated)
    return "".join(pieces) + (rest and f"…\n{rest}")
