"""Reasons why an attribute or a text is not what the source seems to say."""

import re
from dataclasses import replace
from functools import cache, partial
from html import unescape
from itertools import islice

from jsoup_nb.css import syntax
from jsoup_nb.dom.building import copy_of
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import DataNode
from jsoup_nb.dom.node import Node
from jsoup_nb.explain.facts.overruns import overrun_of
from jsoup_nb.explain.selectors.funnel import Funnel, onward
from jsoup_nb.explain.selectors.misplaced import MisplacedTargets
from jsoup_nb.explain.selectors.miss import Miss, MissReason
from jsoup_nb.explain.selectors.swallowed import tell_swallowed
from jsoup_nb.explain.selectors.wording import code, described, places_of, short_selector
from jsoup_nb.parser.encoding import codec_for
from jsoup_nb.parser.tag_parts import attributes_of_tag
from jsoup_nb.parser.tokens import CommentToken
from jsoup_nb.strings import capitalised, excerpt

_NEXT_ATTRIBUTE = re.compile(r"\s[-\w:]+\s*=")
_NEEDS_A_BACKSLASH = re.compile(r"""[()\\'"]""")
_MOST_PLACES = 50


def quoted(value: str) -> str:
    """The value as a CSS string."""
    return '"' + re.sub(r'["\\\x00-\x1f]', lambda found: f"\\{ord(found[0]):x} ", value) + '"'


def as_argument(text: str) -> str:
    """The text as `:contains` takes it."""
    return _NEEDS_A_BACKSLASH.sub(r"\\\g<0>", text)


def wanted_attribute(part: syntax.Part | None) -> tuple[str, str] | None:
    match part:
        case syntax.IdSelector():
            return "id", part.name
        case syntax.ClassSelector():
            return "class", part.name
        case syntax.AttributeSelector(pattern=None) if part.value and part.operator != "!=":
            return part.name.lower(), part.value
    return None


def misread_attribute(miss: Miss) -> MissReason | None:
    """The value that the query asks for is written in a start tag, but the element did not get it."""
    wanted, part = wanted_attribute(miss.part), miss.part
    if wanted is None or miss.tree.job is None:
        return None
    assert isinstance(part, syntax.Simple)
    name, value = wanted
    stream = miss.tree.job.source.stream
    for element in miss.survivors:
        if not isinstance(element, Element) or name not in element._attributes or not miss.tree.parsed(element):
            continue
        tag = stream[max(element._start, 0) : max(element._end, 0)]
        if value.lower() not in tag.lower() or not (reason := _misreading(miss, part, element, tag, name, value)):
            continue
        actual = element._attributes[name]
        read = f'{capitalised(described(element))} has {excerpt(name)}="{excerpt(actual, 60)}". {reason}'
        if name in ("id", "class") and actual.strip():
            rewrite = short_selector(element).removeprefix(element._name)
        elif len(actual) > len(value) and actual.startswith(value):
            rewrite = f"[{name}^={quoted(value)}]"
        else:
            rewrite = f"[{name}={quoted(actual)}]"
        places = places_of([element], "this tag", miss.tree)
        return MissReason("attribute", read, places, [miss.replacing(part, rewrite)], [element])
    return None


def _misreading(miss: Miss, part: syntax.Simple, element: Element, tag: str, name: str, value: str) -> str:
    actual = element._attributes[name]
    written = [each for each in attributes_of_tag(tag, 0, len(tag)) if each.name == name and each.value is not None]
    if not written:
        return ""
    for again in written[1:]:
        twin = copy_of(element)
        twin._attributes[name] = again.value or ""
        if miss.tree.passing([twin], [part]):
            return f"The tag gives {excerpt(name)} twice, and the second one is dropped."
    first = written[0]
    if actual.startswith(value) and re.match(r"\s*/?>.*<|\s+[-\w:]+=$", actual[len(value) :], re.DOTALL):
        return "The value has no closing quote, so it runs on to the next quote."
    if value in (first.value or "") and value not in actual and "&" in value:
        return "Character references in a value are decoded."
    meant = _NEXT_ATTRIBUTE.split(tag[first.value_start :], maxsplit=1)[0]
    if value.lower() in meant.lower() and value.lower() not in actual.lower():
        if not first.quote:
            return "A value with no quotes ends at the first space, and the rest became other attributes."
        if any(quote in other for other in element._attributes for quote in "\"'"):
            return "A quote inside the value ends it early, and the rest became other attributes."
    return ""


