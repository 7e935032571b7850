"""The reason that a match is where selectors do not go: in a template's content, or in a shadow root."""

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.explain.facts.patches import patch_name
from jsoup_nb.explain.provenance.templates import in_a_browser
from jsoup_nb.explain.selectors.funnel import onward
from jsoup_nb.explain.selectors.miss import Miss, MissReason, naming_parts
from jsoup_nb.explain.selectors.wording import code, described, places_of
from jsoup_nb.strings import capitalised


def in_inner_root(miss: Miss) -> MissReason | None:
    tree = miss.tree
    reached = miss.left.union(onward(miss.left, " ", None))
    holders = [node for node in reached if isinstance(node, Element) and (node.content or node.shadow_root)]
    holders.sort(key=lambda node: node._start)
    for outermost in [*holders, *_patches_into_reach(miss)]:
        root = outermost.content or outermost.shadow_root
        assert root is not None
        inside = (node for node, _ in root._everything() if node._is_element and not node._is_root)
        for target in tree.passing(inside, miss.compound.parts)[:1]:
            holder = target.root._above or outermost
            reason = (_in_shadow_root if holder.shadow_root else _in_content)(miss, target, holder)
            if holder is not outermost and (holder.shadow_root or outermost.shadow_root):
                reason.message += f" Go down one root at a time, starting from {described(outermost)}."
            return reason
    return next(filter(None, (_became_a_root(miss, holder) for holder in holders)), None)


def _patches_into_reach(miss: Miss) -> list[Element]:
    """Each `<template for>`, wherever it is, whose content a browser would put where the query looks."""
    tree = miss.tree
    templates = [
        node for node in tree.top._nodes() if isinstance(node, Element) and patch_name(node) and tree.parsed(node)
    ]
    if not templates or not tree.history:
        return []
    reached = {node._number for node in onward(miss.left, miss.symbol, None) if tree.parsed(node)}
    markers = {number: patch.marker._number for number, patch in tree.history.patches.items() if patch.marker}
    return [template for template in templates if markers.get(template._number) in reached]


def _in_shadow_root(miss: Miss, target: Node, host: Node) -> MissReason:
    message = (
        f"{capitalised(described(target))} is inside the shadow root of {described(host)}, which selectors do "
        f"not enter. Select that host, then use {code(f'.shadow_root.select({miss.compound.text!r})')}."
    )
    places = places_of([host], "the host", miss.tree) + places_of([target], "in its shadow root", miss.tree)
    return MissReason("shadow-root", message, places)


def _in_content(miss: Miss, target: Node, template: Node) -> MissReason:
    tree = miss.tree
    message = (
        f"{capitalised(described(target))} is in the content of {described(template)}, which selectors do "
        f"not enter. Select the template, then use {code(f'.content.select({miss.compound.text!r})')}."
    )
    places = places_of([template], "the template", tree) + places_of([target], "in its content", tree)
    is_special = any(name in getattr(template, "_attributes", ()) for name in ("shadowrootmode", "for"))
    if is_special and tree.parsed(template) and tree.history:  # an ordinary template is not worth a trace
        words = tree.wording()
        message = " ".join([message, *in_a_browser(words, template._number)])
        places += words.places
    return MissReason("template", message, places)


def _became_a_root(miss: Miss, host: Element) -> MissReason | None:
    """The query asks for the template itself."""
    root, parts = host.shadow_root, naming_parts(miss.compound)
    if root is None or not parts or miss.targets or not miss.tree.passing([root._as_template()], parts):
        return None
    message = (
        f"{capitalised(described(root._as_template()))} became the shadow root of {described(host)}, and is not "
        f"in the tree itself. Select that host, then use {code('.shadow_root')}."
    )
    places = places_of([host], "the host", miss.tree) + places_of([root], "its shadow root", miss.tree)
    return MissReason("shadow-root", message, places)
