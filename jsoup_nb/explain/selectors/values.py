"""Reasons why an attribute or a text is not what the source seems to say."""

import re
from dataclasses import replace
from html import unescape
from itertools import islice

from jsoup_nb.css import syntax
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import DataNode
from jsoup_nb.dom.node import Node
from jsoup_nb.explain.provenance.wording import capitalised
from jsoup_nb.explain.selectors.case import Case, Cause, code, described, places_of, short_selector
from jsoup_nb.explain.selectors.funnel import Funnel, onward
from jsoup_nb.explain.selectors.losses import Swallower, cover_of
from jsoup_nb.explain.selectors.placement import Repairs
from jsoup_nb.parser.drafts import Part
from jsoup_nb.parser.encoding import codec_for
from jsoup_nb.strings import excerpt

_ATTRIBUTE = re.compile(r"""([^\s"'<>/=]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s>]*))""")
_NEXT_ATTRIBUTE = re.compile(r"\s[-\w:]+\s*=")
_NEEDS_A_BACKSLASH = re.compile(r"""[()\\'"]""")
_MOST_PLACES = 50


def quoted(value: str) -> str:
    """The value as a CSS string."""
    return '"' + re.sub(r'["\\\x00-\x1f]', lambda found: f"\\{ord(found[0]):x} ", value) + '"'


def wanted_attribute(part: syntax.Part | None) -> tuple[str, str] | None:
    match part:
        case syntax.IdSelector():
            return "id", part.name
        case syntax.ClassSelector():
            return "class", part.name
        case syntax.AttributeSelector(pattern=None) if part.value and part.operator != "!=":
            return part.name.lower(), part.value
    return None


def misread_attribute(case: Case) -> Cause | None:
    """The value that the query asks for is written in a start tag, but the element did not get it."""
    wanted, part = wanted_attribute(case.part), case.part
    if wanted is None or case.page.job is None:
        return None
    assert isinstance(part, syntax.Simple)
    name, value = wanted
    stream = case.page.job.source.stream
    for element in case.survivors:
        if not isinstance(element, Element) or name not in element._attributes or not case.page.parsed(element):
            continue
        tag = stream[max(element._start, 0) : max(element._end, 0)]
        if value.lower() not in tag.lower() or not (reason := _misreading(case, part, element, tag, name, value)):
            continue
        actual = element._attributes[name]
        read = f'{capitalised(described(element))} has {excerpt(name)}="{excerpt(actual, 60)}". {reason}'
        if name in ("id", "class") and actual.strip():
            rewrite = short_selector(element).removeprefix(element._name)
        elif len(actual) > len(value) and actual.startswith(value):
            rewrite = f"[{name}^={quoted(value)}]"
        else:
            rewrite = f"[{name}={quoted(actual)}]"
        places = places_of([element], "this tag", case.page)
        return Cause("attribute", read, places, [case.replacing(part, rewrite)], [element])
    return None


def _misreading(case: Case, part: syntax.Simple, element: Element, tag: str, name: str, value: str) -> str:
    actual = element._attributes[name]
    written = [found for found in _ATTRIBUTE.finditer(tag) if found[1].lower() == name]
    if not written:
        return ""
    for again in written[1:]:
        twin = element._copy()
        twin._attributes[name] = again[again.lastindex or 0]
        if case.page.passing([twin], [part]):
            return f"The tag gives {excerpt(name)} twice, and the second one is dropped."
    first = written[0]
    if actual.startswith(value) and re.match(r"\s*/?>.*<|\s+[-\w:]+=$", actual[len(value) :], re.DOTALL):
        return "The value has no closing quote, so it runs on to the next quote."
    if value in first[first.lastindex or 0] and value not in actual and "&" in value:
        return "Character references in a value are decoded."
    meant = _NEXT_ATTRIBUTE.split(tag[first.start(first.lastindex or 0) :], maxsplit=1)[0]
    if value.lower() in meant.lower() and value.lower() not in actual.lower():
        if first[4] is not None:
            return "A value with no quotes ends at the first space, and the rest became other attributes."
        if any(quote in other for other in element._attributes for quote in "\"'"):
            return "A quote inside the value ends it early, and the rest became other attributes."
    return ""


