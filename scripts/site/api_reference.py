"""The pages of the API reference, and the two extensions that `mkdocs.yml` names for reading our docstrings."""

import inspect
import json
import pkgutil
import re
from collections.abc import Iterator
from textwrap import dedent

import griffe
from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor

from scripts.site.downloads import ROOT

_EXAMPLE = re.compile(r"^ *>>> .*(?:\n.*\S.*)*", re.MULTILINE)


class _FenceExamples(Preprocessor):
    """Markdown would take `>>>` for three quotations."""

    def run(self, lines: list[str]) -> list[str]:
        return _EXAMPLE.sub(lambda found: f"\n```pycon\n{dedent(found[0])}\n```", "\n".join(lines)).split("\n")


class Docstrings(Extension):
    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        # Our sentences are about tags, so a <table> in one is text.
        md.preprocessors.deregister("html_block")
        md.inlinePatterns.deregister("html")
        md.preprocessors.register(_FenceExamples(md), "examples", 28)  # just before fences are read


class Options(griffe.Extension):
    """griffe reads the source, so it misses what `takes_options` adds to a signature and a docstring."""

    def on_function(self, *, func: griffe.Function, **_: object) -> None:
        if not any("takes_options" in str(each.value) for each in func.decorators):
            return
        real = pkgutil.resolve_name(func.canonical_path)
        func.docstring.value = real.__doc__
        del func.parameters["options"]
        for option in inspect.signature(real).parameters.values():
            if option.name not in func.parameters:
                kind = griffe.ParameterKind.keyword_only
                func.parameters.add(
                    griffe.Parameter(
                        option.name, annotation=option.annotation, kind=kind, default=repr(option.default)
                    )
                )


def pages() -> Iterator[tuple[str, str]]:
    """The name and the Markdown of each page."""
    package = griffe.load("jsoup_nb", search_paths=[ROOT])
    top, crawl = ([module[name] for name in sorted(module.exports)] for module in (package, package["crawl"]))
    for page, title, names in [
        ("functions.md", "Functions", [name for name in top if name.name.islower()]),
        ("classes.md", "Classes", [name for name in top if not name.name.islower()]),
        ("crawl.md", "jsoup_nb.crawl", crawl),
    ]:
        yield page, "\n\n".join([f"# {title}", *(_entry(name, top + crawl) for name in names)])


def _entry(name: griffe.Alias, public: list[griffe.Alias]) -> str:
    """A class also lists what it inherits from our bases that have no entry of their own."""
    if not name.is_class:
        return f"::: {name.path}"
    paths = {each.canonical_path: each.path for each in public}
    bases = [base for base in name.mro() if base.path in paths]
    listed = {member for base in bases for member in base.all_members}
    inherited = [member for member in name.inherited_members if member not in listed]
    entry = f"::: {name.path}\n    options: {json.dumps({'inherited_members': inherited})}"
    links = " and ".join(f"[`{base.name}`][{paths[base.path]}]" for base in bases)
    return f"{entry}\n\n`{name.name}` also has the members of {links}." if bases else entry
