"""From the names that a user gives to the files that are meant."""

from __future__ import annotations

import glob
import os
from collections.abc import Iterator
from pathlib import Path, PurePath
from typing import TYPE_CHECKING

from jsoup_nb.exceptions import warn
from jsoup_nb.explain.projects.patterns import path_patterns
from jsoup_nb.explain.projects.settings import SettingsFinder
from jsoup_nb.explain.templates.dialects import dialect_of_file
from jsoup_nb.names import names
from jsoup_nb.parser.messages import is_message
from jsoup_nb.parser.reading import XML_ENDINGS

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

_HTML_ENDINGS, _XML_ENDINGS = names(".html .htm .shtml .xhtml .xht"), XML_ENDINGS
# Before a template's own ending these say that it makes something else, as in `app.js.erb`.
_NOT_HTML = names(
    """.atom .blade .cfg .conf .css .csv .ini .js .json .md .py .rb .rss .sh .sql .svg .text .toml .txt .xml
    .yaml .yml"""
)
_OTHER_PEOPLES = names("node_modules site-packages __pycache__")

_Rules = list[tuple[Path, "GitIgnoreSpec"]]  # each .gitignore with its folder, the outermost first


def files_named(name: str, settings: SettingsFinder, *, xml: bool = False) -> list[str]:
    """A name that is no folder and no pattern stays, so that reading it says what is wrong."""
    matches = [] if os.path.lexists(name) else sorted(glob.glob(os.path.expanduser(name), recursive=True))
    files = [
        file
        for each in matches or [name]
        for file in (_pages_in(each, settings, xml) if os.path.isdir(each) else [each])
    ]
    if not files:
        warn(f"{name}: There are no pages in this folder, or all of them are ignored.")
    return files


def is_excluded(file: str, settings: SettingsFinder) -> bool:
    return settings.of(file).excludes(Path(os.path.abspath(file)), is_folder=False)


def is_page(name: str, xml: bool) -> bool:
    endings = ["", "", *PurePath(name.lower().removesuffix(".gz")).suffixes]
    inner, ending = endings[-2], endings[-1]
    if xml or ending in _HTML_ENDINGS:
        return ending in (_XML_ENDINGS if xml else _HTML_ENDINGS)
    return is_message(name) or (dialect_of_file(f"page{ending}") is not None and inner not in _NOT_HTML)


def _pages_in(top: str, settings: SettingsFinder, xml: bool) -> Iterator[str]:
    pending = [(top, _rules_above(Path(os.path.abspath(top))))]
    while pending:
        folder, rules = pending.pop()
        try:
            entries = sorted(os.scandir(folder), key=lambda entry: entry.name)
        except OSError:
            yield folder  # it is listed as something that cannot be read
            continue
        rules, inner = rules + _rules_of(Path(os.path.abspath(folder))), []
        for entry in entries:
            path, is_folder = entry.name if folder == os.curdir else entry.path, entry.is_dir(follow_symlinks=False)
            if not (_is_ours(entry) if is_folder else is_page(entry.name, xml) and entry.is_file()):
                continue
            whole = Path(os.path.abspath(path))
            if _is_ignored(whole, is_folder, rules) or settings.of(path).excludes(whole, is_folder):
                continue
            if is_folder:
                inner.append((path, rules))
            else:
                yield path
        pending += reversed(inner)


def _is_ours(folder: os.DirEntry[str]) -> bool:
    return not (
        folder.name.startswith(".") or folder.name in _OTHER_PEOPLES or os.path.exists(f"{folder.path}/pyvenv.cfg")
    )


def _rules_of(folder: Path) -> _Rules:
    try:
        lines = (folder / ".gitignore").read_text("utf-8-sig", "surrogateescape").splitlines()
    except OSError:
        return []
    return [(folder, path_patterns(line for line in lines if _is_pattern(line)))]


def _is_pattern(line: str) -> bool:
    """git passes over a line that it cannot read."""
    try:
        path_patterns([line])
    except ValueError:
        return False
    return True


def _rules_above(folder: Path) -> _Rules:
    """Those of the repository around a folder. One that is asked for by name is meant, even if it is ignored."""
    root = next((each for each in (folder, *folder.parents) if (each / ".git").exists()), folder)
    rules = [rule for each in reversed(folder.parents) if each.is_relative_to(root) for rule in _rules_of(each)]
    return [
        rule
        for rule in rules
        if not (_is_ignored(folder, True, [rule]) or _is_ignored(folder / "\0", False, [rule]))
    ]


def _is_ignored(path: Path, is_folder: bool, rules: _Rules) -> bool:
    verdicts = (
        spec.check_file(path.relative_to(base).as_posix() + ("/" if is_folder else "")).include
        for base, spec in reversed(rules)
    )
    return bool(next((verdict for verdict in verdicts if verdict is not None), False))
