"""Which cells need what a browser lacks. Their code is read, not run."""

import ast
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

TAG = "not-in-browser"
_MODULES = {
    "sockets": ["socket", "socketserver", "http.server", "urllib.request", "requests", "redis", "jsoup_nb.crawl"],
    "subprocesses": ["subprocess", "multiprocessing", "playwright"],
    "lxml": ["lxml"],
    "pandas": ["pandas"],
}
_OUR_FUNCTIONS = {"connect": "sockets", "submit": "sockets", "Session": "sockets", "compare": "lxml"}
_METHODS = {"to_dataframe": "pandas", "select_xpath": "lxml", "system": "subprocesses", "getoutput": "subprocesses"}


class Need(NamedTuple):
    what: str
    imports: str  # those of the cell's imports that do work in a browser


class Needs:
    """Takes a notebook's cells in order, since a cell also needs whatever made the names that it uses."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._missing: dict[str, str] = {}

    def of(self, source: str, tags: list[str]) -> Need | None:
        statements = _parsed(TransformerManager().transform_cell(source)).body
        what, made = "an installed Python" if TAG in tags else None, set[str]()
        for statement in statements:
            made_here = set(_names_made(statement))
            own = made if isinstance(statement, ast.Assign) else made | made_here
            used = (node.id for node in ast.walk(statement) if isinstance(node, ast.Name) and _is_read(node))
            inherited = (self._missing[name] for name in used if name in self._missing and name not in own)
            what = what or next(self._direct(statement), None) or next(inherited, None)
            made |= made_here
        imports = [each for each in statements if _is_import(each) and not any(self._direct(each))]
        for name in made:
            self._missing.pop(name, None)
        if what is None:
            return None
        self._missing |= dict.fromkeys(made.difference(*map(_names_made, imports)), what)
        return Need(what, "\n".join(ast.unparse(each) for each in imports if _is_ours_or_standard(each)))

    def _direct(self, code: ast.AST) -> Iterator[str]:
        for node in ast.walk(code):
            if isinstance(node, ast.Attribute):
                if node.attr in _METHODS and not (node.attr == "system" and ast.unparse(node.value) == "platform"):
                    yield _METHODS[node.attr]
                elif node.attr in _OUR_FUNCTIONS and getattr(node.value, "id", "") in ("jsoup", "jsoup_nb"):
                    yield _OUR_FUNCTIONS[node.attr]
            for module in _modules(node):
                yield from _needs_of_module(module)
                if (file := self._folder / f"{module}.py").is_file():
                    for statement in _parsed(file.read_bytes()).body:
                        for imported in _modules(statement):
                            yield from _needs_of_module(imported)


def _parsed(source: str | bytes) -> ast.Module:
    try:
        return ast.parse(source)
    except (SyntaxError, ValueError):  # it fails in the same way in a browser
        return ast.Module([], [])


def _needs_of_module(module: str) -> Iterator[str]:
    yield from (what for what, names in _MODULES.items() for name in names if f"{module}.".startswith(f"{name}."))
    if (name := module.removeprefix("jsoup_nb.")) != module and name in _OUR_FUNCTIONS:
        yield _OUR_FUNCTIONS[name]


def _modules(node: ast.AST) -> list[str]:
    if isinstance(node, ast.ImportFrom):
        return [node.module or "", *(f"{node.module}.{alias.name}" for alias in node.names)]
    return [alias.name for alias in node.names] if isinstance(node, ast.Import) else []


def _is_import(node: ast.AST) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)


def _is_ours_or_standard(statement: ast.AST) -> bool:
    return all(name.partition(".")[0] in {"jsoup_nb", *sys.stdlib_module_names} for name in _modules(statement))


def _is_read(name: ast.Name) -> bool:
    return isinstance(name.ctx, ast.Load)


def _names_made(statement: ast.AST) -> Iterator[str]:
    if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
        yield statement.name
        return
    for node in ast.walk(statement):
        if isinstance(node, ast.Name) and not _is_read(node):
            yield node.id
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