def misread_text(miss: Miss) -> MissReason | None:
    """The text that `:contains` asks for is in the source, but the elements that are left do not hold it."""
    part, job = miss.part, miss.tree.job
    if not isinstance(part, syntax.TextPseudo) or job is None or not part.text.strip():
        return None
    pattern = re.compile(r"\s+".join(map(re.escape, part.text.split())), re.IGNORECASE)
    found = list(islice(pattern.finditer(job.source.stream), _MOST_PLACES))
    if not found:
        return _misdecoded(miss, part)
    found.sort(key=lambda match: match[0] != part.text)  # a link's text is likelier meant than its lower-case URL
    return _decoded(miss, part) or _in_data(miss, part) or _elsewhere(miss, part, found)


def _misdecoded(miss: Miss, part: syntax.TextPseudo) -> MissReason | None:
    top = miss.tree.top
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
    shown = excerpt(garbled + ("…" if garbled != whole else ""))
    return MissReason(
        "encoding",
        f'The page holds this text in UTF-8, but was read as {encoding}, which gives "{shown}". '
        'Parse it with encoding="utf-8".',
    )


def _decoded(miss: Miss, part: syntax.TextPseudo) -> MissReason | None:
    decoded = unescape(part.text)
    holders = miss.tree.passing(miss.survivors, [replace(part, text=decoded)]) if decoded != part.text else []
    if not holders:
        return None
    message = f'The text has a character reference in it, and reads "{excerpt(decoded, 60)}" in the tree.'
    rewrite = miss.replacing(part, f":{part.name}({as_argument(decoded)})")
    return MissReason("text", message, places_of(holders[-1:], "holds it", miss.tree), [rewrite], holders)


def _in_data(miss: Miss, part: syntax.TextPseudo) -> MissReason | None:
    inside = onward(miss.survivors, ">", None) if part.name != "containsData" else ()
    for node in inside:
        if isinstance(node, DataNode) and part.text.lower() in node.data.lower() and node._parent:
            rewrite = miss.replacing(part, f":containsData({miss.text_of(part).partition('(')[2]}")
            message = (
                f"What {described(node._parent)} holds is data, not text for a reader: "
                f"{code(f':{part.name}')} skips it and {code(':containsData')} reads it."
            )
            return MissReason(
                "text", message, places_of([node._parent], "holds it", miss.tree), [rewrite], [node._parent]
            )
    return None


def _elsewhere(miss: Miss, part: syntax.TextPseudo, found: list[re.Match[str]]) -> MissReason | None:
    tree, history = miss.tree, miss.tree.history
    if history is None:
        return None
    overrun = cache(partial(overrun_of, history.record))
    near: set[Node] = {*miss.survivors, *onward(miss.survivors, " ", None)}
    for match in found:
        if (swallowing := history.record.swallowing(match.start())) is None:
            continue
        is_near = isinstance(swallowing.token, CommentToken) and tree.by_number.get(swallowing.host._number) in near
        if is_near or overrun(swallowing):
            words = tree.wording()
            subject = f'The text "{excerpt(part.text)}" at {words.point(*match.span(), "the text")}'
            return MissReason("swallowed", tell_swallowed(words, subject, match.start(), swallowing), words.places)
    # As far as moving and closing go, `p:contains(x)` is `p ::text`.
    texts = [
        node
        for node in tree.all_nodes
        if node._is_text and node not in near and any(node._start <= match.start() < node._end for match in found)
    ]
    selector = syntax.Complex(
        part.start, part.end, None, (syntax.Compound(part.start, part.end, (), "::text", True),), (), 0
    )
    reason = MisplacedTargets(
        Miss(tree, miss.query, Funnel(selector, miss.survivors, []), 0, texts), history
    ).reason()
    if reason is not None:
        holder = reason.targets[0]._parent
        reason.rewrites, reason.targets = [], []
        if holder is not None and not holder._is_root:
            reason.message += f" The text is in {code(holder.css_selector)}."
    return reason
