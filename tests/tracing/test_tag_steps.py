"""Steps that are copied from an earlier tag are those that the states would have taken."""

import pytest

import jsoup_nb as jsoup
from jsoup_nb.tracing.recorder import Recorder
from jsoup_nb.tracing.traced_tokenizer import TracedTokenizer

VALUES = ["x", "", "x", "a longer one", "", "'", "<", ">", "&amp;", "\0", "\x01", "é\r\n😀", "x"]
TAGS = [
    '<a href="@">@</a>',
    '<IMG\nSRC = "@" hidden alt="@@" id=x />',
    '<p a="@"b="@">',
    '<p a="@" a="@">',
    '<p a=\'"@"\' b="@">',
    '<p a"@">',
    '<p a="@>',
    '</p a="@">',
    '<title lang="@"><b></title>',
    '<pre class="@">\n@</pre>',
    '<table a="@">@<tr><image src="@"></table>',
    '<svg viewBox="@"><![CDATA[<g>]]><g d="@"/></svg>',
    '<"@">< <b>',
]


def told(trace):
    return [(step, repr(step.token), step.token and step.token.source_range) for step in trace]


@pytest.mark.parametrize("tag", TAGS)
def test_the_steps_are_the_same_as_with_every_state_run(tag, monkeypatch):
    markup = "".join(tag.replace("@", value) for value in VALUES)
    quick = jsoup.trace(markup)
    monkeypatch.setattr(TracedTokenizer, "_repeat_kept_steps", lambda self, process: None)
    assert told(quick) == told(jsoup.trace(markup))


def test_the_states_run_only_on_the_first_few_tags_of_a_form(monkeypatch):
    runs, add = [], Recorder.add_state_step
    monkeypatch.setattr(Recorder, "add_state_step", lambda *arguments: runs.append(add(*arguments)))
    trace = jsoup.trace("".join(f'<a href="{number}">Tea</a>' for number in range(500)))
    assert len(runs) < 100 < 5000 < len(trace)


def test_the_dataframe_says_what_each_step_does():
    markup = "".join(tag.replace("@", value) for tag in TAGS[:4] for value in VALUES)
    trace = jsoup.trace(markup)
    assert trace.to_dataframe().values.tolist() == [
        [
            *(step.kind, step.span.start.line, step.span.start.column),
            markup[step.span.start.offset : step.span.end.offset],
            *(step.tokenizer_state, step.insertion_mode, step.rule, str(step.token or "")),
            *(" ".join(map(str, step.effects)), " ".join(error.code for error in step.errors), step.explanation),
        ]
        for step in trace
    ]
