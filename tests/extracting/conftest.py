import sys
from types import ModuleType

import pytest


@pytest.fixture
def run_both(monkeypatch):
    """The rows that `.code` gives for a page, once `.page_code` has given the same."""

    def run(result, doc):
        module = ModuleType("pasted")
        monkeypatch.setitem(sys.modules, "pasted", module)
        exec(result.code + result.page_code, vars(module))
        rows = module.extract(doc)
        assert module.Listing.extract(doc).model_dump()["rows"] == rows
        return rows

    return run
