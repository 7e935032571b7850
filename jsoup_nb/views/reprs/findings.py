"""Findings, laid out as a compiler's diagnostics, and what their fixes change."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain

from markupsafe import Markup

from jsoup_nb.display import html_view, text_view
from jsoup_nb.explain.diagnosis.findings import Diagnosis, Edit, Finding, Fix, FixedSource, diagnose
from jsoup_nb.explain.differences.changes import diff
from jsoup_nb.strings import counted, visible
from jsoup_nb.views.markup import NOTHING, block, card, code_block, fitting, folder, joined, message, note, span
from jsoup_nb.views.reprs import differences
from jsoup_nb.views.snippets import Row, hunks_html, labelled_rows, rows_html, rows_text

__all__ = ["Diagnosis", "Edit", "Finding", "Fix", "diagnose", "finding_text"]

_SHEETS = ["findings.css", *differences.SHEETS]
_MOST_IN_HTML, _MOST_IN_TEXT = 50, 20
_MOST_FIXES_SHOWN = 5
_CHARACTERS_TO_CHECK = 400_000  # each fix that is shown costs another diagnosis of the page
_FINDING = Markup('<div class="jnb-finding jnb-is-{}" style="padding-top:9px;padding-bottom:9px">{}</div>')
_REMARK = Markup('<div class="jnb-remark"><b>{} </b><span>{}</span></div>')


def _rows(finding: Finding) -> list[Row]:
    return labelled_rows(finding._page.job.source, finding._mistake.cause, finding._mistake.symptoms)


def _folded_errors(finding: Finding) -> str:
    errors = [f"{error.code} at {error.line}:{error.column}" for error in finding.errors[:3]]
    return ", ".join(errors) + (f" and {len(finding.errors) - 3:,} more" if len(finding.errors) > 3 else "")


def _remarks(finding: Finding) -> Iterator[tuple[str, str]]:
    yield "effect", finding.effect
    yield "fix" if finding.severity == "error" else "advice", finding.advice


def finding_text(finding: Finding, file_name: str = "") -> str:
    place = f"{visible(file_name)}:" * bool(file_name) + f"{finding.line}:{finding.column}"
    source = rows_text(_rows(finding))
    remarks = [*_remarks(finding), *[("parser", _folded_errors(finding))] * bool(finding.errors)]
    margin = " " * source[0].index("|")
    title = f"{place}: {finding.severity}[{finding.code}]: {visible(finding.message)}"
    return "\n".join([title, *source, *(f"{margin}= {name}: {visible(text)}" for name, text in remarks)])


def finding_html(finding: Finding, shows_fix: bool = False) -> Markup:
    title = block(
        "finding-title",
        span("severity", finding.severity),
        " ",
        Markup("<b>{}</b> ").format(message(visible(finding.message))),
        span("faint", f"{finding.line}:{finding.column} · {finding.code}"),
    )
    remarks = [_REMARK.format(name.capitalize(), message(visible(text))) for name, text in _remarks(finding)]
    if finding.errors:
        remarks.append(_REMARK.format("Parser", span("faint", _folded_errors(finding))))
    fix = finding.fix if shows_fix else None
    shown = folder("The fix, checked", _before_and_after(fix.fixed, 9_000), is_open=False) if fix else NOTHING
    return _FINDING.format(finding.severity, joined([title, rows_html(_rows(finding)), *remarks, shown]))


def _before_and_after(fixed: str, budget: int) -> Markup:
    assert isinstance(fixed, FixedSource)
    if not fixed._patches:
        return block("text", "Nothing was changed.")
    every_hunk = chain.from_iterable(hunks_html(patch.source, patch.changes) for patch in fixed._patches)
    hunks = fitting(every_hunk, budget // 3, 40)
    more = note("Further edits are not shown." if next(every_hunk, None) else "")
    difference = diff(fixed._before, fixed._after, ignore_whitespace=True)
    trees = differences.difference_html(difference, ("the tree before", "the tree after"), budget * 2 // 3)
    return block("hunks jnb-scroll", code_block(joined(block("hunk", hunk) for hunk in hunks))) + more + trees


def _facts(diagnosis: Diagnosis) -> list[str]:
    errors, notes = len(diagnosis.errors), len(diagnosis.notes)
    behind = sum(len(finding.errors) for finding in diagnosis.errors)
    mistakes = counted(errors, "mistake") + f", behind {counted(behind, 'parse error')}" * bool(behind)
    return [mistakes if errors else "no mistakes", *[counted(notes, "note")] * bool(notes)]


def _left_out(diagnosis: Diagnosis, shown: int) -> str:
    rest = Counter(finding.code for finding in diagnosis[shown:])
    kinds = ", ".join(f"{count:,} {code}" for code, count in rest.most_common(8))
    return f"Not shown: {kinds}{' and others' * (len(rest) > 8)}. Index the diagnosis to see them." if rest else ""


@html_view.register
def _diagnosis_as_html(diagnosis: Diagnosis) -> str:
    affordable = min(_MOST_FIXES_SHOWN, _CHARACTERS_TO_CHECK // (len(diagnosis._page.text) + 1))
    with_fixes = diagnosis.errors[:affordable]
    shown = fitting((finding_html(finding, finding in with_fixes) for finding in diagnosis), 85_000, _MOST_IN_HTML)
    return card("Diagnosis", _facts(diagnosis), *shown, note(_left_out(diagnosis, len(shown))), sheets=_SHEETS)


@text_view.register
def _diagnosis_as_text(diagnosis: Diagnosis) -> str:
    blocks = [*map(finding_text, diagnosis[:_MOST_IN_TEXT]), _left_out(diagnosis, _MOST_IN_TEXT)]
    return "\n\n".join([f"Diagnosis: {', '.join(_facts(diagnosis))}", *filter(None, blocks)])


@html_view.register
def _finding_as_html(finding: Finding) -> str:
    fix = folder("The fix, checked", _before_and_after(finding.fix.fixed, 60_000)) if finding.fix else NOTHING
    return card("Finding", [], finding_html(finding), fix, sheets=_SHEETS)


@text_view.register
def _finding_as_text(finding: Finding) -> str:
    return finding_text(finding)


@html_view.register
def _fix_as_html(fix: Fix) -> str:
    return card("Fix", [fix.description], _before_and_after(fix.fixed, 80_000), sheets=_SHEETS)


@text_view.register
def _fix_as_text(fix: Fix) -> str:
    edits = [f"  {edit.source_range}: {edit.text[:60]!r}" for edit in fix.edits[:_MOST_IN_TEXT]]
    return "\n".join([f"Fix: {visible(fix.description)}", *edits])


@html_view.register
def _fixed_as_html(fixed: FixedSource) -> str:
    fixes = sum(len(patch.applied) for patch in fixed._patches)
    facts = [f"{fixes:,} {'fix' if fixes == 1 else 'fixes'}", "a str; print it to see it whole"]
    return card("Fixed source", facts, _before_and_after(fixed, 80_000), sheets=_SHEETS)


@text_view.register
def _fixed_as_text(fixed: FixedSource) -> str:
    return repr(fixed if len(fixed) <= 2000 else fixed[:2000] + "…")
