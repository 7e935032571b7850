"""Syntax from another tool: jQuery's quotes, parsel's `::text` and `::attr`, or plain text."""

import re

from jsoup_nb.css import syntax
from jsoup_nb.explain.selectors.miss import Miss, MissReason
from jsoup_nb.explain.selectors.spelling import is_known_name
from jsoup_nb.explain.selectors.tree import SearchedTree
from jsoup_nb.explain.selectors.values import as_argument
from jsoup_nb.explain.selectors.wording import code
from jsoup_nb.strings import excerpt, normalised

_QUOTED_ARGUMENT = re.compile(r"""([^(]*)\(\s*(["'])(.+)\2\s*\)""", re.DOTALL)
_ATTR = re.compile(r"""::attr\(\s*["']?([^\s"'()]+)["']?\s*\)""", re.IGNORECASE)


def quotes_in_argument(miss: Miss) -> MissReason | None:
    part = miss.part
    if not isinstance(part, syntax.TextPseudo | syntax.RegexPseudo):
        return None
    found = _QUOTED_ARGUMENT.fullmatch(miss.text_of(part))
    if found is None or miss.tree.passing(miss.tree.all_elements, [part]):  # the page may have the quotes too
        return None
    name, _, inner = found.groups()
    bare = f"{name}({as_argument(part.text.strip()[1:-1]) if isinstance(part, syntax.TextPseudo) else inner})"
    message = (
        f"The quotes are part of what {code(name)} looks for, as in jsoup; jQuery and BeautifulSoup drop them. "
        f"Write it without quotes: {code(bare)}."
    )
    return MissReason("quotes", message, rewrites=[miss.replacing(part, bare)])


def parsel_text(miss: Miss) -> MissReason | None:
    """To parsel, `h1::text` is the text in an <h1>. Here it is one node that is both."""
    first, *others = miss.compound.parts
    part = next((each for each in others if isinstance(each, syntax.NodeSelector) and each.name == "text"), None)
    if part is None or isinstance(first, syntax.NodeSelector):
        return None
    elements = miss.query[miss.funnel.selector.start : part.start]
    message = (
        f"{code(miss.compound.text)} is how parsel and Scrapy ask for an element's text. Here it asks for a node "
        f"that is both that element and a text. Use {code(f'.select({elements!r}).each_text')}, or put "
        f"{code('>')} before {code('::text')} to get the text nodes from {code('select_nodes')}."
    )
    return MissReason("parsel", message, rewrites=[miss.replacing(part, " > ::text")])


def parsel_attr(query: str, offset: int) -> MissReason | None:
    """For a query that does not parse at `offset`."""
    found = next((each for each in _ATTR.finditer(query) if each.start() <= offset < each.end()), None)
    if found is None:
        return None
    rewrite = _ATTR.sub(r"[\1]", query)
    message = (
        f"{code(found[0])} is how parsel and Scrapy ask for an attribute. Here a selector gives nodes, and the "
        f"values come from those: {code(f'.select({rewrite!r}).each_attr({found[1]!r})')}."
    )
    return MissReason("parsel", message, rewrites=[rewrite])


def plain_text(tree: SearchedTree, query: str, selectors: syntax.SelectorList | None) -> MissReason | None:
    """For a query that matches nothing, or that does not parse, in which case there are no `selectors`."""
    words = normalised(query).strip()
    if len(words) > 2 and words[0] == words[-1] and words[0] in "\"'":
        words = words[1:-1]
    if not any(map(str.isalnum, words)):
        return None
    if selectors is not None:
        compounds = (compound for selector in selectors.selectors for compound in selector.compounds)
        names = [part.name for each in compounds for part in each.parts if isinstance(part, syntax.TypeSelector)]
        if all(is_known_name(tree, name) for name in set(filter(None, names))):
            return None
    wanted = re.escape(words.lower())
    if words.isascii() and words.isalpha():  # a misspelt tag may well be part of some word
        wanted = rf"\b{wanted}\b"
    if not re.search(wanted, tree.root.text.lower()):
        return None
    message = (
        "This is text from the page, but a query is a CSS selector, which names tags, classes and ids. "
        f"To find the elements that show a text, use {code(f'.find_text({excerpt(words, 80)!r})')}."
    )
    return MissReason("plain-text", message, rewrites=[f":containsOwn({as_argument(words)})"])
