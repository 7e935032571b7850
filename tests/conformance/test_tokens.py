"""The tokenizer alone against html5lib-tests: tokens, error codes and error positions."""

import json
import re

import pytest

import jsoup_nb as jsoup
from jsoup_nb.parser.engine import Job
from jsoup_nb.parser.errors import ErrorLog
from jsoup_nb.parser.tokenizer.data import data, data_with_whole_tags
from jsoup_nb.parser.tokenizer.machine import STATES, Tokenizer
from jsoup_nb.positions import Source
from jsoup_nb.tracing.log import Log
from jsoup_nb.tracing.recorder import Recorder
from jsoup_nb.tracing.traced_tokenizer import TracedTokenizer
from tests import suites
from tests.helpers import assert_trace_agrees

STATES_BY_NAME = {f"{citation.name.lower()} state": state for state, citation in STATES.items()}


def unescaped(value):
    if isinstance(value, str):
        return re.sub(r"\\u([0-9a-fA-F]{4})", lambda match: chr(int(match[1], 16)), value)
    if isinstance(value, list):
        return [unescaped(item) for item in value]
    if isinstance(value, dict):
        return {unescaped(key): unescaped(item) for key, item in value.items()}
    return value


def runs():
    for path in sorted(suites.suite("html5lib-tests/tokenizer").glob("*.test")):
        for case in json.loads(path.read_bytes())["tests"]:
            if case.get("doubleEscaped"):
                case = unescaped(case)
            codes = [error["code"] for error in case.get("errors", [])]
            if "unexpected-question-mark-instead-of-tag-name" not in codes:  # from before `<?` made a node
                for state in case.get("initialStates", ["Data state"]):
                    yield case, STATES_BY_NAME[state.lower()]


def in_suite_format(tokens):
    output = []
    for token in tokens:
        match token:
            case jsoup.Characters(text) if output and output[-1][0] == "Character":
                output[-1][1] += text
            case jsoup.Characters(text):
                output.append(["Character", text])
            case jsoup.StartTag(name, attributes, self_closing):
                output.append(["StartTag", name, attributes, *[True] * self_closing])
            case jsoup.EndTag(name):
                output.append(["EndTag", name])
            case jsoup.CommentToken(text):
                output.append(["Comment", text])
            case jsoup.Doctype(name, public_id, system_id, force_quirks):
                output.append(["DOCTYPE", name, public_id, system_id, not force_quirks])
            case jsoup.ProcessingInstructionToken(target, text):
                output.append(["ProcessingInstruction", target, text])
    return output


def in_utf_16_columns(error, source):
    before = source[error.offset - error.column + 1 : error.offset]
    column = error.column + sum(char > "\uffff" for char in before)
    return {"code": error.code, "line": error.line, "col": column}


def untraced(source):
    return Tokenizer(ErrorLog(source, 1000), data_with_whole_tags)


def traced(source):
    return TracedTokenizer(Recorder(Log(Job(source, None, "", False, 1000, jsoup.Limits()))))


@pytest.mark.parametrize("make", [untraced, traced])
def test_tokens_and_errors(make):
    wrong = []
    cases = list(runs())
    for case, state in cases:
        tokenizer = make(Source(case["input"]))
        tokens = []
        tokenizer.emit, tokenizer.cdata_allowed = tokens.append, lambda: False
        tokenizer.last_start_tag = case.get("lastStartTag", "")
        if state is not data:
            tokenizer.switch_to(state)
        tokenizer.run()
        errors = [in_utf_16_columns(error, case["input"]) for error in tokenizer.errors.finish()]
        if (in_suite_format(tokens), errors) != (case["output"], case.get("errors", [])):
            wrong.append((case["input"], in_suite_format(tokens), errors, case["output"], case.get("errors")))
    assert (len(cases), wrong) == (6994, [])


def test_tracing_and_replaying_change_nothing():
    for markup in {case["input"] for case, _ in runs()}:
        assert_trace_agrees(markup)
