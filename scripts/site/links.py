"""Finds dead links in the lessons and the front page. Zensical checks those of the manual."""

import sys
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
from markdown_it import MarkdownIt

from jsoup_nb import parse_fragment


def check_lessons(files: Path, ours: set[str]) -> None:
    """A dead link in one of our lessons stops the build. In a teacher's notebook it is only reported."""
    for path in sorted(files.rglob("*.ipynb")):
        cells = nbformat.read(path, as_version=4).cells
        text = "\n\n".join(cell.source for cell in cells if cell.cell_type == "markdown")
        for link in _dead_links(MarkdownIt().render(text), path.parent, files):
            problem = f"{path.relative_to(files)} links to {link}, which is not in the site."
            if path.name in ours:
                sys.exit(problem)
            print(problem, file=sys.stderr)


def check_front_page(site: Path) -> None:
    for link in _dead_links((site / "index.html").read_text("utf-8"), site, site):
        sys.exit(f"The playground links to {link}, which is not in the site.")


def _dead_links(html: str, folder: Path, top: Path) -> Iterator[str]:
    for element in parse_fragment(html).select("[href], [src]"):
        link = urlsplit(element.attr("href") or element.attr("src"))
        target = (folder / unquote(link.path)).resolve()
        if not (link.scheme or link.netloc) and not (target.exists() and target.is_relative_to(top.resolve())):
            yield link.path
