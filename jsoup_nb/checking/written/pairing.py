"""Pairs start tags with end tags, and notes what did not pair as it should.

One tree cannot hold both `<div>` of `{% if a %}<div class=x>{% else %}<div>{% endif %}`. The first start tag and
the last end tag of such an element stand for the others, which are set aside.
"""

import sys
from dataclasses import dataclass, field
from functools import reduce
from operator import or_

from jsoup_nb.checking.templates.paths import NO_PATHS, Paths
from jsoup_nb.checking.written.conventions import Conventions
from jsoup_nb.checking.written.costs import Repair
from jsoup_nb.checking.written.edges import Edges
from jsoup_nb.checking.written.moves import Fault, Move, Moves
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.reading import Reading
from jsoup_nb.checking.written.search import as_they_stand, least_costly
from jsoup_nb.checking.written.typos import TypoKind
from jsoup_nb.checking.written.unjudged import unjudged_among
from jsoup_nb.checking.written.vocabulary import MAY_OMIT_END, ends_implicitly, lets_ends_be_omitted
from jsoup_nb.dom.element_names import KNOWN, SKELETON
from jsoup_nb.names import VOID_ELEMENTS

_EFFORT = 2_000_000  # open elements to look at in all
_LEAST_DEPTH = 40
_MOST_CONDITIONAL_FAULTS = 60  # with more, readings would mix the tests of distant blocks, which is slow


@dataclass
class Pairing:
    """A start tag with no partner is unclosed, and an end tag surplus."""

    broken: Paths  # those on which the tags do not pair as they stand
    rivals: dict[WrittenNode, Fault]
    overlaps: dict[WrittenNode, list[WrittenNode]] = field(default_factory=dict)  # what was open at an end tag
    cut_off_by: dict[WrittenNode, WrittenNode] = field(default_factory=dict)
    unmatched: dict[WrittenNode, Paths] = field(default_factory=dict)  # where a tag lacks the partner that it has
    goes_on: bool = False  # in another file


