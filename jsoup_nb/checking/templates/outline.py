"""Gathers the code that a dialect's reader finds, and the blocks that the code begins and ends."""

import re
from collections import Counter

from jsoup_nb.checking.templates.conditions import ALL_PATHS, Conditions
from jsoup_nb.checking.templates.template import Block, BlockKind, Branch, Code
from jsoup_nb.names import VOID_ELEMENTS

_TAG = re.compile(r"<(/?)([a-z][a-z0-9]{0,20})(?![-\w])")
_FORM_HELPER = re.compile(
    r"\b(?:form_start|form_open|start_form_tag|Form::open)\b|\b(form_end|form_close|Form::close)\b"
)
HALF = re.compile(r"(?<![a-z])(?:header|head|footer|foot|top|bottom|begin|start|open|end|close)(?![a-z])")
_INCLUDES_HALF = re.compile(
    rf"(?:\b(?:include|require|render|partial|template|get_)|^\{{\{{~?>)[^;]{{0,80}}?{HALF.pattern}"
)
_NEAREST_BLOCKS = 8


class Outline:
    """A reader calls `code` for each stretch of code, then tells what that code begins or ends."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.codes: list[Code] = []
        self.extends = False
        self.is_matched = True  # nothing so far was ended that had not begun, or was left open
        self.whole = self._branch = Branch(0, len(source))
        self._blocks: list[Block] = []
        self._open_names: Counter[str] = Counter()
        self._last_ended: Block | None = None

    @property
    def block(self) -> Block | None:
        return self._branch.block

    def silent(self, start: int, end: int) -> None:
        """A comment, or anything else that has no part in the markup."""
        self.codes.append(Code(start, end, self._branch))

    def code(self, start: int, end: int, *, prints: bool = False) -> None:
        text = self.source[start:end]
        includes_half = bool(_INCLUDES_HALF.search(text))
        self.codes.append(Code(start, end, self._branch, prints, includes_half, _unpaired_tags(text)))

    def add_prose(self, spans: list[tuple[int, int]]) -> None:
        """Add, once all code has been read, stretches that are shown but are not HTML."""
        added = [Code(start, end, self.whole, prints=True) for start, end in spans]
        is_added, codes, self.codes = set(added), sorted(self.codes + added, key=lambda code: code.start), []
        for code in codes:
            if self.codes and code in is_added:
                code.branch = self.codes[-1].branch
            if not self.codes or code.start >= self.codes[-1].end:
                self.codes.append(code)

    def begin(self, name: str, kind: BlockKind, condition: str = "") -> None:
        block = Block(name, kind, self.codes[-1].start, len(self.source))
        self._blocks.append(block)
        self._open_names[name] += 1
        self._enter(block, self._branch, condition)

    def otherwise(self, condition: str = "") -> None:
        """Go on to the next branch of the nearest block that can have one."""
        for branch in self._branch.lineage(_NEAREST_BLOCKS):
            if branch.block and branch.parent and (branch.condition or branch.wrapper is branch):
                self.is_matched &= self._branch is branch
                while self._branch is not branch:
                    self._leave()
                branch.end = self.codes[-1].start
                self._enter(branch.block, branch.parent, condition)
                return
        self.is_matched = False

    def begin_switch(self, name: str, subject: str) -> None:
        """What stands before its first case is a branch too."""
        self.begin(name, BlockKind.CHOICE, subject)
        self._blocks[-1].subject = subject

    def case(self, value: str) -> None:
        """With no value, the case that is left when no other holds."""
        if self.block and self.block.subject:
            self.otherwise(value and f"{self.block.subject} == {value}")
        else:
            self.is_matched = False

    def resume(self, condition: str = "") -> None:
        """Give the block that has just ended another branch, as `} else {` does."""
        block = self._last_ended
        if block is None or block.branches[0].parent is not self._branch:
            self.begin("{", BlockKind.PLAIN)
        else:
            self._open_names[block.name] += 1
            self._enter(block, self._branch, condition)

    def end(self, name: str) -> None:
        """End the innermost block of that name, and any left open inside it."""
        self.is_matched &= self.block is not None and self.block.name == name
        while self._open_names[name] and self._leave().name != name:
            pass

    def may_stop(self) -> None:
        self._branch.may_stop = True

    def _enter(self, block: Block, parent: Branch, condition: str) -> None:
        branch = Branch(self.codes[-1].end, len(self.source), block, parent, condition)
        branch.loop = branch if block.kind is BlockKind.LOOP and not block.branches else parent.loop
        branch.wrapper = branch if block.kind is BlockKind.WRAPPER else parent.wrapper
        if block.branches and not block.branches[0].condition:  # a tag of the project's own proves to be a test
            block.branches[0].condition = self.source[block.start : block.branches[0].start].strip("{%<>} -")
        block.branches.append(branch)
        self._branch = self.codes[-1].branch = branch

    def _leave(self) -> Block:
        branch, code = self._branch, self.codes[-1]
        assert branch.block is not None
        assert branch.parent is not None
        branch.end, branch.block.end = code.start, code.end
        self._open_names[branch.block.name] -= 1
        self._branch = code.branch = branch.parent
        self._last_ended = branch.block
        return branch.block

    def find_paths(self) -> None:
        conditions = Conditions()
        for block in self._blocks:
            if block.branches[0].start >= block.end:
                continue  # it is all within one stretch of code, so it holds no markup
            left = block.branches[0].parent.paths if block.branches[0].parent else ALL_PATHS
            for branch in block.branches[bool(block.subject) :]:
                branch.paths = left
                if branch.condition:
                    holds, branch.tests = (
                        conditions.of_loop(branch.condition)
                        if branch.loop is branch
                        else conditions.read(branch.condition, len(block.branches))
                    )
                    branch.paths &= holds
                left &= ~branch.paths


def _unpaired_tags(code: str) -> frozenset[str]:
    """Code can print half an element, as `echo "<div>"` does."""
    balance: Counter[str] = Counter()
    for slash, name in _TAG.findall(code):
        balance[name] += -1 if slash else 1
    for helper in _FORM_HELPER.finditer(code):
        balance["form"] += -1 if helper[1] else 1
    return frozenset(name for name, count in balance.items() if count) - VOID_ELEMENTS
