"""What the explorer says besides its matches: what is wrong, why nothing matches, and how to select a node."""

from typing import Any

from markupsafe import Markup

from jsoup_nb.css import escape_tag_name
from jsoup_nb.css.errors import SelectorError
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.searching.unique_selectors import tag_and_classes
from jsoup_nb.dom.shadow_root import ShadowRoot
from jsoup_nb.exceptions import InputError
from jsoup_nb.explain.selectors.result import explain_selector
from jsoup_nb.explain.selectors.wording import CODE
from jsoup_nb.strings import excerpt, visible
from jsoup_nb.views import markup as m
from jsoup_nb.views.widgets.cards import as_parts

_AROUND_THE_PLACE = 40
_MOST_REASONS = 3
_WRONG_PLACE = Markup('{}<mark class="jnb-wrong-place">{}</mark>{}')


def hint(text: str) -> list[Any]:
    return as_parts(m.block("faint", text))


def complaint(error: SelectorError, kept: str) -> list[Any]:
    """The reason, the query with the wrong character marked, and the query whose matches stay lit."""
    query, at = error.query, error.offset
    start = max(at - _AROUND_THE_PLACE, 0)
    before, after = ("…" if start else "") + visible(query[start:at]), excerpt(query[at + 1 :], _AROUND_THE_PLACE)
    quoted = m.span("literal", _WRONG_PLACE.format(before, visible(query[at : at + 1]) or " ", after))
    still = kept and m.span("faint", "Still showing " + m.span("literal", excerpt(kept, 60)))
    return as_parts(
        m.block("advice-line", m.span("error", "Not a selector. "), error._reason) + m.block("bar", quoted, still)
    )


def reasons(root: Element, query: str) -> dict[str, Any]:
    explanation = explain_selector(root, query)
    told = [*(reason._marked for reason in explanation.reasons[:_MOST_REASONS]), explanation._note]
    return {
        "said": as_parts(
            m.joined(m.block("advice-line", m.alternating(each.split(CODE))) for each in told if each)
        ),
        "offers": [[explanation.suggestion, explanation._suggested]] if explanation.suggestion else [],
    }


def selectable_element(root: Element, node: Node) -> Element:
    """The node, or the element around it. The error says why no selector can find either."""
    above: Node | None = node
    while above is not root:
        if above is None:
            raise InputError("This is in a template's content, which selectors do not enter.")
        if isinstance(above, ShadowRoot):
            raise InputError(
                "This is in a shadow root, which selectors do not enter. Explore its host's .shadow_root."
            )
        above = above._parent
    element = node if isinstance(node, Element) else node._parent
    if element is None or element._is_root:
        raise InputError("This is not an element, nor inside one.")
    return element


def selectors_for(root: Element, node: Node) -> dict[str, Any]:
    """One for the element alone, and one for all that are like it, each with its number of matches."""
    element = selectable_element(root, node)
    offers, note = [], "" if element is node else "For the element around it:"
    for query in dict.fromkeys([_selector_within(root, element), tag_and_classes(element)]):
        try:
            offers.append([query, len(root.select(query))])
        except SelectorError:
            note = "A selector for this element alone would be too long."
    return {"note": note, "offers": offers}


def _selector_within(root: Element, element: Element) -> str:
    """`css_selector` is meant for the top of the tree, which is where a leading `>` must start from."""
    query = element.css_selector
    if root._parent is None or not query.startswith(">"):
        return query
    steps = []
    while element is not root and element._parent is not None:
        steps.append(f"{escape_tag_name(element._name)}:nth-child({element.element_sibling_index + 1})")
        element = element._parent
    return " > ".join([":scope", *reversed(steps)])
