"""Judges markup that a student has repaired, by the tree that it gives."""

from jsoup_nb.checking.diagnosis.findings import diagnose
from jsoup_nb.teaching.exercises.verdict import Verdict
from jsoup_nb.tracing.trace import Trace, trace_again


class RepairVerdict(Verdict):
    """The wanted tree is taken as a guess at what the student's markup gives."""

    _labels = ("the wanted tree", "your tree")

    def __init__(self, broken: Trace, markup: str, wanted_tree: str) -> None:
        self._wanted_tree = wanted_tree
        super().__init__(broken, markup)

    def _judge(self, trace: Trace, guess: str) -> None:
        if not guess.strip():
            self._what = "Write the repaired markup first."
            return
        self._parse = trace_again(trace, {"source": guess})
        super()._judge(self._parse, self._wanted_tree)
        self._nudge = ""  # the wanted tree is on show, so there is nothing to give away
        mistake = next(iter(diagnose(self._parse.document, dialect="html").errors), None)
        if self._is_right is None or (mistake is None and not self._is_right):
            return
        if mistake is None:
            self._what = "That gives the wanted tree, with no mistake left."
            return
        self._why = f"Line {mistake.line}: {mistake.message} {mistake.effect}"
        if self._is_right:
            self._what = "The tree is the wanted one, but only because the parser makes up for a mistake."
            # What the parser made up for is a fact, where the cause behind it is a judgement.
            for error in mistake.errors[:1]:
                self._why = f"Line {error.line}: {error.message}"
        steps = (step for step in self._parse if step.kind == "tree" or step.errors)
        self._step = next((step for step in steps if step.span.end.offset > mistake.offset), None)
        self._is_right = False
