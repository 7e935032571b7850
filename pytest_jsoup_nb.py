"""pytest loads this in every run, so it stands outside the package and imports nothing without `--jsoup-nb`."""

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    described = "fail tests whose Django or Flask test client receives HTML with errors, and name the templates"
    parser.addoption("--jsoup-nb", action="store_true", help=described)


def pytest_configure(config: pytest.Config) -> None:
    if config.getoption("jsoup_nb"):
        from jsoup_nb.adapters.pytest_plugin import PageChecker

        config.pluginmanager.register(PageChecker())
