"""The widget of an exercise, which checks answers and keeps them."""

from collections.abc import Callable
from typing import Any

import traitlets
from markupsafe import Markup

from jsoup_nb.exceptions import InputError, require_str
from jsoup_nb.strings import excerpt
from jsoup_nb.teaching.exercises.verdict import Verdict
from jsoup_nb.teaching.homework.keeping import AnswerFile
from jsoup_nb.teaching.homework.tasks import ExerciseTask
from jsoup_nb.tracing.trace import Trace
from jsoup_nb.views import markup as m
from jsoup_nb.views.assets import script, styles
from jsoup_nb.views.payload import payload
from jsoup_nb.views.reprs import tasks, verdicts
from jsoup_nb.views.standalone import STEPPER_SHEETS, traits_without_kernel
from jsoup_nb.views.widgets.cards import as_parts
from jsoup_nb.views.widgets.keeping import KeepingWidget

_STATES = {None: "unread", True: "right", False: "wrong"}


class Exercise(KeepingWidget):
    """What `predict`, `repair` and `pick` return. `guess` is the text in its editor, and can be set and observed.

    What is typed there is kept in `jsoup-answers.json`, in the working folder, and comes back when the cell runs.
    """

    _ADVICE = "Run this cell to have your answer checked."
    _TEXT = "guess"
    _esm = script("exercise/exercise.js")
    _css = styles(*STEPPER_SHEETS, "reprs/cards.css", "reprs/differences.css", "exercise/exercise.css")

    guess = traitlets.Unicode().tag(sync=True)
    _shown = traitlets.Dict().tag(sync=True)  # nothing of the answer: the browser must ask for that
    _is_right = traitlets.Bool()  # as last checked

    def __init__(self, task: ExerciseTask) -> None:
        self._task = task
        self._solution: Callable[[], str] | None = None
        self._teachers_solution: str | None = None
        self._join(AnswerFile(), number=0, reveal=True)  # first, so that the browser is sent it all at once
        super().__init__()

    def check(self, guess: str | None = None) -> Verdict:
        """Judge an answer; by default, the one in the editor. The widget stays as it is.

        A guess that is empty, unreadable or over 100,000 characters gives a false verdict that names the cause.
        """
        return self._task.check(self.guess if guess is None else require_str(guess, "A guess"))

    def _join(self, file: AnswerFile, *, number: int, reveal: bool) -> None:
        """`number` is its place in some homework, from 1, or 0."""
        task, (heading, given) = self._task, tasks.given(self._task)
        self._number, self._reveal = number, reveal
        self._use(file, task.key, task.first_answer)
        job = task.parse._log.job
        title = f"{number}. {tasks.TITLES[task.kind]}" if number else tasks.TITLES[task.kind]
        self._shown = {
            "kind": task.kind,
            "title": title,
            "first": task.first_answer,
            "facts": tasks.facts_of(task),
            "question": task.question,
            "hint": task.hint,
            "context": job.context and excerpt(job.context.name),
            "given": [heading, as_parts(given)],
            "reveal": reveal,
        }

    @traitlets.observe("guess")
    def _reset_verdict(self, _: object) -> None:
        self._is_right = False

    def _reply(self, question: dict[str, Any]) -> dict[str, Any]:
        if question["ask"] == "answer":
            if not self._reveal:
                raise InputError("This homework shows no answers.")
            title = "The real tree" if self._task.kind == "tree" else "The answer"
            return {"state": "answer", "title": title, "trees": as_parts(self._key())} | self._stepper(None)
        verdict = self.check(question["guess"])
        state = _STATES[verdict._is_right]
        if not self._reveal and state != "unread":
            return {
                "state": "answer",
                "title": "That is written in the right form. It is marked when you hand it in.",
            }
        self._is_right = verdict.correct
        said = as_parts(verdicts.reasons_html(verdict))
        reply = {"state": state, "title": verdict._title, "line": verdict._line, "said": said}
        if state == "unread":
            return reply
        reply["nudge"] = as_parts(m.block("text", m.prose(verdict._nudge))) if verdict._nudge else None
        return reply | {"trees": as_parts(verdicts.trees_html(verdict))} | self._stepper(verdict)

    def _stepper(self, verdict: Verdict | None) -> dict[str, Any]:
        if self._task.kind == "pick":
            return {}
        parse, step = (self._task.parse, None) if verdict is None else (verdict._parse, verdict.step)
        index = step.index if step else _first_error_step(parse)
        traits = traits_without_kernel(parse, payload(parse, has_kernel=False), index=index, simple=True)
        return {"stepper": traits, "explains": step is not None}

    def _key(self) -> Markup:
        if self._solution:
            return m.code_block(tasks.shown_lines(self._solution()))
        return tasks.outline_html(self._task.parse.document)

    def __repr__(self) -> str:
        return f"<Exercise on {excerpt(self._task.parse.document.source)!r}>"

    def _still(self) -> dict[str, str]:
        """Homework is handed in, so it never stores the key."""
        key, title = m.NOTHING if self._number else self._key(), self._shown["title"]
        html = tasks.task_html(self._task, title, self.guess, key)
        return {"text/html": html, "text/plain": tasks.task_text(self._task, title)}


def _first_error_step(parse: Trace) -> int:
    """The first step with an error, other than that of having no doctype; failing that, the first of all."""
    log = parse._log
    errors = (step for step in range(len(log)) for error in log.errors_in(step) if error.code != "missing-doctype")
    return next(errors, 0)
