"""The real engines judge the checker. `make fuzz` does the same with the engines that are not in Python."""

import re

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import jsoup_nb as jsoup
from fuzz.template_writing import SYNTAXES, template
from fuzz.templates import judged
from jsoup_nb.names import names
from tests.properties.strategies import quick


@pytest.mark.parametrize("language", ["jinja", "django"])
def test_no_error_where_every_rendering_is_right_and_no_fix_breaks_one(language):
    counts, faults = judged(language, seed=0, count=120)
    assert faults == []
    assert counts["well formed"] > 30
    assert counts["broken, found"] > 8 * counts["broken, missed"]


WORDS = st.sampled_from(sorted(names("discount event index count first prev header footer top odd level i sale")))


@quick(120)
@example("handlebars", 88, ["discount", "count", "event", "first", "footer"])
@given(
    st.sampled_from(list(SYNTAXES)), st.integers(0, 10_000), st.lists(WORDS, min_size=5, max_size=5, unique=True)
)
def test_renaming_a_variable_a_class_or_the_file_changes_no_finding(tmp_path_factory, language, number, words):
    source, new_names = template(language, 1, number), dict(zip("abcx", words, strict=False))
    renamed = re.sub(r"(?<![<\w])[abcx]\b", lambda found: new_names[found[0]], source)
    folder, found = tmp_path_factory.mktemp("renamed"), []
    for stem, text in ("page", source), (words[4], renamed):
        (path := folder / f"{stem}{SYNTAXES[language].ending}").write_text(text)
        findings = jsoup.diagnose(path, dialect=language)
        found.append([(each.code, text.count("<", 0, each.offset)) for each in findings])
    assert found[0] == found[1]
