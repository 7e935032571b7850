"""Exercises and their answers as JSON, in a file of their own or in a notebook's output."""

import json
from dataclasses import dataclass, field, replace
from math import isfinite
from pathlib import Path
from typing import Any, NamedTuple

from jsoup_nb.exceptions import InputError
from jsoup_nb.files import write_whole

FORMAT, VERSION = "jsoup_nb homework", 1
MEDIA_TYPE = "application/vnd.jsoup-nb.homework+json"
STUDENT = "student"  # the key of the name, among those of the answers
_LARGEST_FILE = 50_000_000  # bytes


class NewerSheetError(InputError):
    pass


class Entry(NamedTuple):
    """An answer, or the student's name."""

    text: str
    time: float  # when it was typed, in milliseconds since 1970; 0 if that is not known


@dataclass
class Sheet:
    """A teacher's copy has no answers, and a student's answers to loose exercises have no title and no tasks."""

    title: str = ""
    student: str = ""
    reveal: bool = True
    tasks: dict[str, Any] = field(default_factory=dict)  # by key, in order
    answers: dict[str, str] = field(default_factory=dict)
    times: dict[str, float] = field(default_factory=dict)  # of the entries, by key
    is_hand_in: bool = False  # tells one that was left blank from the teacher's copy

    @property
    def entries(self) -> dict[str, Entry]:
        texts = dict.fromkeys(self.times, "") | self.answers | ({STUDENT: self.student} if self.student else {})
        return {key: Entry(text, self.times.get(key, 0)) for key, text in texts.items()}

    def with_entries(self, entries: dict[str, Entry]) -> "Sheet":
        answers = {key: entry.text for key, entry in entries.items() if entry.text}
        times = {key: entry.time for key, entry in entries.items() if entry.time}
        return replace(self, student=answers.pop(STUDENT, ""), answers=answers, times=times)

    def to_data(self) -> dict[str, Any]:
        fields = {name: value for name, value in vars(self).items() if value or name not in ("times", "is_hand_in")}
        # A list, since a notebook sorts the keys of what it stores.
        return {"format": FORMAT, "version": VERSION} | fields | {"tasks": [*map(list, self.tasks.items())]}

    def write(self, path: Path) -> None:
        write_whole(path, json.dumps(self.to_data(), indent=1).encode() + b"\n")


def sheets_in(path: Path) -> list[Sheet]:
    """That of a JSON file, or those that a notebook's outputs hold. No code is run."""
    try:
        if path.stat().st_size > _LARGEST_FILE:
            raise InputError(f"It is larger than {_LARGEST_FILE:,} bytes.")
        data = json.loads(path.read_bytes())
    except OSError as error:
        raise InputError(f"It cannot be read: {error.strerror}.") from error
    except InputError:
        raise
    except (ValueError, RecursionError):
        raise InputError("It is damaged, or is neither a notebook nor a file of answers.") from None
    if not isinstance(data, dict) or "cells" not in data:
        return [_sheet(data)]
    try:
        outputs = [output.get("data", {}) for cell in data["cells"] for output in cell.get("outputs", ())]
        found = [output[MEDIA_TYPE] for output in outputs if MEDIA_TYPE in output]
    except (AttributeError, TypeError):
        raise InputError("The notebook is damaged.") from None
    if not found:
        raise InputError("The notebook shows no homework. It must be saved with its outputs.")
    return [*map(_sheet, found)]


def _sheet(data: Any) -> Sheet:
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError("It is not a file of homework or answers.")
    if isinstance(data.get("version"), int) and data["version"] > VERSION:
        raise NewerSheetError("A newer jsoup_nb wrote it. Upgrade to read it.")
    try:
        sheet = Sheet(data["title"], data["student"], bool(data["reveal"]), dict(data["tasks"]), data["answers"])
        sheet.times = {key: float(time) for key, time in data.get("times", {}).items() if isfinite(time)}
        sheet.is_hand_in = bool(data.get("is_hand_in"))
        if all(isinstance(each, str) for each in (sheet.title, sheet.student, *sheet.answers.values())):
            return sheet
    except (AttributeError, KeyError, OverflowError, TypeError, ValueError):
        pass
    raise InputError("It is damaged: a part is missing or is of the wrong kind.")
