"""Marks hand-ins against the teacher's copy. Only their answers are read, and none of their code is run."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from jsoup_nb.exceptions import InputError, JsoupError
from jsoup_nb.strings import counted
from jsoup_nb.teaching.homework.sheets import Sheet, sheets_in
from jsoup_nb.teaching.homework.tasks import ExerciseTask


@dataclass
class Marks:
    student: str
    scores: list[int] = field(default_factory=list)  # none if the hand-in cannot be marked
    problem: str = ""


class Marking:
    def __init__(self, teachers: Sheet) -> None:
        self.tasks = {key: ExerciseTask.from_data(data) for key, data in teachers.tasks.items()}
        self.wrong_answers: dict[str, Counter[str]] = {key: Counter() for key in self.tasks}

    def mark(self, path: Path) -> Marks:
        try:
            sheet = self._sheet_in(path)
        except InputError as error:
            return Marks("", problem=str(error))
        scores = [self._score(key, sheet.answers.get(key, "")) for key in self.tasks]
        absent = len(self.tasks.keys() - sheet.tasks.keys() - sheet.answers.keys()) if sheet.tasks else 0
        problem = (
            f"It lacks {counted(absent, 'exercise')} of the teacher's copy, or has changed them." if absent else ""
        )
        return Marks(sheet.student.strip(), scores, problem)

    def _sheet_in(self, path: Path) -> Sheet:
        """A notebook may show the homework twice; the copy that was typed in last counts."""
        ours = [each for each in sheets_in(path) if self.tasks.keys() & {*each.tasks, *each.answers}]
        if not ours:
            raise InputError("It is for other homework.")
        sheet = max(ours, key=lambda each: (max(each.times.values(), default=0), len(each.answers)))
        if not (sheet.is_hand_in or sheet.entries):
            raise InputError("It holds only the questions, as they were handed out.")
        return sheet

    def _score(self, key: str, answer: str) -> int:
        task = self.tasks[key]
        if not task.is_answer(answer):
            return 0
        try:
            if task.check(answer):
                return 1
        except JsoupError:  # it is past a limit
            pass
        self.wrong_answers[key]["\n".join(line.rstrip() for line in answer.splitlines() if line.strip())] += 1
        return 0