def pair_tags(reading: Reading, conventions: Conventions, edges: Edges) -> Pairing:
    """If they do not pair as they stand, a search finds the repair, with the layout as its evidence."""
    unseen = [
        WrittenNode("end" if tag.is_end else "start", code.start, code.end, tag.branch, tag.name, is_unseen=True)
        for code in reading.template.codes
        for tag in code.unpaired
    ]
    tags = [node for node in reading.nodes if node.name and node.paths and _may_pair(node)]
    if unseen:
        tags = sorted(tags + unseen, key=lambda tag: tag.start)
    rest = _without_sure_pairs(tags, set(), reading, conventions)
    options = Moves(reading, edges, conventions, deepest=max(_LEAST_DEPTH, _EFFORT // (len(rest) + 1)))
    moves, rivals = as_they_stand(options, rest), dict[WrittenNode, Fault]()
    faults = [fault for move in moves for fault in move.faults]
    if broken := reduce(or_, (fault.paths for fault in faults), NO_PATHS):
        options.doubted = {fault.tag.name for fault in faults}
        options.unjudged = unjudged_among(rest) if reading.template.codes else set()
        for move in moves:
            if move.tag and move.closes:
                move.closes[0].pair_with(move.tag)
        conventions.learn()
        for tag in tags:
            tag.partner = None
        rest = _without_sure_pairs(tags, options.doubted, reading, conventions)
        options.deepest = max(_LEAST_DEPTH, _EFFORT // (len(rest) + 1) // 10)
        if sum(fault.paths.test is not None for fault in faults) <= _MOST_CONDITIONAL_FAULTS:
            moves, rivals = least_costly(options, rest, faults, broken)
        else:
            moves = as_they_stand(options, rest)
    for tag in edges.reopened([fault.tag for move in moves for fault in move.faults if fault.is_outermost]):
        tag.may_pair_unseen = True
    return _applied(reading, moves, Pairing(broken, rivals), options.unjudged)


def _may_pair(tag: WrittenNode) -> bool:
    if tag.self_closed:
        return not tag.foreign and not tag.is_computed and tag.name not in VOID_ELEMENTS | SKELETON
    return tag.wants_partner


def _without_sure_pairs(
    tags: list[WrittenNode], doubted: set[str], reading: Reading, conventions: Conventions
) -> list[WrittenNode]:
    """Pairs the tags that are neighbours once all between them are paired. On most pages that is all."""
    rest: list[WrittenNode] = []
    for number, tag in enumerate(tags):
        at, name = len(rest), tag.name
        if tag.kind == "start":
            while rest and rest[-1].name in MAY_OMIT_END and _is_ended_by(rest[-1], tag, reading):
                rest.pop()
            if not tag.self_closed or name in doubted:
                rest.append(tag)
            continue
        while at and _is_open_at(start := rest[at - 1], tag):
            at -= 1
            if start.name != name and start.name in MAY_OMIT_END and lets_ends_be_omitted(name):
                continue
            if start.name == name and not (
                name in doubted
                and conventions.doubts(start, tag, rest[at - 1 : at] + tags[number + 1 : number + 2])
            ):
                start.pair_with(tag)
                del rest[at:]
            break
        if not tag.partner:
            rest.append(tag)
    return rest


def _is_open_at(start: WrittenNode, tag: WrittenNode) -> bool:
    return (
        start.kind == "start"
        and start.branch is tag.branch
        and not (start.self_closed or start.is_unseen or tag.is_unseen)
    )


def _is_ended_by(start: WrittenNode, tag: WrittenNode, reading: Reading) -> bool:
    if not _is_open_at(start, tag) or tag.self_closed:
        return False
    return ends_implicitly(tag.name, start.name) or (
        start.name == tag.name == "p" and reading.layout.is_outdented(tag, start)
    )


def _applied(reading: Reading, moves: list[Move], pairing: Pairing, unjudged: set[WrittenNode]) -> Pairing:
    elements: dict[WrittenNode, list[WrittenNode]] = {}  # for each tag, all that begin or end its element
    for move in moves:
        if tag := move.tag:
            tag.partner = None
            _join(elements, [tag, *move.closes])
            pairing.cut_off_by.update(dict.fromkeys(move.cuts_off, tag))
            if move.leaves_open:
                pairing.overlaps[tag] = move.leaves_open
        twins: dict[object, Fault] = {}
        for fault in move.faults:
            _note(reading, fault, move, pairing)
            key = fault.repair, fault.tag.name, fault.tag.branch.loop
            if key in twins and not twins[key].paths & fault.paths:
                _join(elements, [twins[key].tag, fault.tag])
            twins[key] = fault
    for element in {id(each): each for each in elements.values()}.values():
        is_unknown = any(tag.is_unseen or tag.is_computed or tag in unjudged for tag in element)
        _pair(sorted((tag for tag in element if not tag.is_unseen), key=lambda tag: tag.start), pairing, is_unknown)
    # Where both tags of a pair can be alone, one finding is enough.
    pairing.unmatched = {
        tag: paths
        for tag, paths in pairing.unmatched.items()
        if tag.partner and not tag.may_pair_unseen and (tag.kind == "start" or tag.partner not in pairing.unmatched)
    }
    return pairing


def _join(elements: dict[WrittenNode, list[WrittenNode]], tags: list[WrittenNode]) -> None:
    largest, *others = sorted((elements.setdefault(tag, [tag]) for tag in tags), key=len, reverse=True)
    for other in others:
        if elements[other[0]] is not largest:
            largest += other
            elements.update(dict.fromkeys(other, largest))


def _note(reading: Reading, fault: Fault, move: Move, pairing: Pairing) -> None:
    repair, tag, paths, _ = fault
    if repair is Repair.SLASH:
        reading.take_for_end_tag(tag)
    elif repair is Repair.TEXT:
        tag.kind, tag.name = "text", ""
        reading.note(TypoKind.BARE_LESS_THAN, tag.start, tag.start + 1, "&lt;")
    elif repair is Repair.ELSEWHERE:
        tag.may_pair_unseen = pairing.goes_on = True
    elif repair is Repair.RENAME:
        for start in move.closes:
            if start.name not in KNOWN and tag.name in KNOWN and "-" not in start.name:
                at = start.start + 1
                reading.note(TypoKind.MISSPELT_START_TAG, at, at + len(start.name), tag.name, start)
                start.name = tag.name
    elif repair in (Repair.UNCLOSED, Repair.SURPLUS):
        pairing.unmatched[tag] = pairing.unmatched.get(tag, NO_PATHS) | paths


def _pair(tags: list[WrittenNode], pairing: Pairing, is_unknown: bool) -> None:
    starts, ends = ([tag for tag in tags if tag.kind == kind] for kind in ("start", "end"))
    for tag in tags:
        tag.may_pair_unseen |= is_unknown
    if starts and ends:
        starts[0].pair_with(ends[-1])
    elif is_unknown and len(tags) == 1 and tags[0].name and not tags[0].is_computed:
        tags[0].set_aside(until=sys.maxsize)
    for main, *others in filter(None, (starts, ends[::-1])):
        for tag in others:
            main.last_twin, main.twins_paths = tag, main.twins_paths | tag.paths
            if tag in pairing.unmatched:
                pairing.unmatched[main] = pairing.unmatched.get(main, NO_PATHS) | pairing.unmatched.pop(tag)
            tag.twin_of = main
            tag.set_aside(until=sys.maxsize * is_unknown)
