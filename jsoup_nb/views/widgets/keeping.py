"""A widget with a text that is kept in a file of answers; `web/kit/drafts.js` is the browser's half."""

import time
from typing import Any, ClassVar

import traitlets

from jsoup_nb.exceptions import InputError
from jsoup_nb.teaching.homework.keeping import AnswerFile
from jsoup_nb.teaching.homework.sheets import Entry, Sheet
from jsoup_nb.views.widgets.base import Widget


class KeepingWidget(Widget):
    """The text may be in a browser, a kernel and the file. Each copy has a time, and the latest counts."""

    _TEXT: ClassVar[str]  # the trait that holds it
    _typed_at = traitlets.Float().tag(sync=True)
    _kept_at = traitlets.Float().tag(sync=True)  # of the copy in the file
    _draft_name = traitlets.Unicode().tag(sync=True)
    _problem = traitlets.Unicode().tag(sync=True)
    _is_timed = False  # whether the text that is being set comes with its time

    def __init__(self) -> None:
        super().__init__()
        self.observe(self._note_the_time, self._TEXT)

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Takes changes from the browser. What was typed there is kept in the file."""
        if not sync_data.keys() & {self._TEXT, "_typed_at"}:
            super().set_state(sync_data)
            return
        typed = Entry(sync_data.get(self._TEXT, self._entry.text), sync_data.get("_typed_at") or self._now())
        text, typed_at = max(self._entry, typed, key=lambda entry: entry.time)
        self._is_timed = True
        try:
            super().set_state(sync_data | {self._TEXT: text, "_typed_at": typed_at})
        finally:
            self._is_timed = False
        self._keep()

    @property
    def _entry(self) -> Entry:
        return Entry(getattr(self, self._TEXT), self._typed_at)

    def _use(self, file: AnswerFile, key: str, first_text: str = "") -> None:
        self._file, self._entry_key = file, key
        self._draft_name, self._problem, self._kept_at = file.draft_name(key), "", 0
        self._show(Entry(first_text, 0))
        try:
            self._follow(file.read())
        except InputError as error:
            self._problem = f"Earlier answers in {file.path.name} could not be read. {error}"

    def _keep(self) -> None:
        try:
            self._follow(self._file.keep({self._entry_key: self._entry}))
            self._problem = ""
        except (OSError, InputError) as error:
            reason = f"{error.strerror}." if isinstance(error, OSError) else error
            self._problem = f"What you typed could not be kept in {self._file.path.name}. {reason}"

    def _follow(self, kept: Sheet) -> None:
        """Takes up what was typed later, perhaps in another kernel."""
        if entry := kept.entries.get(self._entry_key):
            if entry.time >= self._typed_at:
                self._show(entry)
            self._kept_at = entry.time

    def _show(self, entry: Entry) -> None:
        self._is_timed = True
        try:
            with self.hold_sync(), self.hold_trait_notifications():
                setattr(self, self._TEXT, entry.text)
                self._typed_at = entry.time
        finally:
            self._is_timed = False

    def _note_the_time(self, _: object) -> None:
        if not self._is_timed:
            self._typed_at = self._now()

    def _now(self) -> float:
        """Later than the text that it replaces, even if that was timed by a clock that is ahead."""
        return max(time.time() * 1000, self._typed_at + 0.001)

    def _handle_message(self, sender: object, question: dict[str, Any], buffers: object) -> None:
        if question.get("ask") == "keep":
            self.set_state(question["state"])
        super()._handle_message(sender, question, buffers)
