"""The pseudo-classes that HTML defines (semantics-other.html#pseudo-classes), for a page just loaded."""

import re
from collections.abc import Callable
from functools import cached_property

from jsoup_nb.css.protocol import ElementLike, Test
from jsoup_nb.css.walks import UP, children, inherited_value, nearest, remembered, search
from jsoup_nb.names import HTML, SVG, names

_CAN_BE_DISABLED = names("button fieldset input optgroup option select textarea")
_FREE_TEXT = names("email number password search tel text url")
_TYPED = _FREE_TEXT | names("date datetime-local month time week")
_CAN_BE_REQUIRED = _TYPED | names("checkbox file radio")
_INPUT_TYPES = _CAN_BE_REQUIRED | names("button color hidden image range reset submit")
_NOT_CUSTOM = names(
    """annotation-xml color-profile font-face font-face-format font-face-name font-face-src font-face-uri
    missing-glyph"""
)
_EDITABLE = {"": True, "true": True, "plaintext-only": True, "false": False}
_SEVERAL_ROWS = re.compile(r"[\t\n\f\r ]*\+?0*(?:[2-9]|1[0-9])")


def _html_name(node: ElementLike) -> str:
    return node._name if node._namespace == HTML else ""


def _input_type(node: ElementLike) -> str:
    """An input's type, or "" for any other element."""
    if _html_name(node) != "input":
        return ""
    written = node._attributes.get("type", "").lower()
    return written if written in _INPUT_TYPES else "text"


def _enclosing(*wanted: str) -> Callable[[ElementLike | None], ElementLike | None]:
    return inherited_value(lambda node, above: node if _html_name(node) in wanted else above, None)


class _Forms:
    """What the controls of one tree decide together."""

    def __init__(self, top: ElementLike) -> None:
        self._top = top
        self._form_around = _enclosing("form")

    @cached_property
    def _by_id(self) -> dict[str | None, ElementLike]:
        return {node._attributes.get("id"): node for node in reversed(list(search(self._top)))}

    def _owner(self, control: ElementLike) -> ElementLike | None:
        if "form" not in control._attributes:
            return self._form_around(control)
        named = self._by_id.get(control._attributes["form"])
        return named if named is not None and _html_name(named) == "form" else None

    def _group(self, radio: ElementLike) -> object:
        name = radio._attributes.get("name")
        return (self._owner(radio), name) if name else radio

    @cached_property
    def _checked_radios(self) -> dict[object, ElementLike]:
        radios = search(self._top, lambda node: "checked" in node._attributes and _input_type(node) == "radio")
        return {self._group(radio): radio for radio in radios}

    def checked_beside(self, radio: ElementLike) -> ElementLike | None:
        """Checking a radio button clears the rest of its group, so the last one wins."""
        return self._checked_radios.get(self._group(radio))

    @cached_property
    def default_buttons(self) -> set[ElementLike]:
        first = {self._owner(button): button for button in reversed(list(search(self._top, _submits)))}
        return {button for form, button in first.items() if form is not None}


def _submits(node: ElementLike) -> bool:
    if _html_name(node) == "button":
        return node._attributes.get("type", "").lower() not in ("button", "reset")
    return _input_type(node) in ("submit", "image")


