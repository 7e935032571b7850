"""The manual is true: its examples run and print what they say, its links lead somewhere, its codes are current."""

import ast
import io
import json
import re
import subprocess
import sys
import tokenize
from contextlib import nullcontext, redirect_stdout

import pytest

import jsoup_nb
from jsoup_nb import crawl
from scripts import write_codes
from scripts.screenshot.in_lab import PICTURES
from scripts.site import manual
from tests.manual_django import make_site
from tests.manual_shop import ADDRESS, serve_shop
from tests.suites import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md"), ROOT / "benchmarks/README.md"])
IN_DJANGO = ROOT / "docs/find-the-template.md"
# exploring.md has magics, which test_magics.py runs; CONTRIBUTING.md quotes the package's own source.
WITH_EXAMPLES = [
    page
    for page in PAGES
    if "```python" in page.read_text("utf-8") and page.stem not in ("exploring", "CONTRIBUTING", IN_DJANGO.stem)
]
WITH_A_SERVER = ("fetching", "crawling", "fetch-and-crawl")


def promised_output(code, statement):
    """The comment at the end of a statement's last line, or else the comment lines straight after it."""
    tokens = tokenize.generate_tokens(io.StringIO(code).readline)
    comments = {token.start[0]: token for token in tokens if token.type == tokenize.COMMENT}
    line = statement.end_lineno
    if line in comments:
        return comments[line].string[1:]
    following = []
    while (line := line + 1) in comments and comments[line].line.lstrip().startswith("#"):
        following.append(comments[line].string[1:])
    return "\n".join(following)


def run_example(code, namespace):
    """Returns what it printed, and what each `print` was said to."""
    tree = ast.parse(code)
    prints = [
        node for node in ast.walk(tree) if isinstance(node, ast.Expr) and ast.unparse(node).startswith("print(")
    ]
    with redirect_stdout(io.StringIO()) as printed:
        exec(compile(tree, "<manual>", "exec"), namespace)
    return printed.getvalue(), [
        promised_output(code, node) for node in sorted(prints, key=lambda node: node.lineno)
    ]


def run_page(page, address=ADDRESS):
    namespace = {"__name__": "__main__"}
    for code in re.findall(r"```python\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        printed, promised = run_example(code.replace(ADDRESS, address), namespace)
        assert printed.split() == " ".join(promised).split()


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_the_examples_print_what_they_say(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with serve_shop() if page.stem in WITH_A_SERVER else nullcontext(ADDRESS) as address:
        run_page(page, address)


def test_the_django_guide_fixes_a_new_project(tmp_path):
    """Django can be set up only once in a process, so this has its own."""
    make_site(tmp_path)
    code = f"import sys; sys.path.append({str(tmp_path)!r}); from tests.test_manual import *; run_page(IN_DJANGO)"
    assert jsoup_nb.survey(tmp_path / "templates").groups
    subprocess.run([sys.executable, "-c", code], cwd=ROOT, check=True)
    assert not jsoup_nb.survey(tmp_path / "templates").groups


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", [*PAGES, *sorted(ROOT.glob("notebooks/*.ipynb"))], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or target.suffix != ".md" or anchor in anchors(target), anchor


def test_every_page_and_lesson_is_listed():
    readme, index, contents = (
        (ROOT / name).read_text("utf-8") for name in ("README.md", "docs/index.md", "mkdocs.yml")
    )
    pages = {page.name for page in ROOT.glob("docs/*.md")}
    assert (
        pages == {"index.md", *re.findall(r"\(([\w-]+\.md)", index)} == set(re.findall(r" ([\w-]+\.md)", contents))
    )
    assert [path.name for path in ROOT.glob("notebooks/*.ipynb") if f"(notebooks/{path.name})" not in readme] == []


def test_every_picture_is_shown_and_can_be_made_again():
    shown = {name for page in PAGES for name in re.findall(r"([\w-]+)\.png\)", page.read_text("utf-8"))}
    assert shown == {path.stem for path in ROOT.glob("docs/*.png")} == {*PICTURES, "playground", "site"}


def test_every_public_name_is_in_the_manual():
    words = set(re.findall(r"\w+", " ".join(page.read_text("utf-8") for page in PAGES)))
    assert {*jsoup_nb.__all__, *crawl.__all__} - words == set()


@pytest.mark.slow
def test_the_built_manual_can_be_searched_for_every_name_and_loads_only_its_own_files(tmp_path):
    manual.build(tmp_path)
    index = json.loads((tmp_path / "manual/search.json").read_bytes())
    found = {entry["location"].partition("#")[2] for entry in index["items"]}
    names = {f"{module.__name__}.{name}" for module in (jsoup_nb, crawl) for name in module.__all__}
    assert {
        *names,
        "jsoup_nb.Element.select",
        "jsoup_nb.Node.outer_html",
        "point-at-what-you-want",
    } - found == set()
    for path in tmp_path.glob("manual/**/index.html"):
        page = jsoup_nb.parse(path)
        for loaded in page.select("[src], link[href]"):
            assert (path.parent / (loaded.attr("src") or loaded["href"])).exists(), loaded.outer_html
        assert not page.select("article :is(blockquote blockquote, script, template, select)"), path


def test_the_pages_of_codes_are_current():
    for path, text in write_codes.pages().items():
        assert path.read_text("utf-8") == text


def test_each_lesson_is_small_and_stored_with_its_outputs():
    lessons = list(ROOT.glob("notebooks/*.ipynb"))
    assert len(lessons) == 10
    for lesson in lessons:
        assert lesson.stat().st_size < 450_000, lesson.name
        assert '"execution_count": null' not in lesson.read_text("utf-8"), lesson.name
