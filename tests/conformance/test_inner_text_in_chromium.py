"""Chromium's `innerText` is ours, on the cases of the unit tests and on real pages."""

import pytest

from fuzz.inner_text import Chromium
from tests.dom.test_inner_text import CASES
from tests.net.chromium import own_chromium  # noqa: F401 - a fixture
from tests.suites import page_text


@pytest.fixture(scope="module")
def chromium(own_chromium):  # noqa: F811
    return Chromium()


def test_the_expected_texts_are_chromiums(chromium):
    assert dict(zip(CASES, chromium.inner_texts(list(CASES)), strict=True)) == CASES


@pytest.mark.parametrize("name", ["bbc-1", "lwn-1", "mathjax", "wikipedia"])
def test_a_real_page(chromium, name):
    assert not chromium.differing([page_text(name)])
