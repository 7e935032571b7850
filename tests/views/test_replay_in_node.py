"""The stepper's JavaScript reads a trace as Python does. Nothing here is drawn, so Node is enough."""

import re
from base64 import b64encode
from random import Random

import pytest

import jsoup_nb as jsoup
from jsoup_nb.views.assets import script
from jsoup_nb.views.payload import findings_of, payload
from tests import node, suites

_STATES = """async ([scripts, cases]) => {
    const [{Log, NONE}, {Replay}] = await Promise.all(scripts.map(load));
    return Promise.all(cases.map(async ([packed, steps]) => {
        const replay = new Replay(await Log.unpack(packed));
        const names = numbers => numbers.map(number => number === NONE ? null : replay.nodes[number].text);
        const rows = (number, depth) => {
            const {kind, text, attributes, children} = replay.nodes[number];
            const row = [depth, ["element", "text", "data"].includes(kind) ? text : null, [...attributes]];
            return [row, ...children.flatMap(child => rows(child, depth + 1))];
        };
        return steps.map(step => (replay.goTo(step), [names(replay.open), names(replay.active), rows(0, 0)]));
    }));
}"""
_STEPS = """async ([scripts, packed, offsets]) => {
    const [{Log}, {Landmarks}] = await Promise.all(scripts.map(load));
    const log = await Log.unpack(packed);
    const landmarks = new Landmarks(log);
    return offsets.map(offset => landmarks.stepAt(log.unitsAt(offset)));
}"""


def packed(trace):
    return b64encode(payload(trace, has_kernel=True)).decode()


def state_at(trace, index):
    def names(elements):
        return [element and element.tag_name for element in elements]

    def row(each, depth):
        if isinstance(each, jsoup.Element) and not each._is_root:
            return [depth, each.tag_name, [list(pair) for pair in each.attributes.items()]]
        return [depth, each.data if isinstance(each, jsoup.TextNode | jsoup.DataNode) else None, []]

    state = trace.at(index)
    rows = [row(each, depth) for each, depth in state.document._everything()]
    return [names(state.open_elements), names(state.active_formatting), rows]


def test_the_tree_and_both_lists_are_python_s_at_steps_reached_in_any_order():
    random = Random(5)
    traces = [jsoup.trace(case.markup) for case in random.sample(list(suites.browser_tree_cases()), 200)]
    steps = [[len(trace) - 1, *random.choices(range(len(trace)), k=10)] for trace in traces]
    scripts = [script("stepper/log.js"), script("stepper/replay.js")]
    replayed = node.evaluate(_STATES, [scripts, list(zip(map(packed, traces), steps, strict=True))])
    for trace, indexes, states in zip(traces, steps, replayed, strict=True):
        assert states == [state_at(trace, index) for index in indexes], trace.document.source


@pytest.mark.parametrize("place", range(20))
def test_a_click_on_a_real_page_leads_to_the_step_that_dealt_with_what_was_clicked(place):
    name = sorted(suites.page_hashes())[place]
    text = re.sub(r"(</tr>|<tbody>|</head>|</body>|</li>)", r"\1\noops &amp; more</x>\n", suites.page_text(name))
    trace = jsoup.trace(text.replace("\r\n", "\n"))
    log, source = trace._log, trace._log.job.source.stream
    offsets = [found.start() for found in re.finditer(r"<|(?<=>)[^<]|oops|more", source)]
    offsets += [finding["start"] for finding in findings_of(trace)["findings"]]
    scripts = [script("stepper/log.js"), script("stepper/landmarks.js")]
    for offset, step in zip(offsets, node.evaluate(_STEPS, [scripts, packed(trace), offsets]), strict=True):
        assert log.start[step] <= offset < log.end[step], (source[offset : offset + 30], trace[step])
        if source.startswith("oops &", offset):
            assert {"insert", "extend-text"} & {effect.kind for effect in trace[step].effects}
