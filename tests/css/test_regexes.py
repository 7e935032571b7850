"""Regexes may be spelt as in Java or as in Python."""

import pytest

import jsoup_nb as jsoup


def holding(text):
    return jsoup.Element("p", {"title": text}).append_text(text)


@pytest.mark.parametrize(
    ("regex", "found_in", "not_in"),
    [
        (r"(?i)tea", "TEA", "tee"),
        (r"^(?i)tea", "TEA", "a tea"),
        (r"(a(?i)b|c)d", "Cd", "aBD"),
        (r"(?i)a(?-i)b", "Ab", "AB"),
        (r"\p{Lu}\p{IsL}", "Éa", "éa"),
        (r"^[\P{Alpha}x]+$", "1x", "1y"),
        (r"\p{Punct}", "a!", "a"),
        (r"\Q(a.\E", "(a.", "(ab"),
        (r"(?<twice>.)\k<twice>", "aa", "ab"),
        (r"(?P<twice>.)(?P=twice)", "aa", "ab"),
        (r"(?<!a)b", "cb", "ab"),
        (r"a\hb\Rc\z", "a\xa0b\r\nc", "a b\nc\n"),
        (r"\x{1F375}", "🍵", "tea"),
        (r"[)(]\d++", "(12", "12"),
        (r"[a||~~]", "|", "b"),
        (r"it's", "it's", "its"),
    ],
)
def test_a_regex_means_what_it_does_in_java(regex, found_in, not_in):
    for query in (f":matchesWholeText({regex})", f"[title~={regex}]"):
        assert holding(found_in).is_(query)
        assert not holding(not_in).is_(query)
    assert holding(found_in).get_elements_by_attribute_value_matching("title", regex)
    assert not holding(not_in).get_elements_by_attribute_value_matching("title", regex)


@pytest.mark.parametrize(
    ("regex", "reason"),
    [
        ("[a-z&&[^b]]", "intersect"),
        (r"\p{Klingon}", "not known"),
        ("*a", "nothing to repeat"),
        ("a{99999999999999999999}", "too large"),
        ("(" * 2000 + ")" * 2000, "nested too deeply"),
    ],
    ids=lambda value: value[:20],
)
def test_a_regex_that_python_cannot_run_is_refused(regex, reason):
    with pytest.raises(jsoup.SelectorError, match=reason):
        holding("a").select(f":matches({regex})")
