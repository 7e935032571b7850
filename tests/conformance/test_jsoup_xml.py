"""XML against what jsoup was recorded doing."""

import pytest

import jsoup_nb as jsoup
from tests import suites


@pytest.mark.filterwarnings("ignore:The entity")
def test_every_binding_case_is_written_back_as_jsoup_writes_it():
    cases = [case for case in suites.json_lines("jsoup-behaviour/xml.jsonl") if not case.get("quirk")]
    assert cases
    written = {case["id"]: jsoup.parse_xml(case["xml"]).outer_html for case in cases}
    assert written == {case["id"]: case["expect"] for case in cases}
