"""The fuzzer's generators as hypothesis strategies, and the settings that make a run the same each time."""

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from fuzz import soup


def quick(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


def made_by(generator):
    """From a seed: hypothesis's own draws cost more than the parse, and keep to the first few choices."""
    return st.randoms(use_true_random=True).map(generator)


any_text = st.text(st.characters() | st.sampled_from("<>/&!-='\" \r\n\0\ud800"))
cases = made_by(soup.html_case)
xml_markups = made_by(soup.xml_markup)
queries = made_by(soup.query)
