"""Which findings a project wants: `[tool.jsoup-nb]` in the nearest `pyproject.toml` that has one."""

from __future__ import annotations

import os
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from jsoup_nb.checking.diagnosis.declining import unread_template
from jsoup_nb.checking.projects.codes import checked_codes
from jsoup_nb.checking.projects.patterns import path_patterns
from jsoup_nb.checking.templates.dialects import language_named, language_of_file
from jsoup_nb.exceptions import InputError
from jsoup_nb.parser.reading import read_text
from jsoup_nb.strings import did_you_mean, excerpt

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec

Codes = str | Iterable[str]
Landmark = tuple[str, int]

_KEYS = ("select", "ignore", "per-file-ignores", "exclude", "dialect")


@dataclass(frozen=True)
class FileSettings:
    """What holds for one file. With no `select`, every code is selected."""

    dialect: str = "auto"
    select: frozenset[str] | None = None
    ignore: frozenset[str] = frozenset()
    paired: frozenset[Landmark] = frozenset()  # the tags whose partners were found in other files

    def wants(self, code: str) -> bool:
        return code not in self.ignore and (self.select is None or code in self.select)


@dataclass(frozen=True)
class ProjectSettings:
    """Patterns are those of `.gitignore`, and start from `root`."""

    root: Path = Path()
    everywhere: FileSettings = FileSettings()
    per_file_ignores: tuple[tuple[GitIgnoreSpec, frozenset[str]], ...] = ()
    exclude: GitIgnoreSpec | None = None

    def excludes(self, path: Path, is_folder: bool) -> bool:
        return self.exclude is not None and self.exclude.match_file(
            self._relative(path) + ("/" if is_folder else "")
        )

    def ignored_in(self, path: Path) -> frozenset[str]:
        matching = (codes for spec, codes in self.per_file_ignores if spec.match_file(self._relative(path)))
        return frozenset[str]().union(*matching)

    def _relative(self, path: Path) -> str:
        return path.relative_to(self.root).as_posix()


class SettingsFinder:
    """The arguments overrule what a project says, except that `ignore` adds to it."""

    def __init__(
        self, dialect: str = "auto", select: Codes | None = None, ignore: Codes = (), names: str = "{}"
    ) -> None:
        """`names` is how the caller spells an argument, as in "--{}"."""
        language_named(dialect)
        selected = None if select is None else checked_codes(select, names.format("select"))
        self._given = FileSettings(dialect, selected, checked_codes(ignore, names.format("ignore")))
        self._by_folder: dict[Path, ProjectSettings] = {}

    def of(self, path: str) -> ProjectSettings:
        """For no path, those of the current folder."""
        folder = Path(os.path.abspath(path)).parent if path else Path.cwd()
        passed = []
        for each in (folder, *folder.parents):
            passed.append(each)
            if found := self._by_folder.get(each) or _read(each / "pyproject.toml"):
                break
        found = found or ProjectSettings()
        self._by_folder.update(dict.fromkeys(passed, found))
        return found

    def for_file(self, path: str, *, is_fetched: bool = False) -> FileSettings:
        project, given = self.of(path), self._given
        settings = (
            project.everywhere if given.select is None else replace(given, dialect=project.everywhere.dialect)
        )
        ignore = (
            settings.ignore | given.ignore | (project.ignored_in(Path(os.path.abspath(path))) if path else set())
        )
        # A project's dialect is for its templates whose names do not tell.
        is_told = given.dialect != "auto" or is_fetched or language_of_file(path) or unread_template(path)
        return FileSettings(given.dialect if is_told else settings.dialect, settings.select, ignore)


def _read(file: Path) -> ProjectSettings | None:
    try:
        text = read_text(file)
    except OSError:
        return None
    if "jsoup-nb" not in text and "jsoup_nb" not in text:
        return None  # a mistake in another tool's settings is not ours to report
    try:
        tools = _of_type(tomllib.loads(text).get("tool", {}), dict, f"{file}: tool")
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{file} is not valid TOML: {error}.") from None
    if "jsoup_nb" in tools:
        raise InputError(f"{file}: Name the table [tool.jsoup-nb], with a hyphen.")
    return _settings(tools["jsoup-nb"], file) if "jsoup-nb" in tools else None


def _settings(table: object, file: Path) -> ProjectSettings:
    values = _of_type(table, dict, f"{file}: tool.jsoup-nb")
    for key in values.keys() - _KEYS:
        hint = did_you_mean(key, _KEYS) or f" The keys are {', '.join(_KEYS)}."
        raise InputError(f"{file}: [tool.jsoup-nb] has no key '{excerpt(key)}'.{hint}")

    def codes(value: object, key: str) -> frozenset[str]:
        return checked_codes(_of_type(value, list, f"{file}: {key}"), f"{file}: {key}")

    try:
        language_named(dialect := values.get("dialect", "auto"))
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    selected = codes(values["select"], "select") if "select" in values else None
    per_file = _of_type(values.get("per-file-ignores", {}), dict, f"{file}: per-file-ignores")
    return ProjectSettings(
        file.parent,
        FileSettings(dialect, selected, codes(values.get("ignore", []), "ignore")),
        tuple((_patterns([pattern], file), codes(each, "per-file-ignores")) for pattern, each in per_file.items()),
        _patterns(_of_type(values.get("exclude", []), list, f"{file}: exclude"), file),
    )


def _patterns(patterns: list[object], file: Path) -> GitIgnoreSpec:
    try:
        return path_patterns(str(pattern).removeprefix("./") for pattern in patterns)
    except ValueError as error:
        raise InputError(f"{file}: {error}") from None


def _of_type(value: Any, kind: type, where: str) -> Any:
    if not isinstance(value, kind):
        raise InputError(f"{where} must be {'a list, in [ ]' if kind is list else 'a table'}.")
    return value
