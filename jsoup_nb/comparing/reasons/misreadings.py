"""Explains a guess that reads a `<` or an `&` in another way than the tokenizer did."""

import re
from collections.abc import Iterator
from html import unescape
from html.entities import html5
from itertools import islice
from typing import NamedTuple

from jsoup_nb.explain.steps import ExplainedStep, StepExplainer
from jsoup_nb.parser.tokens import StartTag
from jsoup_nb.strings import common_length, excerpt, squeezed
from jsoup_nb.tracing.catalogue import ACTIONS

_LOOKALIKE = re.compile(
    r"<!--|</?[A-Za-z][^\s<>/&]{0,40}|<|&#[0-9]{1,9};?|&#[xX][0-9a-fA-F]{1,8};?|&[A-Za-z0-9]{1,32};?"
)
_LESS_THAN = r"&(?:lt|#0*60|#x0*3c);?"
_MOST_LOOKALIKES = 2_000  # in one text or tag
_IN_AN_ATTRIBUTE = "In an attribute, a name with no ; does not count if =, a letter or a digit follows."
_ONLY_TEXT = "What a reference stands for is only text: it is not read again, as a tag or as a reference."


class _Lookalike(NamedTuple):
    """Something that looks like a reference or the start of a tag."""

    at: int
    written: str
    value: str  # what it came to


class Misreadings:
    """Each question is about the stretch of the source from `start` to `end`."""

    def __init__(self, steps: StepExplainer) -> None:
        self.steps, self.stream, self.record = steps, steps.stream, steps.history.record

    def text(self, start: int, end: int, ours: str, real: str) -> ExplainedStep | None:
        """The `<` or `&` at which a guessed text, comment or value first differs from the real one."""
        ours, real = squeezed(ours).lower(), squeezed(real).lower()
        first_difference, lookalikes = common_length(ours, real), list(self.lookalikes(max(start, 0), end))
        for lookalike in lookalikes:
            written, value = lookalike.written.lower(), squeezed(lookalike.value).lower()
            for at in range(max(first_difference - len(written) + 1, 0), first_difference + 1):
                is_left_in = written != value and ours.startswith(written, at)
                if real.startswith(value, at) and (is_left_in or at + len(value) > first_difference):
                    alike = [each for each in lookalikes if each.value == lookalike.value]
                    return self.explain(alike[min(real.count(value, 0, at) if value else 0, len(alike) - 1)])
        return None

    def value_in(self, start: int, end: int, ours: str, real: str) -> ExplainedStep | None:
        """An attribute's value that has a reference in it, or that ends elsewhere than was guessed."""
        steps = self.steps
        if "&" in self.stream[start:end] and (explained := self.text(start, end, ours, real)):
            return explained
        found = re.compile(rf"=\s*+[\"']?({re.escape(real)})").search(self.stream, max(start, 0), max(end, 0))
        if found and real.startswith(ours):
            told = f"The value that begins at {steps.place(found.start(1))} goes on further."
            return steps.with_rule(steps.reading(found.start(1) + len(ours)), told)
        if found and real and ours.startswith(real):
            told = f"The value that begins at {steps.place(found.start(1))} ends at {steps.place(found.end(1))}."
            return steps.with_rule(steps.reading(found.end(1) - 1), told)
        return None

    def tag(self, name: str, start: int, end: int) -> ExplainedStep | None:
        """Explains why source that looks like this tag is not one. An end tag's name begins with `/`."""
        pattern = re.compile(rf"(<|{_LESS_THAN}){re.escape(name)}(?![^\s/>&])", re.IGNORECASE)
        for found in pattern.finditer(self.stream, max(start, 0)):
            if found.start() >= end:
                break
            if found[1] != "<":
                return self.explain(_Lookalike(found.start(), found[1], self.value(found.start(), found[1])))
            if explained := self.steps.swallowing(found.start(), f"<{name}>"):
                return explained
        return None

    def lookalikes(self, start: int, end: int) -> Iterator[_Lookalike]:
        for found in islice(_LOOKALIKE.finditer(self.stream, start, end), _MOST_LOOKALIKES):
            if found[0][0] == "&":
                yield _Lookalike(found.start(), found[0], self.value(found.start(), found[0]))
            elif self.record.swallowing(found.start()):
                yield _Lookalike(found.start(), found[0], found[0])

    def value(self, at: int, written: str) -> str:
        if not self.is_looked_up(at):
            return written
        if self.is_in_a_tag(at) and written[1] != "#":
            is_before_equals = written[-1] != ";" and self.stream.startswith("=", at + len(written))
            return written if is_before_equals else html5.get(written[1:], written)
        return unescape(written)

    def explain(self, lookalike: _Lookalike) -> ExplainedStep | None:
        steps, (at, written, value) = self.steps, lookalike
        subject = f"The {written} at {steps.place(at)}"
        if written == "<":
            step = steps.reading(at)  # the next state decides, and may leave its character to be read again
            is_decided_next = self.rule(min(step + 1, len(steps.log) - 1)).endswith(("tag open", "less-than sign"))
            return steps.with_rule(step + is_decided_next, f"{subject} begins no tag.")
        if written[0] == "<":
            return steps.swallowing(at, written + (">" if written != "<!--" else ""))
        step = self.reference_step(at)
        if value != written:
            told = f'{subject} was read as a character reference, and gives "{excerpt(value)}".'
            if self.state(at) == "RCDATA":
                return ExplainedStep(step, [told, steps.words.rule(steps.reading(at))])
            if written[1] != "#" and (written[-1] != ";" or written[1:] not in html5):
                return steps.with_rule(step, told)
            return ExplainedStep(step, [told, _ONLY_TEXT])
        if not self.is_looked_up(at):
            swallowing = self.record.swallowing(at)
            holder = swallowing and (
                steps.words.token(swallowing.token)
                if swallowing.token
                else steps.words.node(swallowing.host._number)
            )
            reason = f"References are not replaced in this part of {holder}."
            if swallowing and (swallowing.is_raw_text or self.state(at).startswith(("comment", "bogus"))):
                reason = f"References are not replaced in {holder}."
        else:
            is_unknown = written.endswith(";") or unescape(written) == written
            reason = "No character has that name." if is_unknown else _IN_AN_ATTRIBUTE
        return ExplainedStep(step, [f"{subject} stays as it is.", reason])

    def reference_step(self, at: int) -> int:
        """The step that looked the name up, where one did."""
        step = self.steps.reading(at + 1)
        return next((each for each in (step - 1, step) if self.rule(each) == "named character reference"), step)

    def is_in_a_tag(self, at: int) -> bool:
        swallowing = self.record.swallowing(at)
        return swallowing is not None and isinstance(swallowing.token, StartTag)

    def state(self, at: int) -> str:
        """That in which the character at this offset was read."""
        return self.rule(self.steps.reading(at))

    def is_looked_up(self, at: int) -> bool:
        """Did the `&` at this offset lead to the states that read a reference?"""
        return self.rule(self.reference_step(at)).endswith(("reference", "reference start", "ambiguous ampersand"))

    def rule(self, step: int) -> str:
        return ACTIONS[self.steps.log.action[step]].citation.name
