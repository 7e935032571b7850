"""Who builds which tree, and each other tree beside ours."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markupsafe import Markup

from jsoup_nb.comparing.differences.changes import Change, Difference
from jsoup_nb.comparing.parsers.results import OURS, Comparison, ParserResult
from jsoup_nb.display import html_view, text_view
from jsoup_nb.dom.element_names import SKELETON
from jsoup_nb.strings import counted, excerpt
from jsoup_nb.views.markup import NOTHING, block, card, folder, joined, note, prose, span
from jsoup_nb.views.reprs import differences

_SHEETS = [*differences.SHEETS, "comparisons.css"]
_BUDGET = 80_000
_NO_SCRIPTS = "Chromium ran no scripts here. DevTools shows a page after its scripts have changed it."
_SCRIPTING = (
    "A browser reads all in a `<noscript>` as text, so this is the tree that DevTools starts from. "
    "Parse with `scripting=True` to get it."
)
_NAME = Markup('<b class="jnb-parser jnb-{}" style="padding-right:8px">{}</b> ')


class _Group(NamedTuple):
    """Parsers with one outcome, and what is to be said of it."""

    style: str
    names: Sequence[str]
    verdict: str
    sentence: str = ""
    difference: Difference | None = None


def _groups(comparison: Comparison) -> Iterator[_Group]:
    ours, *others = comparison.groups
    yield _Group("agrees", ours, "build the same tree" if len(ours) > 1 else "is alone in building its tree")
    yield from (_outcome(comparison[names[0]], names) for names in others)
    yield from (_outcome(result, [name]) for name, result in comparison.items() if result.document is None)
    if scripted := comparison.with_scripting:
        group = _outcome(scripted, ["chromium with scripting on"])
        yield group._replace(sentence=f"{_SCRIPTING} {group.sentence}")


def _outcome(result: ParserResult, names: Sequence[str]) -> _Group:
    difference = result.difference
    if difference is None:
        reason = str(result.error).strip().partition("\n")[0]
        said = excerpt(": ".join(filter(None, [type(result.error).__name__, reason])), 300)
        return _Group("fails", names, "failed", "`{}`".format(said.replace("`", "'")))
    first = difference.first
    if first is None:
        return _Group("agrees", names, f"builds the same tree as {OURS}")
    # Of a snippet, the missing <html> is always the first difference, and never the one that was asked about.
    lead = next((each for each in difference if not each.whitespace_only and not _is_outline(each)), first)
    opening = "First difference" if lead is first else "First difference besides an implied html, head or body"
    if where := lead.left and lead.left.source_range:
        opening += f", at {where.start.line}:{where.start.column}"
    said = lead._sentence((OURS, result.name))
    sentence = f"{opening}: {said[0].lower()}{said[1:]}"
    ending = "s" if len(names) == 1 else ""
    if first.whitespace_only:
        return _Group("nearly", names, f"differ{ending} from {OURS} in white space alone", sentence, difference)
    changes = counted(sum(not change.whitespace_only for change in difference), "change")
    return _Group("differs", names, f"build{ending} another tree, with {changes}", sentence, difference)


def _is_outline(change: Change) -> bool:
    node = change.left
    return (
        change.kind == "removed" and node is not None and node._origin == "implied" and node.node_name in SKELETON
    )


def _notes(comparison: Comparison) -> Iterator[str]:
    if "chromium" in comparison and comparison.document.select_first("script, noscript"):
        yield _NO_SCRIPTS
    yield from (f"Not compared: {name}. {remedy}" for name, remedy in comparison.missing.items())


def _group_as_html(group: _Group, budget: int) -> Markup:
    heading = joined(_NAME.format(group.style, name) for name in group.names) + span("verdict", group.verdict)
    said = block("text", prose(group.sentence)) if group.sentence else NOTHING
    if group.difference is None:
        return block("camp", block("text", heading), said)
    trees = differences.difference_html(group.difference, (OURS, group.names[0]), budget, says=False)
    return block("camp", folder(heading, said, trees, is_open=group.style == "differs"))


def _group_as_text(group: _Group) -> str:
    *most, last = group.names
    lines = [f"{', '.join(most)}{' and ' if most else ''}{last} {group.verdict}.", group.sentence.replace("`", "")]
    if group.difference is not None and group.style == "differs":
        lines += differences.difference_text(group.difference, (OURS, group.names[0]), says=False)
    return "\n".join(filter(None, lines))


@html_view.register
def _comparison_as_html(comparison: Comparison) -> str:
    groups = list(_groups(comparison))
    budget = _BUDGET // max(1, sum(group.difference is not None for group in groups))
    body = [_group_as_html(group, budget) for group in groups]
    # Versions are in each parser's own card, so that a saved comparison changes only when a tree does.
    if notes := list(_notes(comparison)):
        body.append(block("footer", *map(note, notes)))
    return card("Comparison", [comparison._tally()], *body, sheets=_SHEETS)


@text_view.register
def _comparison_as_text(comparison: Comparison) -> str:
    parts = [f"Comparison: {comparison._tally()}", *map(_group_as_text, _groups(comparison))]
    return "\n\n".join(filter(None, [*parts, "\n".join(_notes(comparison))]))


@html_view.register
def _result_as_html(result: ParserResult) -> str:
    body = _group_as_html(_outcome(result, [result.name]), _BUDGET)
    return card(
        "Parser result", [f"{result.name} ({result.version})" if result.version else ""], body, sheets=_SHEETS
    )


@text_view.register
def _result_as_text(result: ParserResult) -> str:
    return _group_as_text(_outcome(result, [result.name]))
