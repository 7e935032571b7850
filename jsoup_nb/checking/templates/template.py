"""A template as the later stages know it: where its code is, and which branch each place is in."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import NamedTuple

from jsoup_nb.checking.templates.language import NOTHING, Language
from jsoup_nb.checking.templates.paths import ALL_PATHS, NO_PATHS, Paths, Test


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
    branches: list[TemplateBranch] = field(default_factory=list)
    subject: str = ""  # of a switch, what its cases compare
    falls_through: bool = False  # one case goes on into the next
    is_joined: bool = False  # its branches end inside a tag, so the first stands for them all


@dataclass(eq=False)
class TemplateBranch:
    """One part of a block, or else the whole file."""

    start: int
    end: int
    block: Block | None = None
    parent: TemplateBranch | None = None
    condition: str = ""
    is_negated: bool = False
    paths: Paths = ALL_PATHS  # those on which it is shown
    loop: TemplateBranch | None = None  # the innermost loop's body that it is, or is in
    wrapper: TemplateBranch | None = None  # the same for content that goes somewhere unknown
    given_up: Paths = NO_PATHS  # of a wrapper or the file, those on which code returns or raises

    def lineage(self, most: int = 8) -> Iterator[TemplateBranch]:
        branch: TemplateBranch | None = self
        while branch and most:
            yield branch
            branch, most = branch.parent, most - 1


class UnseenTag(NamedTuple):
    """A tag in a string of the code, or in markup that cannot be read in a row with the rest."""

    name: str
    is_end: bool
    branch: TemplateBranch


@dataclass(eq=False, slots=True)
class Code:
    """A stretch of the source that is not HTML, delimiters included."""

    start: int
    end: int
    branch: TemplateBranch  # the one that goes on after it
    prints: bool = False
    includes: bool = False  # another file, which may leave elements open or close them
    jumps: bool = False
    unpaired: tuple[UnseenTag, ...] = ()
    statement: tuple[str, str] | None = None  # of a `{% %}`, its name and all that follows the name


@dataclass(eq=False)
class Template:
    """`masked` is as long as the source, and has none of the code. Plain HTML is a template with no code."""

    language: Language
    masked: str
    whole: TemplateBranch
    codes: list[Code] = field(default_factory=list)
    as_found: list[Code] = field(default_factory=list)  # before masking joined any of them
    is_matched: bool = True  # each of its blocks has a beginning and an end, and each stretch of code is whole

    @property
    def is_template(self) -> bool:
        return self.language.name != "html"

    def is_component(self, tag_start: int) -> bool:
        pattern = f"<(?:{self.language.components})(?=[\\s/>])"
        return self.language.components != NOTHING and bool(re.compile(pattern).match(self.masked, tag_start))

    def text_on(self, outcomes: Mapping[Test, bool]) -> str:
        """The masked text with spaces for the branches that this path does not take."""
        parts, at, is_shown = list[str](), 0, True
        for code in self.codes:
            text, at, branch = self.masked[at : code.end], code.end, code.branch
            parts.append(text if is_shown else re.sub(".", " ", text))
            branch = branch.parent if branch.parent and branch.block and branch.block.is_joined else branch
            is_shown = branch.paths.has(outcomes)
        return "".join([*parts, self.masked[at:] if is_shown else re.sub(".", " ", self.masked[at:])])

    def branch_at(self, offset: int) -> TemplateBranch:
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
