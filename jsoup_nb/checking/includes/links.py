"""What a template of the Jinja family takes from others, and which file each name means."""

from __future__ import annotations

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import PurePath
from typing import Literal

from jsoup_nb.checking.templates.dialects import language_of, read_template
from jsoup_nb.checking.templates.languages.jinja import LANGUAGE as JINJA
from jsoup_nb.checking.templates.template import BlockKind
from jsoup_nb.origins import TemplateFile

_NAME = r"""(?P<quote>["'])(?P<name>[^"'\\]+)(?P=quote)"""
_ARGUMENTS = r"(?P<rest>\s+(?:with|without|only|ignore)\b.*|,.*)?"
_VALUE = re.compile(r"\{\{[-+~]?\s*(.*?)(?:\s*\|\s*(?:safe|raw))?\s*[-+~]?\}\}", re.DOTALL)
_LITERAL = re.compile(_NAME + _ARGUMENTS, re.DOTALL)
_JEKYLL_NAME = re.compile(r"(?P<name>[-\w/]+\.\w+)(?P<rest>\s.*)?", re.DOTALL)
_TWIG_INCLUDE = re.compile(rf"include\(\s*{_NAME}\s*{_ARGUMENTS}\)", re.DOTALL)
_IMPORT = re.compile(rf"(?:{_NAME}|_self)\s+(?:as|import)\s+(?P<rest>.*?)(?:\s+with(?:out)? context)?", re.DOTALL)
_CALL = re.compile(r"(?:\([\w\s,]*\)\s*)?(?P<name>\w+(?:\.\w+)?)\((?P<rest>.*)\)", re.DOTALL)
_STRING = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'""")
_WORD = re.compile(r"\w+")
_GIVEN = re.compile(r"(\w+)\s*[=:](?!=)|\bas\s+(\w+)")
_DEEPEST = 100  # links go between processes, and pickle recurses
_WITH_BODY = ("block", "macro", "call")


@dataclass(eq=False)
class Link:
    """A tag that stands for other text. With no name, that text cannot be known without running the template."""

    kind: Literal["include", "block", "macro", "call", "super", "caller"]
    start: int
    end: int
    name: str = ""
    given: frozenset[str] = frozenset()  # the variables that it sets; of a macro, its parameters
    body: tuple[int, int] = (0, 0)
    stop: int = 0  # past its end tag, if it has one
    inside: list[Link] = field(default_factory=list)


