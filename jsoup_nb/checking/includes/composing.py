"""Puts a template together with those that it names, and keeps the origin of each part."""

import os
from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, Protocol, TypeVar

from jsoup_nb.checking.includes.links import Link, Names, TemplateLinks
from jsoup_nb.checking.includes.screening import ComposedText
from jsoup_nb.checking.written.vocabulary import MAY_OMIT_END
from jsoup_nb.dom.tag import Tag
from jsoup_nb.exceptions import JsoupError
from jsoup_nb.origins import Origin, OriginMap, Span, TemplateFile
from jsoup_nb.parser.reading import read_text
from jsoup_nb.parser.tag_parts import TAG_OPENING

# Past these a name is not followed, so each template costs no more than a constant beyond its own size.
_MOST_ADDED = 100_000
_COST_OF_A_PART = 100
_DEEPEST = 30

Task = TypeVar("Task")
Result = TypeVar("Result")


class Mapper(Protocol):
    """Like `map`, perhaps on several cores. The sizes help to share the work out."""

    def __call__(
        self, work: Callable[[Task], Result], tasks: Sequence[Task], size_of: Callable[[Task], int], /
    ) -> Iterable[Result]: ...


def one_by_one(
    work: Callable[[Task], Result], tasks: Sequence[Task], size_of: Callable[[Task], int]
) -> Iterable[Result]:
    return map(work, tasks)


class Composed(NamedTuple):
    """`is_complete` if every name in it was followed, and no other template uses it."""

    path: str
    text: str
    origins: OriginMap
    given: frozenset[str]  # the variables that its own code sets, or that any include passes
    is_complete: bool
    stretches: ComposedText


def _links_in(path: str) -> TemplateLinks | None:
    try:
        links = TemplateLinks(TemplateFile(path, os.path.basename(path), read_text(Path(path))))
    except (OSError, JsoupError):  # checking the file itself will say so
        return None
    return links if links.is_whole else None


def _links_if_template(path: str) -> TemplateLinks | None:
    """Plain pages are not kept, as a site may have thousands. One that is included is read again."""
    links = _links_in(path)
    return links if links and links.has_code else None


class Templates:
    """The files being checked. `users` are those that may name another."""

    def __init__(self, paths: list[str], folders: list[str], mapped: Mapper) -> None:
        self._path_of = cache(Names(paths, folders).path_of)
        read = zip(paths, mapped(_links_if_template, paths, os.path.getsize), strict=True)
        self._links: dict[str, TemplateLinks | None] = {path: links for path, links in read if links}
        self.users = {path: each for path, each in self._links.items() if each and (each.top or each.parent)}
        self._is_balanced: dict[TemplateLinks, bool] = {}

    def links(self, path: str) -> TemplateLinks | None:
        if path not in self._links:
            self._links[path] = _links_in(path)
        return self._links[path]

    def named(self, name: str | None, user: TemplateLinks) -> TemplateLinks | None:
        path = self._path_of(name, user.folder) if name else None
        if links := self.links(path) if path else None:
            links.file.name = name if name and not name.startswith(".") else links.file.name
        return links

    def is_balanced(self, links: TemplateLinks, depth: int = 0) -> bool:
        """Has it, with all that it includes, as many end tags of each name as start tags?"""
        if links not in self._is_balanced:
            self._is_balanced[links], counts = False, Counter[str]()
            for slash, name in TAG_OPENING.findall(links.file.stream):
                counts[name.lower()] += -1 if slash else 1
            odd = (name for name, count in counts.items() if count and name not in MAY_OMIT_END)
            included = (self.named(link.name, links) for link in every(links.top) if link.kind == "include")
            self._is_balanced[links] = all(Tag(name).is_void for name in odd) and all(
                each and depth < _DEEPEST and self.is_balanced(each, depth + 1) for each in included
            )
        return self._is_balanced[links]


def every(links: list[Link]) -> Iterator[Link]:
    waiting = list(links)
    while waiting:
        yield (link := waiting.pop())
        waiting += link.inside


class _Scope(NamedTuple):
    """Where some text is being written from."""

    links: TemplateLinks
    through: tuple[Span, ...] = ()
    blocks: Mapping[str, list[tuple[TemplateLinks, Link]]] = {}  # the versions of each, the child's first
    supers: list[tuple[TemplateLinks, Link]] = []  # noqa: RUF012 - never changed
    caller: "tuple[_Scope, Link] | None" = None
    active: tuple[object, ...] = ()  # what it is inside, and so may not lead to again


