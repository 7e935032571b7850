"""From the names that a user gives to the files that are meant."""

import glob
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from jsoup_nb.checking.diagnosis.declining import ANY_TEXT, unread_template
from jsoup_nb.checking.projects.settings import SettingsFinder
from jsoup_nb.checking.templates.dialects import language_of_file
from jsoup_nb.exceptions import warn
from jsoup_nb.in_browser import IN_BROWSER
from jsoup_nb.names import names
from jsoup_nb.parser.messages import is_message
from jsoup_nb.parser.reading import XML_ENDINGS

_HTML_ENDINGS = names(".html .htm .shtml .xhtml .xht")
_NOT_UTF_8 = re.compile("[\udc80-\udcff]")  # rignore cannot list such a name
_OTHER_PEOPLES = ["!.*/", "!node_modules/", "!site-packages/", "!__pycache__/"]


class FoundFile(NamedTuple):
    path: str
    unread_language: str | None = None  # of a file in a folder, which is then only counted


def files_named(name: str, settings: SettingsFinder, *, xml: bool = False) -> list[FoundFile]:
    """A name that is no folder and no pattern stays, so that reading it says what is wrong."""
    matches = [] if os.path.lexists(name) else sorted(glob.glob(os.path.expanduser(name), recursive=True))
    files = [
        file
        for each in matches or [name]
        for file in (_pages_in(each, settings, xml) if os.path.isdir(each) else [FoundFile(each)])
    ]
    if not files:
        warn(f"{name}: There are no pages in this folder, or all of them are ignored.")
    return files


def is_excluded(path: str, settings: SettingsFinder, is_folder: bool = False) -> bool:
    return settings.of(path).excludes(Path(os.path.abspath(path)), is_folder)


def _as_page(path: str, xml: bool) -> FoundFile | None:
    ending = os.path.splitext(path.lower().removesuffix(".gz"))[1]
    if xml or ending in _HTML_ENDINGS:
        return FoundFile(path) if ending in (XML_ENDINGS if xml else _HTML_ENDINGS) else None
    if language := unread_template(path):
        return FoundFile(path, language)
    return FoundFile(path) if is_message(path) or ending in ANY_TEXT or language_of_file(f"page{ending}") else None


def _pages_in(top: str, settings: SettingsFinder, xml: bool) -> Iterator[FoundFile]:
    kept = _not_ignored(Path(os.path.abspath(top)))

    def is_wanted(path: str, is_folder: bool) -> bool:
        whole = os.path.abspath(path)
        is_kept = kept is None or Path(whole) in kept or bool(_NOT_UTF_8.search(whole))
        return is_kept and not is_excluded(path, settings, is_folder)

    errors: list[OSError] = []
    for folder, folders, files in os.walk(top, onerror=errors.append):
        path_of = partial(os.path.join, folder.removeprefix(f".{os.sep}") if folder != os.curdir else "")
        folders[:] = sorted(
            name
            for name in folders
            if is_wanted(path_of(name), True) and not os.path.exists(path_of(name, "pyvenv.cfg"))
        )
        for path in map(path_of, sorted(files)):
            if (found := _as_page(path, xml)) and os.path.isfile(path) and is_wanted(path, False):
                yield found
    yield from (FoundFile(error.filename) for error in errors)  # they are listed as things that cannot be read


def _not_ignored(root: Path) -> set[Path] | None:
    """All in the folder that no `.gitignore` names. Those above the folder count only in a repository."""
    if IN_BROWSER:
        return None  # rignore is compiled, and a browser's files are in no repository
    import rignore

    def walk(in_repository: bool) -> set[Path]:
        paths: set[Path] = set()
        walker = rignore.walk(
            root,
            ignore_hidden=False,
            read_ignore_files=False,
            read_global_git_ignore=False,
            read_git_exclude=False,
            read_parents_ignores=in_repository,
            require_git=in_repository,
            overrides=_OTHER_PEOPLES,
        )
        while True:
            with suppress(OSError, ValueError):  # it goes on past a bad pattern, name or folder
                paths.update(walker)
                return paths - {root}

    # A folder that is asked for by name is meant, even if the repository ignores all that is in it.
    return (any((each / ".git").exists() for each in (root, *root.parents)) and walk(True)) or walk(False)
