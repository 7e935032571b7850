"""The real tree builder, with its rule tables wrapped and its sink and stacks reporting each change."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from jsoup_nb.dom.building import copy_of
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import Leaf
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.shadow_root import ShadowRoot
from jsoup_nb.dom.sink import AnyNode, DomSink
from jsoup_nb.parser.sink import Origin, QuirksMode
from jsoup_nb.parser.tokens import Characters, StartTag, Token
from jsoup_nb.parser.tree.active_formatting import ActiveFormatting
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.codes import Error
from jsoup_nb.parser.tree.dispatch import rule_tables
from jsoup_nb.parser.tree.fragments import begin_fragment
from jsoup_nb.parser.tree.modes import Again, Mode, Rule, Rules
from jsoup_nb.parser.tree.open_elements import OpenElement, OpenElements
from jsoup_nb.parser.tree.rules.adoption_agency import find_formatting_element, find_furthest_block
from jsoup_nb.tracing.catalogue import MODE_NUMBERS, PHASE_NUMBERS, RULE_NUMBERS
from jsoup_nb.tracing.changes import NONE, ChangeKind
from jsoup_nb.tracing.recorder import Recorder

# Looking a member up is slow, and nearly every token makes one of these.
_INSERT, _PUSH, _POP = ChangeKind.INSERT, ChangeKind.PUSH, ChangeKind.POP
_SEARCHES: dict[object, str] = {
    find_formatting_element: "formatting element to end",
    find_furthest_block: "furthest block",
}


@cache
def traced_tables() -> dict[Mode, Rules]:
    def wrap(mode: Mode, rule: Rule) -> Rule:
        action = RULE_NUMBERS[mode, rule]

        def traced(b: TracedBuilder, token: Token) -> Again:
            b.recorder.enter_rule(action, token)
            again = rule(b, token)
            b.recorder.leave_rule()
            return again

        return traced

    return rule_tables(wrap)


class TracedBuilder(TreeBuilder):
    recorder: Recorder

    def run(self, part: Callable[..., Any], *args: Any, **kwargs: Any) -> Any:
        self.recorder.enter_rule(PHASE_NUMBERS[part], None if part is begin_fragment else self.token)
        result = part(self, *args, **kwargs)
        if part in _SEARCHES:
            found = result.node._number if result else NONE
            self.recorder.change(ChangeKind.FIND, found, self.recorder.log.add_text(_SEARCHES[part]))
        self.recorder.leave_rule()
        return result

    def use_rules(self, mode: Mode, token: Token) -> Again:
        self.recorder.change(ChangeKind.USE_RULES, MODE_NUMBERS[mode])
        return super().use_rules(mode, token)

    def reprocess(self, token: Token) -> Token:
        self.recorder.change(ChangeKind.REPROCESS)
        return token

    def switch_to(self, mode: Mode) -> None:
        if mode is not self.mode:
            self.recorder.change(ChangeKind.SWITCH_MODE, MODE_NUMBERS[mode])
            self.recorder.mode = MODE_NUMBERS[mode]
        super().switch_to(mode)

    def ignore(self, code: Error | None = None, element: OpenElement | None = None) -> None:
        super().ignore(code, element)
        self.recorder.change(ChangeKind.IGNORE)


class TracedOpenElements(OpenElements):
    change: Callable[..., None]

    def push(self, element: OpenElement) -> None:
        self.change(_PUSH, element.node._number)
        super().push(element)

    def pop(self) -> OpenElement:
        self.change(_POP, self.current.node._number)
        return super().pop()

    def remove(self, element: OpenElement) -> None:
        self.change(ChangeKind.REMOVE_OPEN, element.node._number)
        super().remove(element)

    def replace(self, old: OpenElement, new: OpenElement) -> None:
        self.change(ChangeKind.REPLACE_OPEN, old.node._number, new.node._number)
        super().replace(old, new)

    def move_inside(self, element: OpenElement, anchor: OpenElement) -> None:
        self.change(ChangeKind.MOVE_OPEN, element.node._number, anchor.node._number)
        super().move_inside(element, anchor)


class TracedActiveFormatting(ActiveFormatting):
    change: Callable[..., None]

    def push(self, element: OpenElement) -> None:
        super().push(element)
        self.change(ChangeKind.PUSH_ACTIVE, element.node._number)

    def push_marker(self) -> None:
        self.change(ChangeKind.PUSH_MARKER)
        super().push_marker()

    def clear_to_marker(self) -> None:
        self.change(ChangeKind.CLEAR_TO_MARKER)
        super().clear_to_marker()

    def remove(self, element: OpenElement) -> None:
        self.change(ChangeKind.REMOVE_ACTIVE, element.node._number)
        super().remove(element)

    def replace(self, old: OpenElement, new: OpenElement) -> None:
        self.change(ChangeKind.REPLACE_ACTIVE, old.node._number, new.node._number)
        super().replace(old, new)

    def move_after(self, element: OpenElement, anchor: OpenElement) -> None:
        self.change(ChangeKind.MOVE_ACTIVE, element.node._number, anchor.node._number)
        super().move_after(element, anchor)


class TracedSink(DomSink):
    def __init__(self, recorder: Recorder) -> None:
        super().__init__(recorder.log.job)
        self._log = recorder.log
        self._change = recorder.change
        self._log.nodes.append(copy_of(self.root))

    def _register(self, node: AnyNode, origin: Origin, start: int, end: int) -> AnyNode:
        self._log.nodes.append(copy_of(super()._register(node, origin, start, end)))
        return node

    def create_element(self, tag: StartTag, namespace: str, origin: Origin) -> Element:
        element = super().create_element(tag, namespace, origin)
        if origin == "cloned":
            self._change(ChangeKind.CLONE, element._number)
        return element

    def create_content(self, template: Element) -> Element:
        content = super().create_content(template)
        self._change(ChangeKind.SET_CONTENT, template._number, content._number)
        return content

    def attach_shadow_root(self, host: Element, root: ShadowRoot) -> None:
        self._change(ChangeKind.ATTACH_SHADOW_ROOT, host._number, root._number)
        super().attach_shadow_root(host, root)

    def insert(self, parent: Element, node: Node, before: Node | None) -> None:
        self._change(_INSERT, node._number, parent._number, before._number if before else NONE)
        super().insert(parent, node, before)

    def insert_text(self, parent: Element, text: Characters, before: Node | None) -> None:
        super().insert_text(parent, text, before)
        if self._count == len(self._log.nodes) and parent._last:  # it was appended, past the two methods above
            self._log.nodes.append(copy_of(parent._last))
            self._change(_INSERT, self._count, parent._number)

    def foster_text(self, node: Leaf, table: Node, start: int) -> None:
        if node._end != start:  # or it only goes on with the text that was just moved
            self._change(ChangeKind.FOSTER_TEXT, node._number, table._number)
        super().foster_text(node, table, start)

    def extend_text(self, node: Leaf, text: Characters) -> None:
        added = self._log.add_text(text.data)
        self._log.additions.append((node._number, added, text._start, text._end))
        self._change(ChangeKind.EXTEND_TEXT, node._number, added, text._end)
        super().extend_text(node, text)

    def move(self, parent: Element, node: Node, before: Node | None) -> None:
        self._change(ChangeKind.MOVE, node._number, parent._number, before._number if before else NONE)
        super().move(parent, node, before)

    def move_children(self, old_parent: Element, new_parent: Element) -> None:
        self._change(ChangeKind.MOVE_CHILDREN, old_parent._number, new_parent._number)
        super().move_children(old_parent, new_parent)

    def detach(self, node: Node) -> None:
        self._change(ChangeKind.DETACH, node._number)
        super().detach(node)

    def add_attributes(self, element: Element, attributes: Mapping[str, str]) -> None:
        for name, value in attributes.items():
            if name not in element._attributes:
                self._change(ChangeKind.ADD_ATTRIBUTE, element._number, *map(self._log.add_text, (name, value)))
        super().add_attributes(element, attributes)

    def set_quirks_mode(self, mode: QuirksMode) -> None:
        self._change(ChangeKind.SET_QUIRKS_MODE, self._log.add_text(mode))
        super().set_quirks_mode(mode)
