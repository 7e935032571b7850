"""Checks a guess at the tokens."""

from itertools import zip_longest
from typing import NamedTuple

from jsoup_nb.comparing.reasons.misreadings import Misreadings
from jsoup_nb.dom.parsing import _build_and_listen
from jsoup_nb.explain.provenance.history import history_of
from jsoup_nb.explain.steps import ExplainedStep, StepExplainer
from jsoup_nb.parser import tokens
from jsoup_nb.strings import capitalised, counted, excerpt
from jsoup_nb.teaching.exercises.lines import AnswerLine, code, loosely, spelled_out, with_texts_joined
from jsoup_nb.teaching.exercises.non_answers import is_pasted
from jsoup_nb.teaching.exercises.token_lines import HOW_TO_WRITE, read_tokens
from jsoup_nb.teaching.exercises.verdict import Verdict
from jsoup_nb.tracing.trace import Trace

_ONLY_WHAT_IS_WRITTEN = "The tokenizer adds no tags: it is the tree builder that implies and closes elements."


class _RealToken(NamedTuple):
    line: AnswerLine
    start: int
    end: int


class TokenVerdict(Verdict):
    """Whether a list of tokens is right, and if not, where it first goes wrong and why. It has no `difference`."""

    def _judge(self, trace: Trace, guess: str) -> None:
        source, real = trace._log.job.source.stream, _real_tokens(trace)
        words = {loosely(each.line.data) for each in real if each.line.kind == "text"}
        names = {each.line.data.lstrip("/") for each in real if each.line.kind == "element"}
        lines = read_tokens(guess, (names | {"html", "head", "body", "tbody"}) - words)
        ours = with_texts_joined(lines)
        pairs = enumerate(zip_longest(ours, (each.line for each in real)))
        index = next((index for index, (one, other) in pairs if not _is_same(one, other, source)), None)
        if index is None and "\n" not in guess.strip() and len(real) > 1 and is_pasted(guess, lines, source):
            self._what = f"That is the question's own markup. {HOW_TO_WRITE}"
        elif index is None:
            self._is_right, self._what = True, "Those are the tokens that the tokenizer makes."
        elif all(line.kind == "text" for line in ours) and not any(quote in guess for quote in '"“'):
            self._what = f"{'That is not a list of tokens. ' if ours else ''}{HOW_TO_WRITE}"
        else:
            guessed = ours[index] if index < len(ours) else None
            self._is_right = False
            self._what = _what(index, guessed, real[index].line if index < len(real) else None)
            if guessed and index < len(real) and _kind(guessed) == _kind(real[index].line):
                self._nudge = self._what
            self._explain(trace, _Explainer(trace, real).explain(index, ours))


def token_list(trace: Trace) -> list[str]:
    """The real tokens, each written as in a right guess."""
    return [_written(each.line) for each in _real_tokens(trace)]


def _real_tokens(trace: Trace) -> list[_RealToken]:
    """Texts that follow each other are one, and blank ones are left out."""
    found: list[_RealToken] = []
    pieces: list[tokens.Characters] = []
    for token in _build_and_listen(trace._log.job, lambda attributes: None)[1]:
        if isinstance(token, tokens.Characters):
            pieces.append(token)
            continue
        if (text := "".join(piece.data for piece in pieces)).strip():
            found.append(_RealToken(AnswerLine(0, "text", text), pieces[0]._start, pieces[-1]._end))
        pieces.clear()
        if line := _line_of(token):
            found.append(_RealToken(line, token._start, token._end))
    return found


def _line_of(token: tokens.Token) -> AnswerLine | None:
    match token:
        case tokens.StartTag(name, attributes):
            return AnswerLine(0, "element", name, attributes)
        case tokens.EndTag(name):
            return AnswerLine(0, "element", f"/{name}")
        case tokens.CommentToken(data):
            return AnswerLine(0, "comment", data)
        case tokens.Doctype(name):
            return AnswerLine(0, "doctype", name or "")
        case tokens.ProcessingInstructionToken(target, data):
            return AnswerLine(0, "instruction", f"{target} {data}")
    return None


def _is_same(ours: AnswerLine | None, real: AnswerLine | None, source: str) -> bool:
    if ours is None or real is None or ours.kind != real.kind:
        return False
    if ours.kind == "element":
        return ours.data == real.data and _wrong_attribute(ours, real, source) is None
    spellings = loosely(ours.data), loosely(spelled_out(ours.data, source))
    return loosely(real.data) in spellings or (ours.kind == "doctype" and not ours.data)


def _wrong_attribute(ours: AnswerLine, real: AnswerLine, source: str) -> str | None:
    """Attributes count only where the guess has some."""
    for name in real.attributes | ours.attributes if ours.attributes else ():
        value = ours.attributes.get(name)
        if value is None or real.attributes.get(name) not in (value, spelled_out(value, source)):
            return name
    return None


