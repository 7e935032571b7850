"""Reasons why a browser that runs scripts has another tree: it reads <noscript> as text, and fills containers."""

import re

from jsoup_nb.css import syntax
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.explain.provenance.wording import Place
from jsoup_nb.explain.selectors.miss import Miss, MissReason
from jsoup_nb.explain.selectors.tree import SearchedTree, identity
from jsoup_nb.explain.selectors.wording import code, described, places_of, short_selector
from jsoup_nb.names import VOID_ELEMENTS, names
from jsoup_nb.strings import capitalised, counted

_NOT_CONTENT = names("script noscript style template link")
_HEADERS = names("h1 h2 h3 h4 h5 h6 header legend summary caption thead th")
_RUNNABLE = re.compile(r"|module|.*(?:java|ecma)script.*|text/babel", re.IGNORECASE)
_PLACEHOLDER = re.compile(r"loading|spinner|skeleton|please wait|enable javascript", re.IGNORECASE)
_MOST_IN_A_PLACEHOLDER = 30  # nodes
_LONGEST_SHELL = 200  # letters on a page that is only a frame for its scripts


def read_without_scripting(tree: SearchedTree, query: str, matches: list[Node]) -> MissReason | None:
    """The query finds something else, or finds anything at all, once <noscript> is read as a browser reads it."""
    root = root_with_scripting(tree)
    if root is None or not (theirs := root.select_nodes(query)):
        return None
    if set(map(identity, theirs)) <= set(map(identity, matches)):
        return None
    unedited = tree.root_parsed_again(scripting=False)
    if unedited is None or set(map(identity, theirs)) <= set(map(identity, unedited.select_nodes(query))):
        return None
    cause, places = noscript_cause(tree, root)
    message = (
        f"{cause} A browser with scripting on reads all in a <noscript> as text, and there the query matches "
        f"{counted(len(theirs), 'element' if theirs[0]._is_element else 'node')}"
        f"{', and not the same as here' if matches else ''}. "
        f"Parse with {code('scripting=True')} to get that tree."
    )
    return MissReason("scripting", message, places)


def root_with_scripting(tree: SearchedTree) -> Element | None:
    if not tree.job or tree.job.xml or tree.job.scripting or not tree.has_noscript:
        return None
    return tree.root_parsed_again(scripting=True)


def noscript_cause(tree: SearchedTree, root: Element) -> tuple[str, list[Place]]:
    if not (escape := _escape(tree, root)):
        return "Here the markup in a <noscript> is read as elements.", []
    noscript, node = escape
    is_in_head = noscript._parent is not None and noscript._parent.node_name == "head"
    effect = "ends the head and goes into the body" if is_in_head else "ends up outside it"
    cause = (
        f"{capitalised(described(node))} cannot stay in {described(noscript)}, so it {effect}, "
        "which changes the places of what follows."
    )
    return cause, places_of([noscript], "text, to a browser", tree) + places_of([node], "comes out of it", tree)


def _escape(tree: SearchedTree, root_with_scripting: Element) -> tuple[Node, Node] | None:
    """The first <noscript> that does not hold all that is written in it, and what came out."""
    theirs = (node for node in root_with_scripting.root._nodes() if node.node_name == "noscript")
    ends = {each._start: each.last_child._end for each in theirs if each.last_child}
    noscript, end, inside = None, -1, set()
    for node in tree.all_nodes:
        is_written = node._origin != "implied" and (node._is_element or node.node_value.strip())
        if noscript is not None and is_written and noscript._start < node._start < end and node not in inside:
            return noscript, node
        if node.node_name == "noscript" and node._start in ends:
            noscript, end, inside = node, ends[node._start], set(node._nodes())
    return None


def empty_container(miss: Miss, *, placeholders: bool = False) -> MissReason | None:
    """The query looks inside elements that have nothing in them, on a page that has a script.

    With `placeholders`, a spinner or "Loading…" counts as nothing.
    """
    for containers in _looked_into(miss):
        if containers and all(
            _is_empty(each, placeholders) or _has_only_a_header(each, miss) for each in containers
        ):
            return _tell_empty(miss, containers)
    return None


