"""The file in which what a student types is kept, so that running a cell again does not lose it."""

from dataclasses import replace
from itertools import count
from pathlib import Path

from jsoup_nb.exceptions import InputError
from jsoup_nb.explain.homework.sheets import NewerSheetError, Sheet, sheets_in


class AnswerFile:
    """It is read afresh each time, as other notebooks may share it. `problem` says why it could not be used."""

    def __init__(self, name: str = "jsoup-answers.json", blank: Sheet | None = None) -> None:
        self.path, self.problem = Path(name).absolute(), ""
        self._blank = blank or Sheet()

    def read(self) -> Sheet:
        try:
            return self._read()
        except InputError as error:
            self.problem = f"Earlier answers in {self.path.name} could not be read. {error}"
            return self._blank

    def keep(self, answers: dict[str, str], student: str | None = None) -> None:
        try:
            try:
                sheet = self._read()
            except NewerSheetError:
                raise
            except InputError:
                names = (self.path.with_suffix(f".damaged-{number}") for number in count(1))
                self.path.rename(next(name for name in names if not name.exists()))
                sheet = self._blank
            student = sheet.student if student is None else student
            replace(sheet, answers=sheet.answers | answers, student=student).write(self.path)
            self.problem = ""
        except (OSError, InputError) as error:
            reason = f"{error.strerror}." if isinstance(error, OSError) else error
            self.problem = f"Your answer could not be kept in {self.path.name}. {reason}"

    def _read(self) -> Sheet:
        kept = sheets_in(self.path)[0] if self.path.exists() else self._blank
        return replace(self._blank, answers=kept.answers, student=kept.student)
