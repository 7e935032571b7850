"""Follows a template's blocks and jumps, to find the paths on which each part of it is shown."""

import re
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from jsoup_nb.checking.templates.conditions import ConditionReader, roots, variables_in
from jsoup_nb.checking.templates.language import Language
from jsoup_nb.checking.templates.paths import ALL_PATHS, NO_PATHS, Paths
from jsoup_nb.checking.templates.template import Block, BlockKind, Code, TemplateBranch

JumpKind = Literal["break", "continue", "return"]

_OUTER_SCOPE = re.compile(r"\$\.|@root\.|\.\./")


class Jump(NamedTuple):
    kind: JumpKind
    condition: str
    is_negated: bool


Step = TemplateBranch | Block | Jump  # a branch is entered, a block is left, or the code jumps


@dataclass
class _Frame:
    branch: TemplateBranch
    left: Paths  # those that have taken none of the block's branches yet
    done: Paths = NO_PATHS  # those that go on after it
    items: set[str] = field(default_factory=set)  # the names that the loops around it give or go through


class Flow:
    def __init__(self, language: Language, whole: TemplateBranch, assigned: set[str]) -> None:
        self._language, self._conditions = language, ConditionReader(language.operators)
        self._unknown = assigned | set(language.loop_variables.split())
        self._whole, self._frames, self._paths = whole, [_Frame(whole, NO_PATHS)], ALL_PATHS

    def follow(self, codes: list[Code], steps: dict[Code, list[Step]]) -> None:
        branch = self._whole
        for code in codes:
            for step in steps.get(code, ()):
                if isinstance(step, TemplateBranch):
                    self._enter(step)
                elif isinstance(step, Jump):
                    self._jump(step)
                else:
                    frame = self._frames.pop()
                    self._paths |= frame.done | frame.left
            if code in steps:
                branch = self._frames[-1].branch
                if branch.paths is not self._paths:  # after a jump, the rest of a branch is shown less often
                    branch = self._frames[-1].branch = replace(branch, paths=self._paths)
            code.branch = branch

    def _enter(self, branch: TemplateBranch) -> None:
        block, falling = branch.block, NO_PATHS
        assert block is not None
        if branch is block.branches[0]:
            self._frames.append(_Frame(branch, self._paths, items=self._frames[-1].items))
        elif block.falls_through:
            falling = self._paths
        else:
            self._frames[-1].done |= self._paths
        frame = self._frames[-1]
        taken = NO_PATHS if block.subject and branch is block.branches[0] else frame.left
        if branch.condition and taken:
            taken &= self._holds(branch.condition, branch.is_negated, branch.loop is branch)
        if branch.loop is branch:
            frame.items = frame.items | roots(variables_in(branch.condition.replace("|", " ")))
        frame.branch, frame.left = branch, frame.left - taken
        self._paths = branch.paths = taken | falling

    def _holds(self, condition: str, is_negated: bool, is_loop: bool = False) -> Paths:
        paths, tests = self._conditions.read(condition, is_loop=is_loop)
        for test in () if is_loop else tests:
            used, frame = roots(test.variables), self._frames[-1]
            test.is_unknown |= not used.isdisjoint(self._unknown)
            is_of_item = frame.branch.loop and self._language.loops_set_scope and not _OUTER_SCOPE.search(test.text)
            test.is_per_turn |= bool(frame.items & used or is_of_item)
        return ALL_PATHS - paths if is_negated else paths

    def _jump(self, jump: Jump) -> None:
        gone = self._paths & self._holds(jump.condition, jump.is_negated) if jump.condition else self._paths
        self._paths -= gone
        for frame in reversed(self._frames):
            block = frame.branch.block
            if block is None or block.kind is BlockKind.WRAPPER:
                (frame.branch.wrapper or self._whole).given_up |= gone
                break
            is_left = block.kind is BlockKind.LOOP or (block.falls_through and jump.kind == "break")
            if is_left and jump.kind != "return":
                break
        frame.done |= gone
