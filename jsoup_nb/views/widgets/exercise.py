"""`predict()`, the exercise that checks itself."""

from typing import Any

import traitlets

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.parsing import parse_fragment
from jsoup_nb.exceptions import require_str
from jsoup_nb.parser.reading import Markup
from jsoup_nb.strings import excerpt
from jsoup_nb.tracing.changes import ChangeKind
from jsoup_nb.tracing.trace import Trace, trace
from jsoup_nb.views.assets import script, styles
from jsoup_nb.views.payload import payload
from jsoup_nb.views.reprs import verdicts
from jsoup_nb.views.reprs.verdicts import Verdict
from jsoup_nb.views.standalone import STEPPER_SHEETS, traits_without_kernel
from jsoup_nb.views.widgets.base import Widget


class Exercise(Widget):
    """What `predict` returns. `guess` is the text in its editor, and can be set and observed."""

    _ADVICE = "Run this cell to have your answer checked."
    _esm = script("exercise/exercise.js")
    _css = styles(*STEPPER_SHEETS, "reprs/cards.css", "reprs/differences.css", "exercise/exercise.css")

    guess = traitlets.Unicode().tag(sync=True)
    _task = traitlets.Dict().tag(sync=True)  # nothing of the answer: the browser must ask for that

    def __init__(self, parse: Trace, question: str, hint: str) -> None:
        self._trace = parse
        job = parse._log.job
        context = job.context and excerpt(job.context.name)
        facts = [f"inside a <{context}>"] * bool(context) + ["with scripting on"] * job.scripting
        markup = verdicts.shown_markup(parse.document)
        super().__init__(
            _task={"markup": markup, "question": question, "hint": hint, "context": context, "facts": facts}
        )

    def check(self, guess: str | None = None) -> Verdict:
        """Compare a guess with the real tree; by default, the one in the editor. The widget stays as it is."""
        return Verdict(self._trace, self.guess if guess is None else require_str(guess, "A guess"))

    def _reply(self, request: dict[str, Any]) -> dict[str, Any]:
        step = None
        if request["ask"] == "check":
            verdict = self.check(request["guess"])
            state = "unread" if verdict.difference is None else "right" if verdict else "wrong"
            reply: dict[str, Any] = {"title": verdict._title, "line": verdict._line}
            reply |= {"said": _parts(verdicts.reasons_html(verdict)), "trees": _parts(verdicts.trees_html(verdict))}
            step = verdict.step and verdict.step.index
        else:
            state = "answer"
            reply = {
                "title": "The real tree",
                "said": [],
                "trees": _parts(verdicts.answer_html(self._trace.document)),
            }
        if state != "unread":
            index = _first_surprise(self._trace) if step is None else step
            reply["stepper"] = traits_without_kernel(payload(self._trace, has_kernel=False), index=index)
        return reply | {"state": state, "explains": step is not None}

    def __repr__(self) -> str:
        return f"<Exercise on {excerpt(self._trace.document.source)!r}>"

    def _still(self) -> dict[str, str]:
        task = self._trace.document, self._task["facts"], self._task["question"]
        html = verdicts.exercise_html(*task, self._task["hint"])
        return {"text/html": html, "text/plain": verdicts.exercise_text(*task)}


def _parts(html: str) -> list[Any]:
    """A repr as the browser is sent it: our scripts never set HTML, so that no text can become any."""

    def part(node: Node) -> Any:
        if not isinstance(node, Element):
            return node.node_value
        return [node.tag_name, node.attr("class"), node.attr("title"), [*map(part, node.child_nodes)]]

    return [*map(part, parse_fragment(str(html), "div").child_nodes)]


def _first_surprise(parse: Trace) -> int:
    """The first step with an error, other than that of having no doctype; failing that, the first of all."""
    log = parse._log
    errors = (
        step
        for step in range(len(log))
        for change, a, _, _ in log.changes_in(step, step)
        if change == ChangeKind.ERROR and log.errors[a].code != "missing-doctype"
    )
    return next(errors, 0)


def predict(
    markup: Markup,
    *,
    question: str = "",
    hint: str = "",
    context: str | Element | None = None,
    scripting: bool = False,
) -> Exercise:
    """An exercise: write down the tree that this markup becomes, and see where and why the real one differs.

    In `question` and `hint`, what is between backticks is set as code. The other options are those of `trace`.
    """
    question, hint = require_str(question, "A question"), require_str(hint, "A hint")
    return Exercise(trace(markup, context=context, scripting=scripting, shadow_roots=False), question, hint)
