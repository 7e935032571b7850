"""A log as the columns of a table. No Step is built, and what many steps share is worded once."""

from collections.abc import Sequence
from functools import cache, partial
from itertools import pairwise

from jsoup_nb.parser.drafts import DraftPart, token_from
from jsoup_nb.tracing.catalogue import ACTIONS, MODE_NAMES, STATE_NAMES
from jsoup_nb.tracing.changes import NONE, ChangeKind
from jsoup_nb.tracing.log import Log
from jsoup_nb.tracing.step import describe, spell


def table_of(log: Log) -> dict[str, Sequence[object]]:
    source, actions = log.job.source, [ACTIONS[action] for action in log.action]
    (starts, lines, columns), (ends, _, _) = source.positions(log.start), source.positions(log.end)
    effects, errors = _effects_and_errors(log)
    return {
        "kind": [action.kind for action in actions],
        "line": lines,
        "column": columns,
        "source": [source.text[start:end] for start, end in zip(starts, ends, strict=True)],
        "tokenizer_state": [STATE_NAMES[state] for state in log.state[:-1]],
        "insertion_mode": [MODE_NAMES[mode] for mode in log.mode[:-1]],
        "rule": [action.citation.name for action in actions],
        "token": _token_labels(log),
        "effects": effects,
        "errors": errors,
        "explanation": [action.citation.sentence for action in actions],
    }


def _token_labels(log: Log) -> list[str]:
    label = cache(lambda draft: str(token_from(draft, 0, 0)))
    # A tag's label has no attributes, so without them most drafts are alike.
    attribute = DraftPart.ATTRIBUTE
    drafts = [tuple(draft[: draft.index(attribute)] if attribute in draft else draft) for draft in log.drafts]
    return [
        "" if number == NONE else label(drafts[number][:length])
        for number, length in zip(log.token, log.token_length, strict=True)
    ]


def _effects_and_errors(log: Log) -> tuple[list[str], list[str]]:
    described = cache(partial(describe, cache(partial(spell, log))))
    error, changes = ChangeKind.ERROR, list(log.changes_in(0, len(log) - 1))
    sentences = ["" if change[0] == error else described(*change) for change in changes]
    codes = [log.errors[a].code if change == error else "" for change, a, _, _ in changes]
    steps = list(pairwise(first // 4 for first in log.first_change))
    effects, errors = ([" ".join(filter(None, words[a:b])) for a, b in steps] for words in (sentences, codes))
    return effects, errors
