"""The file in which what a student types is kept. Several kernels may share it; what was typed last counts."""

import re
from dataclasses import replace
from hashlib import sha256
from itertools import count
from pathlib import Path

from jsoup_nb.exceptions import InputError
from jsoup_nb.files import locked
from jsoup_nb.teaching.homework.sheets import STUDENT, Entry, NewerSheetError, Sheet, sheets_in


class AnswerFile:
    """That of some homework, or of all loose exercises, in the working folder. It is read afresh each time."""

    def __init__(self, blank: Sheet | None = None) -> None:
        self._blank, self._folder = blank or Sheet(), Path.cwd()
        title = self._blank.title
        words = "-".join(re.findall(r"\w+", title.lower()))[:60] or "homework"
        self._usual = self._folder / (f"{words}.answers.json" if title else "jsoup-answers.json")
        self._other = self._folder / f"{words}-{_digest(title)[:8]}.answers.json"
        self.path = self._usual  # as last read or kept

    def draft_name(self, key: str) -> str:
        """What a browser files the entry under until it is kept here."""
        return _digest(f"{self._folder}\n{self._blank.title}\n{key}")[:24]

    def read(self) -> Sheet:
        """Titles such as "C week" and "C++ week" have the same words. The first to be kept gets the usual name."""
        self.path = self._other if self._other.exists() else self._usual
        if not self.path.exists():
            return self._blank
        kept = sheets_in(self.path)[0]
        entries = kept.entries
        if self._blank.title and self.path == self._usual and kept.title != self._blank.title:
            self.path = self._other
            # Entries with no time are from when such titles shared one file.
            ours = {STUDENT, *self._blank.tasks}
            entries = {key: entry for key, entry in entries.items() if key in ours and not entry.time}
        return self._blank.with_entries(entries)

    def keep(self, entries: dict[str, Entry]) -> Sheet:
        """Returns what the file then holds, in which some entries may be later than these."""
        with locked(self._folder):
            try:
                sheet = self.read()
            except NewerSheetError:
                raise
            except InputError:
                names = (self.path.with_suffix(f".damaged-{number}") for number in count(1))
                self.path.rename(next(name for name in names if not name.exists()))
                sheet = self._blank
            kept = sheet.entries
            later = {key: new for key, new in entries.items() if key not in kept or new.time > kept[key].time}
            sheet = replace(sheet.with_entries(kept | later), is_hand_in=True)
            sheet.write(self.path)
            return sheet


def _digest(text: str) -> str:
    return sha256(text.encode(errors="backslashreplace")).hexdigest()
