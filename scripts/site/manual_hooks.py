"""What MkDocs needs beyond `mkdocs.yml`: the pages of the API reference, and a way to read our docstrings."""

import inspect
import json
import pkgutil
import re
from textwrap import dedent

import griffe
from markdown import Extension, Markdown
from markdown.preprocessors import Preprocessor
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files

_EXAMPLE = re.compile(r"^ *>>> .*(?:\n.*\S.*)*", re.MULTILINE)


class _FenceExamples(Preprocessor):
    """Markdown would take `>>>` for three quotations."""

    def run(self, lines: list[str]) -> list[str]:
        return _EXAMPLE.sub(lambda found: f"\n```pycon\n{dedent(found[0])}\n```", "\n".join(lines)).split("\n")


class _Docstrings(Extension):
    def extendMarkdown(self, md: Markdown) -> None:  # noqa: N802
        # Our sentences are about tags, so a <table> in one is text.
        md.preprocessors.deregister("html_block")
        md.inlinePatterns.deregister("html")
        md.preprocessors.register(_FenceExamples(md), "examples", 28)  # just before fences are read


def on_config(config: MkDocsConfig) -> None:
    config.markdown_extensions.append(_Docstrings())


def on_files(files: Files, config: MkDocsConfig) -> None:
    top, crawl = _public_names(config, "jsoup_nb"), _public_names(config, "jsoup_nb.crawl")
    _spell_out_options(top)
    pages = {
        "functions": ("Functions", [name for name in top if name.name.islower()]),
        "classes": ("Classes", [name for name in top if not name.name.islower()]),
        "crawl": ("jsoup_nb.crawl", crawl),
    }
    for page, (title, names) in pages.items():
        content = "\n\n".join([f"# {title}", *(_entry(name, top + crawl) for name in names)])
        files.append(File.generated(config, f"api/{page}.md", content=content))


def _spell_out_options(public: list[griffe.Alias]) -> None:
    """griffe reads the source, so it misses what `takes_options` adds to a signature and a docstring."""
    for name in public:
        for function in name.members.values() if name.is_class else [name]:
            if function.is_function and any("takes_options" in str(each.value) for each in function.decorators):
                real = pkgutil.resolve_name(function.canonical_path)
                function.docstring.value = real.__doc__
                del function.parameters["options"]
                for option in inspect.signature(real).parameters.values():
                    if option.name not in function.parameters:
                        function.parameters.add(
                            griffe.Parameter(
                                option.name,
                                annotation=option.annotation,
                                kind=griffe.ParameterKind.keyword_only,
                                default=repr(option.default),
                            )
                        )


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


def _public_names(config: MkDocsConfig, module: str) -> list[griffe.Alias]:
    handler = config.plugins["mkdocstrings"].get_handler("python")
    found = handler.collect(module, handler.get_options({}))
    return [found[name] for name in sorted(found.exports)]
