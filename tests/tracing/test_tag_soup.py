"""Whatever the markup, it parses, and its trace tells the same story."""

import re
from itertools import pairwise

from hypothesis import given, settings
from hypothesis import strategies as st

from tests.helpers import assert_trace_agrees

NAMES = """a b nobr p div li dd h1 pre form button select option optgroup selectedcontent input hr br image table
    caption colgroup col tbody tr td template html head body frameset frame noscript title textarea script style
    object ruby rt svg foreignObject math mi annotation-xml x""".split()  # noqa: SIM905 - one a line is 50 lines
SCRAPS = [
    *("a", " ", "\n", "\r\n", "\0", "\x01", "😀", "<", "</", ">", "/>", "=", '"', "'", "&", "&amp;", "&not", "&#x"),
    *(
        "&#10;",
        "<!--",
        "-->",
        "<!",
        "<?",
        "<?a ",
        "<![CDATA[",
        "]]>",
        "<!DOCTYPE html>",
        "<!DOCTYPE ",
        "<a ",
        "<b c=",
    ),
]
FORMS = ["<{}>", "<{}>", "<{}>", "</{}>", "</{}>", "<{}/>", "<{} id='a' selected>"]

tags = st.builds(str.format, st.sampled_from(FORMS), st.sampled_from(NAMES))
soups = st.lists(tags | st.sampled_from(SCRAPS), min_size=5, max_size=30).map("".join)
contexts = st.none() | st.sampled_from([*NAMES, "svg title", "math mi"])


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(soups, contexts, st.booleans())
def test_any_tag_soup_parses_and_its_trace_accounts_for_everything(markup, context, scripting):
    trace = assert_trace_agrees(markup, context, scripting=scripting)
    steps = list(trace)
    assert sorted((error for step in steps for error in step.errors), key=str) == sorted(
        trace.document.errors, key=str
    )
    assert re.sub("<!-- State: [a-z ]+ -->", "", trace.annotated()) == markup
    for step in steps:
        assert 0 <= step.span.start.offset <= step.span.end.offset <= len(markup)
    for step, following in pairwise(steps):
        kinds = {effect.kind for effect in step.effects}
        assert "switch-mode" in kinds or following.insertion_mode == step.insertion_mode
        assert "switch-state" in kinds or following.tokenizer_state == step.tokenizer_state
    trace.at(len(trace) // 2).document.dump()