class TemplateLinks:
    def __init__(self, file: TemplateFile) -> None:
        self.file, self.top = file, list[Link]()
        self.parent: Link | None = None
        self.blocks: dict[str, Link] = {}
        self.macros: dict[str, Link | None] = {}  # None for a name that has several
        self.imports: dict[str, tuple[str | None, str]] = {}  # the file, None for this one, and the macro if one
        self.assigned: set[str] = set()
        self._open: list[Link] = []
        self.is_whole = True
        self.masked = file.stream
        self.edges: list[tuple[int, int]] = []  # a place just before or after a branch, and the branch's start
        self.captures: set[int] = set()  # the starts of those branches
        self.folder = os.path.dirname(os.path.abspath(file.path))
        self.has_code = "{%" in file.stream or "include(" in file.stream
        if self.has_code:
            self._read(file)

    def _read(self, file: TemplateFile) -> None:
        template = read_template(file.stream, language_of(file.stream, file.path.name, JINJA))
        for code in template.as_found:
            if code.statement:
                self._statement(code.start, code.end, *code.statement, code.branch is template.whole)
            elif code.prints and (value := _VALUE.fullmatch(file.stream, code.start, code.end)):
                self._value(code.start, code.end, value[1])
        self.is_whole &= template.is_matched and not self._open
        self.masked = template.masked
        branches = {code.branch for code in template.codes if code.branch.block}
        self.edges = sorted({(at, branch.start) for branch in branches for at in (branch.start - 1, branch.end)})
        # What a tag such as {% capture %} holds goes elsewhere. Blocks and macros are put in their places.
        wrappers = (each for each in branches if each.block and each.block.kind is BlockKind.WRAPPER)
        self.captures = {each.start for each in wrappers if each.block and each.block.name not in _WITH_BODY}

    def _add(self, link: Link) -> Link:
        link.stop = link.end
        self.is_whole &= len(self._open) < _DEEPEST
        (self._open[-1].inside if self._open else self.top).append(link)
        return link

    def _statement(self, start: int, end: int, word: str, rest: str, is_always_run: bool) -> None:
        if word in ("include", "render", "embed", "use", "extends"):
            found = word in ("include", "extends") and (_LITERAL.fullmatch(rest) or _JEKYLL_NAME.fullmatch(rest))
            link = Link("include", start, end, *((found["name"], _given(found["rest"])) if found else ("",)))
            if word == "extends":
                link.name, self.parent = link.name if is_always_run and not self.parent else "", link
            else:
                self._add(link)
        elif word in ("import", "from") and (found := _IMPORT.fullmatch(rest)):
            for words in map(_WORD.findall, found["rest"].split(",")):
                self.imports.update({words[-1]: (found["name"], words[0] * (word == "from"))} if words else {})
        elif word in _WITH_BODY:
            self._begin(start, end, word, rest)
        elif self._open and word == f"end{self._open[-1].kind}":
            link = self._open.pop()
            link.body, link.stop = (link.end, start), end
        elif word in ("set", "with", "assign"):
            self.assigned |= _given(rest)

    def _begin(self, start: int, end: int, word: str, rest: str) -> None:
        name, *others = _WORD.findall(rest) or [""]
        if word == "call":
            link = Link("call", start, end, _called(rest))
        elif word == "macro":
            link = Link("macro", start, end, name, frozenset([*others, "kwargs", "varargs"]))
            self.macros[name] = None if name in self.macros else link
        elif re.fullmatch(r"[-\w.]+(?:\s+(?:scoped|required))*", rest):  # Twig's short form has no end
            link = self.blocks[rest.split()[0]] = Link("block", start, end, rest.split()[0])
        else:
            return
        self._open.append(self._add(link))

    def _value(self, start: int, end: int, value: str) -> None:
        if value in ("block.super", "super()", "parent()"):
            self._add(Link("super", start, end))
        elif value.startswith("include("):
            found = _TWIG_INCLUDE.fullmatch(value) if _called(value) else None
            self._add(Link("include", start, end, *((found["name"], _given(found["rest"])) if found else ("",))))
        elif name := _called(value):
            self._add(Link("caller" if name == "caller" else "call", start, end, name))


def _given(arguments: str | None) -> frozenset[str]:
    return frozenset(map("".join, _GIVEN.findall(re.sub("[\"']", "", arguments or ""))))


def _called(expression: str) -> str:
    """The name, if the expression is one call and no more."""
    found, depth = _CALL.fullmatch(_STRING.sub("", expression)), 0
    for bracket in re.findall("[()]", found["rest"]) if found else ():
        if (depth := depth + (1 if bracket == "(" else -1)) < 0:
            return ""
    return found["name"] if found else ""


class Names:
    """A name counts from a folder of templates, and nothing tells which those are.

    So it means the one file whose path ends with it, if the folder before that could be one: a folder that is being
    checked, one that holds the template which uses the name, or another app's folder that is named like such a one.
    """

    def __init__(self, paths: Iterable[str], folders: Iterable[str]) -> None:
        self._folders = {PurePath(os.path.abspath(folder)) for folder in folders}
        self._paths = {os.path.abspath(path): path for path in paths}
        self._by_file_name: dict[str, list[PurePath]] = {}
        for path in map(PurePath, self._paths):
            self._by_file_name.setdefault(path.name, []).append(path)
        self._roots_of = cache(self._roots)

    def path_of(self, name: str, folder: str) -> str | None:
        """`folder` holds the template that uses the name."""
        if name.startswith(("./", "../")):
            return self._paths.get(os.path.abspath(os.path.join(folder, name)))
        name = name.removeprefix("/")
        if len(roots := self._roots_of(name)) != 1:
            return None
        # Jekyll has a folder of its own.
        is_root = roots[0] in self._folders or roots[0].name in ("_includes", *folder.split(os.sep))
        return self._paths[str(roots[0] / name)] if is_root else None

    def _roots(self, name: str) -> list[PurePath]:
        """The folders from which the name leads to a file."""
        steps = tuple(name.split("/"))
        paths = (path for path in self._by_file_name.get(steps[-1], ()) if path.parts[1:][-len(steps) :] == steps)
        roots = [path.parents[len(steps) - 1] for path in paths]
        # Such folders do not nest, so beside templates/base.html, "base.html" is not templates/blog/base.html.
        outer = {root.name for root in roots}
        return [root for root in roots if outer.isdisjoint(root.parts[:-1])] if roots[1:] else roots
