"""Other packages use only those underscore members of nodes and tokens that docs/architecture.md lists."""

import ast
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path

import pytest

from jsoup_nb.dom.node import Node
from jsoup_nb.parser.tokens import Token

PROJECT = Path(__file__).parent.parent
PACKAGE = PROJECT / "jsoup_nb"
BY_NAME = {"getattr", "setattr", "hasattr", "attrgetter", "methodcaller"}

# Members are known by name alone. These belong to objects that are neither nodes nor tokens.
NAMESAKES = {"request._key", "self._request._key", "verdict._title"}


def documented() -> set[str]:
    page = (PROJECT / "docs/architecture.md").read_text(encoding="utf-8")
    section = page.split("## The inner interface\n")[1].split("\n## ")[0]
    first_cells = re.findall(r"^\|([^|]*)\|", section, re.MULTILINE)
    return set(re.findall(r"`(_\w+)", " ".join(first_cells)))


def members_of(kind: type) -> set[str]:
    """Those of its bases and subclasses too."""
    own = {name for name in dir(kind) if name.startswith("_") and not name.endswith("_")}
    ours = (each for each in kind.__subclasses__() if each.__module__.startswith("jsoup_nb."))
    return own.union(*map(members_of, ours))


def uses_in(code: str) -> Iterator[tuple[str, int]]:
    """Each underscore member that the code uses of an object other than its own, with the line."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.Attribute) and node.attr.startswith("_"):
            if ast.unparse(node.value) not in ("self", "cls", "super()") and ast.unparse(node) not in NAMESAKES:
                yield node.attr, node.lineno
        elif isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] in BY_NAME:
            texts = [str(each.value) for each in node.args if isinstance(each, ast.Constant)]
            if ast.unparse(node.args[0]) != "self":
                yield from ((name, node.lineno) for text in texts for name in text.split("."))


@cache
def uses_from_outside() -> list[tuple[str, int, str]]:
    owned = {"dom": members_of(Node), "parser": members_of(Token)}
    found = []
    for path in sorted(PACKAGE.rglob("*.py")):
        file = path.relative_to(PACKAGE)
        foreign = (owned["dom"] | owned["parser"]) - owned.get(file.parts[0], set())
        uses = uses_in(path.read_text(encoding="utf-8"))
        found += [(file.as_posix(), line, member) for member, line in uses if member in foreign]
    return found


def test_other_packages_keep_to_the_inner_interface() -> None:
    allowed = documented()
    assert [(file, line, member) for file, line, member in uses_from_outside() if member not in allowed] == []


def test_the_inner_interface_lists_nothing_that_is_gone_or_unused() -> None:
    assert documented() - {member for _, _, member in uses_from_outside()} == set()


@pytest.mark.parametrize("code", ["a.b._host", "a._host = 1", "getattr(a, '_host')", "attrgetter('b._host')"])
def test_each_way_to_reach_a_member_is_seen(code: str) -> None:
    assert ("_host", 1) in uses_in(code)
