"""Breakpoints, and the steps that they stop at. The stepper's `breakpoints.js` does the same."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from difflib import get_close_matches

from jsoup_nb.exceptions import InputError
from jsoup_nb.parser.drafts import DraftPart, token_from
from jsoup_nb.parser.errors import StreamError
from jsoup_nb.parser.tokenizer import codes as tokenizer_codes
from jsoup_nb.parser.tree import codes as tree_codes
from jsoup_nb.parser.xml import codes as xml_codes
from jsoup_nb.tracing.catalogue import ACTIONS, MODE_NAMES, STATE_NAMES
from jsoup_nb.tracing.changes import NONE
from jsoup_nb.tracing.log import Log

_ERRORS = StreamError, tokenizer_codes.Error, tree_codes.Error, xml_codes.Error, xml_codes.TreeError
ERROR_CODES = sorted({error.code for kind in _ERRORS for error in kind})
_NAMES = {
    kind: {name.lower(): name for name in names if name}
    for kind, names in (("mode", MODE_NAMES), ("state", STATE_NAMES), ("error", ERROR_CODES))
}
_TYPED = re.compile(r"(?:(state|mode|tag|error|line)\s*:\s*|line\s+)?(.*)", re.DOTALL)
_TAG, _PLAINLY_A_TAG = re.compile(r"(?:</?)?([^\s<>/]+)>?"), re.compile(r"</?([^\s<>/]+)>|([a-z][-.:\w]*)")


def standard_form(typed: str | int) -> str:
    """From "in table", "<b>" or 12 to "mode: in table", "tag: b" or "line: 12"."""
    kind, words = _TYPED.fullmatch(" ".join(str(typed).lower().split())).groups()  # type: ignore[union-attr]
    tag = (_TAG if kind else _PLAINLY_A_TAG).fullmatch(words)
    readings = {
        "line": words if re.fullmatch("[1-9][0-9]{0,8}", words) else None,
        **{each: names.get(words) for each, names in _NAMES.items()},
        "tag": tag
        and isinstance(typed, str)
        and not (tag.lastindex == 2 and _is_typo(words))
        and tag[tag.lastindex or 1],
    }
    for each, name in readings.items():
        if name and kind in (None, each):
            return f"{each}: {name}"
    close = get_close_matches(words, [name for names in _NAMES.values() for name in names], n=1)
    raise InputError(
        f"{typed!r} is not a breakpoint.{''.join(f' Did you mean {name!r}?' for name in close)} "
        "Name a mode ('in table'), a state ('tag open'), a tag ('<b>'), an error code or a line number."
    )


def _is_typo(word: str) -> bool:
    """Is a bare word, such as "intable", a typo for a mode, state or code? Its letters are nearly the same."""
    typed = re.sub("[-_ ]", "", word)
    for name in (re.sub("[-_ ]", "", name) for names in _NAMES.values() for name in names):
        apart = (Counter(typed) - Counter(name)) + (Counter(name) - Counter(typed))
        if typed[:2] == name[:2] and apart.total() <= (2 if len(typed) > 5 else 0):
            return True
    return False


def steps_at(log: Log, breakpoint_: str) -> Iterator[int]:
    kind, _, name = breakpoint_.partition(": ")
    steps = range(len(log))
    match kind:
        case "state":
            yield from _entering(log, lambda step: _reads(log, step) and STATE_NAMES[log.state[step]] == name)
        case "mode":
            yield from _entering(log, lambda step: MODE_NAMES[log.mode[step]] == name)
        case "tag":
            yield from (step for step, tag in _tags(log) if tag.lower() == name)
        case "error":
            yield from (step for step in steps if any(error.code == name for error in log.errors_in(step)))
        case _:
            for start in log.job.source._stream_lines[int(name) - 1 : int(name)]:
                yield from [step for step in steps if log.end[step] > start][:1]


def _reads(log: Log, step: int) -> bool:
    return ACTIONS[log.action[step]].kind == "tokenizer"


def _entering(log: Log, passes: Callable[[int], bool]) -> Iterator[int]:
    return (step for step in range(len(log)) if passes(step) and not (step and passes(step - 1)))


def _tags(log: Log) -> Iterator[tuple[int, str]]:
    """The tree builder's first step on each tag, and the tag's name."""
    latest = NONE
    for step, token in enumerate(log.token):
        is_tag = token != NONE and log.drafts[token][0] in (DraftPart.START_TAG, DraftPart.END_TAG)
        if is_tag and log.start[step] > latest and not _reads(log, step):
            latest = log.start[step]
            yield step, getattr(token_from(log.drafts[token], 0, 0), "name", "")
