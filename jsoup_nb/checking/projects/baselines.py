"""A baseline: the findings that a project already has, so that only new ones count.

A finding is known by its file, its code and the text of its line. No line number is kept, so lines may move.
"""

import json
import os
from collections import Counter
from pathlib import Path
from unicodedata import normalize

from jsoup_nb.checking.projects.summaries import FindingSummary
from jsoup_nb.exceptions import InputError
from jsoup_nb.files import write_whole
from jsoup_nb.parser.reading import read_text

_VERSION = 1
_KEYS = ("code", "line", "next")  # the next line tells which of several equal ones is the new one

Entry = tuple[str, ...]


class Baseline:
    """Its files are named from its own folder, so it serves wherever the command is run."""

    def __init__(self, path: str, *, must_exist: bool) -> None:
        self._path = path
        self._files = self._read() if must_exist or (os.path.isfile(path) and os.path.getsize(path)) else {}
        self.known = self.gone = 0

    def new_among(self, name: str, findings: list[FindingSummary]) -> list[FindingSummary]:
        """`findings` are all those of one file."""
        entries, left = Counter(self._files.get(self._key(name), ())), findings
        for length in 3, 2:
            unused, unmatched = Counter(entry[:length] for entry in entries.elements()), []
            for finding in left:
                entry = _entry(finding)[:length]
                unmatched += [] if unused[entry] > 0 else [finding]
                unused[entry] -= 1
            entries, left = +unused, unmatched
        self.known, self.gone = self.known + len(findings) - len(left), self.gone + entries.total()
        return left

    def replace(self, name: str, findings: list[FindingSummary]) -> None:
        self._files[self._key(name)] = list(map(_entry, findings))
        self.known += len(findings)

    def write(self) -> None:
        """Files that were not checked keep their findings while they exist. Each finding has a line, for diffs."""
        folder = Path(self._path).parent
        files = [
            f"    {_as_json(name)}: [\n"
            + ",\n".join(f"      {_as_json(dict(zip(_KEYS, entry, strict=True)))}" for entry in entries)
            + "\n    ]"
            for name, entries in sorted(self._files.items())
            if entries and (not _is_file(name) or (folder / name).exists())
        ]
        text = f'{{\n  "version": {_VERSION},\n  "files": {{\n' + ",\n".join(files) + "\n  }\n}\n"
        try:
            write_whole(self._path, text.encode("utf-8", "backslashreplace"))
        except OSError as error:
            raise InputError(f"{self._path}: The baseline cannot be written: {error.strerror}.") from error

    def _key(self, name: str) -> str:
        return Path(os.path.relpath(name, Path(self._path).parent)).as_posix() if _is_file(name) else name

    def _read(self) -> dict[str, list[Entry]]:
        try:
            text = read_text(Path(self._path))
        except OSError as error:
            raise InputError(f"{self._path}: {error.strerror}. Make a baseline with --write-baseline.") from error
        try:
            stored = json.loads(text)
            is_later = stored["version"] > _VERSION
            files = {} if is_later else stored["files"].items()
            read = {
                name: [tuple(_composed(each[key]) for key in _KEYS) for each in entries] for name, entries in files
            }
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            why = (
                f"line {error.lineno} is not JSON"
                if isinstance(error, json.JSONDecodeError)
                else "it has other fields"
            )
            raise InputError(
                f"{self._path} is not a baseline: {why}. Correct it, or delete it and write it again."
            ) from None
        if is_later:
            raise InputError(f"{self._path} is the baseline of a later jsoup_nb; upgrade to read it.")
        return read


def _is_file(name: str) -> bool:
    return name != "<stdin>" and "://" not in name


def _entry(finding: FindingSummary) -> Entry:
    return finding.code, *map(_composed, finding.context)


def _composed(text: str) -> str:
    """An accent is the same whether an editor saves it with its letter or after it."""
    return normalize("NFC", text)


def _as_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)
