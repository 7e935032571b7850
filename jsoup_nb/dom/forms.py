"""Forms, and the data that they submit (#constructing-the-form-data-set)."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING
from unicodedata import bidirectional

from jsoup_nb.dom import form_controls
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.elements import Elements
from jsoup_nb.exceptions import InputError
from jsoup_nb.names import HTML, names
from jsoup_nb.strings import ascii_lower

if TYPE_CHECKING:
    from jsoup_nb.dom.node import Node

_SUBMITTABLE = names("button input select textarea")
_LISTED = _SUBMITTABLE | names("fieldset object output")
_BUTTON_TYPES = names("submit image reset button")
_WITHOUT_DIRECTION = names("checkbox radio file number range color date month week time datetime-local")


class FormElement(Element):
    """A `<form>`, which knows its controls and their values. `submit(form)` sends it."""

    __slots__ = ("_reach",)
    _VALUES = (*Element._VALUES, "_reach")

    # A form that the parser closed early, as in a table, still owns the controls numbered up to this.
    _reach: int

    def _clear(self) -> None:
        super()._clear()
        self._reach = 0

    @property
    def elements(self) -> Elements:
        """Its controls, wherever they are: a `form` attribute or a repair can leave them outside it."""
        return Elements._of(control for control, _ in self._controls())

    def form_data(self, submitter: Element | None = None) -> list[tuple[str, str]]:
        """The names and values that a browser would submit; `submitter` is the button that is pressed."""
        owned = list(self._controls())
        if submitter is not None and not any(control is submitter and _is_button(control) for control, _ in owned):
            advice = " Pass the element, as select_first(query) gives it." if isinstance(submitter, str) else ""
            raise InputError(f"{submitter!r} is not a button of this form.{advice}")
        radios = {control.attr("name"): control for control, _ in owned if _is_checked(control, "radio")}
        data: list[tuple[str, str]] = []
        for control, is_barred in owned:
            if is_barred or control._name not in _SUBMITTABLE or "disabled" in control._attributes:
                continue
            if control is submitter:
                data += _button_entries(control)
            elif (name := control.attr("name")) and not _is_button(control):
                data += _entries(control, name, radios.get(name))
        return data

    def _controls(self) -> Iterator[tuple[Element, bool]]:
        """Each control, and whether a disabled `<fieldset>` around it bars it from being submitted."""
        top = self.root
        is_named = bool(self.id) and isinstance(top, Element) and top.get_element_by_id(self.id) is self
        around: dict[Node | None, tuple[FormElement | None, bool]] = {None: (None, False), top: (None, False)}
        closed_early: FormElement | None = None
        legends: set[Element | None] = set()
        for element in top._elements():
            form, is_barred = around[element._parent]
            if element in legends and element._parent:
                is_barred = around[element._parent._parent][1]
            if element._namespace == HTML and element._name in _LISTED:
                if "form" in element._attributes:
                    is_ours = is_named and element._attributes["form"] == self.id
                else:
                    is_ours = (closed_early if closed_early and closed_early._reaches(element) else form) is self
                if is_ours or ("form" not in element._attributes and self._reaches(element)):
                    yield element, is_barred
                if element._name == "fieldset" and "disabled" in element._attributes:
                    is_barred = True
                    legends.add(next((each for each in element._child_elements() if each._name == "legend"), None))
            if isinstance(element, FormElement):
                form, closed_early = element, element if element._reach else closed_early
            around[element] = form, is_barred

    def _reaches(self, control: Element) -> bool:
        return control._job is self._job and 0 < self._number < control._number <= self._reach


def _is_button(control: Element) -> bool:
    return control._name == "button" or (
        control._name == "input" and form_controls.type_of(control) in _BUTTON_TYPES
    )


def _is_checked(control: Element, kind: str) -> bool:
    return control._name == "input" and form_controls.type_of(control) == kind and "checked" in control._attributes


def _button_entries(button: Element) -> list[tuple[str, str]]:
    name = button.attr("name")
    if button._name == "input" and form_controls.type_of(button) == "image":
        return [(f"{name}.{axis}" if name else axis, "0") for axis in "xy"]
    return [(name, button._attributes.get("value", "Submit" if button._name == "input" else ""))] if name else []


def _entries(control: Element, name: str, checked_radio: Element | None) -> Iterator[tuple[str, str]]:
    if control._name == "select":
        options = form_controls.chosen_options(control)
        yield from ((name, option.val) for option in options if not form_controls.is_disabled_option(option))
        return
    kind = form_controls.type_of(control) if control._name == "input" else "textarea"
    if (kind == "radio" and control is not checked_radio) or (kind == "checkbox" and "checked" not in control):
        return
    value = control.val if kind == "textarea" else form_controls.sanitised_value(control)
    yield name, "UTF-8" if kind == "hidden" and ascii_lower(name) == "_charset_" else value
    if control.attr("dirname") and kind not in _WITHOUT_DIRECTION:
        yield control["dirname"], _direction(control, value)


def _direction(control: Element, value: str) -> str:
    for element in [control, *control.parents]:
        written = ascii_lower(element.attr("dir"))
        if written in ("ltr", "rtl"):
            return written
        if written == "auto":
            classes = map(bidirectional, value if element is control else element.text)
            return "ltr" if next((each for each in classes if each in ("L", "R", "AL")), "L") == "L" else "rtl"
    return "ltr"
