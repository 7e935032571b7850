"""`selector_for`: a short query for some examples and their look-alikes."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from jsoup_nb.dom.element import Element
from jsoup_nb.exceptions import InputError, NoMatchError
from jsoup_nb.extracting.conditions import Conditions
from jsoup_nb.extracting.families import aligned, closest_kin, family_of, under_their_heading
from jsoup_nb.extracting.page import HEADING, PageIndex
from jsoup_nb.extracting.queries import query_for
from jsoup_nb.extracting.resolving import Example, described, exclusions, index_of, places_of, resolved
from jsoup_nb.strings import listed

_ONE_NAME = 16  # characters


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
    given = resolved(page, examples)
    chosen = aligned(page, given)
    if chosen is None:
        raise NoMatchError(
            f"No one query fits {listed(described(given[:4]), len(given))}: they share no tag or class. "
            "If they are parts of one item, pass them to records()."
        )
    family = family_of(page, chosen)
    banned = [each for example in exclusions(exclude) for each in _banned(page, example, chosen, family)]
    family = narrowed(page, family, chosen, banned)
    if (kin := under_their_heading(page, family, chosen)) != family:
        query = query_for(page, kin, banned)
        if query and HEADING in query and ":nth" not in query:  # else the heading is not enough to name them
            return query
    query = checked_query(page, family, banned)
    return _closer_query(page, query, family, chosen) or query


def _closer_query(page: PageIndex, query: str, family: list[Element], chosen: list[Element]) -> str | None:
    """A query that keeps all that several examples agree in, if that can be said about as plainly as `query`."""
    if len(chosen) < 2 or not len(chosen) < len(kin := closest_kin(page, family, chosen)) < len(family):
        return None
    closer = query_for(page, kin)
    if closer is None or len(closer) > len(query) + _ONE_NAME or closer.count(":") > query.count(":"):
        return None
    return closer if list(page.root.select(closer)) == kin else None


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
        both = described(places_of(page, example)[:1])[0]
        raise InputError(f"{both} is both an example and excluded.")
    touched = set(places)
    for place in places:
        if not any(page.holds(place, each) or page.holds(each, place) for each in chosen):
            touched.update(each for each in family if page.holds(place, each) or page.holds(each, place))
    return sorted(touched, key=page.order.__getitem__)


def narrowed(page: PageIndex, family: list[Element], chosen: list[Element], banned: list[Element]) -> list[Element]:
    """Less the banned, and less those that differ from the examples in the same way, such as other adverts."""
    examples, refused = set(chosen), set(banned)
    others = [each for each in family if each not in examples]
    if not (bits := [1 << at for at, each in enumerate(others) if each in refused]):
        return family
    conditions = Conditions(page, chosen, others, focus=sum(bits))
    kept = (1 << len(others)) - 1
    for bit in bits:
        reasons = [each.spared for each in conditions.all if not each.spared & bit and each.is_reason]
        if kept & bit:
            kept &= max(reasons, key=int.bit_count, default=~bit)
    flags = f"{kept:b}"[::-1].ljust(len(others), "0")
    gone = {each for each, flag in zip(others, flags, strict=True) if flag == "0"}
    return [each for each in family if each not in gone]
