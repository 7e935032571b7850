"""Safelists, and reports of what cleaning removed."""

from collections import Counter
from collections.abc import Iterator

from markupsafe import Markup

from jsoup_nb.display import html_view, text_view
from jsoup_nb.explain.excerpts import Line, Mark, excerpt_of, excerpt_text
from jsoup_nb.safety.links import DEFAULT_PROTOCOLS, url_pattern
from jsoup_nb.safety.removals import CleaningReport, Removal
from jsoup_nb.safety.safelist import ALL, Safelist
from jsoup_nb.strings import counted, excerpt, visible
from jsoup_nb.views.excerpts import excerpt_html
from jsoup_nb.views.labels import Piece, plain
from jsoup_nb.views.markup import (
    NOTHING,
    StackingTable,
    block,
    card,
    code_block,
    fitting,
    folder,
    message,
    note,
    row,
    span,
    styled,
    table,
)
from jsoup_nb.views.reprs.errors import error_count, errors_html

_SHEETS = ["cleaning.css"]
_WINDOW = 72
_REMOVALS = StackingTable(("At", 5), ("Removed", 8), ("Why", 24))
_MOST_NAMES = 150


def _facts(report: CleaningReport) -> list[str]:
    kinds: Counter[str] = Counter(removal.kind for removal in report)
    nouns = {"element": "element", "attribute": "attribute", "comment": "comment", "text": "text node"}
    removed = [counted(kinds[kind], nouns.get(kind, "other node")) for kind in (*nouns, "other") if kinds[kind]]
    return [f"removed {', '.join(removed)}" if removed else "nothing removed", error_count(report.errors)]


def _excerpt(removal: Removal, source: str) -> tuple[Line, ...]:
    found = removal.source_range
    return excerpt_of(source, [Mark(found.start, found.end.offset, "removed")] if found else [], _WINDOW)


def _subject(removal: Removal) -> list[Piece]:
    tag: Piece = ("tag", f"<{excerpt(removal.tag)}>")
    if removal.attribute is not None:
        return [("name", excerpt(removal.attribute)), ("faint", " on "), tag]
    return [tag] if removal.kind == "element" else [("faint", removal._subject)]


def _removal_row(removal: Removal, source: str) -> Markup:
    written = excerpt_html(_excerpt(removal, source)) or block("literal jnb-faint", excerpt(removal.value, _WINDOW))
    place = removal.source_range.start if removal.source_range else ""
    return _REMOVALS.row(place, span("literal", styled(_subject(removal))), message(removal.message) + written)


def _beginning(html: str, most: int, most_lines: int) -> tuple[str, str]:
    """The start of the cleaned HTML, and a sentence on what is left out."""
    kept = "\n".join(html[:most].split("\n")[:most_lines])
    rest = f"{len(html) - len(kept):,} more characters are in .html." if len(kept) < len(html) else ""
    return "\n".join(visible(line.replace("\t", " ")) for line in kept.split("\n")), rest


def _more_removals(report: CleaningReport, listed: int) -> str:
    return f"{len(report) - listed:,} more are in report[{listed}:]." if listed < len(report) else ""


@html_view.register
def _report_as_html(report: CleaningReport) -> str:
    rows = fitting((_removal_row(removal, report.errors._source) for removal in report), 50_000, 100)
    html, rest = _beginning(report.html, 2_500, 60)
    errors = report.errors
    return card(
        "Cleaning report",
        _facts(report),
        _REMOVALS.table(rows) if rows else NOTHING,
        note(_more_removals(report, len(rows))),
        folder("Cleaned HTML", block("scroll", code_block(html)) if html else note("Nothing is left."), note(rest)),
        folder("Parse errors", errors_html(errors, 12_000, 20), is_open=False) if errors else NOTHING,
        sheets=_SHEETS,
    )


@text_view.register
def _report_as_text(report: CleaningReport) -> str:
    lines = [f"Cleaning report: {'; '.join(_facts(report))}"]
    listed = report[:20]
    for removal in listed:
        lines += str(removal), *excerpt_text(_excerpt(removal, report.errors._source))
    html, rest = _beginning(report.html, 1_000, 20)
    lines += [_more_removals(report, len(listed)), "Cleaned HTML:", html or "(nothing is left)", rest]
    return "\n".join(filter(None, lines))


def _listed(names: list[str], most: int, separator: str = " ") -> str:
    more = [f"and {len(names) - most:,} more"] if len(names) > most else []
    return separator.join([excerpt(name, 30) for name in names[:most]] + more)


def _attribute_pieces(safelist: Safelist, tag: str) -> Iterator[Piece]:
    allowed, enforced = safelist._attributes.get(tag, set()), safelist._enforced.get(tag, {})
    narrowed = safelist._attributes.get(ALL, set()) & safelist._protocols.get(tag, {}).keys()
    names = sorted(allowed | narrowed | enforced.keys())
    for position, name in enumerate(names[:40]):
        yield "text", " " if position else ""
        yield "name", excerpt(name, 30)
        if name in enforced:
            yield "value", f'="{excerpt(enforced[name])}"'
            yield "faint", " (enforced)"
        elif protocols := safelist._named_protocols(tag, name):
            yield "faint", f" ({_listed(sorted(protocols), 10, ', ')})"
        elif url_pattern(tag, name, {}):
            yield "faint", f" ({', '.join(sorted(DEFAULT_PROTOCOLS))}, relative)"
    if len(names) > 40:
        yield "faint", f" and {len(names) - 40:,} more"


def _rules(safelist: Safelist) -> tuple[list[str], dict[str, list[Piece]]]:
    """The tags with no attributes of their own, and the others with theirs."""
    rules = {tag: list(_attribute_pieces(safelist, tag)) for tag in [ALL, *sorted(safelist._tags)]}
    bare = [tag for tag, pieces in rules.items() if not pieces and tag != ALL]
    return bare, {tag: pieces for tag, pieces in rules.items() if pieces}


def _safelist_facts(safelist: Safelist) -> list[str]:
    tags = counted(len(safelist._tags), "tag") if safelist._tags else "text only"
    return [tags, "relative links preserved"] if safelist._preserves_relative_links else [tags]


def _more_tags(rules: dict[str, list[Piece]], listed: int) -> str:
    return f"{len(rules) - listed:,} more tags with attributes are not shown." if listed < len(rules) else ""


@html_view.register
def _safelist_as_html(safelist: Safelist) -> str:
    bare, rules = _rules(safelist)
    every_row = (
        row(span("literal", span("subject", span("tag", excerpt(tag)))), span("literal", styled(pieces)))
        for tag, pieces in rules.items()
    )
    rows = fitting(every_row, 40_000, 100)
    own = "No attributes of their own: " if ALL in rules else "No attributes: "
    return card(
        "Safelist",
        _safelist_facts(safelist),
        block("text", own, span("literal", span("tag", _listed(bare, _MOST_NAMES)))) if bare else NOTHING,
        table(["Tag", "Attributes (protocols)"], rows) if rows else NOTHING,
        note(_more_tags(rules, len(rows))),
        sheets=_SHEETS,
    )


@text_view.register
def _safelist_as_text(safelist: Safelist) -> str:
    bare, rules = _rules(safelist)
    listed = [f"  {excerpt(tag)}: {excerpt(plain(iter(pieces)), 400)}" for tag, pieces in list(rules.items())[:40]]
    title = f"Safelist: {'; '.join(_safelist_facts(safelist))}"
    names = f"  {_listed(bare, _MOST_NAMES)}" if bare else ""
    return "\n".join(filter(None, [title, names, *listed, _more_tags(rules, len(listed))]))
