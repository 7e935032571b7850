"""A template as the later stages know it: where its code is, and which branch each place is in."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal

from jsoup_nb.checking.templates.conditions import ALL_PATHS, Paths, Test

Dialect = Literal["html", "jinja", "erb", "handlebars", "php", "markdown"]


class BlockKind(Enum):
    CHOICE = auto()  # at most one of its branches is shown
    LOOP = auto()  # its first branch is repeated, and a second stands in if it never runs
    WRAPPER = auto()  # its content goes somewhere that the file does not tell, as a macro's does
    SCRIPT = auto()  # its content is not markup
    PLAIN = auto()  # its content stays where it is


@dataclass(eq=False)
class Block:
    """From the code that begins it to the code that ends it, as from `{% if %}` to `{% endif %}`."""

    name: str
    kind: BlockKind
    start: int
    end: int
    branches: list[Branch] = field(default_factory=list)
    subject: str = ""  # of a switch, what its cases compare


@dataclass(eq=False)
class Branch:
    """One part of a block, or else the whole file."""

    start: int
    end: int
    block: Block | None = None
    parent: Branch | None = None
    condition: str = ""
    paths: Paths = ALL_PATHS  # those on which it is shown
    tests: tuple[Test, ...] = ()  # those of its own condition
    loop: Branch | None = None  # the innermost loop's body that it is, or is in
    wrapper: Branch | None = None  # the same for content that goes somewhere unknown
    may_stop: bool = False  # code in it may return, and so skip what follows the block

    def lineage(self, most: int = 8) -> Iterator[Branch]:
        branch: Branch | None = self
        while branch and most:
            yield branch
            branch, most = branch.parent, most - 1

    @property
    def deciding_tests(self) -> list[Test]:
        """The tests that decide whether it is shown, the nearest first."""
        return [
            test
            for branch in self.lineage()
            for each in [branch, *(branch.block.branches[:8] if branch.block else ())]
            if each.start <= branch.start
            for test in each.tests
        ]


@dataclass(eq=False, slots=True)
class Code:
    """A stretch of the source that is not HTML, delimiters included."""

    start: int
    end: int
    branch: Branch  # the one that goes on after it
    prints: bool = False
    includes_half: bool = False  # it includes a header or the like, which may leave elements open or close them
    unpaired: frozenset[str] = frozenset()  # the names of tags that it prints without their partners


@dataclass(eq=False)
class Template:
    """`masked` is as long as the source, and has none of the code. Plain HTML is a template with no code."""

    dialect: Dialect
    masked: str
    whole: Branch
    codes: list[Code] = field(default_factory=list)
    as_found: list[Code] = field(default_factory=list)  # before masking joined any of them
    is_half: bool = False  # its name says that it is a header, a footer or the like
    is_matched: bool = True  # each of its blocks has a beginning and an end, and each stretch of code is whole

    def branch_at(self, offset: int) -> Branch:
        found = bisect_right(self.codes, offset, key=lambda code: code.end)
        return self.codes[found - 1].branch if found else self.whole

    def codes_in(self, start: int, end: int) -> list[Code]:
        """Those that overlap this stretch; for an empty stretch, the one that it is inside."""
        first = bisect_right(self.codes, start, key=lambda code: code.end)
        return self.codes[first : bisect_right(self.codes, end - 1, first, key=lambda code: code.start)]

    def as_found_at(self, start: int) -> list[Code]:
        """The code that begins just there, if any does."""
        at = bisect_right(self.as_found, start, key=lambda code: code.start)
        return [code for code in self.as_found[max(at - 1, 0) : at] if code.start == start]

    def before_blocks(self, offset: int, begun_after: int) -> int:
        """The offset, or the start of the outermost block around it that began after the other."""
        return next((block.start for block in self._blocks_around(offset, begun_after)[-1:]), offset)

    def past_blocks(self, offset: int, begun_after: int) -> int:
        """The same for the end of that block."""
        return next((block.end for block in self._blocks_around(offset, begun_after)[-1:]), offset)

    def in_branch_of(self, opener: int, offset: int) -> int:
        """The place nearest to the offset that is in the same branch as the opener."""
        return min(self.past_blocks(offset, opener), self.branch_at(opener).end)

    def _blocks_around(self, offset: int, begun_after: int) -> list[Block]:
        blocks = (branch.block for branch in self.branch_at(offset).lineage(100))
        return [block for block in blocks if block and block.start >= begun_after]
