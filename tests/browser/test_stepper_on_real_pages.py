"""On the real pages, with stray text put in, each piece of source and each finding leads to its own step."""

import re
from base64 import b64encode

import pytest

import jsoup_nb as jsoup
from jsoup_nb.views.assets import script
from jsoup_nb.views.payload import findings_of, payload
from tests import suites

_STEPS = """async ([scripts, packed, offsets]) => {
    const [{Log}, {Landmarks}] = await Promise.all(
        scripts.map(code => import(URL.createObjectURL(new Blob([code], {type: "text/javascript"}))))
    );
    const log = await Log.unpack(packed);
    const landmarks = new Landmarks(log);
    return offsets.map(offset => landmarks.stepAt(log.unitsAt(offset))).join();
}"""


@pytest.mark.parametrize("place", range(20))
def test_a_click_leads_to_the_step_that_dealt_with_what_was_clicked(page, place):
    name = sorted(suites.page_hashes())[place]
    text = re.sub(r"(</tr>|<tbody>|</head>|</body>|</li>)", r"\1\noops &amp; more</x>\n", suites.page_text(name))
    trace = jsoup.trace(text.replace("\r\n", "\n"))
    log, source = trace._log, trace._log.job.source.stream
    offsets = [found.start() for found in re.finditer(r"<|(?<=>)[^<]|oops|more", source)]
    offsets += [finding["start"] for finding in findings_of(trace)["findings"]]
    scripts = [script("stepper/log.js"), script("stepper/landmarks.js")]
    steps = page.evaluate(_STEPS, [scripts, b64encode(payload(trace, has_kernel=True)).decode(), offsets])
    for offset, step in zip(offsets, map(int, steps.split(",")), strict=True):
        assert log.start[step] <= offset < log.end[step], (source[offset : offset + 30], trace[step])
        if source.startswith("oops &", offset):
            assert {"insert", "extend-text"} & {effect.kind for effect in trace[step].effects}
