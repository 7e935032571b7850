"""`<template>` and the mode "in template". A template may hold any markup, even a lone table row."""

from jsoup_nb.names import CELLS, HTML, TABLE_SECTIONS
from jsoup_nb.parser.tokens import END_OF_FILE, TEXT, Characters, EndTag, StartTag, Token
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.categories import OPTIONAL_END_IN_TEMPLATE
from jsoup_nb.parser.tree.codes import Error
from jsoup_nb.parser.tree.modes import (
    AFTER_HEAD,
    IN_BODY,
    IN_COLUMN_GROUP,
    IN_HEAD,
    IN_ROW,
    IN_TABLE,
    IN_TABLE_BODY,
    IN_TEMPLATE,
    OTHER_START_TAG,
    Again,
    on,
    phase,
)
from jsoup_nb.parser.tree.open_elements import OpenElement
from jsoup_nb.parser.tree.shadow_hosts import can_be_host, shadow_root_mode

_MODE_FOR_FIRST_TAG = {
    **dict.fromkeys(("caption", "colgroup", *TABLE_SECTIONS), IN_TABLE),
    **dict.fromkeys(CELLS, IN_ROW),
    "col": IN_COLUMN_GROUP,
    "tr": IN_TABLE_BODY,
}


@IN_HEAD.start_tag("template")
def template_start(b: TreeBuilder, tag: StartTag) -> None:
    """What is written inside a template goes into a separate fragment, and not among the page's own nodes."""
    if b.shadow_roots and shadow_root_mode(tag.attributes) and _is_free_host(b, b.open.current):
        b.run(attach_shadow_root, tag)
        return
    template = b.insert_element(tag)
    template.container = b.sink.create_content(template.node)
    _enter_template(b)


def _is_free_host(b: TreeBuilder, element: OpenElement) -> bool:
    return can_be_host(element.tag.name, element.namespace) and not b.sink.has_shadow_root(element.node)


@phase("attach shadow root", "parsing-main-inhead")
def attach_shadow_root(b: TreeBuilder, tag: StartTag) -> None:
    """With `shadowrootmode`, a template gives the element around it a shadow root, and what is written inside goes
    there. The template itself is open, but is never put in the tree."""
    template = OpenElement(b.sink.create_element(tag, HTML, "written"), tag, "template")
    template.container = b.sink.create_shadow_root(b.open.current.node, tag)
    if b.is_connected():
        b.connected_templates.add(template)
    b.open.push(template)
    _enter_template(b)


def _enter_template(b: TreeBuilder) -> None:
    b.active.push_marker()
    b.frameset_ok = False
    b.template_modes.append(IN_TEMPLATE)
    b.switch_to(IN_TEMPLATE)


@IN_HEAD.end_tag("template")
def template_end(b: TreeBuilder, tag: EndTag) -> None:
    """The template closes with all inside it, and the mode is worked out afresh from what is still open."""
    template = b.open.innermost("template")
    if template is None:
        b.ignore(Error.UNEXPECTED_END_TAG)
        return
    b.open.pop_while(OPTIONAL_END_IN_TEMPLATE)
    if b.open.current is not template:
        b.error(Error.UNCLOSED_ELEMENT, b.open.current)
    _close_template(b, template)


def _close_template(b: TreeBuilder, template: OpenElement) -> None:
    b.open.pop_through(template)
    b.active.clear_to_marker()
    b.template_modes.pop()
    b.reset_mode()


@on("/template", AFTER_HEAD, IN_BODY, IN_TABLE, IN_COLUMN_GROUP, IN_TEMPLATE)
def template_end_elsewhere(b: TreeBuilder, tag: EndTag) -> Again:
    """`</template>` is treated alike wherever it comes."""
    return b.use_rules(IN_HEAD, tag)


@IN_TEMPLATE.on(TEXT)
def characters(b: TreeBuilder, text: Characters) -> Again:
    """Text does not settle what kind of content the template has, and is treated as in the body."""
    return b.use_rules(IN_BODY, text)


@IN_TEMPLATE.on(OTHER_START_TAG)
def first_tag(b: TreeBuilder, tag: StartTag) -> Again:
    """The first tag settles what the template holds: cells, rows, columns, table parts or ordinary content."""
    b.template_modes[-1] = _MODE_FOR_FIRST_TAG.get(tag.name, IN_BODY)
    b.switch_to(b.template_modes[-1])
    return b.reprocess(tag)


@IN_TEMPLATE.on(END_OF_FILE)
def end_of_file(b: TreeBuilder, token: Token) -> Again:
    """The end of the input closes each open template in turn."""
    template = b.open.innermost("template")
    if template is None:
        b.stop()
        return None
    b.error(Error.EOF_IN_ELEMENT, template)
    _close_template(b, template)
    return b.reprocess(token)
