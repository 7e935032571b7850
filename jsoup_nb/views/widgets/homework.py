"""`Homework`: some exercises to hand out, hand in and grade."""

import json
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import traitlets
from IPython.display import display

from jsoup_nb.exceptions import InputError, InputTypeError, require_str
from jsoup_nb.explain.homework.keeping import AnswerFile
from jsoup_nb.explain.homework.sheets import MEDIA_TYPE, Sheet, sheets_in
from jsoup_nb.explain.homework.tasks import Task
from jsoup_nb.strings import counted, visible
from jsoup_nb.views import markup as m
from jsoup_nb.views.assets import script, styles
from jsoup_nb.views.widgets.asking import exercise_for
from jsoup_nb.views.widgets.base import Widget
from jsoup_nb.views.widgets.exercise import Exercise


class Homework(Widget):
    """Shows its `exercises` under a `title`, with the student's name, their progress and a button to hand in.

    With `reveal=False` nothing says whether an answer is right, and no answer can be shown. A student can still
    run the parser. Answers are kept in a file named after the title, which `jsoup-nb grade` marks.

    >>> Homework("Week 1", predict("<p>One<p>Two"), repair("<h2>Tea</h3>"))
    <Homework 'Week 1': 0 of 2 answered>
    """

    _ADVICE = "Run this cell to go on with the homework."
    _esm = script("homework/homework.js")
    _css = styles("kit/palette.css", "kit/widget.css", "homework/homework.css")

    student = traitlets.Unicode().tag(sync=True)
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
        name = "-".join(re.findall(r"\w+", title.lower()))[:60] or "homework"
        self._file = AnswerFile(f"{name}.answers.json", self._blank)
        super().__init__(student=self._file.read().student)
        for number, exercise in enumerate(exercises, 1):
            exercise._join(self._file, number=number, reveal=self._blank.reveal)
            exercise._is_right = self._blank.reveal and exercise.check().correct
            exercise.observe(self._count, ["guess", "_is_right"])
        self._count()

    @classmethod
    def load(cls, path: str | os.PathLike[str]) -> "Homework":
        """The homework in a file that `save` wrote."""
        try:
            sheet = sheets_in(Path(path))[0]
            exercises = [exercise_for(Task.from_data(each)) for each in sheet.tasks.values()]
        except InputError as error:
            raise InputError(f"{visible(os.fspath(path))}: {error}") from None
        return cls(sheet.title, *exercises, reveal=sheet.reveal)

    def save(self, path: str | os.PathLike[str]) -> Path:
        """Write the questions, and no answer, to a file to hand out. `jsoup-nb grade` marks against it."""
        self._blank.write(Path(path))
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
        """Write the answers as they stand to a file; by default, to the one that they are kept in."""
        self._sheet().write(target := self._file.path if path is None else Path(path))
        return target

    def set_state(self, sync_data: dict[str, Any]) -> None:
        """Takes changes from the browser. The name that was typed there is kept with the answers."""
        super().set_state(sync_data)
        if "student" in sync_data:
            self._file.keep({}, self.student)

    def _sheet(self) -> Sheet:
        answers = {each._task.key: each.guess for each in self._exercises if each._task.is_answer(each.guess)}
        return replace(self._blank, student=self.student, answers=answers)

    def _count(self, _: object = None) -> None:
        answers = self._sheet().answers
        states = [
            "right" if each._is_right else "answered" if each._task.key in answers else "open"
            for each in self._exercises
        ]
        summary = f"{len(answers)} of {len(states)} answered"
        if self._blank.reveal:
            summary += f", {states.count('right')} right"
        edits = self._progress.get("edits", 0) + 1  # so that the stored copy follows each one
        self._progress = {
            "title": self.title,
            "file": self._file.path.name,
            "states": states,
            "summary": summary,
            "edits": edits,
        }

    def _reply(self, question: dict[str, Any]) -> dict[str, Any]:
        return {"text": json.dumps(self._sheet().to_data())}

    def __repr__(self) -> str:
        return f"<Homework {self.title!r}: {len(self._sheet().answers)} of {len(self._exercises)} answered>"

    def _still(self) -> dict[str, Any]:
        facts = [visible(self.student), counted(len(self._exercises), "exercise"), self._progress["summary"]]
        html = m.card(visible(self.title), facts)
        return {"text/html": html, "text/plain": repr(self), MEDIA_TYPE: self._sheet().to_data()}

    def _ipython_display_(self) -> None:
        super()._ipython_display_()
        display(*self._exercises)  # type: ignore[no-untyped-call]
