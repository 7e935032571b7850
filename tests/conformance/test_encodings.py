"""The choice of encoding against html5lib-tests, which assume windows-1252 where nothing is declared."""

import pytest
from w3lib.encoding import resolve_encoding

import jsoup_nb as jsoup
from jsoup_nb.dom.parsing import _build
from jsoup_nb.parser.encoding import Encoding
from tests import suites
from tests.helpers import assert_trace_agrees

pytestmark = pytest.mark.filterwarnings("ignore::UnicodeWarning")


def cases():
    for path in sorted(suites.suite("html5lib-tests/encoding").glob("*.dat")):
        for case in suites.dat_sections(path.read_bytes().decode("latin-1")):
            yield case["data"].encode("latin-1"), case["encoding"].strip()


def test_encodings():
    default = Encoding("cp1252", "the suite's default", certain=False)
    found = [
        (data, jsoup.Parser()._run(data, None, _build, default=default)[0].encoding, expected)
        for data, expected in cases()
    ]
    wrong = [case for case in found if resolve_encoding(case[1]) != resolve_encoding(case[2])]
    assert (len(found), wrong) == (82, [])


def test_tracing_and_replaying_change_nothing():
    for data, _ in cases():
        assert assert_trace_agrees(data).document.encoding == jsoup.parse(data).encoding
