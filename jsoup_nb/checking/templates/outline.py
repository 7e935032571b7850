"""Gathers the code that a dialect's reader finds, and the blocks that the code begins and ends."""

import re
from collections import Counter

from jsoup_nb.checking.templates.flow import Flow, Jump, JumpKind, Step
from jsoup_nb.checking.templates.language import NOTHING, Language
from jsoup_nb.checking.templates.masking import mask, mask_components, tags_in
from jsoup_nb.checking.templates.template import Block, BlockKind, Code, Template, TemplateBranch, UnseenTag

# Site generators keep a page's settings at its start.
FRONT_MATTER = re.compile(r"(---|\+\+\+)[\t ]*\n(?:.*\n)*?\1[\t ]*(?=\n|\Z)")
_FORM_HELPER = re.compile(
    r"\b(?:form_start|form_open|start_form_tag|Form::open)\b|\b(form_end|form_close|Form::close)\b"
)
_NEAREST_BLOCKS = 8


class Outline:
    """A reader calls `code` for each stretch of code, then tells what that code begins or ends."""

    def __init__(self, source: str, language: Language) -> None:
        self.source, self.language = source, language
        self.codes: list[Code] = []
        self.assigned: set[str] = set()
        self.is_matched = True  # nothing so far was ended that had not begun, or was left open
        self.whole = self._branch = TemplateBranch(0, len(source))
        self._steps: dict[Code, list[Step]] = {}
        self._open_names: Counter[str] = Counter()
        self._includes = re.compile(language.includes)
        settings = language.dialect != "html" and FRONT_MATTER.match(source)
        self.start = settings.end() if settings else 0  # where the reader begins
        if settings:
            self.silent(0, self.start)

    def template(self) -> Template:
        self.language.read(self)
        Flow(self.language, self.whole, self.assigned).follow(self.codes, self._steps)
        masked, codes = mask(self.source, self.codes)
        if self.language.components != NOTHING:
            masked = mask_components(masked, self.language.components)
        return Template(self.language, masked, self.whole, codes, self.codes, self.is_matched and not self.block)

    @property
    def block(self) -> Block | None:
        return self._branch.block

    def silent(self, start: int, end: int) -> None:
        """A comment, or anything else that has no part in the markup."""
        self.codes.append(Code(start, end, self._branch))

    def code(self, start: int, end: int, *, prints: bool = False) -> None:
        text = self.source[start:end]
        includes, unpaired = bool(self._includes.search(text)), _unpaired_tags(text, self._branch)
        self.codes.append(Code(start, end, self._branch, prints, includes, unpaired=unpaired))

    def add_prose(self, spans: list[tuple[int, int]]) -> None:
        """Add, once all code has been read, stretches that are shown but are not HTML."""
        added = [Code(start, end, self.whole, prints=True) for start, end in spans]
        codes, self.codes = sorted(self.codes + added, key=lambda code: code.start), []
        for code in codes:
            if not self.codes or code.start >= self.codes[-1].end:
                self.codes.append(code)
            elif code in self._steps:
                self._steps.setdefault(self.codes[-1], []).extend(self._steps[code])

    def begin(self, name: str, kind: BlockKind, condition: str = "", *, is_negated: bool = False) -> Block:
        block = Block(name, kind, self.codes[-1].start, len(self.source))
        self._open_names[name] += 1
        self._enter(block, self._branch, condition, is_negated)
        return block

    def otherwise(self, condition: str = "", *, is_negated: bool = False) -> None:
        """Go on to the next branch of the nearest block that can have one."""
        for branch in self._branch.lineage(_NEAREST_BLOCKS):
            if branch.block and branch.parent and (branch.condition or branch.wrapper is branch):
                self.is_matched &= self._branch is branch
                while self._branch is not branch:
                    self._leave()
                branch.end = self.codes[-1].start
                self._enter(branch.block, branch.parent, condition, is_negated)
                return
        self.is_matched = False

    def begin_switch(self, name: str, subject: str, *, falls_through: bool = False) -> None:
        """What stands before its first case is a branch too, which is never shown."""
        block = self.begin(name, BlockKind.CHOICE, subject)
        block.subject, block.falls_through = subject, falls_through

    def case(self, value: str) -> None:
        """With no value, the case that is left when no other holds."""
        if self.block and self.block.subject:
            self.otherwise(value and f"{self.block.subject} == {value}")
        else:
            self.is_matched = False

    def resume(self, condition: str = "") -> None:
        """Give the block that has just ended another branch, as `} else {` does."""
        steps = next(reversed(self._steps.values()), [])
        if not steps or not isinstance(block := steps[-1], Block):
            self.begin("{", BlockKind.PLAIN)
        else:
            steps.pop()
            self._open_names[block.name] += 1
            self._enter(block, self._branch, condition)

    def end(self, name: str) -> None:
        """End the innermost block of that name, and any left open inside it."""
        self.is_matched &= self.block is not None and self.block.name == name
        while self._open_names[name] and self._leave().name != name:
            pass

    def jump(self, kind: JumpKind, condition: str = "", *, is_negated: bool = False) -> None:
        self.codes[-1].jumps = True
        self._step(Jump(kind, condition, is_negated))

    def _step(self, step: Step) -> None:
        self._steps.setdefault(self.codes[-1], []).append(step)

    def _enter(self, block: Block, parent: TemplateBranch, condition: str, is_negated: bool = False) -> None:
        branch = TemplateBranch(self.codes[-1].end, len(self.source), block, parent, condition, is_negated)
        branch.loop = branch if block.kind is BlockKind.LOOP and not block.branches else parent.loop
        branch.wrapper = branch if block.kind is BlockKind.WRAPPER else parent.wrapper
        if block.branches and not block.branches[0].condition:  # a tag of the project's own proves to be a test
            block.branches[0].condition = self.source[block.start : block.branches[0].start].strip("{%<>} -")
        block.branches.append(branch)
        self._branch = branch
        self._step(branch)

    def _leave(self) -> Block:
        branch, code = self._branch, self.codes[-1]
        assert branch.block is not None
        assert branch.parent is not None
        branch.end, branch.block.end = code.start, code.end
        self._open_names[branch.block.name] -= 1
        self._branch = branch.parent
        self._step(branch.block)
        return branch.block


def _unpaired_tags(code: str, branch: TemplateBranch) -> tuple[UnseenTag, ...]:
    """Code can print half an element, as `echo "<div>"` does."""
    if "<" not in code and "form" not in code.lower():
        return ()
    helpers = [UnseenTag("form", bool(found[1]), branch) for found in _FORM_HELPER.finditer(code)]
    waiting: dict[str, list[UnseenTag]] = {}
    for tag in (tags := [*tags_in(code, branch), *helpers]):
        earlier = waiting.setdefault(tag.name, [])
        if tag.is_end and earlier and not earlier[-1].is_end:
            earlier.pop()
        else:
            earlier.append(tag)
    left = {id(tag) for each in waiting.values() for tag in each}
    return tuple(tag for tag in tags if id(tag) in left)