def empty_page(miss: Miss) -> MissReason | None:
    """The query names no container, but the page has hardly any text, and an empty element with an id."""
    tree = miss.tree
    if miss.targets or miss.index or not _scripts(tree) or len(tree.root.text) > _LONGEST_SHELL:
        return None
    mounts = (
        each
        for each in tree.elements
        if isinstance(each, Element) and each._name in ("div", "main") and each.id and _is_empty(each, True)
    )
    reason = _tell_empty(miss, [mount]) if (mount := next(mounts, None)) else None
    if reason is not None:
        reason.message = (
            f"Nothing matches {code(miss.compound.text)}, and the page has little text. {reason.message}"
        )
    return reason


def _looked_into(miss: Miss) -> list[list[Node]]:
    """The matches of each compound that the target was to be inside, the outermost first."""
    found = []
    if isinstance(miss.part, syntax.TextPseudo | syntax.RegexPseudo) and miss.part is not miss.compound.parts[0]:
        found.append(miss.survivors)
    for index in range(miss.index, -1, -1):
        if miss.funnel.symbol_before(index) not in " >":
            break
        found.append(miss.funnel.before(index) or [miss.tree.root])
    return found[::-1]


def _is_empty(container: Node, placeholders: bool) -> bool:
    if (
        not isinstance(container, Element)
        or container._name in VOID_ELEMENTS | _NOT_CONTENT
        or container.shadow_root
    ):
        return False
    held: list[Node] = []
    pending = [container._first]
    while pending and len(held) <= _MOST_IN_A_PLACEHOLDER:
        if (node := pending.pop()) is not None:
            pending.append(node._next)
            if node._is_element and node.node_name not in _NOT_CONTENT:
                pending.append(node._first)
                held.append(node)
            elif node._is_text and node.node_value.strip():
                held.append(node)
    if not placeholders or not held or len(held) > _MOST_IN_A_PLACEHOLDER:
        return not held
    texts = [node.node_value for node in held if node._is_text]
    labels = [node._label() for node in held if isinstance(node, Element)]
    return all(map(_PLACEHOLDER.search, texts)) if texts else any(map(_PLACEHOLDER.search, labels))


def _has_only_a_header(container: Node, miss: Miss) -> bool:
    """A table's headings or a box's title, where the query seeks something else."""
    last = miss.funnel.selector.compounds[-1].parts[0]
    if not isinstance(container, Element) or container._is_root or container._name in _HEADERS | {"tr"}:
        return False
    if isinstance(last, syntax.TypeSelector) and last.name in _HEADERS:
        return False
    pending, has_header = container.child_nodes, False
    while pending:
        node = pending.pop()
        if node.node_name in _HEADERS:
            has_header = True
        elif node.node_name in VOID_ELEMENTS - {"col", "link", "hr", "br"} or (
            node._is_text and node.node_value.strip()
        ):
            return False
        elif node._is_element and node.node_name not in _NOT_CONTENT:
            pending += node.child_nodes
    return has_header


def _scripts(tree: SearchedTree) -> list[Element]:
    return [
        each
        for each in tree.all_elements
        if isinstance(each, Element) and each._name == "script" and _RUNNABLE.fullmatch(each.attr("type").strip())
    ]


def _tell_empty(miss: Miss, containers: list[Node]) -> MissReason | None:
    tree, container = miss.tree, containers[0]
    assert isinstance(container, Element)
    scripts = _scripts(tree)
    if not scripts or not tree.parsed(container) or _was_emptied(tree, container):
        return None
    state = "is empty" if _is_empty(container, False) else "holds only a placeholder"
    state = state if _is_empty(container, True) else "holds only its header"
    others = (
        f", like {counted(len(containers) - 1, 'other')} that the query looks in" if len(containers) > 1 else ""
    )
    naming = [each for each in scripts if container.id and container.id in each.data]
    message = (
        f"{code(short_selector(container))}, {described(container)}, {state} in the source{others}. A script "
        "probably fills it in a browser, and no script is run here. Parse the page as a browser has rendered it, "
        "or fetch the data that the script loads."
    )
    places = places_of([container], state, tree) + places_of(naming[:1], "names it", tree)
    return MissReason("empty-container", message, places)


def _was_emptied(tree: SearchedTree, container: Element) -> bool:
    """By an edit, that is."""
    unedited = tree.root_parsed_again(scripting=bool(tree.job and tree.job.scripting))
    twins = (
        (each for each in unedited.get_all_elements() if identity(each) == identity(container)) if unedited else ()
    )
    return any(twin.text != container.text and not _is_empty(twin, True) for twin in twins)
