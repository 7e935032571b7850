"""`fields`: one row for each page, from values that the first page has."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import reduce

from jsoup_nb.dom.element import Element
from jsoup_nb.exceptions import InputError, InputTypeError, NoMatchError
from jsoup_nb.extracting.page import PageIndex
from jsoup_nb.extracting.reading import RecordField, value_in
from jsoup_nb.extracting.records import Records, pages_of
from jsoup_nb.extracting.resolving import hint_for
from jsoup_nb.extracting.values import Wanted, comparable
from jsoup_nb.extracting.ways import Risk, Way, Ways
from jsoup_nb.strings import excerpt

_MOST_WAYS, _MOST_CHECKED, _MOST_KEPT = 12, 5, 3


def fields(pages: Element | Iterable[Element], /, **examples: str | float) -> Records:
    """A row for each page, with a column for each of the `examples`, which are values on the first page.

    `pages` is a Document or several. A value may be an element's text, a part of one, an attribute, or data in a
    script. The other pages help to choose among the ways to read it. Where a page lacks it, it is `""`.

    >>> page = "<h1>{}</h1><p>Price: {} €".format
    >>> teas = fields(parse(page("Sencha", "4.50")), name="Sencha", price="4.50")
    >>> list(teas.read(parse(page("Assam", "3.20"))))
    [{'name': 'Assam', 'price': '3.20'}]
    """
    docs = pages_of(pages)
    if not docs or not examples:
        raise InputError('Give a page and at least one value that it has, as in fields(doc, title="Sencha").')
    page = PageIndex(docs[:1])
    others = docs[1 :: max(1, (len(docs) - 1) // _MOST_CHECKED)][:_MOST_CHECKED]
    learnt = {name: _learn(page, name, examples, others) for name in examples}
    return Records("", "", learnt, []).read(docs)


def _learn(page: PageIndex, name: str, examples: Mapping[str, object], others: Sequence[Element]) -> RecordField:
    example = examples[name]
    if isinstance(example, bool) or not isinstance(example, str | int | float):
        raise InputTypeError(f"The example for {name} is a text or a number, not {type(example).__name__}.")
    if not (text := str(example).strip()):
        raise InputError(f"The example for {name} is blank.")
    wanted = Wanted(text)
    ways = Ways(page, wanted, map(str, examples.values())).all()[:_MOST_WAYS]
    ways = [way for way in ways if wanted.is_all_of(str(value_in([page.root], way.field)))]
    if not ways:
        is_shown = bool(page.text.find(text))
        hint = "It is only a part of a word or of a long text." if is_shown else hint_for(page, text)
        raise NoMatchError(f"The first page has no {name} {excerpt(text, 80)!r} to learn from. {hint}")
    readings = {way: [comparable(str(value_in([doc], way.field))) for doc in others] for way in ways}
    best, *rest = sorted(ways, key=lambda way: _checked(way, readings, comparable(text)))
    kept = [best]
    for way in rest:  # a stand-in must be sound, and never contradict the best
        agrees = all(a == b or "" in (a, b) for a, b in zip(readings[way], readings[best], strict=True))
        if agrees and way.risk < Risk.TOO_MUCH and all(way.source != each.source for each in kept):
            kept.append(way)
    stand_ins = (way.field for way in reversed(kept[:_MOST_KEPT]))
    return reduce(lambda later, field: field._replace(otherwise=later), stand_ins)


def _checked(way: Way, readings: dict[Way, list[object]], example: object) -> float:
    """Its risk, once it has been tried on the other pages."""
    risk, pages = 0.0, len(readings[way])
    for at, value in enumerate(readings[way]):
        votes: Counter[object] = Counter()
        for other, values in readings.items():
            votes[values[at]] += round(100 / (5 + other.risk)) * (values[at] not in ("", example))
        if (likeliest := +votes) and value != max(likeliest, key=likeliest.__getitem__):
            risk += Risk.MISSING if value == "" else Risk.UNCHANGING if value == example else Risk.DISAGREES
    return way.risk + (risk / pages if pages else 0)
