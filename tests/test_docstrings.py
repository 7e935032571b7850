"""Every public name has a docstring of its own, and the examples in docstrings are true."""

import ast
import doctest
import inspect
import re
import socket
from functools import cached_property

import pytest

import jsoup_nb
from jsoup_nb import crawl
from tests.test_public_api import members

PUBLIC = {name: getattr(module, name) for module in (jsoup_nb, crawl) for name in module.__all__}
CLASSES = {name: value for name, value in PUBLIC.items() if inspect.isclass(value)}
FUNCTIONS = {name: value for name, value in PUBLIC.items() if name not in CLASSES}


def methods_and_properties():
    """Those that public_api.txt lists. A constructor is described by its class."""
    for class_name, kind in CLASSES.items():
        for member in members(kind, set(CLASSES.values())):
            name = re.match(r"\w+", member)[0]
            value = inspect.getattr_static(kind, name, None)
            is_code = isinstance(value, property | cached_property | classmethod | staticmethod)
            if name != "__init__" and (is_code or inspect.isfunction(value)):
                yield f"{class_name}.{name}", value


def own_docstring(value):
    """Not `inspect.getdoc`, which inherits; nor a class's `__doc__`, which a dataclass makes up."""
    if inspect.isclass(value):
        module = ast.parse(inspect.getsource(inspect.getmodule(value)))
        return ast.get_docstring(next(node for node in module.body if getattr(node, "name", "") == value.__name__))
    return value.__doc__


DOCSTRINGS = {
    name: inspect.cleandoc(own_docstring(value) or "")
    for name, value in [*PUBLIC.items(), *methods_and_properties()]
}
WITH_EXAMPLES = [name for name, text in DOCSTRINGS.items() if doctest.DocTestParser().get_examples(text)]


def test_every_public_name_has_a_docstring():
    assert [name for name, text in DOCSTRINGS.items() if not text] == []


def test_every_function_has_an_example():
    assert [name for name in FUNCTIONS if name not in WITH_EXAMPLES] == []


def test_every_function_describes_its_arguments():
    left_out = [
        f"{name}({argument})"
        for name, function in FUNCTIONS.items()
        for argument in inspect.signature(function).parameters
        if not re.search(rf"`{argument}[`=]", DOCSTRINGS[name].partition(">>>")[0])
    ]
    assert left_out == []


@pytest.fixture
def offline(monkeypatch):
    """Every request is answered with one small page, and anything else that tries the network fails."""

    def answer(fetch):
        return jsoup_nb.Response(
            fetch._request.address.url, "<a href=/tea>Tea</a>", headers={"Content-Type": "text/html"}
        )

    def refuse(*_, **__):
        pytest.fail("An example tried to use the network.")

    monkeypatch.setattr("jsoup_nb.net.fetch.Fetch.run", answer)
    monkeypatch.setattr(socket, "getaddrinfo", refuse)
    monkeypatch.setattr(socket.socket, "connect", refuse)


@pytest.mark.usefixtures("offline")
@pytest.mark.parametrize("name", WITH_EXAMPLES)
def test_the_example_gives_what_it_says(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    scope = {"__name__": "__main__", **PUBLIC}
    example = doctest.DocTestParser().get_doctest(DOCSTRINGS[name], scope, name, None, 0)
    report = []
    if doctest.DocTestRunner(verbose=False).run(example, out=report.append).failed:
        pytest.fail("".join(report), pytrace=False)
