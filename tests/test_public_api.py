"""Pins the public names and signatures. A change that a program could notice needs an entry in CHANGELOG.md.

After changing the API, rewrite the file with `python -m tests.test_public_api`.
"""

import dataclasses
import inspect
import subprocess
import sys
from pathlib import Path

import jsoup_nb
from jsoup_nb import crawl
from jsoup_nb.dom.spellings import OtherSpelling

PINNED = Path(__file__).with_name("public_api.txt")
FOR_LIBRARIES = ("model_config", "set_state")  # what pydantic and ipywidgets ask of a subclass
MADE_ONLY_BY_US = (
    crawl.BackgroundCrawl,
    crawl.CrawlResult,
    crawl.Downloader,
    crawl.Failure,
    crawl.Scheduler,
    crawl.Visit,
    jsoup_nb.Attributes,
    jsoup_nb.Change,
    jsoup_nb.CleaningReport,
    jsoup_nb.Comparison,
    jsoup_nb.Connection,
    jsoup_nb.Difference,
    jsoup_nb.Diagnosis,
    jsoup_nb.Edit,
    jsoup_nb.Effect,
    jsoup_nb.Exercise,
    jsoup_nb.Explorer,
    jsoup_nb.Finding,
    jsoup_nb.Fix,
    jsoup_nb.HttpStatusError,
    jsoup_nb.ParserResult,
    jsoup_nb.ParserState,
    jsoup_nb.Provenance,
    jsoup_nb.Removal,
    jsoup_nb.SelectorError,
    jsoup_nb.SelectorExplanation,
    jsoup_nb.SelectorReason,
    jsoup_nb.SelectorStage,
    jsoup_nb.RoundTrip,
    jsoup_nb.Step,
    jsoup_nb.Survey,
    jsoup_nb.SurveyGroup,
    jsoup_nb.SurveyPlace,
    jsoup_nb.Token,
    jsoup_nb.Trace,
)


def signature(function):
    written = inspect.signature(function)
    parameters = [
        each.replace(annotation=each.empty) for each in written.parameters.values() if each.name != "self"
    ]
    return str(written.replace(parameters=parameters, return_annotation=written.empty))


def is_ours(kind):
    return kind.__module__.startswith("jsoup_nb")


def has_public_constructor(kind):
    return kind is not jsoup_nb.Node and not issubclass(kind, MADE_ONLY_BY_US)  # only its subclasses are made


def members(kind, public):
    """What the class itself adds to its public bases."""
    inherited = {each for base in kind.__mro__[1:] if base in public for each in base.__mro__}
    found = {}
    for base in reversed(kind.__mro__):
        if is_ours(base) and base not in inherited:
            found |= dict.fromkeys(base.__dataclass_fields__ if dataclasses.is_dataclass(base) else ()) | vars(base)
    for name, value in sorted(found.items()):
        if name in FOR_LIBRARIES or isinstance(value, OtherSpelling):
            continue
        if name.startswith("_") and (name != "__init__" or not has_public_constructor(kind)):
            continue
        if isinstance(value, property):
            yield name + " (assignable)" * bool(value.fset)
        elif inspect.isfunction(value) or isinstance(value, classmethod | staticmethod):
            yield name + signature(getattr(kind, name))
        else:
            yield name


def public_api():
    public = {name: getattr(jsoup_nb, name) for name in jsoup_nb.__all__}
    public |= {f"crawl.{name}": getattr(crawl, name) for name in crawl.__all__}
    classes = set(filter(inspect.isclass, public.values()))
    for name, value in sorted(public.items()):
        if value in classes:
            bases = [base.__name__ for base in value.__mro__[1:] if base in classes]
            yield f"class {name}({', '.join(bases[:1])})"
            yield from (f"{name}.{member}" for member in members(value, classes))
        else:
            yield name + signature(value)


def test_the_public_api_is_as_pinned():
    assert list(public_api()) == PINNED.read_text().splitlines()


def test_importing_the_package_loads_no_heavy_library():
    code = "import sys, jsoup_nb; print(*{name.partition('.')[0] for name in sys.modules})"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "jsoup_nb" in loaded
    assert not loaded & {
        "IPython",
        "anywidget",
        "ipywidgets",
        "graphviz",
        "pandas",
        "httpcore2",
        "pydantic",
        "lxml",
    }


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in public_api()))
