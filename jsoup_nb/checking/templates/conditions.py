"""On which paths through a template each condition holds."""

import re
from collections.abc import Iterable
from functools import cache, reduce
from operator import and_, or_
from typing import NamedTuple

from jsoup_nb.checking.templates.delimiters import STRING
from jsoup_nb.checking.templates.paths import ALL_PATHS, NO_PATHS, Paths, Test
from jsoup_nb.names import names


class Operators(NamedTuple):
    # The loosest first. With none, they are functions, as in `and a (not b)`.
    levels: tuple[str, ...] = ("or ||", "and &&", "not !")
    from_right: bool = False


_LONGEST_TAKEN_APART = 400
_JOINS = {"and": and_, "&&": and_, "or": or_, "||": or_}
_CONSTANTS = {"true": ALL_PATHS, "false": NO_PATHS}
# Spellings that mean the opposite of another, and then ones that add nothing to a test
_OPPOSITES = {
    "!==?": "==",
    r"\bis not\b": "is",
    r"\bnot in\b": "in",
    "^(?:ne|not-eq) ": "eq ",
    " ?===? ?false$": "",
    r"^empty\((.*)\)$": r"\1",
    "<=": ">",
    ">=": "<",
    r"\.(?:blank|empty|nil)\?$": "",
}
_FILLER = re.compile(r"===? ?true$|\.(?:present|any)\?$|^\$\w+ :=| ")
_EQUALS_A_CONSTANT = re.compile(r"""(?:(.+)==|eq(.+?))(?:"[^"]*"|\d+|:\w+)""")
# A name with its fields. A function or a filter is none.
_VARIABLE = re.compile(rf"{STRING}|(?<!\|)\| ?\w+|(?<![\w:])(@?[a-zA-Z_](?:\w|(?:\.|->)\w|\[[^\]]*\])*+)(?!\()")
_SCOPE_OR_SIZE = re.compile(r"^(?:this|@root)(?:\.|->)|\.(?:size|length|count|any|empty|present|blank|nil|exists)$")
_KEYWORDS = names(
    "and as defined each eq false for ge gt in is le len let lt ne nil none not null of or range true"
)


def variables_in(code: str) -> frozenset[str]:
    found = (_SCOPE_OR_SIZE.sub("", name) for name in _VARIABLE.findall(code[:2000]))
    return frozenset(name for name in found if name and name.lower() not in _KEYWORDS)


def roots(variables: Iterable[str]) -> set[str]:
    return {re.split(r"[-.\[]", name)[0] for name in variables}


class ConditionReader:
    """Gives the same test the same paths, wherever in a template it is written."""

    def __init__(self, operators: Operators) -> None:
        self._operators = operators
        self._known: dict[str, tuple[Test, Paths]] = {}
        self._equal_to_some: dict[str, Paths] = {}
        self._table: dict[tuple[object, Paths, Paths], Paths] = {}
        self._tests: list[Test] = []

    def read(self, text: str, *, is_loop: bool = False) -> tuple[Paths, list[Test]]:
        text, self._tests = " ".join(text.split()), []
        paths = self._of_test(text, is_loop=True) if is_loop else self._evaluate(text)
        return paths, self._tests

    def _evaluate(self, text: str) -> Paths:
        text, (levels, from_right) = text.strip(), self._operators
        if len(text) > _LONGEST_TAKEN_APART:
            return self._of_test(text)
        if text.startswith("(") and text.endswith(")") and _is_whole(text[1:-1]):
            return self._evaluate(text[1:-1])
        for level in levels:
            parts = _split(text, _pattern_of(level))
            if level.split()[0] not in _JOINS:
                if parts[1:] and not parts[0]:
                    return ALL_PATHS - self._evaluate(text[len(parts[1]) :])
            elif parts[1:] and all(map(str.strip, parts)):
                operands, joins = list(map(self._evaluate, parts[::2])), parts[1::2]
                paths = operands.pop(-from_right)
                while joins:
                    paths = _JOINS[joins.pop(-from_right).lower()](paths, operands.pop(-from_right))
                return paths
        function, *arguments = [text] if levels else _split(text, " ")[::2]
        if arguments and function in ("and", "or", "not"):
            paths = reduce(_JOINS.get(function, or_), map(self._evaluate, arguments))
            return ALL_PATHS - paths if function == "not" else paths
        for negative, plain in _OPPOSITES.items():
            if re.search(negative, text):
                return ALL_PATHS - self._evaluate(re.sub(negative, plain, text, count=1))
        return self._of_test(text)

    def _of_test(self, text: str, *, is_loop: bool = False) -> Paths:
        key = "loop " * is_loop + _FILLER.sub("", text).replace("'", '"').replace("===", "==")
        if key.lower() in _CONSTANTS:
            return _CONSTANTS[key.lower()]
        if key not in self._known:
            test = Test(text, len(self._known), self._table, variables_in(text), is_loop)
            paths = test.choose(NO_PATHS, ALL_PATHS)
            if found := _EQUALS_A_CONSTANT.fullmatch(key):  # a variable equals one constant at most
                others = self._equal_to_some.get(subject := found[1] or found[2], NO_PATHS)
                test.subject = subject
                paths, self._equal_to_some[subject] = paths - others, paths | others
            self._known[key] = test, paths
        test, paths = self._known[key]
        self._tests.append(test)
        return paths


@cache
def _pattern_of(level: str) -> str:
    return "|".join(
        rf"(?<![\w.$]){each}\b" if each.isalpha() else re.escape(each) + "(?!=)" for each in level.split()
    )


def _split(text: str, operator: str) -> list[str]:
    """The operands, with between them each operator that is outside strings and brackets."""
    parts, depth, start = list[str](), 0, 0
    for found in re.finditer(rf"{STRING}|([(\[{{])|([)\]}}])|((?i:{operator}))", text):
        depth += bool(found[1]) - bool(found[2])
        if found[3] and depth == 0:
            parts += text[start : found.start()], found[3]
            start = found.end()
    return [*parts, text[start:]]


def _is_whole(text: str) -> bool:
    """No bracket in it closes one that was opened before it."""
    depth = 0
    for bracket in re.findall(rf"{STRING}|([()])", text):
        if (depth := depth + (bracket == "(") - (bracket == ")")) < 0:
            return False
    return depth == 0
