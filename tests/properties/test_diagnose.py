"""Whatever the markup, it can be diagnosed."""

from hypothesis import given

import jsoup_nb as jsoup
from tests.properties.strategies import cases, quick


@quick(250)
@given(cases)
def test_every_error_is_reported_once_and_every_fix_is_its_edits(case):
    root, settings = case.parse(), {"context": case.context, "scripting": case.scripting}
    diagnosis = jsoup.diagnose(case.markup, max_errors=1, **settings)
    reported = [error for finding in diagnosis for error in finding.errors]
    assert sorted(reported, key=str) == sorted(root.errors, key=str)
    assert len(jsoup.diagnose(diagnosis.fixed, **settings).errors) <= len(diagnosis.errors)
    for fix in filter(None, (finding.fix for finding in diagnosis[:3])):
        edited = root.source
        for edit in reversed(fix.edits):
            edited = edited[: edit.source_range.start.offset] + edit.text + edited[edit.source_range.end.offset :]
        assert edited == fix.fixed
