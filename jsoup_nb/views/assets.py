"""Reads the style sheets and scripts in `web/`."""

import re
from functools import cache
from pathlib import Path

_WEB = Path(__file__).with_name("web")
_IMPORT = re.compile(r'^import [^;]*? from "\./([\w-]+\.js)";\n', re.MULTILINE)
_NAMED_EXPORT = re.compile(r"^export (?!default)", re.MULTILINE)
_DEFAULT_EXPORT = re.compile(r"^export default .*\n", re.MULTILINE)
_CSS_FILLER = re.compile(r"/\*.*?\*/|(?<=[{};,])\s+|\s+(?=[{}])", re.DOTALL)


@cache
def styles(*names: str) -> str:
    """The style sheets joined and squeezed, since a notebook stores them with every output."""
    return _CSS_FILLER.sub("", "".join((_WEB / name).read_text("utf-8") for name in names)).strip()


@cache
def script(entry: str) -> str:
    """A module joined with all that it imports, as anywidget cannot follow relative imports.

    The modules end up in one scope, so their top-level names must differ.
    """
    modules: dict[str, str] = {}

    def include(name: str) -> None:
        if name not in modules:
            text = (_WEB / name).read_text("utf-8")
            for imported in _IMPORT.findall(text):
                include(imported)
            if name != entry:  # one widget may hold another
                text = _DEFAULT_EXPORT.sub("", text)
            modules[name] = _NAMED_EXPORT.sub("", _IMPORT.sub("", text))

    include(entry)
    return "\n".join(modules.values())
