"""Reprs load when they are first needed."""

import pkgutil
import subprocess
import sys
from importlib import import_module

from jsoup_nb.crawling.background import show_live
from jsoup_nb.display import html_view, text_view, view_modules
from jsoup_nb.views import reprs


def test_the_table_of_reprs_names_the_module_of_each():
    for module in pkgutil.iter_modules(reprs.__path__):
        import_module(f"{reprs.__name__}.{module.name}")
    import_module("jsoup_nb.views.widgets.crawl")
    registered = {
        (kind.__name__, view.__module__)
        for hook in (html_view, text_view, show_live)
        for kind, view in hook.registry.items()
        if view.__module__.startswith((reprs.__name__, "jsoup_nb.views.widgets"))
    }
    assert registered == set(view_modules.items())


def test_a_repr_is_loaded_by_showing_and_not_before():
    script = """
import sys, jsoup_nb as jsoup
doc = jsoup.parse("<p>Tea")
print("jsoup_nb.views.reprs.nodes" in sys.modules, "jnb-" in doc._repr_html_())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "True"]
