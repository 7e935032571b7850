"""`selector_for`: a short query for some examples and their look-alikes."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile
from math import inf, log2

from jsoup_nb.dom.element import Element
from jsoup_nb.exceptions import InputError, NoMatchError
from jsoup_nb.extracting.conditions import Conditions, Cost, bits, flagged
from jsoup_nb.extracting.page import HEADINGS, PageIndex
from jsoup_nb.extracting.queries import best_query, query_for
from jsoup_nb.extracting.resolving import Example, described, exclusions, index_of, places_of, resolved
from jsoup_nb.extracting.slots import slot_of
from jsoup_nb.names import CELLS
from jsoup_nb.strings import listed

_MOST_LEVELS = 30
_PHRASES = ("b", "i", "em", "strong", "code", "mark")


def selector_for(root: Element, *examples: Example, exclude: Example | Iterable[Example] = ()) -> str:
    """A short query with which `root.select` finds the examples and their look-alikes.

    `root` is the Document or Element to look in. Each of the `examples` is an Element inside it, or a text that it
    shows. One gives its natural family, and more give the family that holds them all. `exclude` takes examples of
    what the query must not find.

    >>> doc = parse("<p><a>Home</a><ul class=teas><li><a>Sencha</a><li><a>Assam</a><li class=ad><a>Win!</a></ul>")
    >>> selector_for(doc, "Sencha")
    '.teas a'
    >>> doc.select(selector_for(doc, "Sencha", exclude="Win!")).each_text
    ['Sencha', 'Assam']
    """
    page = index_of(root)
    chosen = _of_one_sort(page, resolved(page, examples))
    members = set(slot_of(page, chosen[0]).elements)
    if not members.issuperset(chosen):  # they are in different columns, or in different lists
        members = set()
        for example in chosen:
            members.update(slot_of(page, example, by_position=False).elements if example not in members else ())
    family = page.in_order(members)
    family = _likeliest(page, family, chosen) if len(chosen) > 1 else family
    banned = [each for example in exclusions(exclude) for each in _banned(page, example, chosen, family)]
    return checked_query(page, narrowed(page, family, chosen, banned), banned)


def _of_one_sort(page: PageIndex, examples: list[Element]) -> list[Element]:
    """A link, and the <b> in another link, mean links."""

    def with_wrappers(inner: Element) -> list[Element]:
        length, is_phrase = page.text.length_of(inner), inner._name in _PHRASES
        line = page.lineage(inner, 5)
        return [*line[: 1 + is_phrase], *takewhile(lambda each: page.text.length_of(each) == length, line)]

    lines = [with_wrappers(example) for example in examples]
    for step in lines[0]:
        same = [next((each for each in line if each._name == step._name), None) for line in lines]
        if None not in same:
            return list(dict.fromkeys(filter(None, same)))
    tags = {each._name for each in examples}
    if frozenset.intersection(*map(page.look, examples)) or tags <= HEADINGS or tags <= CELLS:
        return examples
    raise NoMatchError(
        f"No one query fits {listed(described(examples[:4]), len(examples))}: they share no tag or class. "
        "If they are parts of one item, pass them to records()."
    )


def _likeliest(page: PageIndex, family: list[Element], chosen: list[Element]) -> list[Element]:
    """The family, or a part of it in which the examples agree: whichever is cheapest to say and likeliest meant.

    The first example only says where to look. Each further one is likelier to have come from a smaller set.
    """

    def cost(members: list[Element]) -> float:
        query = best_query(page, members)
        return query.price + Cost.DOUBLING * (len(chosen) - 1) * log2(query.matches) if query else inf

    candidates = dict.fromkeys(
        [tuple(family), *(each for each in _agreeing(page, family, chosen) if len(each) > 2)]
    )
    return min(map(list, candidates), key=cost) if len(candidates) > 1 else family


def _agreeing(page: PageIndex, family: list[Element], chosen: list[Element]) -> Iterator[tuple[Element, ...]]:
    """Ever smaller parts of the family: those whose paths have what the examples' share, for ever more levels."""
    above, level = {each: each for each in family}, chosen
    for _ in range(_MOST_LEVELS):
        looks = {each: page.look(each) - page.stripes(each) for each in {*above.values(), *level}}
        ours, tags = {looks[each] for each in level}, {each._name for each in level}
        shared = frozenset.intersection(*ours)
        alike = {each for each in looks if looks[each] in ours or (len(ours) > 1 and shared <= looks[each])}
        # The one sibling that differs, such as a menu's current entry, is still one of them.
        others = Counter(each._parent for each in looks if each not in alike)
        lenient = {each._parent for each in level if others[each._parent] == 1 and len(level) > 1}
        if len(level) == 1 and (heading := page.heading_mark(level[0])):
            yield tuple(each for each in above if page.heading_mark(above[each]) == heading)
        above = {
            k: top for k, top in above.items() if top._name in tags and (top in alike or top._parent in lenient)
        }
        yield tuple(above)
        parents = list(dict.fromkeys(map(page.parent, level)))
        if len({each and each._name for each in parents}) > 1 or None in parents or set(level) & set(parents):
            break  # at the root, or the examples lie at different depths
        level = list(filter(None, parents))
        above = {each: parent for each, top in above.items() if (parent := page.parent(top))}


def checked_query(page: PageIndex, family: Sequence[Element], banned: Sequence[Element] = ()) -> str:
    if query := query_for(page, family, banned):
        return query
    # Nothing that the family shares sets the banned apart, so each is named.
    query, refused = query_for(page, family) or "*", set(banned)
    for element in banned:
        if element in page.root.select(query):
            query += f":not({query_for(page, [element], family) or element.css_selector})"
    found = set(page.root.select(query))
    if not found.issuperset(family) or found & refused:
        without = listed(described(banned[:3]), len(banned))
        raise NoMatchError(f"No query finds {described(family[:1])[0]} and its look-alikes without {without}.")
    return query


def _banned(page: PageIndex, example: object, chosen: list[Element], family: list[Element]) -> list[Element]:
    """What is excluded, and the members of the family that it lies in or around."""
    places = [place for place in places_of(page, example) if place not in chosen]
    if not places:
        raise InputError(f"{described(places_of(page, example)[:1])[0]} is both an example and excluded.")
    touched = set(places)
    for place in places:
        if not any(page.overlap(place, each) for each in chosen):
            touched.update(each for each in family if page.overlap(place, each))
    return page.in_order(touched)


def narrowed(page: PageIndex, family: list[Element], chosen: list[Element], banned: list[Element]) -> list[Element]:
    """Less the banned, and less those that differ from the examples in the same way, such as other adverts."""
    refused = set(banned)
    if not (focus := bits(each in refused for each in family)):
        return family
    # A name could be why a user leaves something out. A position, or having a title, is likelier to be chance.
    conditions = Conditions(page, chosen, family, focus).all
    reasons = [each.false_matches for each in conditions if each.kind <= Cost.NEGATION]
    kept = (1 << len(family)) - 1
    for bit in (1 << at for at in flagged(focus)):
        if kept & bit:
            kept &= max((each for each in reasons if not each & bit), key=int.bit_count, default=~bit)
    return [family[at] for at in flagged(kept)]
