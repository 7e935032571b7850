"""What `explain_selector()` returns: a funnel of counts for each selector, and the reason under it."""

from math import log1p

from markupsafe import Markup

from jsoup_nb.css import syntax
from jsoup_nb.display import html_view, text_view
from jsoup_nb.explain.excerpts import excerpt_text
from jsoup_nb.explain.provenance.wording import excerpt_of_places
from jsoup_nb.explain.selectors.result import (
    Branch,
    SelectorExplanation,
)
from jsoup_nb.explain.selectors.wording import CODE
from jsoup_nb.strings import counted, excerpt, visible, width
from jsoup_nb.views import markup as m
from jsoup_nb.views.excerpts import excerpt_html

_MOST_BRANCHES = 10
_MOST_ROWS = 24
_MOST_LEAD = 40
_BAR_CELLS = 20
_NEAR_MISS = "A mistake in the markup may keep it from matching more. "
_LEADS_TO = {" ": "descendants", ">": "children", "+": "next siblings", "~": "later siblings"}
_ROW = Markup(
    '<div class="jnb-stage jnb-{}" style="display:flex;align-items:center;padding:1px 12px">'
    '<div style="width:55%;min-width:0;overflow-wrap:break-word">{}</div>'
    '<div style="flex-shrink:0;width:3.5em;padding-right:0.8em;text-align:right">{}</div>'
    '<div style="width:40%">{}</div></div>'
)
_BAR = Markup('<div class="jnb-bar" style="width:{}%;height:10px;background-color:{}"></div>')


class _StageRow:
    def __init__(self, branch: Branch, index: int, most: int) -> None:
        part, self.count = branch.parts[index]
        lead = branch.text[max(part.start - _MOST_LEAD, 0) : part.start]
        self.lead = ("…" if part.start > _MOST_LEAD else "") + visible(lead)
        self.part = excerpt(branch.text[part.start : part.end], 48)
        self.gloss = _LEADS_TO[part.symbol] if isinstance(part, syntax.Combinator) else ""
        # On a straight scale, one match beside thousands of descendants would look like none.
        self.share = log1p(self.count) / log1p(most) if self.count else 0
        is_first_empty = not self.count and (not index or branch.parts[index - 1][1])
        self.state = (
            "dead" if is_first_empty else "unreached" if not self.count else "via" if self.gloss else "left"
        )


def _rows(branch: Branch) -> tuple[list[_StageRow], str]:
    """Of a long selector, the stretch that ends soon after the matches ran out."""
    counts = [count for _, count in branch.parts]
    end = min(max(counts.index(0) + 3, _MOST_ROWS), len(counts)) if 0 in counts else len(counts)
    rows = [_StageRow(branch, index, max(counts)) for index in range(max(end - _MOST_ROWS, 0), end)]
    rest = len(counts) - len(rows)
    return rows, f"{counted(rest, 'more part')} in .stages." if rest else ""


def _sentence(marked: str) -> Markup:
    pieces = marked.split(CODE)
    return m.joined(m.span("query", piece) if odd % 2 else m.message(piece) for odd, piece in enumerate(pieces))


def _row_html(row: _StageRow) -> Markup:
    selector = m.span(
        "literal", m.span("faint jnb-selector-so-far", row.lead) + Markup("<b>{}</b>").format(row.part)
    )
    gloss = m.span("gloss", f" {row.gloss}") if row.gloss else m.NOTHING
    colour = "rgba(136,136,136,0.33)" if row.gloss else "rgba(43,127,255,0.7)"
    bar = "← the matches run out here" if row.state == "dead" else _BAR.format(round(row.share * 100), colour)
    return _ROW.format(row.state, selector + gloss, f"{row.count:,}", bar)


def _branch_html(explanation: SelectorExplanation, branch: Branch) -> Markup:
    rows, rest = _rows(branch)
    parts = [m.block("funnel", *map(_row_html, rows))]
    if reason := branch.reason:
        lead = _NEAR_MISS * branch.is_near_miss
        parts += [
            m.block(
                "text jnb-story",
                Markup('<i class="jnb-reason-code" style="border:1px solid;padding:0 7px">{}</i>').format(
                    reason.code.replace("-", " ")
                ),
                " ",
                _sentence(lead + reason._marked),
            ),
            excerpt_html(excerpt_of_places(explanation._source, reason._places)),
        ]
    return m.block("branch", *parts, m.note(rest))


def _total(explanation: SelectorExplanation) -> str:
    return counted(len(explanation.matches), explanation._noun) if explanation.matches else "no matches"


def _left_out(explanation: SelectorExplanation) -> str:
    rest = len(explanation._branches) - _MOST_BRANCHES
    return f"{counted(rest, 'more selector')} in .stages." if rest > 0 else ""


@html_view.register
def _explanation_as_html(explanation: SelectorExplanation) -> str:
    advice = explanation._advice()
    return m.card(
        excerpt(explanation.query, 100),
        [_total(explanation)],
        *(_branch_html(explanation, branch) for branch in explanation._branches[:_MOST_BRANCHES]),
        m.note(_left_out(explanation)),
        m.note(explanation._note),
        m.block("advice", _sentence(advice)) if advice else m.NOTHING,
        sheets=["provenance.css", "selectors.css"],
    )


def _branch_text(explanation: SelectorExplanation, branch: Branch) -> list[str]:
    rows, rest = _rows(branch)
    labels = [f"{row.lead}{row.part}".rstrip() + (f" ({row.gloss})" if row.gloss else "") for row in rows]
    widest, digits = max(map(width, labels)), max(len(f"{row.count:,}") for row in rows)
    lines = [""]
    for label, row in zip(labels, rows, strict=True):
        bar = "<- the matches run out here" if row.state == "dead" else "#" * round(row.share * _BAR_CELLS)
        lines.append(f"  {label}{' ' * (widest - width(label))}  {row.count:>{digits},}  {bar}".rstrip())
    lines += [f"  {rest}"] if rest else []
    if reason := branch.reason:
        lead = _NEAR_MISS * branch.is_near_miss
        lines += [
            "",
            m.wrapped(lead + reason.message),
            *excerpt_text(excerpt_of_places(explanation._source, reason._places)),
        ]
    return lines


@text_view.register
def _explanation_as_text(explanation: SelectorExplanation) -> str:
    lines = [f"{excerpt(explanation.query, 100)}: {_total(explanation)}"]
    for branch in explanation._branches[:_MOST_BRANCHES]:
        lines += _branch_text(explanation, branch)
    endings = [_left_out(explanation), explanation._note, explanation._advice().replace(CODE, "`")]
    return "\n".join(lines + [f"\n{ending}" for ending in endings if ending])
