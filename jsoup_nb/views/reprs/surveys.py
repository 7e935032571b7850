"""A survey: a row for each cause, which opens to a finding and the other places that have it."""

from markupsafe import Markup

from jsoup_nb.checking.diagnosis.declining import by_language
from jsoup_nb.checking.projects.surveys import Survey, SurveyGroup, SurveyPlace
from jsoup_nb.display import html_view, text_view
from jsoup_nb.strings import counted, excerpt, visible
from jsoup_nb.views.markup import NOTHING, block, card, fitting, folder, joined, message, note, span
from jsoup_nb.views.reprs.findings import finding_html, finding_text

_SHEETS = ["findings.css", "surveys.css"]
_MOST_GROUPS, _MOST_IN_TEXT, _MOST_UNREADABLE = 40, 20, 10
_PLACES_IN_A_ROW, _PLACES_OF_A_GROUP = 8, 100
_ROW = Markup('<details class="jnb-cause-row jnb-is-{}"><summary>{}</summary>{}</details>')


def _name(place: SurveyPlace) -> str:
    """The end of a long path says most."""
    name = visible(place.name)
    return f"{'…' if len(name) > 90 else ''}{name[-90:]}:{place.line}:{place.column}"


def _spread(group: SurveyGroup) -> str:
    files = {place.name for place in group.places}
    if len(files) > 1:
        return counted(len(files), "file")
    name = visible(group.places[0].name)  # many files are called index.html, so the folders are needed too
    return f"{'…' * (len(name) > 60)}{name[-60:]}"


def _facts(result: Survey) -> list[str]:
    facts = [counted(result.file_count, "file")]
    for severity in "error", "note":
        groups = [group for group in result.groups if group.severity == severity]
        total = sum(group.count for group in groups)
        causes = f" from {counted(len(groups), 'cause')}" if len(groups) < total else ""
        facts += [counted(total, severity) + causes] if total else (["no errors"] if severity == "error" else [])
    if result.skipped:
        facts.append(f"{len(result.skipped):,} skipped ({by_language(result.skipped.values())})")
    return facts + ([f"{len(result.unreadable):,} unreadable"] if result.unreadable else [])


def _opened(group: SurveyGroup, most: int) -> Markup:
    first, *others = group.places
    names = [block("literal", _name(place)) for place in others[:most]]
    more = [span("faint", f"and {len(others) - most:,} more")] if len(others) > most else []
    also = block("also", Markup("<b>Also at</b>"), block("other-places", *names, *more)) if others else NOTHING
    return block("first jnb-literal", _name(first)) + finding_html(first) + also


def _row(number: int, group: SurveyGroup) -> Markup:
    where = span("where jnb-faint", f"{group.code} · {_spread(group)}")
    cells = [
        span("index jnb-faint", f"[{number}]"),
        span("severity", group.severity),
        Markup('<b class="jnb-count">{:,}×</b>').format(group.count),
        span("what", joined([Markup("<span>{}</span>").format(message(visible(group.message))), where], " ")),
    ]
    return _ROW.format(group.severity, joined(cells, " "), _opened(group, _PLACES_IN_A_ROW))


def _unreadable(result: Survey) -> list[str]:
    lines = [
        f"{excerpt(name, 200)}: {excerpt(why, 300)}"
        for name, why in list(result.unreadable.items())[:_MOST_UNREADABLE]
    ]
    return lines + (
        [f"and {len(result.unreadable) - len(lines):,} more"] if len(result.unreadable) > len(lines) else []
    )


def _left_out(result: Survey, shown: int) -> str:
    rest = result.groups[shown:]
    findings = counted(sum(group.count for group in rest), "finding")
    return (
        f"Not shown: {findings} in {counted(len(rest), 'more row')}; .to_dataframe() has them all." if rest else ""
    )


@html_view.register
def _survey_as_html(result: Survey) -> str:
    rows = fitting((_row(*each) for each in enumerate(result.groups)), 80_000, _MOST_GROUPS)
    unreadable = folder("Could not be read", *(block("text", line) for line in _unreadable(result)))
    hint = "With result = survey(...), result[0].places[0].diagnosis shows a finding's fix and its whole file."
    hint = hint if rows else ""
    remark = note(f"{_left_out(result, len(rows))} {hint}".strip())
    return card(
        "Survey", _facts(result), *rows, unreadable if result.unreadable else NOTHING, remark, sheets=_SHEETS
    )


@text_view.register
def _survey_as_text(result: Survey) -> str:
    rows = (
        f"{group.count:>6,}× {group.severity}[{group.code}]: {visible(group.message)} ({_name(group.places[0])})"
        for group in result.groups[:_MOST_IN_TEXT]
    )
    unreadable = (f"Could not be read: {line}" for line in _unreadable(result))
    lines = [f"Survey: {', '.join(_facts(result))}", *rows, _left_out(result, _MOST_IN_TEXT), *unreadable]
    return "\n".join(filter(None, lines))


@html_view.register
def _group_as_html(group: SurveyGroup) -> str:
    facts = [counted(group.count, group.severity), _spread(group)]
    return card("One cause", facts, _opened(group, _PLACES_OF_A_GROUP), sheets=_SHEETS)


@text_view.register
def _group_as_text(group: SurveyGroup) -> str:
    others = [f"also at {_name(place)}" for place in group.places[1 : _MOST_IN_TEXT + 1]]
    more = [f"and {group.count - 1 - len(others):,} more"] if group.count - 1 > len(others) else []
    return "\n".join([finding_text(group.places[0]), *others, *more])


@html_view.register
def _place_as_html(place: SurveyPlace) -> str:
    return card("Finding", [_name(place)], finding_html(place), sheets=_SHEETS)


@text_view.register
def _place_as_text(place: SurveyPlace) -> str:
    return finding_text(place)
