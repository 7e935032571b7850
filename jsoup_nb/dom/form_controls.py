"""The value that a form control has when its page has just loaded."""

from __future__ import annotations

import re
from calendar import monthrange
from datetime import date
from decimal import ROUND_FLOOR, Decimal
from typing import TYPE_CHECKING

from jsoup_nb.exceptions import InputError
from jsoup_nb.strings import WHITESPACE, ascii_lower

if TYPE_CHECKING:
    from jsoup_nb.dom.element import Element

_SPACES = re.compile(f"[{WHITESPACE}]+")
_NUMBER = re.compile(r"-?(?:[0-9]+|[0-9]*\.[0-9]+)(?:[eE][-+]?[0-9]{1,3})?")
_YEAR = "(?!0+-)(?P<year>[0-9]{4,6})"
_MONTH = f"{_YEAR}-(?P<month>0[1-9]|1[0-2])"
_DATE = f"{_MONTH}-(?P<day>[0-9]{{2}})"
_TIME = r"(?P<minutes>(?:[01][0-9]|2[0-3]):[0-5][0-9])(?P<seconds>:[0-5][0-9](?:\.[0-9]{1,3})?)?"
_MOMENTS = {
    "date": _DATE,
    "month": _MONTH,
    "week": f"{_YEAR}-W(?P<week>[0-9]{{2}})",
    "time": _TIME,
    "datetime-local": f"(?P<date>{_DATE})[T ]{_TIME}",
}


def type_of(control: Element) -> str:
    return ascii_lower(control._attributes.get("type", ""))


def value_of(element: Element) -> str:
    match element._name:
        case "textarea":
            return element.whole_own_text
        case "select":
            return next(map(value_of, chosen_options(element)), "")
        case "option" if "value" not in element._attributes:
            return _SPACES.sub(" ", "".join(node.node_value for node in element._nodes() if node._is_text)).strip(
                " "
            )
    return element._attributes.get("value", "")


def set_value(element: Element, value: str) -> None:
    if element._name == "textarea":
        element.text = value
    elif element._name == "select":
        options = _options(element)
        chosen = next((option for option in options if value_of(option) == value), None)
        if chosen is None:
            raise InputError(f"{element!r} has no option with the value {value!r}.")
        for option in options:
            option["selected"] = option is chosen
    else:
        element["value"] = value


def _options(select: Element) -> list[Element]:
    options: list[Element] = []
    pending = list(select._child_elements())[::-1]
    while pending:
        element = pending.pop()
        if element._name == "option":
            options.append(element)
        elif element._name not in ("select", "datalist"):
            pending += reversed(list(element._child_elements()))
    return options


def chosen_options(select: Element) -> list[Element]:
    """A drop-down list always shows one option; a list box may have none (#selectedness-setting-algorithm)."""
    options = _options(select)
    chosen = [option for option in options if "selected" in option._attributes]
    if "multiple" in select._attributes:
        return chosen
    if chosen or re.match(r"\s*\+?0*(?:[2-9]|1[0-9])", select._attributes.get("size", "")):
        return chosen[-1:]
    return [option for option in options if not is_disabled_option(option)][:1]


def is_disabled_option(option: Element) -> bool:
    group = option._parent
    while group is not None and group._name not in ("optgroup", "select"):
        group = group._parent
    in_disabled_group = group is not None and group._name == "optgroup" and "disabled" in group._attributes
    return in_disabled_group or "disabled" in option._attributes


def sanitised_value(field: Element) -> str:
    """What an `<input>` makes of its `value` attribute (#value-sanitization-algorithm)."""
    value = field._attributes.get("value", "")
    on_one_line = value.replace("\r", "").replace("\n", "")
    match kind := type_of(field):
        case "checkbox" | "radio":
            return field._attributes.get("value", "on")
        case "hidden":
            return value
        case "file":
            return ""
        case "email" if "multiple" in field._attributes:
            return ",".join(address.strip(WHITESPACE) for address in on_one_line.split(","))
        case "email" | "url":
            return on_one_line.strip(WHITESPACE)
        case "number":
            return value if _NUMBER.fullmatch(value) else ""
        case "range":
            return _on_slider(field)
        case "color":
            digits = re.fullmatch("#([0-9a-f]{3}|[0-9a-f]{6})", value.lower().strip(WHITESPACE))
            return "#" + "".join(digit * (6 // len(digits[1])) for digit in digits[1]) if digits else "#000000"
    return _moment(kind, value) if kind in _MOMENTS else on_one_line


def _moment(kind: str, value: str) -> str:
    match = re.fullmatch(_MOMENTS[kind], value)
    if match is None:
        return ""
    parts = match.groupdict()
    year = 2000 + int(parts.get("year", 0)) % 400  # the calendar repeats, and Python's ends at 9999
    if "day" in parts and not 1 <= int(parts["day"]) <= monthrange(year, int(parts["month"]))[1]:
        return ""
    if "week" in parts and not 1 <= int(parts["week"]) <= date(year, 12, 28).isocalendar().week:
        return ""
    if kind != "datetime-local":
        return value
    seconds = (
        re.sub(r"(?<=\.\d)0+$|(?<=\.\d\d)0$", "", parts["seconds"] or "").removesuffix(".0").removesuffix(":00")
    )
    return f"{parts['date']}T{parts['minutes']}{seconds}"


def _on_slider(field: Element) -> str:
    """The nearest stop to the value, which by default is halfway."""

    def number(name: str, default: Decimal) -> Decimal:
        written = field._attributes.get(name, "")
        return Decimal(written) if _NUMBER.fullmatch(written) else default

    least = number("min", Decimal(0))
    most = max(number("max", Decimal(100)), least)
    value = min(max(number("value", (least + most) / 2), least), most)
    if ascii_lower(field._attributes.get("step", "")) != "any":
        step = max(number("step", Decimal(1)), Decimal(0)) or Decimal(1)
        base = number("min", number("value", Decimal(0)))
        stop = base + ((value - base) / step + Decimal("0.5")).to_integral_value(ROUND_FLOOR) * step
        stop += step if stop < least else -step if stop > most else 0
        value = stop if least <= stop <= most else value
    return f"{value.normalize():f}"
