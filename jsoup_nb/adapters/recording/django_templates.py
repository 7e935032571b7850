"""Django renders every node through `render_annotated`, so three wrappers see all that it writes."""

from collections.abc import Iterator
from contextlib import suppress
from contextvars import Context
from typing import Any
from weakref import WeakKeyDictionary, WeakValueDictionary

from django.template import TemplateDoesNotExist
from django.template.base import DebugLexer, Node, NodeList, Parser, Template, TextNode, VariableNode
from django.template.loader_tags import BlockNode, ExtendsNode, IncludeNode

from jsoup_nb.adapters.recording.output import Role, Site, new_output, open_output
from jsoup_nb.origins import TemplateFile

_ROLES = {TextNode: Role.TEXT, (VariableNode, IncludeNode): Role.CALL, (BlockNode, ExtendsNode): Role.LAYOUT}
_sites: WeakKeyDictionary[Template, dict[int, Site]] = WeakKeyDictionary()
_templates: WeakValueDictionary[int, Template] = WeakValueDictionary()  # by the id of their origin


def patches() -> list[tuple[type, str, object]]:
    render_node, render_list = Node.render_annotated, NodeList.render
    known: WeakKeyDictionary[Node, Site | None] = WeakKeyDictionary()

    def site_of(node: Node, context: Any) -> Site | None:
        try:
            return known[node]
        except KeyError:
            known[node] = site = _site_of(node, context)
            return site
        except TypeError:  # it cannot be hashed
            return _site_of(node, context)

    def text(node: TextNode, context: Any) -> Any:
        if output := open_output.get():
            output.pieces.append((site_of(node, context), node.s, ()))
        return node.s

    def tag(node: Node, context: Any) -> Any:
        if not (output := open_output.get()):
            return render_node(node, context)
        mark, site = len(output.pieces), site_of(node, context)
        written = render_node(node, context)
        if isinstance(written, str):
            output.close(mark, site, written)
        return written

    def body(nodes: NodeList, context: Any) -> Any:
        if output := open_output.get():
            mark = len(output.pieces)
            written = render_list(nodes, context)
            output.close(mark, None, written)
            return written
        token = open_output.set(output := new_output())
        try:
            written = render_list(nodes, context)
        finally:
            open_output.reset(token)
        if output:
            output.keep(output.close(0, None, written))
        return written

    return [(TextNode, "render_annotated", text), (Node, "render_annotated", tag), (NodeList, "render", body)]


def _site_of(node: Node, context: Any) -> Site | None:
    origin = getattr(node, "origin", None)
    template = _templates.get(id(origin))
    if template is None and origin is not None:
        template = getattr(context.render_context, "template", None)
        if not isinstance(template, Template) or template.origin is not origin:
            template = _loaded(origin)
    if template is None:
        return None
    if template not in _sites:
        _sites[template], _templates[id(origin)] = _sites_in(template), template
    return _sites[template].get(id(node))


def _loaded(origin: Any) -> Template | None:
    """For a block or a partial that is rendered without the rest of its template."""
    with suppress(TemplateDoesNotExist):
        if origin.loader and (template := origin.loader.engine.get_template(origin.template_name)).origin is origin:
            return template
    return None


def _sites_in(template: Template) -> dict[int, Site]:
    """Tokens know their offsets only in debug mode. Without it the template is read again, with them."""
    origin, engine = template.origin, template.engine
    nodes = located = list(_nodes_in(template.nodelist, origin, set()))
    if any(node.token.position is None for node in nodes):
        tokens = DebugLexer(template.source).tokenize()
        _sites[template] = {}  # `verbatim` renders its content while it is parsed
        again = Context().run(Parser(tokens, engine.template_libraries, engine.template_builtins, origin).parse)
        located = list(_nodes_in(again, origin, set()))
    file = TemplateFile(str(origin.name), str(origin.template_name or origin.name), template.source)
    return {
        id(node): Site(file.span(*twin.token.position), _role_of(node))
        for node, twin in zip(nodes, located, strict=False)
        if (node.token.lineno, node.token.contents) == (twin.token.lineno, twin.token.contents)
    }


def _role_of(node: Node) -> Role:
    return next((role for kind, role in _ROLES.items() if isinstance(node, kind)), Role.TAG)


def _nodes_in(value: object, origin: object, seen: set[int]) -> Iterator[Node]:
    """A tag may keep its content under any name."""
    if id(value) in seen:
        return
    if isinstance(value, Node) and getattr(value, "origin", None) is origin and value.token:
        seen.add(id(value))
        yield value
        value = vars(value)
    if isinstance(value, dict | list | tuple):
        seen.add(id(value))
        for each in list(value.values() if isinstance(value, dict) else value):
            yield from _nodes_in(each, origin, seen)
