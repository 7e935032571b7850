"""Findings, laid out as a compiler's diagnostics, and what their fixes change."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain

from markupsafe import Markup

from jsoup_nb.checking.diagnosis.findings import Diagnosis, Finding, Fix, FixedSource
from jsoup_nb.checking.diagnosis.mistake import Mistake
from jsoup_nb.checking.diagnosis.patch import Patch
from jsoup_nb.checking.projects.summaries import FindingSummary, remarks, summarised
from jsoup_nb.comparing.differences.changes import Difference
from jsoup_nb.display import html_view, text_view
from jsoup_nb.explain.excerpts import excerpt_text, gutter_width
from jsoup_nb.origins import shown_path
from jsoup_nb.strings import counted, visible
from jsoup_nb.views.excerpts import excerpt_html
from jsoup_nb.views.markup import NOTHING, block, card, code_block, fitting, folder, joined, message, note, span
from jsoup_nb.views.reprs import differences
from jsoup_nb.views.reprs.hunks import hunks_html

_SHEETS = ["findings.css", *differences.SHEETS]
_MOST_IN_HTML, _MOST_IN_TEXT = 50, 20
_LARGE_PAGE = 5000  # characters
_LANGUAGES = {
    "html": "HTML",
    "jinja": "a Jinja-style template",
    "erb": "an ERB or EJS template",
    "handlebars": "a Handlebars-style template",
    "php": "PHP",
    "markdown": "Markdown",
}
_REASONS = {
    "name": ", by the file's name",
    "delimiters": ", by its delimiters",
    "address": ", since it is already rendered",
}
_FINDING = Markup('<div class="jnb-finding jnb-is-{}" style="padding-top:9px;padding-bottom:9px">{}</div>')
_REMARK = Markup('<div class="jnb-remark"><b>{} </b><span>{}</span></div>')


def finding_text(finding: FindingSummary) -> str:
    place = (f"{visible(finding.name)}:" if finding.name else "") + f"{finding.line}:{finding.column}"
    gutter = gutter_width(finding.lines)
    return "\n".join(
        [
            f"{place}: {finding.severity}[{finding.code}]: {visible(finding.message)}",
            *excerpt_text(finding.lines),
            *(f"{'':{gutter}} = {name}: {visible(text)}" for name, text in remarks(finding)),
        ]
    )


def finding_html(finding: FindingSummary, edits: Markup = NOTHING) -> Markup:
    title = block(
        "finding-title",
        span("severity", finding.severity),
        " ",
        Markup("<b>{}</b> ").format(message(visible(finding.message))),
        span("faint", f"{visible(str(finding.written_at or f'{finding.line}:{finding.column}'))} · {finding.code}"),
    )
    said = (
        _REMARK.format(name.capitalize(), span("faint", text) if name == "parser" else message(visible(text)))
        for name, text in remarks(finding)
    )
    return _FINDING.format(finding.severity, joined([title, excerpt_html(finding.lines), *said, edits]))


def _fix_title(is_safe: bool) -> str:
    return "The fix, checked and safe" if is_safe else "A guess at the fix, checked"


def _hunks(patches: Sequence[Patch], budget: int) -> Markup:
    every_hunk = chain.from_iterable(hunks_html(patch.source, patch.edits) for patch in patches)
    hunks = fitting(every_hunk, budget, 40)
    more = note("Further edits are not shown." if next(every_hunk, None) else "")
    return block("hunks jnb-scroll", code_block(joined(block("hunk", hunk) for hunk in hunks))) + more


def _before_and_after(fixed: str, budget: int) -> Markup:
    if not isinstance(fixed, FixedSource):  # it has been pickled, and is only text
        return NOTHING
    if not fixed._patches:
        return block("text", "Nothing was changed.")
    difference = Difference(fixed._before, fixed._after, ignore_whitespace=True)
    trees = differences.difference_html(difference, ("the tree before", "the tree after"), budget * 2 // 3)
    return _hunks(fixed._patches, budget // 3) + trees


def _checked_together(diagnosis: Diagnosis, findings: list[Finding]) -> set[Mistake]:
    """Each check costs another diagnosis of the page, so there is one for all the fixes that are shown."""
    repaired = diagnosis._checker.repaired([finding._mistake for finding in findings])
    return set(repaired.patches[0].applied) if repaired else set()


def _edits(finding: Finding, checked: set[Mistake], safe: set[Mistake]) -> Markup:
    mistake = finding._mistake
    if finding._source.origins:
        return _template_fix(finding.fix, is_open=False)
    if not finding._checker.can_fix(mistake):
        return NOTHING
    title = _fix_title(mistake in safe) if mistake in checked | safe else "A possible fix, not yet checked"
    return folder(title, _hunks([Patch(finding._source, [mistake])], 1500), is_open=False)


def _template_fix(fix: Fix | None, *, is_open: bool) -> Markup:
    if not (fix and fix.path and isinstance(fix.fixed, FixedSource)):
        return NOTHING
    title = f"{_fix_title(fix.is_safe)}: {visible(shown_path(fix.path))}"
    return folder(title, note(fix.doubt), _hunks(fix.fixed._patches, 1500), is_open=is_open)


def _facts(diagnosis: Diagnosis) -> list[str]:
    errors, notes = len(diagnosis.errors), len(diagnosis.notes)
    behind = sum(len(finding.errors) for finding in diagnosis.errors)
    mistakes = counted(errors, "mistake") + (f", behind {counted(behind, 'parse error')}" if behind else "")
    read_as = "XML" if diagnosis._page.job.xml else _LANGUAGES[diagnosis.dialect]
    if diagnosis.dialect != "html" or diagnosis._chosen_by == "address":
        read_as += _REASONS.get(diagnosis._chosen_by, "")
    return [
        mistakes if errors else "no mistakes",
        *([counted(notes, "note")] if notes else []),
        f"read as {read_as}",
    ]


def _left_out(diagnosis: Diagnosis, shown: int) -> str:
    rest = Counter(finding.code for finding in diagnosis[shown:])
    kinds = ", ".join(f"{count:,} {code}" for code, count in rest.most_common(8))
    return (
        f"Not shown: {kinds}{' and others' if len(rest) > 8 else ''}. Index the diagnosis to see them."
        if rest
        else ""
    )


def _offer_to_reduce(diagnosis: Diagnosis, finding: str) -> str:
    if not diagnosis or len(diagnosis.document.source) < _LARGE_PAGE:
        return ""
    return f"reduce(page, {finding}) cuts the page down to the few tags that show it."


@html_view.register
def _diagnosis_as_html(diagnosis: Diagnosis) -> str:
    first = diagnosis[:_MOST_IN_HTML]
    checked = _checked_together(diagnosis, first)
    safe = diagnosis._checker.safe_among([finding._mistake for finding in first], fewest_tries=1)
    shown = fitting(
        (finding_html(summarised(each), _edits(each, checked, safe)) for each in first), 85_000, _MOST_IN_HTML
    )
    has_fixes = any(diagnosis._checker.can_fix(finding._mistake) for finding in first)
    hint = "For the tree before and after, show diagnosis[0] or diagnosis.fixed." if has_fixes else ""
    offer = _offer_to_reduce(diagnosis, "diagnosis[0]")
    remark = note(" ".join(filter(None, [_left_out(diagnosis, len(shown)), hint, offer])))
    return card("Diagnosis", _facts(diagnosis), *shown, remark, sheets=_SHEETS)


@text_view.register
def _diagnosis_as_text(diagnosis: Diagnosis) -> str:
    blocks = [
        *(finding_text(summarised(each)) for each in diagnosis[:_MOST_IN_TEXT]),
        _left_out(diagnosis, _MOST_IN_TEXT),
    ]
    return "\n\n".join([f"Diagnosis: {', '.join(_facts(diagnosis))}", *filter(None, blocks)])


@html_view.register
def _finding_as_html(finding: Finding) -> str:
    fix = finding.fix
    shown = (
        folder(_fix_title(fix.is_safe), note(fix.doubt), _before_and_after(fix.fixed, 60_000)) if fix else NOTHING
    )
    offer = note(_offer_to_reduce(finding._diagnosis, "finding"))
    shown = _template_fix(fix, is_open=True) or shown
    return card("Finding", [], finding_html(summarised(finding)), shown, offer, sheets=_SHEETS)


@text_view.register
def _finding_as_text(finding: Finding) -> str:
    return finding_text(summarised(finding))


@html_view.register
def _fix_as_html(fix: Fix) -> str:
    return card(
        "Fix",
        [fix.description, "safe" if fix.is_safe else "a guess"],
        note(fix.doubt),
        _before_and_after(fix.fixed, 80_000),
        sheets=_SHEETS,
    )


@text_view.register
def _fix_as_text(fix: Fix) -> str:
    name = f"{visible(shown_path(fix.path))}:" if fix.path else ""
    edits = [f"  {name}{edit.source_range}: {edit.text[:60]!r}" for edit in fix.edits[:_MOST_IN_TEXT]]
    return "\n".join([f"Fix: {visible(fix.description)}", *edits])


@html_view.register
def _fixed_as_html(fixed: FixedSource) -> str:
    fixes = sum(len(patch.applied) for patch in fixed._patches)
    facts = [f"{fixes:,} {'fix' if fixes == 1 else 'fixes'}", "a str; print it to see it whole"]
    return card("Fixed source", facts, _before_and_after(fixed, 80_000), sheets=_SHEETS)


@text_view.register
def _fixed_as_text(fixed: FixedSource) -> str:
    return repr(fixed if len(fixed) <= 2000 else fixed[:2000] + "…")
