"""A short run of `fuzz.round_trips`."""

from collections import Counter

import pytest

from fuzz.chromium import generated
from fuzz.round_trips import RoundTripper, disagreements
from fuzz.soup import Case
from tests.net.chromium import own_chromium  # noqa: F401 - a fixture


@pytest.mark.usefixtures("own_chromium")
def test_soup_survives_here_when_it_does_in_chromium():
    cases, counts = [generated(0, number) for number in range(1500)], Counter()
    assert list(disagreements(RoundTripper(), cases, counts)) == []
    assert counts["same verdict and markup"] > 1480
    assert counts["unstable, with a reason"] == counts["unstable"] > 100


@pytest.mark.usefixtures("own_chromium")
def test_a_noscript_is_written_as_chromium_writes_it():
    cases = [Case(f"{around}<noscript><b>&amp;", "div", True) for around in ("", "<template>", "<template><p>")]
    counts = Counter()
    assert list(disagreements(RoundTripper(), cases, counts)) == []
    assert (counts["same verdict and markup"], counts["unstable"]) == (3, 2)
