"""Reasons that lie in the query: a name that nothing has, or parts that no one element has together."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from difflib import get_close_matches
from itertools import islice

from jsoup_nb.css import escape_identifier, escape_tag_name, syntax
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.tag import BLOCKS
from jsoup_nb.explain.selectors.funnel import backward, onward
from jsoup_nb.explain.selectors.miss import Miss, MissReason, has_id_or_class, is_positional
from jsoup_nb.explain.selectors.tree import SearchedTree
from jsoup_nb.explain.selectors.values import quoted
from jsoup_nb.explain.selectors.wording import code, described, places_of, short_selector
from jsoup_nb.names import HTML, VOID_ELEMENTS, names
from jsoup_nb.strings import capitalised, counted, excerpt, listed

# A query that names one of these means it, however like another name it is.
_REAL_TAGS = (BLOCKS[HTML] | VOID_ELEMENTS) | names(
    """a abbr audio b button canvas cite code data del em font i iframe ins label legend mark object optgroup
    option picture s select small span strong sub summary sup svg textarea time u var video"""
)
_ADDED_BY_BROWSERS = names("html head body tbody colgroup")
_RELATIONS = {" ": "inside", ">": "a child of", "+": "straight after", "~": "a later sibling of"}
_NOUNS = {"": "tag name", "#": "id", ".": "class", "[": "attribute"}
_MOST_NAMES = 20_000
_LONGEST = 200
_MOST_LOOKED_BACK = 5


def _names(nodes: Iterable[Node], sign: str) -> Counter[str]:
    readers: dict[str, Callable[[Element], Iterable[str]]] = {
        "": lambda element: [element._name],
        "#": lambda element: filter(None, [element._attributes.get("id")]),
        ".": lambda element: element._attributes.get("class", "").split(),
        "[": lambda element: element._attributes,
    }
    return Counter(
        name for node in nodes if isinstance(node, Element) and not node._is_root for name in readers[sign](node)
    )


def is_known_name(tree: SearchedTree, word: str) -> bool:
    """Was it likelier meant as a name in the markup than as a word of the text? "Summary" was not."""
    if word in _REAL_TAGS or (word.upper() == word and word.lower() in _REAL_TAGS):
        return True
    tags = map(str.lower, _names(tree.all_elements, ""))
    return word.lower() in tags or any(word in _names(tree.all_elements, sign) for sign in "#.")


def _written(sign: str, name: str) -> str:
    return sign + escape_identifier(name) if sign else escape_tag_name(name).replace("\\:", "|", 1)


def _nearest(word: str, known: Counter[str]) -> str | None:
    """Another case or prefix first, then two letters swapped, then the most alike; the commonest breaks a tie."""
    lowered: dict[str, str] = {}
    for name, _ in known.most_common():
        lowered.setdefault(name.lower(), name)
    word = word.lower()
    swapped = (word[:at] + word[at + 1] + word[at] + word[at + 2 :] for at in range(min(len(word), _LONGEST) - 1))
    prefixed = (name for name in lowered if name.partition(":")[2] == word)
    for names_ in ([word], prefixed, swapped):
        if exact := next((name for name in names_ if name in lowered), None):
            return lowered[exact]
    short = islice((name for name in lowered if len(name) <= _LONGEST), _MOST_NAMES)
    close = get_close_matches(word[:_LONGEST], list(short), 1, 0.75)
    return lowered[close[0]] if close else None


def _named(part: syntax.Part | None) -> tuple[str, str] | None:
    match part:
        case syntax.TypeSelector(name=str(name)):
            return "", f"{part.prefix}:{name}" if part.prefix else name
        case syntax.IdSelector():
            return "#", part.name
        case syntax.ClassSelector():
            return ".", part.name
        case syntax.AttributeSelector():
            return "[", part.name
    return None


def not_implied(miss: Miss) -> MissReason | None:
    """The query goes through a `<tbody>` or the like, which this tree does not have there."""
    named, selector = _named(miss.part), miss.funnel.selector
    if (
        not named
        or named[0]
        or named[1].lower() not in _ADDED_BY_BROWSERS
        or miss.index == len(selector.combinators)
    ):
        return None
    name, job = named[1].lower(), miss.tree.job
    if job and job.xml:
        reason = "An HTML parser adds one, but this was parsed as XML, where nothing is implied."
    elif name in ("tbody", "colgroup"):
        parts = "rows" if name == "tbody" else "columns"
        reason = f"The parser adds one only around {parts} written straight in a table."
    elif job and job.context:
        reason = "A fragment has no <html>, <head> or <body>."
    else:
        return None
    return MissReason("not-implied", f"There is no <{name}> here. {reason}", rewrites=miss.without_compound())


def misspelt(miss: Miss) -> MissReason | None:
    part, named = miss.part, _named(miss.part)
    if named is None or not isinstance(part, syntax.Simple) or miss.tree.passing(miss.tree.all_elements, [part]):
        return None
    sign, word = named
    noun, everywhere = _NOUNS[sign], miss.tree.all_elements
    if isinstance(part, syntax.AttributeSelector) and word.lower() in map(str.lower, _names(everywhere, "[")):
        return _misspelt_value(miss, part)
    absent = f'No element has the {noun} "{excerpt(word)}".'
    for other in ("#", ".", "") if sign != "[" else ():
        if other != sign and (other or part is miss.compound.parts[0]) and word in _names(miss.survivors, other):
            rewrite = _written(other, word)
            message = f"{absent} It is {'an' if other == '#' else 'a'} {_NOUNS[other]} here: {code(rewrite)}."
            return MissReason("misspelt", message, rewrites=[miss.replacing(part, rewrite)])
    is_meant = not sign and word.lower() in _REAL_TAGS and not miss.tree.root._xml
    for nodes in () if is_meant else (miss.survivors, everywhere):
        if nearest := _nearest(word, _names(nodes, sign)):
            rewrite = _written(sign, nearest)
            if sign == "[":
                rewrite += miss.text_of(part).partition(word)[2] or "]"
            hint = "An id must match in case too, and there" if nearest.lower() == word.lower() else "The nearest"
            message = f'{absent} {hint} is "{excerpt(nearest)}".'
            return MissReason("misspelt", message, rewrites=[miss.replacing(part, rewrite)])
    return None


def _misspelt_value(miss: Miss, part: syntax.AttributeSelector) -> MissReason | None:
    if not part.value or part.pattern or part.absolute or part.any_prefix:
        return None
    name = escape_identifier(part.name)
    values = Counter(
        node.attr(part.name) for node in miss.survivors if isinstance(node, Element) and node.has_attr(part.name)
    )
    absent = f"No element matches {code(miss.text_of(part))}."
    for value in values:
        if part.value.lower() in value.lower() and part.value.lower() != value.lower():
            rewrite = miss.replacing(part, f"[{name}*={quoted(part.value)}]")
            return MissReason(
                "misspelt", f'{absent} That is only part of "{excerpt(value, 60)}".', rewrites=[rewrite]
            )
    if nearest := _nearest(part.value, values):
        rewrite = miss.replacing(part, f"[{name}={quoted(nearest)}]")
        return MissReason(
            "misspelt", f'{absent} The nearest value is "{excerpt(nearest, 60)}".', rewrites=[rewrite]
        )
    if not values:
        return None
    commonest = listed([f'"{excerpt(value)}"' for value, _ in values.most_common(3)], len(values))
    return MissReason(
        "absent", f"{absent} The {'value here is' if len(values) == 1 else 'values here are'} {commonest}."
    )


def elsewhere(miss: Miss) -> MissReason | None:
    """The compound does match something, and the parser had no hand in its being out of reach."""
    if not miss.targets or is_positional(miss.part):
        return None
    tree, compound = miss.tree, code(miss.compound.text)
    within = set(tree.nodes)
    targets = [node for node in miss.targets if node in within]
    if not targets:
        message = f"{compound} matches only outside {described(tree.root)}, which the search cannot leave."
        is_around = not backward([tree.root], " ").isdisjoint(miss.targets)  # then it holds without being said
        rewrites = miss.without_compound() if is_around else []
        return MissReason("elsewhere", message, places_of(miss.targets[:1], "outside", tree), rewrites)
    # Those inside what the longest start of the query matches are the likeliest to be meant.
    for index in range(miss.index - 1, -1, -1)[:_MOST_LOOKED_BACK]:
        below = set(onward(miss.funnel.after(index), " ", None))
        if inside := [node for node in targets if node in below]:
            targets = inside
            break
    target, left = targets[0], code(miss.left_text) if miss.index else "what the search sets out from"
    path = " > ".join(_path(target))
    message = (
        f"{compound} matches {counted(len(miss.targets), 'node' if miss.compound.selects_leaves else 'element')}, "
        f"but none that is {_RELATIONS[miss.symbol]} {left}. {capitalised(described(target))} is in "
        f"{code(path) if path else described(tree.top)}."
    )
    loosened = [miss.joined_by(" " if miss.symbol == ">" else " ~ ")] if miss.symbol in ">+" else []
    # Any <span> that merely comes after a container has nothing to do with the one sought in it.
    ways = miss.ways_to(target, beside=miss.symbol in "+~" or has_id_or_class(miss.compound))
    if miss.index and not has_id_or_class(miss.funnel.selector.compounds[miss.index - 1]):
        ways.insert(1, miss.joined_by(" + "))
    rewrites = list(filter(miss.keeps_its_names, [*loosened, *ways]))
    return MissReason("elsewhere", message, places_of([target], "matches, but elsewhere", tree), rewrites, targets)


def _path(node: Node) -> Iterator[str]:
    above: list[Node] = []
    while node._parent is not None and not node._parent._is_root and len(above) < 3:
        above.append(node := node._parent)
    return map(short_selector, reversed(above))


def absent(miss: Miss) -> MissReason:
    """All that can be said when no other reason fits."""
    part, tree = miss.part, miss.tree
    assert part is not None
    if not isinstance(part, syntax.Simple):
        kin = "a child" if miss.symbol in " >" else "a later sibling"
        left = f"that matches {code(miss.left_text)}" if miss.index else "that the search sets out from"
        return MissReason("absent", f"Nothing {left} has {kin}{' element' * (not miss.compound.selects_leaves)}.")
    written = miss.text_of(part)
    is_first = part is miss.compound.parts[0]
    lead = miss.query[miss.funnel.selector.start : part.start].strip()
    if isinstance(part, syntax.Pseudo | syntax.NodeSelector):
        left = f"{counted(len(miss.survivors), 'node' if miss.compound.selects_leaves else 'element')}"
        message = (
            f"{code(written)} rules out the {left} left by {code(lead)}."
            if lead
            else f"Nothing matches {code(written)}."
        )
        rewrites = []
        if is_positional(part) and "-child" in written and not is_first:
            message += " It counts siblings of every kind, not only those that match."
            rewrites = [miss.replacing(part, written.replace("-child", "-of-type"))]
        return MissReason("absent", message, rewrites=rewrites)
    if others := tree.passing(tree.elements, [part]):
        message = f"{code(written)} matches {counted(len(others), 'element')}, such as {described(others[0])}, but "
        message += f"none of them matches {code(miss.compound.text)}."
        alone = miss.replacing(syntax.Part(miss.compound.start, part.start), "")
        rewrites = [alone] * (not is_first and miss.keeps_its_names(alone))
        return MissReason("absent", message, places_of(others[:1], "has only that part", tree), rewrites)
    named = _named(part)
    hint = " A browser may show one that a script has added; no script is run here." * (
        named is not None and any(node.node_name == "script" for node in tree.all_elements)
    )
    return MissReason("absent", f"Nothing in this tree matches {code(written)}.{hint}")
