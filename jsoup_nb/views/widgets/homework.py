"""`Homework`: some exercises to hand out, hand in and grade."""

import os
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import traitlets
from IPython.display import display

from jsoup_nb.exceptions import InputError, InputTypeError, require_str
from jsoup_nb.strings import visible
from jsoup_nb.teaching.homework.keeping import AnswerFile
from jsoup_nb.teaching.homework.sheets import MEDIA_TYPE, STUDENT, Entry, Sheet, sheets_in
from jsoup_nb.teaching.homework.tasks import ExerciseTask
from jsoup_nb.views import markup as m
from jsoup_nb.views.assets import script, styles
from jsoup_nb.views.widgets.asking import exercise_for
from jsoup_nb.views.widgets.exercise import Exercise
from jsoup_nb.views.widgets.keeping import KeepingWidget


class Homework(KeepingWidget):
    """Shows its `exercises` under a `title`, with the student's name, their progress and a button to hand in.

    With `reveal=False` nothing says whether an answer is right, and no answer can be shown. A student can still
    run the parser. Answers are kept in a file named after the title, which `jsoup-nb grade` marks.

    >>> Homework("Week 1", predict("<p>One<p>Two"), repair("<h2>Tea</h3>"))
    <Homework 'Week 1': 0 of 2 answered>
    """

    _ADVICE = "Run this cell to go on with the homework."
    _TEXT = "student"
    _esm = script("homework/homework.js")
    _css = styles("kit/palette.css", "kit/widget.css", "homework/homework.css")

    student = traitlets.Unicode().tag(sync=True)
    _handout = traitlets.Dict().tag(sync=True)
    _progress = traitlets.Dict().tag(sync=True)

    def __init__(self, title: str, *exercises: Exercise, reveal: bool = True) -> None:
        if not require_str(title, "A title").strip() or not exercises:
            raise InputError("Homework needs a title and at least one exercise.")
        if not all(isinstance(each, Exercise) for each in exercises):
            raise InputTypeError(
                "Each exercise must come from predict(), repair() or pick(). Unpack a list with *."
            )
        tasks = {each._task.key: each._task.to_data() for each in exercises}
        if len(tasks) < len(exercises):
            raise InputError("Two of these exercises ask the same thing of the same markup.")
        self._exercises, self._blank = exercises, Sheet(title, reveal=bool(reveal), tasks=tasks)
        self._use(AnswerFile(self._blank), STUDENT)
        for number, exercise in enumerate(exercises, 1):
            exercise._join(self._file, number=number, reveal=self._blank.reveal)
            exercise._is_right = self._blank.reveal and exercise.check().correct
        asked = [[each._task.key, each._task.first_answer, each._draft_name] for each in exercises]
        self._handout = {"sheet": self._blank.to_data(), "exercises": asked}
        self._report_progress()
        super().__init__()
        for each in (self, *exercises):
            each.observe(self._report_progress, ["_typed_at", "_kept_at", "_is_right"])

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Homework":
        """The homework in a file that `save` wrote."""
        try:
            sheet = sheets_in(Path(path))[0]
            exercises = [
                exercise_for(ExerciseTask.from_data(each), _solution_in(each)) for each in sheet.tasks.values()
            ]
        except InputError as error:
            raise InputError(f"{visible(os.fspath(path))}: {error}") from None
        return cls(sheet.title, *exercises, reveal=sheet.reveal)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the questions to a file to hand out. `jsoup-nb grade` marks against it.

        It has your solutions only with `reveal=True`, where a student can ask to see them anyway.
        """
        tasks = dict(self._blank.tasks)
        for each in self._exercises:
            if self._blank.reveal and each._teachers_solution is not None:
                tasks[each._task.key] = tasks[each._task.key] | {"solution": each._teachers_solution}
        replace(self._blank, tasks=tasks).write(Path(path))
        return Path(path)

    @property
    def title(self) -> str:
        """The heading above the exercises, which also names the file that answers are kept in."""
        return self._blank.title

    @property
    def exercises(self) -> tuple[Exercise, ...]:
        """The exercises, in the order in which they are shown."""
        return self._exercises

    def hand_in(self, path: str | os.PathLike[str] | None = None) -> Path:
        """Write the answers as they stand to a file; by default, to the one that they are kept in.

        That includes what was typed meanwhile in another notebook or kernel.
        """
        if path is None or os.path.realpath(path) == os.path.realpath(self._file.path):
            self._follow_all(self._file.keep(self._sheet().entries))
        else:
            with suppress(InputError):  # what is on screen can still be handed in
                self._follow_all(self._file.read())
            replace(self._sheet(), is_hand_in=True).write(Path(path))
        return self._file.path if path is None else Path(path)

    def _follow_all(self, kept: Sheet) -> None:
        for each in (self, *self._exercises):
            each._follow(kept)

    def _sheet(self) -> Sheet:
        answers = {
            each._task.key: Entry(each.guess if each._task.is_answer(each.guess) else "", each._typed_at)
            for each in self._exercises
        }
        return self._blank.with_entries({STUDENT: self._entry} | answers)

    def _report_progress(self, _: object = None) -> None:
        self._progress = {
            "file": self._file.path.name,
            "entries": [list(each._entry) for each in self._exercises],
            "right": [each._is_right for each in self._exercises],
        }

    def _summary(self) -> str:
        return f"{len(self._sheet().answers)} of {len(self._exercises)} answered"

    def __repr__(self) -> str:
        return f"<Homework {self.title!r}: {self._summary()}>"

    def _still(self) -> dict[str, Any]:
        right = f", {sum(each._is_right for each in self._exercises)} right" if self._blank.reveal else ""
        html = m.card(visible(self.title), [visible(self.student), self._summary() + right])
        return {"text/html": html, "text/plain": repr(self), MEDIA_TYPE: self._sheet().to_data()}

    def _ipython_display_(self) -> None:
        super()._ipython_display_()
        display(*self._exercises)  # type: ignore[no-untyped-call]


def _solution_in(task: dict[str, Any]) -> str | None:
    return solution if isinstance(solution := task.get("solution"), str) else None
