"""The sentences on shadow roots, and on templates that a browser does not leave as templates."""

from collections.abc import Iterator
from typing import cast

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.shadow_root import ShadowRoot
from jsoup_nb.explain.facts.patches import patch_name
from jsoup_nb.explain.provenance.wording import Wording
from jsoup_nb.names import HTML
from jsoup_nb.parser.tree.shadow_hosts import can_be_host, shadow_root_mode
from jsoup_nb.strings import capitalised, excerpt
from jsoup_nb.tracing.changes import NONE, ChangeKind

_PATCHING = "A browser that supports <template for>"
_NOT_APPLIED = "jsoup_nb does not apply such patches."
_USE_THE_OPTION = "Parse with shadow_roots=True to do the same."


def of_shadow_root(words: Wording, number: int) -> Iterator[str]:
    history, root = words.history, cast(ShadowRoot, words.log.nodes[number])
    template = f"the <template> at {words.point(root._start, root._end, 'declares it')}"
    host = words.node(history.parents[number], "its host")
    if root._origin == "cloned":
        yield f"This shadow root was copied with {host}, since {template} has shadowrootclonable."
    else:
        yield f"{capitalised(template)} attached this {root.mode} shadow root to {host}."
        closer = capitalised(words.closer(number - 1, "closed it"))  # a root is made straight after its template
        yield f"{closer} closed it. The template itself is not in the tree."
    yield "Selectors do not enter a shadow root from outside: use .shadow_root.select() on its host."


def of_node(words: Wording, number: int) -> Iterator[str]:
    """What there is to add about a template, a host, a placeholder, and the root that a node is in."""
    if not words.log.job.xml:
        yield from _of_template_or_content(words, number)
        yield from _of_host(words, number)
        yield from _of_placeholder(words, number)


def _of_host(words: Wording, number: int) -> Iterator[str]:
    template, host = words.history.first_shadow_templates.get(number), words.log.nodes[number]
    if template is None or not isinstance(host, Element) or not can_be_host(host._name, host._namespace):
        return
    root, declared = words.log.nodes[template + 1], words.node(template, "declares its shadow root")
    if isinstance(root, ShadowRoot):
        yield f"{capitalised(declared)} became its {root.mode} shadow root."
    else:
        yield f"A browser loading the page would have made {declared} its shadow root."
        yield _USE_THE_OPTION


def _of_placeholder(words: Wording, number: int) -> Iterator[str]:
    if (template := words.history.replacing_patches.get(number)) is not None:
        patch = words.node(template, "would replace it")
        yield f"{_PATCHING} would have taken it out, to make way for the content of {patch}."
        yield _NOT_APPLIED


def _of_template_or_content(words: Wording, number: int) -> Iterator[str]:
    history, nodes = words.history, words.log.nodes
    root = history.roots.get(number)
    if root is not None and isinstance(nodes[root], ShadowRoot):
        host = words.node(history.parents[root], "its host")
        yield f"It is in the {cast(ShadowRoot, nodes[root]).mode} shadow root of {host}."
    elif root is not None and (told := list(in_a_browser(words, history.parents[root]))):
        yield f"It is in the content of {words.node(history.parents[root], 'its template')}."
        if not (own := list(in_a_browser(words, number, "this"))):
            yield from told
        yield from own
        return
    yield from in_a_browser(words, number, "this")


def in_a_browser(words: Wording, number: int, which: str = "that") -> Iterator[str]:
    """Nothing, unless the node is a template that asks to be a shadow root or a patch."""
    node = words.log.nodes[number]
    if not isinstance(node, Element) or node._origin != "written":
        return
    if (node._name, node._namespace) != ("template", HTML):
        return
    if mode := shadow_root_mode(node._attributes):
        yield from _as_shadow_root(words, number, mode, f"{which} template")
    elif name := patch_name(node):
        yield from _as_patch(words, number, name, f"{which} template")
    elif "shadowrootmode" in node._attributes:
        yield f'{capitalised(which)} template makes no shadow root: shadowrootmode must be "open" or "closed".'


def _as_shadow_root(words: Wording, number: int, mode: str, template: str) -> Iterator[str]:
    history = words.history
    made = history.made[number]
    if made.change != ChangeKind.INSERT:
        host = words.node(history.parents[number + 1], "its host")
        yield f"It became the {mode} shadow root of {host}, and is not in the tree itself."
        return
    parent = cast(Element, words.log.nodes[made.b])
    refusal = f"{capitalised(template)} makes no shadow root"
    if parent._is_root:
        yield f"{refusal}: it is at the top of {words.node(made.b)}, with no element to attach one to."
    elif not can_be_host(parent._name, parent._namespace):
        yield f"{refusal}, even in a browser: {words.node(made.b, 'cannot be a host')} cannot have one."
        yield "Only custom elements and plain containers such as <div>, <span> and <p> can."
    elif (first := history.first_shadow_templates.get(made.b, NONE)) != number:
        earlier = words.node(first, "came first")
        yield f"{refusal}, even in a browser: {words.node(made.b)} can have only one, and {earlier} came first."
    else:
        host = words.node(made.b, "would be its host")
        yield f"A browser loading the page would have attached {template} to {host}, as its {mode} shadow root."
        yield _USE_THE_OPTION


def _as_patch(words: Wording, number: int, name: str, template: str) -> Iterator[str]:
    patch = words.history.patches.get(number)
    wanted = f'<?marker name="{excerpt(name)}"> or <?start name="{excerpt(name)}">'
    if patch is None or not patch.is_known:
        yield f"{_PATCHING} would put the content of {template} at an earlier {wanted}, if one is in reach."
    elif patch.marker is None:
        scope = words.node(patch.scope._number)
        yield f"Even a browser that supports <template for> leaves {template} as it is."
        yield f"No unused {wanted}, with the name in quotes, comes before it inside {scope}."
        return
    else:
        place = words.node(patch.marker._number, "its content would go here")
        if patch.end is not None:
            place = f"all from {place} to {words.node(patch.end._number, 'up to here')}"
        elif patch.marker.target == "start":
            place += " and what follows that in its parent"
        yield f"{_PATCHING} would have put the content of {template} in place of {place}."
    yield _NOT_APPLIED