def _written(line: AnswerLine) -> str:
    if line.kind == "element":
        quotes = {name: "'" if '"' in value else '"' for name, value in line.attributes.items()}
        pairs = (f" {name}={quotes[name]}{value}{quotes[name]}" for name, value in line.attributes.items())
        return f"<{line.data}{''.join(pairs)}>"
    forms = {"text": '"{}"', "comment": "<!--{}-->", "doctype": "<!DOCTYPE {}>", "instruction": "<?{}?>"}
    return forms[line.kind].format(line.data.replace("\n", "\\n"))


def _what(index: int, ours: AnswerLine | None, real: AnswerLine | None) -> str:
    """The real token is named only by its kind, which leaves something to find at a second try."""
    if ours is None:
        assert real is not None
        return f"Your list stops too soon: token {index + 1} is {_kind(real)}."
    subject = f"Your token {index + 1}, {code(excerpt(_written(ours), 60))},"
    if real is None:
        return f"{subject} is one too many."
    if _kind(ours) != _kind(real):
        return f"{subject} is {_kind(ours)}, but the real one is {_kind(real)}."
    part = (
        "other content"
        if ours.kind != "element"
        else "other attributes"
        if ours.data == real.data
        else "another name"
    )
    return f"{subject} is of the right kind, but the real one has {part}."


def _kind(line: AnswerLine) -> str:
    if line.kind == "element":
        return "an end tag" if line.data.startswith("/") else "a start tag"
    return "a processing instruction" if line.kind == "instruction" else f"a {line.kind}"


class _Explainer:
    def __init__(self, trace: Trace, real: list[_RealToken]) -> None:
        self.real, self.steps = real, StepExplainer(history_of(trace))
        self.misreadings, self.source = Misreadings(self.steps), self.steps.stream

    def explain(self, index: int, guess: list[AnswerLine]) -> ExplainedStep:
        end = len(self.source)
        real = self.real[index] if index < len(self.real) else _RealToken(AnswerLine(0, "text", ""), end, end)
        if index == len(guess):
            return self.missed_token(real)
        ours = guess[index]
        if ours.kind == real.line.kind == "element" and ours.data == real.line.data:
            return self.attributes(ours, real)
        if ours.kind == real.line.kind != "element" and index < len(self.real):
            return self.content(ours, index)
        start = self.real[index - 1].start if index else 0
        if explained := self.swallowed(ours, start, real.end):
            return explained
        is_next = any(_is_same(ours, each.line, self.source) for each in self.real[index + 1 : index + 2])
        if ours.kind == "element" and not is_next:
            place = f"at {self.steps.place(real.start)}" if real.start < end else "at the end"
            told = f"No <{excerpt(ours.data)}> is written {place}."
            return ExplainedStep(self.steps.reading(real.start), [told, _ONLY_WHAT_IS_WRITTEN])
        return self.missed_token(real)

    def swallowed(self, ours: AnswerLine, start: int, end: int) -> ExplainedStep | None:
        if ours.kind == "element":
            return self.misreadings.tag(ours.data, start, end)
        opening = "<!--" if ours.kind == "comment" else next(iter(ours.data.split()), "")
        at = self.source.find(opening, start + 1, end) if opening else -1
        what = opening if ours.kind == "comment" else f'text "{excerpt(ours.data, 24)}"'
        return self.steps.swallowing(at, what, is_tag=ours.kind == "comment") if at >= 0 else None

    def missed_token(self, real: _RealToken) -> ExplainedStep:
        steps = self.steps
        if real.start == len(self.source):
            return ExplainedStep(steps.reading(real.start), ["The input ends there."])
        told = f"{capitalised(_kind(real.line))} begins at {steps.place(real.start)}."
        if real.line.kind == "element":
            every = "Each tag is a token, whatever the tree builder then does with it."
            return ExplainedStep(steps.reading(real.start + 1), [told, every])
        return steps.with_rule(steps.reading(real.start if real.line.kind == "text" else real.end - 1), told)

    def content(self, ours: AnswerLine, index: int) -> ExplainedStep:
        steps, real = self.steps, self.real[index]
        if explained := self.misreadings.text(real.start, real.end, ours.data, real.line.data):
            return explained
        if index and (explained := self.swallowed(ours, self.real[index - 1].start, real.start)):
            return explained
        if (
            ours.kind == "text"
            and index + 1 < len(self.real)
            and loosely(ours.data).startswith(loosely(real.line.data))
        ):
            return self.missed_token(self.real[index + 1])
        told = f"This {real.line.kind} runs from {steps.place(real.start)} to {steps.place(real.end - 1)}."
        return steps.with_rule(steps.reading(real.end - 1), told)

    def attributes(self, ours: AnswerLine, real: _RealToken) -> ExplainedStep:
        steps, name = self.steps, _wrong_attribute(ours, real.line, self.source) or ""
        guessed, value = ours.attributes.get(name), real.line.attributes.get(name)
        if (
            guessed is not None
            and value
            and (found := self.misreadings.value_in(real.start, real.end, guessed, value))
        ):
            return found
        told = f"The tag at {steps.place(real.start)} has {counted(len(real.line.attributes), 'attribute')}."
        return steps.first_error_in_tag(real.start, real.end) or ExplainedStep(steps.reading(real.end - 1), [told])
