"""Where a browser would put the content of each `<template for>` (#prepare-content-patching).

Our parser leaves these templates as they are, so this only reads its tree.
"""

import re
from collections import defaultdict
from html import unescape
from typing import NamedTuple

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import ProcessingInstruction
from jsoup_nb.dom.node import Node
from jsoup_nb.parser.tree.shadow_hosts import shadow_root_mode

_ATTRIBUTE = re.compile(r"""\s*([^\s="']+)\s*=\s*("[^"<]*"|'[^'<]*')(?:\s+|\Z)""")
_MOST_MARKERS_OF_A_NAME = 20


class TemplatePatch(NamedTuple):
    """With no `marker`, the template stays a template, unless that is not known."""

    scope: Node  # where markers are looked for
    marker: ProcessingInstruction | None = None  # a `<?marker>` or a `<?start>`
    end: Node | None = None  # the `<?end>` of a `<?start>`
    is_known: bool = True  # False if it depends on where another patch went
    replaced: tuple[Node, ...] = ()  # the marker, and all that goes with it, at any depth


def patch_name(node: Node) -> str:
    """The `for` of a template that asks to be a patch, or else nothing."""
    if not isinstance(node, Element) or node._name != "template" or shadow_root_mode(node._attributes):
        return ""
    return node._attributes.get("for", "")


def patches_in(root: Node) -> dict[int, TemplatePatch]:
    """By the template's number."""
    markers: defaultdict[str, list[ProcessingInstruction]] = defaultdict(list)
    templates: list[Node] = []
    in_a_patch: set[Node] = set()
    for node, _ in root._everything():
        if (above := node._above) and (above in in_a_patch or (node._is_root and patch_name(above))):
            in_a_patch.add(node)
        if isinstance(node, ProcessingInstruction) and node.target in ("marker", "start"):
            markers[_name_of(node)].append(node)
        elif isinstance(node, Element) and node.content is not None and patch_name(node):
            templates.append(node)
    patches = {}
    gone: set[Node] = set()  # used or replaced by an earlier patch
    for template in sorted(templates, key=lambda node: node._number):
        scope = template._parent or root
        if scope.node_name == "body" and scope._parent:
            scope = scope._parent
        same_name = markers[patch_name(template)]
        earlier = [marker for marker in same_name[:_MOST_MARKERS_OF_A_NAME] if marker._number < template._number]
        if len(same_name) > _MOST_MARKERS_OF_A_NAME or not in_a_patch.isdisjoint([template, *earlier]):
            patch = TemplatePatch(scope, is_known=False)
        elif marker := next((each for each in earlier if each not in gone and _is_inside(each, scope)), None):
            tops, end = _range_from(marker, template)
            replaced = tuple(node for top in tops for node in top._nodes() if node not in gone)
            gone.update(replaced)
            patch = TemplatePatch(scope, marker, end, replaced=replaced)
        else:
            patch = TemplatePatch(scope)
        patches[template._number] = patch
    return patches


def _name_of(marker: ProcessingInstruction) -> str:
    """Its attributes follow XML's rules: one that is unquoted or repeated spoils them all."""
    attributes: dict[str, str] = {}
    at = 0
    while at < len(marker.data):
        match = _ATTRIBUTE.match(marker.data, at)
        if match is None or match[1] in attributes:
            return ""
        attributes[match[1]], at = match[2][1:-1], match.end()
    return unescape(attributes.get("name", ""))


def _is_inside(node: Node, scope: Node) -> bool:
    above = node._parent
    while above is not None and above is not scope:
        above = above._parent
    return above is scope


def _range_from(marker: ProcessingInstruction, template: Node) -> tuple[list[Node], Node | None]:
    """The siblings that the patch replaces, and the `<?end>` that ends them."""
    replaced: list[Node] = [marker]
    depth = int(marker.target == "start")
    node: Node | None = marker
    while depth and node and (node := node._next) and node._number < template._number:
        replaced.append(node)
        if isinstance(node, ProcessingInstruction):
            depth += {"start": 1, "end": -1}.get(node.target, 0)
            if not depth:
                return replaced, node
    return replaced, None
