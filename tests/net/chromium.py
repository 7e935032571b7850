import shutil

import pytest

from jsoup_nb.net.browser import close_browser
from tests.suites import unavailable


@pytest.fixture(scope="module")
def own_chromium():
    """Lets a module use the package's own Chromium, and leaves none running."""
    if not shutil.which("chromium"):
        unavailable("chromium is not on the PATH")
    yield
    close_browser()
