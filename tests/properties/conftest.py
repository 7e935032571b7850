import warnings

import pytest


@pytest.fixture(autouse=True)
def _allow_warnings_about_the_input():
    """Made-up text can look like UTF-16 or like a file's name, and then rightly draws a warning."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UnicodeWarning)
        warnings.simplefilter("ignore", UserWarning)
        yield