def misread_text(case: Case) -> Cause | None:
    """The text that `:contains` asks for is in the source, but the elements that are left do not hold it."""
    part, job = case.part, case.page.job
    if not isinstance(part, syntax.TextPseudo) or job is None or not part.text.strip():
        return None
    pattern = re.compile(r"\s+".join(map(re.escape, part.text.split())), re.IGNORECASE)
    found = list(islice(pattern.finditer(job.source.stream), _MOST_PLACES))
    if not found:
        return _misdecoded(case, part)
    found.sort(key=lambda match: match[0] != part.text)  # a link's text is likelier meant than its lower-case URL
    return _decoded(case, part) or _in_data(case, part) or _elsewhere(case, part, found)


def _misdecoded(case: Case, part: syntax.TextPseudo) -> Cause | None:
    top = case.page.top
    encoding = getattr(top, "encoding", None)
    if encoding is None or part.text.isascii():
        return None
    source = getattr(top, "source", "")
    whole = part.text.encode("utf-8", "replace").decode(codec_for(encoding), "replace")
    garbled = whole.partition("\ufffd")[0]
    if len(garbled) > 2 and garbled not in source:
        garbled = garbled[:-1]  # the last bytes may have joined those that follow them in the page
    if garbled.isascii() or garbled in part.text or garbled not in source:
        return None
    shown = excerpt(garbled + "…" * (garbled != whole))
    return Cause(
        "encoding",
        f'The page holds this text in UTF-8, but was read as {encoding}, which gives "{shown}". '
        'Parse it with encoding="utf-8".',
    )


def _decoded(case: Case, part: syntax.TextPseudo) -> Cause | None:
    decoded = unescape(part.text)
    holders = case.page.passing(case.survivors, [replace(part, text=decoded)]) if decoded != part.text else []
    if not holders:
        return None
    message = f'The text has a character reference in it, and reads "{excerpt(decoded, 60)}" in the tree.'
    argument = _NEEDS_A_BACKSLASH.sub(r"\\\g<0>", decoded)
    rewrite = case.replacing(part, f":{part.name}({argument})")
    return Cause("text", message, places_of(holders[-1:], "holds it", case.page), [rewrite], holders)


def _in_data(case: Case, part: syntax.TextPseudo) -> Cause | None:
    inside = onward(case.survivors, ">", None) if part.name != "containsData" else ()
    for node in inside:
        if isinstance(node, DataNode) and part.text.lower() in node.data.lower() and node._parent:
            rewrite = case.replacing(part, f":containsData({case.text_of(part).partition('(')[2]}")
            message = (
                f"What {described(node._parent)} holds is data, not text for a reader: "
                f"{code(f':{part.name}')} skips it and {code(':containsData')} reads it."
            )
            return Cause(
                "text", message, places_of([node._parent], "holds it", case.page), [rewrite], [node._parent]
            )
    return None


def _elsewhere(case: Case, part: syntax.TextPseudo, found: list[re.Match[str]]) -> Cause | None:
    page, history = case.page, case.page.history
    if history is None:
        return None
    swallower = Swallower(page, history)
    near: set[Node] = {*case.survivors, *onward(case.survivors, " ", None)}
    for match in found:
        cover = cover_of(history, match.start())
        is_near = page.by_number.get(cover.host) in near and cover.kind is Part.COMMENT
        is_text = cover.kind is Part.CHARACTERS and not _holds_raw_text(page.by_number.get(cover.host))
        if not is_text and (is_near or swallower.is_mistake(cover)):
            words = page.wording()
            subject = f'The text "{excerpt(part.text)}" at {words.point(*match.span(), "the text")}'
            return Cause("swallowed", swallower.tell(words, subject, match.start(), cover), words.places)
    # As far as moving and closing go, `p:contains(x)` is `p ::text`.
    texts = [
        node
        for node in page.all_nodes
        if node._is_text and node not in near and any(node._start <= match.start() < node._end for match in found)
    ]
    selector = syntax.Complex(
        part.start, part.end, None, (syntax.Compound(part.start, part.end, (), "::text", True),), (), 0
    )
    cause = Repairs(Case(page, case.query, Funnel(selector, case.survivors, []), 0, texts), history).cause()
    if cause is not None:
        holder = cause.targets[0]._parent
        cause.rewrites, cause.targets = [], []
        if holder is not None and not holder._is_root:
            cause.message += f" The text is in {code(holder.css_selector)}."
    return cause


def _holds_raw_text(element: Node | None) -> bool:
    return element is not None and (
        isinstance(element._first, DataNode) or element.node_name in ("title", "textarea")
    )
