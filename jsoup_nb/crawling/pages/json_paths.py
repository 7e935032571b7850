"""JSONPath (RFC 9535), with the shorthand that is common too: no `$`, and any name after a dot, as in `@type`."""

import json
import re
from functools import cache

from jsonpath import JSONPath, JSONPathEnvironment, JSONPathError

from jsoup_nb.exceptions import InputError

_PLAIN_STEP = re.compile(
    r"""(\.\.?)?\[\s*(?:(-?\d+|\*)|'([^']*)'|"([^"]*)")\s*\]|(\.\.?)(?:(\*)|([^.\[\]\s*]+))""",
)


class _Environment(JSONPathEnvironment):
    max_recursion_depth = 900  # about as deep as Python reads JSON


@cache
def compiled(path: str) -> JSONPath:
    text = path.strip()
    steps = text[1:] if text.startswith("$") else text if text.startswith(("[", ".")) else f".{text}"
    if not _PLAIN_STEP.sub("", steps):
        steps = _PLAIN_STEP.sub(_in_brackets, steps)
    try:
        query = _Environment(strict=True).compile(f"${steps}")
    except JSONPathError as error:
        raise InputError(f"The JSON path {path!r} cannot be read: {error.args[0]}.") from None
    assert isinstance(query, JSONPath)
    return query


def _in_brackets(step: re.Match[str]) -> str:
    name = next((name for name in step.group(3, 4, 7) if name is not None), None)
    selector = json.dumps(name, ensure_ascii=False) if name is not None else step[2] or "*"
    return f"{'..' if '..' in step.group(1, 5) else ''}[{selector}]"