class Composer:
    def __init__(self, templates: Templates, entry: TemplateLinks) -> None:
        self._templates, self._entry = templates, entry
        self._parts: list[str] = []
        self._left = _MOST_ADDED + len(entry.file.stream) * 10
        self.origins, self.given, self.passed = OriginMap(), set[str](), set[str]()
        self.used: set[TemplateLinks] = set()
        self.is_complete, self.has_followed = True, False
        self._masked: list[str] = []
        self._begun: dict[tuple[TemplateLinks, int], int] = {}
        self._bodies: list[tuple[int, int]] = []
        self._branches: list[tuple[int, int]] = []
        self._captures: list[tuple[int, int]] = []
        self._template(entry, (), ())
        self.text = "".join(self._parts)
        self.stretches = ComposedText("".join(self._masked), self._bodies, self._branches, self._captures)

    def _template(self, links: TemplateLinks, through: tuple[Span, ...], active: tuple[object, ...]) -> bool:
        chain = [links]
        while (tag := chain[-1].parent) and len(chain) < _DEEPEST:
            if (parent := self._templates.named(tag.name, chain[-1])) is None or parent in chain:
                break
            chain.append(parent)
        top = chain[-1]
        if top.parent and through:  # its blocks go into a page that we do not have
            return False
        blocks: dict[str, list[tuple[TemplateLinks, Link]]] = {}
        for each in chain:
            self.given |= each.assigned
            for name, block in each.blocks.items():
                blocks.setdefault(name, []).append((each, block))
        self.used.update(chain[not through :])
        self.has_followed |= len(chain) > 1
        scope = _Scope(top, through, blocks, active=(*active, *chain))
        self._write(scope, 0, len(top.file.stream), top.top)
        if top.parent:
            self.is_complete = False
            for each in chain[:-1]:
                for block in each.top:
                    if block.kind == "block" and blocks[block.name][-1][0] is each:
                        self._write(scope._replace(links=each), block.start, block.stop, [block])
        return True

    def _write(self, scope: _Scope, start: int, end: int, links: list[Link]) -> None:
        first, is_page = self.origins.size, not scope.through and end - start == len(scope.links.file.stream)
        for link in links:
            self._copy(scope, start, link.start)
            if self._left <= 0 or len(scope.active) > _DEEPEST:
                self._copy(scope, link.start, link.stop)
                self.is_complete = False
            elif not self._follow(scope, link):
                self._copy(scope, link.start, link.end)
                if link.stop > link.end:
                    self._write(scope._replace(active=(*scope.active, link)), *link.body, link.inside)
                    self._copy(scope, link.body[1], link.stop)
            start = link.stop
        self._copy(scope, start, end)
        if not is_page:
            self._bodies.append((first, self.origins.size))

    def _copy(self, scope: _Scope, start: int, end: int) -> None:
        file = scope.links.file
        self._parts.append(file.stream[start:end])
        self._masked.append(scope.links.masked[start:end])
        edges, shift = scope.links.edges, self.origins.size - start
        for at, branch_start in edges[bisect_left(edges, (start,)) : bisect_left(edges, (end,))]:
            branch = scope.links, branch_start
            if at < branch_start:
                self._begun[branch] = at + shift
            elif branch in self._begun:
                self._branches.append((self._begun.pop(branch), at + shift))
                self._captures += self._branches[-1:] if branch_start in scope.links.captures else ()
        self.origins.add(end - start, Origin(Span(file, start, end), True, scope.through))
        self._left -= end - start + _COST_OF_A_PART

    def _body(self, scope: _Scope, link: Link) -> bool:
        if link in scope.active:
            return False
        self._write(scope._replace(active=(*scope.active, link)), *link.body, link.inside)
        return True

    def _follow(self, scope: _Scope, link: Link) -> bool:
        """False leaves the tag as it is, as code that prints something unknown."""
        through = (Span(scope.links.file, link.start, link.end), *scope.through)
        match link.kind:
            case "macro":
                return scope.links is not self._entry or bool(scope.through)  # it is written where it is called
            case "block" if versions := scope.blocks.get(link.name):
                self._copy(scope, link.start, link.end)
                self._body(scope._replace(links=versions[0][0], supers=versions[1:]), versions[0][1])
                self._copy(scope, link.body[1], link.stop)
                return True
            case "super" if scope.supers:
                (links, block), *later = scope.supers
                return self._body(scope._replace(links=links, supers=later), block)
            case "caller" if scope.caller:
                return self._body(scope.caller[0]._replace(active=scope.active), scope.caller[1])
            case "call":
                return self._call(scope, link, through)
            case "include":
                return self._include(scope, link, through)
        return False

    def _include(self, scope: _Scope, link: Link, through: tuple[Span, ...]) -> bool:
        included = self._templates.named(link.name, scope.links)
        # What a parent includes is looked at once, with the parent, and not again for each child.
        is_parents = scope.links is not self._entry and not scope.through
        if included and is_parents and self._templates.is_balanced(included):
            return False
        is_followed = bool(
            included and included not in scope.active and self._template(included, through, scope.active)
        )
        self.passed |= link.given
        self.has_followed |= is_followed
        self.is_complete &= is_followed
        return is_followed

    def _call(self, scope: _Scope, link: Link, through: tuple[Span, ...]) -> bool:
        first, _, name = link.name.partition(".")
        home: TemplateLinks | None = scope.links
        if first in scope.links.imports:
            file, imported = scope.links.imports[first]
            home, name = self._templates.named(file, scope.links) if file else home, imported or name
            self.is_complete &= home is not None
        elif first != "_self":
            name = link.name
        if home is None or not (macro := home.macros.get(name)):
            return False
        self.given |= macro.given | home.assigned
        self.has_followed = True
        caller = (scope, link) if link.stop > link.end else None
        return self._body(_Scope(home, through, caller=caller, active=scope.active), macro)


def composed(paths: list[str], folders: list[str], mapped: Mapper = one_by_one) -> list[Composed]:
    """One for each file that leads to another, or to a macro."""
    templates = Templates(paths, folders, mapped)
    made = {links: (path, Composer(templates, links)) for path, links in templates.users.items()}
    used = {each for _, composer in made.values() for each in composer.used}
    # What one template passes to a partial is that partial's parameter, which the others leave unset.
    passed = frozenset().union(*(composer.passed for _, composer in made.values()))
    return [
        Composed(
            path,
            each.text,
            each.origins,
            passed | each.given,
            each.is_complete and links not in used,
            each.stretches,
        )
        for links, (path, each) in made.items()
        if each.has_followed
    ]