class States:
    """Each public method is the pseudo-class of the same name."""

    def __init__(self) -> None:
        self._forms = nearest(UP, lambda node: _Forms(node) if node._parent is None else None, None)
        self._list_around = _enclosing("select", "datalist", "option")
        self._group_around = _enclosing("select", "datalist", "option", "optgroup")
        self._chosen = remembered(self._choose)
        self._first_legend = remembered(
            lambda fieldset: next((child for child in children(fieldset) if _html_name(child) == "legend"), None)
        )
        self._in_disabled_fieldset = nearest(UP, self._disabled_by_parent, False)
        self._editable = nearest(UP, _declared_editable, False)

    def test(self, name: str) -> Test:
        test: Test = getattr(self, name.replace("-", "_"))
        return test

    def link(self, node: ElementLike) -> bool:
        if node._namespace == SVG:
            return node._name == "a" and ("href" in node._attributes or "xlink:href" in node._attributes)
        return _html_name(node) in ("a", "area") and "href" in node._attributes

    any_link = link

    def defined(self, node: ElementLike) -> bool:
        """No script has run, so no custom element is defined."""
        name = _html_name(node)
        custom = ("-" in name and name not in _NOT_CUSTOM) or (name != "" and "is" in node._attributes)
        return not (custom or node._is_root)

    def open(self, node: ElementLike) -> bool:
        return "open" in node._attributes and _html_name(node) in ("details", "dialog")

    def checked(self, node: ElementLike) -> bool:
        if _html_name(node) == "option":
            select = self._select_of(node)
            if select is None or "multiple" in select._attributes:
                return "selected" in node._attributes
            return self._chosen(select) is node
        if "checked" not in node._attributes:
            return False
        kind = _input_type(node)
        return kind == "checkbox" or (kind == "radio" and self._forms_of(node).checked_beside(node) is node)

    def indeterminate(self, node: ElementLike) -> bool:
        if _input_type(node) == "radio":
            return self._forms_of(node).checked_beside(node) is None
        return _html_name(node) == "progress" and "value" not in node._attributes

    def default(self, node: ElementLike) -> bool:
        if _submits(node):
            return node in self._forms_of(node).default_buttons
        if _html_name(node) == "option":
            return "selected" in node._attributes
        return "checked" in node._attributes and _input_type(node) in ("checkbox", "radio")

    def disabled(self, node: ElementLike) -> bool:
        name = _html_name(node)
        if name not in _CAN_BE_DISABLED:
            return False
        if name in ("option", "optgroup"):
            select = self._select_of(node)
            return self._is_ruled_out(node) or (select is not None and self.disabled(select))
        return "disabled" in node._attributes or self._in_disabled_fieldset(node)

    def enabled(self, node: ElementLike) -> bool:
        return _html_name(node) in _CAN_BE_DISABLED and not self.disabled(node)

    def required(self, node: ElementLike) -> bool:
        return "required" in node._attributes and (
            _html_name(node) in ("select", "textarea") or _input_type(node) in _CAN_BE_REQUIRED
        )

    def optional(self, node: ElementLike) -> bool:
        return _html_name(node) in ("button", "input", "select", "textarea") and not self.required(node)

    def read_write(self, node: ElementLike) -> bool:
        name = _html_name(node)
        if name not in ("input", "textarea"):
            return name != "" and self._editable(node)
        typed = name == "textarea" or _input_type(node) in _TYPED
        return typed and "readonly" not in node._attributes and not self.disabled(node)

    def read_only(self, node: ElementLike) -> bool:
        return node._namespace == HTML and not node._is_root and not self.read_write(node)

    def placeholder_shown(self, node: ElementLike) -> bool:
        if "placeholder" not in node._attributes:
            return False
        if _html_name(node) == "textarea":
            return not node.node_value
        return _input_type(node) in _FREE_TEXT and not node._attributes.get("value", "").strip("\r\n")

    def _forms_of(self, node: ElementLike) -> _Forms:
        forms = self._forms(node)
        assert forms is not None  # every node has a top
        return forms

    def _select_of(self, option: ElementLike) -> ElementLike | None:
        around = self._list_around(option._parent)
        return around if around is not None and around._name == "select" else None

    def _is_ruled_out(self, option: ElementLike) -> bool:
        if "disabled" in option._attributes:
            return True
        group = self._group_around(option._parent) if option._name == "option" else None
        return group is not None and group._name == "optgroup" and "disabled" in group._attributes

    def _choose(self, select: ElementLike) -> ElementLike | None:
        """The last option marked `selected`; failing that, a drop-down shows the first that can be picked."""
        options, pending = [], list(children(select))[::-1]
        while pending:
            node = pending.pop()
            if _html_name(node) == "option":
                options.append(node)
            elif _html_name(node) not in ("select", "datalist"):
                pending += list(children(node))[::-1]
        marked = [option for option in options if "selected" in option._attributes]
        if marked or _SEVERAL_ROWS.match(select._attributes.get("size", "")):
            return marked[-1] if marked else None
        return next((option for option in options if not self._is_ruled_out(option)), None)

    def _disabled_by_parent(self, node: ElementLike) -> bool | None:
        parent = node._parent
        if parent is not None and "disabled" in parent._attributes and _html_name(parent) == "fieldset":
            return self._first_legend(parent) is not node or None
        return None


def _declared_editable(node: ElementLike) -> bool | None:
    declared = node._attributes.get("contenteditable") if node._namespace == HTML else None
    return None if declared is None else _EDITABLE.get(declared.lower())
