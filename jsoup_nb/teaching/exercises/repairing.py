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
        if not self._is_right:
            return
        if errors := diagnose(self._parse.document, dialect="html").errors:
            self._is_right = False
            self._what = "The tree is the wanted one, but only because the parser makes up for a mistake."
            self._why = f"Line {errors[0].line}: {errors[0].message}"
        else:
            self._what = "That gives the wanted tree, with no mistake left."
