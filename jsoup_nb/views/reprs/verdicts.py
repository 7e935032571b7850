"""How a verdict shows."""

from markupsafe import Markup

from jsoup_nb.display import html_view, text_view
from jsoup_nb.teaching.exercises.verdict import Verdict
from jsoup_nb.views import markup as m
from jsoup_nb.views.reprs.differences import SHEETS, difference_html, difference_text


def reasons_html(verdict: Verdict) -> Markup:
    why = m.block("text", Markup("<b>Why:</b> "), m.message(verdict._why)) if verdict._why else m.NOTHING
    return m.block("text", m.prose(verdict._what)) + why


def trees_html(verdict: Verdict) -> Markup:
    difference = verdict.difference
    return m.NOTHING if difference is None else difference_html(difference, verdict._labels, 40_000, says=False)


def _facts(verdict: Verdict) -> list[str]:
    return [f"see step {verdict.step.index}"] if verdict.step else []


@html_view.register
def _verdict_as_html(verdict: Verdict) -> str:
    return m.card(verdict._title, _facts(verdict), reasons_html(verdict), trees_html(verdict), sheets=SHEETS)


@text_view.register
def _verdict_as_text(verdict: Verdict) -> str:
    trees = [] if verdict.difference is None else difference_text(verdict.difference, verdict._labels, says=False)
    said = [", ".join([verdict._title, *_facts(verdict)]), verdict._what.replace("`", ""), verdict._why]
    return "\n".join([*filter(None, said), *trees])
