"""Reads the style sheets and scripts in `web/`."""

import posixpath
import re
from functools import cache
from pathlib import Path

_WEB = Path(__file__).with_name("web")
_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.+)";', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)
_CSS_FILLER = re.compile(r"/\*.*?\*/|(?<=[{};,])\s+|\s+(?=[{}])", re.DOTALL)
_SCRIPT_FILLER = re.compile(r"/\*\*\s.*?\*/|^ *//[^\n]*|^ +", re.DOTALL | re.MULTILINE)
_BLANK_LINES = re.compile(r"\n\s+")


@cache
def styles(*names: str) -> str:
    """The style sheets joined and squeezed, since a notebook stores them with every output."""
    return _CSS_FILLER.sub("", "".join((_WEB / name).read_text("utf-8") for name in names)).strip()


@cache
def script(entry: str) -> str:
    """One module made of the entry and all that it imports, as anywidget cannot follow relative imports.

    Each of the others runs once, in a function of its own that returns its exports. They may use only
    `import { a, b } from "./c.js"`, and `export` before a function, class or const. Indents and most
    comments are left out, since a notebook stores the script with its outputs.
    """
    modules: dict[str, str] = {}

    def with_imports(name: str) -> str:
        def imported(found: re.Match[str]) -> str:
            other = posixpath.normpath(posixpath.join(posixpath.dirname(name), found[2]))
            if other not in modules:
                text = with_imports(other)
                exports = ", ".join(exported for _, exported in _EXPORT.findall(text))
                body = _EXPORT.sub(r"\1", text)
                modules[other] = f'modules["{other}"] = (() => {{\n{body}return {{ {exports} }};\n}})();\n'
            return f'const {found[1]} = modules["{other}"];'

        return _IMPORT.sub(imported, _squeezed((_WEB / name).read_text("utf-8")))

    last = with_imports(entry)
    return "".join(["const modules = {};\n", *modules.values(), last])


def _squeezed(code: str) -> str:
    return _BLANK_LINES.sub("\n", _SCRIPT_FILLER.sub("", code))
