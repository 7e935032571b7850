"""Tries the kinds of reason in order, the best evidence first, and checks the queries that they propose."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from jsoup_nb.css import syntax
from jsoup_nb.css.errors import SelectorError
from jsoup_nb.css.parsing import parse
from jsoup_nb.dom.node import Node
from jsoup_nb.explain.selectors import (
    misplaced,
    missing_tags,
    other_libraries,
    out_of_reach,
    scripts,
    since,
    spelling,
    values,
)
from jsoup_nb.explain.selectors.funnel import Funnel, backward
from jsoup_nb.explain.selectors.miss import Miss, MissReason, is_positional, naming_parts
from jsoup_nb.explain.selectors.tree import SearchedTree
from jsoup_nb.explain.selectors.wording import code

_MOST_COMPOUNDS = 6  # how far back from the dead end the fault is looked for
_MOST_CORRECTIONS = 4


def _misses(tree: SearchedTree, query: str, funnel: Funnel) -> Iterator[Miss]:
    """The compound where the matches ran out, then each before it while the rest of the chain holds from there."""
    stage = funnel.dead_end
    last = funnel.stages[-1 if stage is None else stage]
    candidates: list[Node] | None = None
    for index in range(last.compound, -1, -1):
        compound = funnel.selector.compounds[index]
        parts, reached = list(compound.parts), set(funnel.after(index))
        if candidates is None:
            candidates = tree.all_nodes if compound.selects_leaves else tree.all_elements
            if stage is not None and is_positional(last.part):  # a repair changes positions too
                parts, reached = (
                    [part for part in parts if not is_positional(part)],
                    set(funnel.stages[stage - 1].nodes if stage else tree.nodes),
                )
        found = tree.passing(candidates, parts, compound.selects_leaves) if parts else []
        targets = [node for node in found if node not in reached]
        yield Miss(tree, query, funnel, index, targets, stage if index == last.compound else None)
        earlier = backward(found, funnel.symbol_before(index))
        if not earlier:
            return
        candidates = [node for node in tree.all_elements if node in earlier]


def explained(
    tree: SearchedTree, query: str, funnel: Funnel, earlier: since.EarlierPage | None
) -> tuple[MissReason | None, str | None]:
    """The reason for one selector, and a better one if there is any."""
    change = earlier.reason(query) if earlier and earlier.matched(query) else None
    if change and change.rewrites:
        return change, change.rewrites[0]
    if funnel.matches:
        return reason_for_near_miss(tree, query, funnel), None
    reason = reason_for_dead_end(tree, query, funnel)
    if change is None:
        return reason, corrected(tree, reason)
    # What it found is gone, so a query that finds something else would be no repair.
    is_about_query = reason.kind in ("absent", "misspelt", "elsewhere", "renamed")
    return change if is_about_query else replace(reason, message=f"{change.message} {reason.message}"), None


def reason_for_dead_end(tree: SearchedTree, query: str, funnel: Funnel) -> MissReason:
    misses = list(islice(_misses(tree, query, funnel), _MOST_COMPOUNDS))
    miss = misses[0]
    part = miss.part
    if isinstance(part, syntax.ListPseudo) and part.name == "has":
        inner = tree.funnel(part.selectors.selectors[0], miss.survivors)
        if inner.dead_end is not None:
            return reason_for_dead_end(tree, query, inner)
    # A tag in a comment cannot tell whether a pseudo-class would have held of it.
    is_by_name = _is_told_by_the_source(part)
    lost = missing_tags.MissingTags(miss)
    return (
        other_libraries.parsel_text(miss)
        or other_libraries.quotes_in_argument(miss)
        or scripts.read_without_scripting(tree, query, [])
        or _noscript_and_script(tree, query, funnel)
        or next(filter(None, map(misplaced.in_the_way, misses)), None)
        or next(filter(None, map(misplaced.repaired, misses)), None)
        or values.misread_text(miss)
        or (lost.reason(only_errors=True) if is_by_name or is_positional(part) else None)
        or values.misread_attribute(miss)
        or out_of_reach.in_inner_root(miss)
        or _lost_further_on(miss)
        or since.rehashed(miss)
        or scripts.empty_container(miss)
        or spelling.not_implied(miss)
        or (lost.reason() if is_by_name and (miss.symbol == " " or not miss.targets) else None)
        or spelling.misspelt(miss)
        or scripts.empty_container(miss, placeholders=True)
        or since.rehashed(miss, guess=True)
        or scripts.empty_page(miss)
        or spelling.elsewhere(miss)
        or spelling.absent(miss)
    )


def _noscript_and_script(tree: SearchedTree, query: str, funnel: Funnel) -> MissReason | None:
    """Read as a browser reads <noscript>, the query gets further, and then meets a container that is empty."""
    if (root := scripts.root_with_scripting(tree)) is None or funnel.start is not None:
        return None
    other = SearchedTree(root)
    theirs = other.funnel(funnel.selector)
    if theirs.dead_end is None or theirs.dead_end <= (funnel.dead_end or 0):
        return None
    if (empty := scripts.empty_container(next(_misses(other, query, theirs)), placeholders=True)) is None:
        return None
    cause, places = scripts.noscript_cause(tree, root)
    message = f"There are two causes. {cause} Parse with {code('scripting=True')} to get a browser's tree. "
    return MissReason(empty.kind, f"{message}There, {empty.message}", places + empty.places)


def _is_told_by_the_source(part: syntax.Part | None) -> bool:
    return not isinstance(part, syntax.Pseudo) or isinstance(part, syntax.TextPseudo)


def _lost_further_on(miss: Miss) -> MissReason | None:
    """In `table tr` with no table, what matters is that the rows were dropped for the want of one."""
    tree, compounds = miss.tree, miss.funnel.selector.compounds
    for index in range(miss.index + 1, len(compounds))[:_MOST_COMPOUNDS] if not miss.targets else ():
        parts = naming_parts(compounds[index])
        if parts and not tree.passing(tree.all_elements, parts):
            reason = missing_tags.MissingTags(Miss(tree, miss.query, miss.funnel, index, [])).reason(
                only_errors=True
            )
            if reason is not None and reason.kind == "dropped":
                return replace(reason, message=f"Nothing matches {code(miss.compound.text)}. {reason.message}")
    return None


def reason_for_near_miss(tree: SearchedTree, query: str, funnel: Funnel) -> MissReason | None:
    """For a selector that does match: a mistake in the markup that keeps it from matching more."""
    errors = getattr(tree.top, "_errors", None)
    if errors is not None and not errors and not errors.omitted:
        return None
    if reason := scripts.read_without_scripting(tree, query, funnel.matches):
        return reason
    misses = list(islice(_misses(tree, query, funnel), _MOST_COMPOUNDS))
    repairs = (misplaced.repaired(miss, only_errors=True) for miss in misses)
    reason = next(filter(None, repairs), None) or misplaced.in_the_way(misses[0], only_errors=True)
    if reason is None and all(map(_is_told_by_the_source, misses[0].compound.parts)):
        reason = missing_tags.MissingTags(misses[0]).reason(only_errors=True)
    return reason


def corrected(tree: SearchedTree, reason: MissReason, corrections_left: int = _MOST_CORRECTIONS) -> str | None:
    """The proposal that finds the targets with the fewest other matches; failing that, one corrected further."""
    targets = set(reason.targets)
    matching: list[tuple[int, int, str]] = []
    unfinished: list[tuple[str, Funnel]] = []
    for query in dict.fromkeys(reason.rewrites):
        try:
            funnel = tree.funnel(parse(query).selectors[0])
        except SelectorError:
            continue
        # The stages that end a compound; the targets should be at one of them.
        ends = {stage.compound: stage.nodes for stage in funnel.stages}.values()
        fits = [(-len(targets.intersection(nodes)), len(nodes)) for nodes in ends if not targets.isdisjoint(nodes)]
        if targets and not fits and ":has(" not in query.lower():
            continue
        if funnel.matches:
            matching.append((*min(fits, default=(0, 0)), query))
        else:
            unfinished.append((query, funnel))
    if matching:
        return min(matching, key=lambda each: each[:2])[2]
    for query, funnel in unfinished[:1] if corrections_left else ():
        return corrected(tree, reason_for_dead_end(tree, query, funnel), corrections_left - 1)
    return None
