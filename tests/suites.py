"""Reads the outside test suites, which live beside the project and not in it."""

import gzip
import json
import os
import re
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SUITES = Path(os.environ.get("JSOUP_NB_SUITES", ROOT.parent / "shared"))


def unavailable(reason):
    """Skip, except in CI, where a test that cannot run is a failure."""
    if os.environ.get("CI"):
        pytest.fail(reason, pytrace=False)
    pytest.skip(reason)


def suite(relative):
    path = SUITES / relative
    if not path.exists():
        unavailable(f"{path} is missing; set JSOUP_NB_SUITES to the folder that holds the shared suites")
    return path


def json_lines(relative):
    return [json.loads(line) for line in suite(relative).read_bytes().splitlines()]


def page_path(name):
    return suite(f"pages/{name}.html.gz")


def page_text(name):
    return gzip.decompress(page_path(name).read_bytes()).decode()


def page_hashes():
    return json.loads(suite("pages/trees.json").read_bytes())


def dat_sections(data):
    """The cases of an html5lib `.dat` file, each as a dict from section name to text."""
    heading = r"^#(errors|new-errors|document-fragment|script-on|script-off|document|encoding)$\n?"
    for case in re.split(r"(?:\A|\n\n)#data\n", data)[1:]:
        first, *rest = re.split(heading, case, flags=re.MULTILINE)
        sections = {"data": first, **dict(zip(rest[::2], rest[1::2], strict=True))}
        yield {name: text.removesuffix("\n") for name, text in sections.items()}


@dataclass
class TreeCase:
    name: str
    markup: str
    tree: str
    context: str | None = None
    scripting: tuple[bool, ...] = (False,)
    has_errors: bool | None = None
    outer_html: str | None = None


def html5lib_tree_cases():
    superseded = json.loads(suite("html5lib-tests/superseded-trees.json").read_bytes())
    for path in sorted(suite("html5lib-tests/tree-construction").glob("*.dat")):
        for position, case in enumerate(dat_sections(path.read_bytes().decode()), 1):
            name = f"{path.name}#{position}"
            yield TreeCase(
                name,
                case["data"],
                superseded.get(name, case["document"].rstrip("\n")),
                case.get("document-fragment"),
                (True,) if "script-on" in case else (False,) if "script-off" in case else (False, True),
                bool(case["errors"] or case.get("new-errors")),
            )


def browser_tree_cases():
    for path in sorted(suite("browser-trees").glob("*.jsonl")):
        for position, case in enumerate(json_lines(path), 1):
            yield TreeCase(f"{path.name}#{position}", case["html"], case["tree"], outer_html=case["outer_html"])
