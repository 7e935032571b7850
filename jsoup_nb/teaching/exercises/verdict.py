"""Checks a guess against a parse."""

from jsoup_nb.comparing.differences.changes import Change, Difference
from jsoup_nb.comparing.reasons.guesses import GuessExplainer
from jsoup_nb.display import Displayable
from jsoup_nb.dom.element import Element
from jsoup_nb.explain.provenance.history import history_of
from jsoup_nb.explain.steps import ExplainedStep
from jsoup_nb.strings import excerpt
from jsoup_nb.teaching.exercises.lines import UnreadableError, code
from jsoup_nb.teaching.exercises.non_answers import is_pasted, is_prose
from jsoup_nb.teaching.exercises.reading import HOW_TO_WRITE, read_guess
from jsoup_nb.teaching.exercises.trees import Trees
from jsoup_nb.tracing.step import Step
from jsoup_nb.tracing.trace import Trace

LABELS = ("your tree", "the real tree")
LONGEST_GUESS = 100_000  # characters


class Verdict(Displayable):
    """Whether a guess is right, and if not, why; `str()` tells it in sentences. It is true if the guess is."""

    _labels = LABELS
    _nudge = ""  # for a first try, where the whole verdict would spell out the right text or value

    def __init__(self, trace: Trace, guess: str, *, needs_attributes: bool = False) -> None:
        self._needs_attributes = needs_attributes
        self._parse = trace  # the one that `step` belongs to
        self._difference: Difference | None = None
        self._step: Step | None = None
        self._is_right: bool | None = None  # None if it was not checked
        self._line: int | None = None  # the one that cannot be read
        self._what = ""  # with code between backticks
        self._why = ""
        if len(guess) > LONGEST_GUESS:
            self._what = f"This guess is longer than the {LONGEST_GUESS:,} characters that are checked."
            return
        try:
            self._judge(trace, guess)
        except UnreadableError as error:
            self._what, self._line = str(error), error.line

    def _judge(self, trace: Trace, guess: str) -> None:
        source = trace._log.job.source.stream
        lines = read_guess(guess, source)
        trees = Trees(lines, trace.document)
        if trees.guess._first is None and trees.real._first is not None:
            self._what = "Write the tree that you expect first: one node a line, with children indented."
            return
        difference = trees.difference(self._needs_attributes)
        if difference.first is None and is_pasted(guess, lines, source):
            self._what = f"That is the question's own markup. {HOW_TO_WRITE}"
            return
        if difference.first is not None and is_prose(guess, lines, source):
            self._what = f"That is not a tree. {HOW_TO_WRITE}"
            return
        self._difference, self._is_right = difference, difference.equal
        if difference.first is None:
            self._what = "That is the tree that the parser builds."
            return
        self._what = difference.first._sentence(self._labels)
        if difference.first.kind == "changed":
            self._nudge = _nudge_for(difference.first)
        self._explain(trace, GuessExplainer(history_of(trace), trees, difference).explain(difference.first))

    def _explain(self, trace: Trace, explained: ExplainedStep | None) -> None:
        if explained:
            self._step, self._why = trace[explained.step], " ".join(filter(None, explained.sentences))
        else:
            self._why = "Nothing in the markup makes one there."

    @property
    def correct(self) -> bool:
        """Whether the guess is right. `bool(verdict)` gives the same."""
        return bool(self._is_right)

    @property
    def difference(self) -> Difference | None:
        """From the guess, on the left, to the real tree. None if the guess is empty or cannot be read."""
        return self._difference

    @property
    def step(self) -> Step | None:
        """The step that explains the first difference, if there is one and a step does."""
        return self._step

    def __bool__(self) -> bool:
        return self.correct

    def __str__(self) -> str:
        return " ".join(filter(None, [f"{self._title}.", self._what.replace("`", ""), self._why]))

    def __repr__(self) -> str:
        return f"<Verdict: {self._title.lower()}{f', see step {self._step.index}' if self._step else ''}>"

    @property
    def _title(self) -> str:
        return "Not checked" if self._is_right is None else "Right" if self._is_right else "Not yet"


def _nudge_for(change: Change) -> str:
    guessed, real = change.left, change.right
    if not isinstance(guessed, Element) or not isinstance(real, Element):
        written = f'"{excerpt(guessed.node_value)}"' if guessed else ""
        return f"Your {code(written)} is in the right place, but the real one reads otherwise."
    if guessed._name != real._name:
        return ""
    fault = "the real one has other attributes" if guessed._attributes else "it needs its attributes"
    return f"Your {code(f'<{excerpt(guessed._name)}>')} is in the right place, but {fault}."
