"""Tries the kinds of reason in order, the best evidence first, and checks the queries that they propose."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

from jsoup_nb.css import syntax
from jsoup_nb.css.errors import SelectorError
from jsoup_nb.css.parsing import parse
from jsoup_nb.dom.node import Node
from jsoup_nb.explain.selectors import losses, placement, spelling, values
from jsoup_nb.explain.selectors.case import Case, Cause, Page, code, is_positional, naming_parts
from jsoup_nb.explain.selectors.funnel import Funnel, backward

_MOST_JOINTS = 6  # how far back from the dead end the fault is looked for
_MOST_MENDS = 4


def _joints(page: Page, query: str, funnel: Funnel) -> Iterator[Case]:
    """The compound where the matches ran out, then each before it while the rest of the chain holds from there."""
    stage = funnel.dead_end
    last = funnel.stages[-1 if stage is None else stage]
    candidates: list[Node] | None = None
    for index in range(last.compound, -1, -1):
        compound = funnel.selector.compounds[index]
        parts, reached = list(compound.parts), set(funnel.after(index))
        if candidates is None:
            candidates = page.all_nodes if compound.selects_leaves else page.all_elements
            if stage is not None and is_positional(last.part):  # a repair changes positions too
                parts, reached = (
                    [part for part in parts if not is_positional(part)],
                    set(funnel.stages[stage - 1].nodes if stage else page.nodes),
                )
        found = page.passing(candidates, parts, compound.selects_leaves) if parts else []
        targets = [node for node in found if node not in reached]
        yield Case(page, query, funnel, index, targets, stage if index == last.compound else None)
        earlier = backward(found, funnel.symbol_before(index))
        if not earlier:
            return
        candidates = [node for node in page.all_elements if node in earlier]


def cause_of_dead_end(page: Page, query: str, funnel: Funnel) -> Cause:
    joints = list(islice(_joints(page, query, funnel), _MOST_JOINTS))
    case = joints[0]
    part = case.part
    if isinstance(part, syntax.ListPseudo) and part.name == "has":
        inner = page.funnel(part.selectors.selectors[0], case.survivors)
        if inner.dead_end is not None:
            return cause_of_dead_end(page, query, inner)
    # A tag in a comment cannot tell whether a pseudo-class would have held of it.
    is_by_name = _is_told_by_the_source(part)
    lost = losses.Losses(case)
    return (
        next(filter(None, map(placement.in_the_way, joints)), None)
        or next(filter(None, map(placement.repaired, joints)), None)
        or values.misread_text(case)
        or (lost.cause(only_errors=True) if is_by_name or is_positional(part) else None)
        or values.misread_attribute(case)
        or losses.in_template(case)
        or _lost_further_on(case)
        or spelling.not_implied(case)
        or (lost.cause() if is_by_name and (case.symbol == " " or not case.targets) else None)
        or spelling.misspelt(case)
        or spelling.elsewhere(case)
        or spelling.absent(case)
    )


def _is_told_by_the_source(part: syntax.Part | None) -> bool:
    return not isinstance(part, syntax.Pseudo) or isinstance(part, syntax.TextPseudo)


def _lost_further_on(case: Case) -> Cause | None:
    """In `table tr` with no table, what matters is that the rows were dropped for the want of one."""
    page, compounds = case.page, case.funnel.selector.compounds
    for index in range(case.index + 1, len(compounds))[:_MOST_JOINTS] if not case.targets else ():
        parts = naming_parts(compounds[index])
        if parts and not page.passing(page.all_elements, parts):
            cause = losses.Losses(Case(page, case.query, case.funnel, index, [])).cause(only_errors=True)
            if cause is not None and cause.kind == "dropped":
                return replace(cause, message=f"Nothing matches {code(case.compound.text)}. {cause.message}")
    return None


def cause_of_near_miss(page: Page, query: str, funnel: Funnel) -> Cause | None:
    """For a selector that does match: a mistake in the markup that keeps it from matching more."""
    errors = getattr(page.top, "_errors", None)
    if errors is not None and not errors and not errors.omitted:
        return None
    joints = list(islice(_joints(page, query, funnel), _MOST_JOINTS))
    repairs = (placement.repaired(case, only_errors=True) for case in joints)
    cause = next(filter(None, repairs), None) or placement.in_the_way(joints[0], only_errors=True)
    if cause is None and all(map(_is_told_by_the_source, joints[0].compound.parts)):
        cause = losses.Losses(joints[0]).cause(only_errors=True)
    return cause


def mended(page: Page, cause: Cause, mends_left: int = _MOST_MENDS) -> str | None:
    """The proposal that finds the targets with the fewest strangers; failing that, one mended further."""
    targets = set(cause.targets)
    matching: list[tuple[int, int, str]] = []
    unfinished: list[tuple[str, Funnel]] = []
    for query in dict.fromkeys(cause.rewrites):
        try:
            funnel = page.funnel(parse(query).selectors[0])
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
    for query, funnel in unfinished[:1] if mends_left else ():
        return mended(page, cause_of_dead_end(page, query, funnel), mends_left - 1)
    return None
