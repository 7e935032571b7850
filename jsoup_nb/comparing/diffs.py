"""`diff()`, which for a tree as written beside its parse also says why the parser made each change."""

from bisect import bisect_left
from functools import cached_property
from typing import Any

from jsoup_nb.comparing.differences.changes import Change, Difference, Reason, are_written_and_built, tree_like
from jsoup_nb.comparing.reasons.guesses import GuessExplainer
from jsoup_nb.dom.node import Node
from jsoup_nb.explain.provenance.history import history_of, trace_of
from jsoup_nb.explain.steps import ExplainedStep
from jsoup_nb.parser.reading import Markup
from jsoup_nb.parser.tokens import EndTag, StartTag
from jsoup_nb.pickles import stored
from jsoup_nb.strings import capitalised

_LABELS = ("the tree as written", "the parsed tree")


def diff(a: Node | Markup, b: Node | Markup, *, ignore_whitespace: bool = False) -> Difference:
    """Set the trees `a` and `b` side by side, and list the changes from the first to the second.

    Each is a node or markup. Markup is parsed as a document, or, beside a node, in the way that the node was: as
    XML, or in its context. The order of attributes does not count, nor where nodes were written. With
    `ignore_whitespace`, blank text does not count, nor the spacing within other text. In `diff(as_written(markup),
    parse(markup))` each change also has its `reason` and its `step`.

    >>> [(change.kind, change.right) for change in diff("<p>Tea", "<p>Tea<hr>")]
    [('added', <Element hr>)]
    """
    left, right = tree_like(a, b), tree_like(b, a)
    difference = Difference(left, right, ignore_whitespace=ignore_whitespace)
    if are_written_and_built(left, right):
        difference._explain_with(_Reasons(difference), _LABELS)
    elif are_written_and_built(right, left):
        difference._labels = _LABELS[1], _LABELS[0]
    return difference


@stored
class _Reasons:
    """The tree as written is a guess at the real one, and is explained as a student's is."""

    needs_skeleton = False

    def __init__(self, difference: Difference) -> None:
        self._difference, self.guess = difference, difference.left

    @cached_property
    def originals(self) -> dict[Node, Node]:
        return {node: node for node in self._difference._b.nodes}

    @cached_property
    def _explainer(self) -> GuessExplainer:
        return GuessExplainer(history_of(trace_of(self._difference.right)), self, self._difference)

    @cached_property
    def _is_edited(self) -> bool:
        right, history = self._difference.right, self._explainer.history
        return any(
            node._job is not right._job
            or node._number < 0
            or (node._above and node._above._number != history.parents[node._number])
            for node in self.originals
        )

    def __call__(self, change: Change) -> Reason | None:
        right = self._difference.right
        if self._is_edited:
            return None  # the parser may not be the cause
        left = change.left
        explained = self._lost(left) if change.right is None and left else None
        explained = explained or self._read_as_markup(change) or self._explainer.explain(change)
        explained = explained or (self._first_error(left) if left else None)
        return explained and Reason(" ".join(filter(None, explained.sentences)), trace_of(right), explained.step)

    def _lost(self, written: Node) -> ExplainedStep | None:
        """Unlike a student's guess, a node as written knows which tag it came from."""
        steps, start = self._explainer.steps, written._start
        if start in steps.history.dropped:
            return steps.ignoring(steps.history.dropped[start])
        built = steps.history.record.node(start) if written._is_element and start >= 0 else None
        if built and built._is_element and built._number in self._explainer.real:  # as another kind of element
            return self._explainer.misplaced(written, built._number)
        what = f"<{written.node_name}>" if written._is_element else written.node_name.removeprefix("#")
        return (
            steps.swallowing(start, what, is_tag=written._is_element)
            if start >= 0 and not written._is_root
            else None
        )

    def _read_as_markup(self, change: Change) -> ExplainedStep | None:
        """What the tree as written has as text, as in `List<String>`, the parser may take for a tag."""
        steps, tags, left, right = self._explainer.steps, self._tags_in_text, change.left, change.right
        if left is None and right and right._is_element and right._origin == "written":
            start, end = right._start, right._start + 1
        elif left and left._is_text and change.kind != "moved":
            start, end = left._start, left._end
        else:
            return None
        index = bisect_left(tags, start)
        if index == len(tags) or tags[index] >= end:
            return None
        tag = capitalised(steps.words.token(steps.history.record.tokens[tags[index]]))
        told = f"{tag} seems meant as text, but was read as a tag. In text, write &lt; for <."
        return ExplainedStep(steps.reading(tags[index] + 1), [told])

    @cached_property
    def _tags_in_text(self) -> list[int]:
        """Where the parser began a tag within a text of the tree as written."""
        steps, found = self._explainer.steps, []
        tags = [at for at, token in steps.history.record.tokens.items() if isinstance(token, StartTag | EndTag)]
        for text, _ in self.guess._everything():
            if text._is_text and "<" in text.node_value:
                within = tags[bisect_left(tags, text._start) : bisect_left(tags, text._end)]
                found += [at for at in within if steps.stream[at : at + 2] in text.node_value]
        return sorted(found)

    def _first_error(self, written: Node) -> ExplainedStep | None:
        """The first parse error in the node's source: the tree as written has a malformed tag as if fixed."""
        steps = self._explainer.steps
        if written._start < 0 or not steps.stream:
            return None
        for step in range(steps.reading(written._start), len(steps.log)):
            if steps.log.start[step] > written._end:
                break
            for error in steps.log.errors_in(step):
                if error.code != "missing-doctype":
                    return ExplainedStep(step, [f"At {error.line}:{error.column}: {error.message}"])
        return None

    def __getstate__(self) -> dict[str, Any]:
        return {"_difference": self._difference, "guess": self.guess}
