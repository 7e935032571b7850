"""The everyday part of JSONPath: `$.items[0].name`, `$.items[*]`, `$['odd key']` and `$..id`."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from jsoup_nb.exceptions import InputError

_STEP = re.compile(
    r"""(?P<dots>\.\.?)?(?:
        \[\s*(?:(?P<index>-?\d{1,18})|'(?P<single>[^']*)'|"(?P<double>[^"]*)"|\*)\s*\]
        |(?(dots)|(?!))(?:\*|(?P<name>[^.\[\]\s*]+)))""",
    re.VERBOSE,
)


class Step(NamedTuple):
    key: str | int | None  # None for every member
    at_any_depth: bool


def steps_of(path: str) -> list[Step]:
    text = path.strip()
    text = text[1:] if text.startswith("$") else text if text.startswith(("[", ".")) else f".{text}"
    steps, at = [], 0
    while at < len(text):
        if not (found := _STEP.match(text, at)):
            raise InputError(
                f"The JSON path {path!r} cannot be read from {text[at:]!r} on. "
                "A step is .name, ['name'], [0], [*] or ..name; there are no filters or slices."
            )
        name = next((found[group] for group in ("name", "single", "double") if found[group] is not None), None)
        steps.append(Step(int(found["index"]) if found["index"] else name, found["dots"] == ".."))
        at = found.end()
    return steps


def follow(steps: list[Step], root: Any) -> list[Any]:
    values = [root]
    for key, at_any_depth in steps:
        holders = [inner for value in values for inner in _with_descendants(value)] if at_any_depth else values
        values = [member for holder in holders for member in _members(holder, key)]
    return values


def _members(holder: Any, key: str | int | None) -> list[Any]:
    if isinstance(holder, dict):
        return list(holder.values()) if key is None else [holder[key]] if key in holder else []
    if not isinstance(holder, list) or isinstance(key, str):
        return []
    return holder if key is None else [holder[key]] if -len(holder) <= key < len(holder) else []


def _with_descendants(root: Any) -> Iterator[Any]:
    waiting = [root]
    while waiting:
        yield (value := waiting.pop())
        waiting += reversed(_members(value, None))
