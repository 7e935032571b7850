import signal

import pytest
from hypothesis.internal.conjecture import providers

SLOW_FILES = ("browser/*", "crawl/*", "properties/*", "*chromium*", "*widely*", "*soup.py", "*in_node*")


def pytest_configure():
    # A background job begins with Ctrl-C ignored, and so would the programs that the tests start.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Hypothesis would draw constants from whichever of our modules are loaded, so any edit would change its cases.
    providers._get_local_constants = providers.Constants


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A group runs in one worker, so a run starts JupyterLab once and builds the site once."""
    in_browser = [item for item in items if item.path.parent.name == "browser"]
    groups = {item.path: name for item in in_browser for name in ("lab", "site") if name in item.fixturenames}
    for item in items:
        item.add_marker(pytest.mark.xdist_group(groups.get(item.path, item.path.stem)))
        if any(map(item.path.match, SLOW_FILES)):
            item.add_marker(pytest.mark.slow)


@pytest.fixture
def _one_file_a_batch(monkeypatch):
    """`check` does not start its workers for a few small files."""
    monkeypatch.setattr("jsoup_nb.cli.workers._BATCH_SIZE", 0)
