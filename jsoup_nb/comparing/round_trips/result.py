"""`round_trip()` and what it returns."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any, Unpack

from jsoup_nb.comparing.differences.changes import Change, Difference
from jsoup_nb.comparing.round_trips.following import first_departure
from jsoup_nb.comparing.round_trips.saving import SavedPiece, context_for, markup_of, parse_again, pieces_of
from jsoup_nb.comparing.round_trips.second_parse import SecondParse
from jsoup_nb.comparing.round_trips.wording import rule_step, sentences
from jsoup_nb.display import Displayable
from jsoup_nb.dom.caches.root_finding import top_of
from jsoup_nb.dom.document import Document, Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.equality import same_tree
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.parse_options import ParseOptions, takes_options
from jsoup_nb.dom.parsing import Parser, _build, parser_like, require_parser
from jsoup_nb.exceptions import InputError, InputTypeError, LimitError
from jsoup_nb.explain.provenance.history import history_of
from jsoup_nb.explain.provenance.wording import Place
from jsoup_nb.garbage_collection import full_collections_deferred
from jsoup_nb.parser.reading import Markup
from jsoup_nb.parser.tree.fragments import Context
from jsoup_nb.strings import counted, excerpt
from jsoup_nb.tracing.changes import NONE
from jsoup_nb.tracing.step import Step
from jsoup_nb.tracing.trace import Trace, trace

_PLAIN_LABELS = ("the first tree", "the second tree")
_INPUT, _OUTPUT, _REPARSED = "the input", "the output", "the output parsed again"


class RoundTrip(Displayable):
    """What serialising a tree and parsing it again does to it; `str()` tells it. Get one from `round_trip()`."""

    # What a round trip with no function in the middle has, and so what the pickles of earlier releases lack.
    _through = ""  # the function's name
    _is_rewritten = False  # the function returned other markup than the first tree's own
    _again: RoundTrip | None = None
    _labels = _PLAIN_LABELS
    _is_equal = False  # it is known that the trees are, though they have not been aligned

    def __init__(
        self,
        first: Node,
        saved: str,
        second: Root,
        through: str = "",
        again: RoundTrip | None = None,
        *,
        is_ours: bool = False,
    ) -> None:
        """`is_ours` if nobody else has the first tree, so that it cannot be edited before it is asked for."""
        self._first, self._second, self._through, self._again = first, second, through, again
        if again:
            self._labels = _INPUT, _OUTPUT
            again._labels = again.difference._labels = _OUTPUT, _REPARSED
        self._is_rewritten = bool(through) and second.source != saved
        self._is_equal = is_ours and same_tree(first, second)
        self._modes = tuple(tree.quirks_mode for tree in (first, second) if isinstance(tree, Document))
        self._reason: str | None = None
        self._places: list[Place] = []
        self._step, self._change, self._is_too_long = NONE, 0, False
        if self._changes and not self._is_rewritten:
            try:
                self._explain(list(pieces_of(first)))
            except LimitError:
                self._is_too_long = True

    def _explain(self, pieces: list[SavedPiece]) -> None:
        second = SecondParse(history_of(self.trace))
        departure = first_departure(pieces, second, (change.right for change in self.difference if change.right))
        if departure is None:
            return
        self._reason, self._places = " ".join(sentences(departure, second)), second.words.places
        self._step = NONE if departure.step == NONE else rule_step(departure.step, second)
        node = departure.piece and departure.piece.node
        changes = list(enumerate(self.difference))
        of_first = (index for index, change in changes if node and change.left is node)
        of_second = (
            index for index, change in changes if change.right and change.right._number == departure.number
        )
        self._change = next(chain(of_first, of_second), 0)

    @property
    def is_stable(self) -> bool:
        """Is the second tree equal to the first? With `through`, it must also survive `again`."""
        return not self._changes and (self._again is None or self._again.is_stable)

    @cached_property
    def difference(self) -> Difference:
        """The changes from the first tree, which is its `left`, to the second."""
        if "_as_it_was" not in vars(self):  # for a pickle, as the tree may be edited before one is made
            self._as_it_was = self._first.clone()
        difference = Difference(self._first, self._second)
        difference._labels = self._labels
        return difference

    @property
    def _changes(self) -> Sequence[Change]:
        return () if self._is_equal else self.difference

    @property
    def again(self) -> RoundTrip | None:
        """With `through`, the plain round trip of the second tree: does the function's result stay as it is?"""
        return self._again

    @property
    def markup(self) -> str:
        """What the second parse read: the first tree serialised, or what `through` returned."""
        return self._second.source

    @property
    def change(self) -> Change | None:
        """The change at which the second parse first departs from the first tree; None if it is stable."""
        return self._changes[self._change] if self._changes else None

    @property
    def reason(self) -> str | None:
        """The rule behind that change, in sentences. None if it is stable, or if the rule is not known."""
        return self._reason

    @cached_property
    def trace(self) -> Trace:
        """The second parse, step by step. `Limits.trace_size` may refuse it."""
        return trace(self._second)

    @property
    def step(self) -> Step | None:
        """The step of `trace` that the reason speaks of, if there is one."""
        return None if self._step == NONE else self.trace[self._step]

    @property
    def _summary(self) -> str:
        """With code between backticks."""
        tree, change = "The output" if self._labels[0] == _OUTPUT else "The tree", self.change
        if change is None:
            return f"{tree} survives {self._through or 'being serialised and parsed again'}."
        when = f"on its way through {self._through}" if self._through else "when it is serialised and parsed again"
        return f"{tree} changes {when}. {change._sentence(self._labels)}"

    @property
    def _explanation(self) -> str:
        told = [self._reason or ""]
        if self._is_too_long:
            told = [
                "The markup is too long to trace, so no reason is given: pass limits= with a larger trace_size."
            ]
        elif self._changes and not (self._reason or self._is_rewritten):
            told = ["The rule behind this is not known."]
        if len(set(self._modes)) > 1:
            told.append("The document was in {} mode, and comes back in {} mode.".format(*self._modes))
        return " ".join(told).strip()

    @property
    def _told(self) -> str:
        return f"{self._summary.replace('`', '')} {self._explanation}".rstrip()

    def __str__(self) -> str:
        return f"{self._told} {self._again or ''}".rstrip()

    def __repr__(self) -> str:
        return f"<RoundTrip: {counted(len(self._changes), 'change') if self._changes else 'stable'}>"

    def __getstate__(self) -> dict[str, Any]:
        kept = {name: value for name, value in vars(self).items() if name not in ("difference", "trace")}
        return kept | {"_first": kept.get("_as_it_was", self._first)}


@takes_options(without=("base_uri", "max_errors"), inherited=True)
def round_trip(
    markup: Markup | Node,
    *,
    through: Callable[[str], str | bytes] | None = None,
    context: str | Element | None = None,
    parser: Parser | None = None,
    **options: Unpack[ParseOptions],
) -> RoundTrip:
    """Serialise a tree and parse it again, to see whether it survives, and why not.

    `markup` is a `str`, bytes, a path or an open file, which is parsed first; the options then apply to both
    parses. Or it is a node, which is taken as it is now, edits included, and parsed again with the settings of its
    own parse and in its own context, unless the options overrule them.

    `through` is a function from markup to markup, such as a sanitiser, to put in the middle. It gets the markup as
    it was written, or a node serialised, and what it returns is the second tree. `.again` then tells whether that
    tree survives a round trip of its own.

    `context` is an Element, or a name such as "tr", to parse the markup inside. `parser` is a `Parser` with the
    settings to start from, which these overrule:

    >>> doc = parse("<p>Tea")
    >>> round_trip(doc).is_stable
    True
    >>> block = doc.select_first("p").append_element("div")  # no parser puts this in a paragraph
    >>> round_trip(doc).is_stable
    False
    """
    require_parser(parser)
    if through is not None and not callable(through):
        raise InputTypeError(f"through must be a function from markup to markup, not {type(through).__name__}.")
    if isinstance(markup, Node):
        parser = parser or parser_like(top_of(markup)._job or markup._job, xml=markup._xml)
        if parser._reads_xml != markup._xml:
            language = "XML" if markup._xml else "HTML"
            raise InputError(f"This node is serialised as {language}, so parser must be one for {language}.")
    parser = (parser or Parser())._overruled(options)
    around = None if context is None else parser._context(context)
    first = markup if isinstance(markup, Node) else parser._run(markup, around, _build)[0]
    if first is not markup:  # a file may have said that it is XML, or where it came from
        parser = parser_like(first._job, xml=first._xml)
    return _trip(first, parser, around or context_for(first, parser), through, is_parsed=first is not markup)


@full_collections_deferred()
def _trip(
    first: Node,
    parser: Parser,
    context: Context | None,
    through: Callable[[str], str | bytes] | None = None,
    *,
    is_parsed: bool = False,
) -> RoundTrip:
    saved = markup_of(first)
    if through is None:
        return RoundTrip(first, saved, parse_again(first, saved, parser, context), is_ours=is_parsed)
    # Serialising first would spare a sanitiser the very markup that it must cope with.
    output = through(first.source if is_parsed and isinstance(first, Root) else saved)
    name = getattr(through, "__name__", "")
    name = f"{excerpt(name)}()" if name.isidentifier() else "the function"
    if not isinstance(output, str | bytes):
        raise InputTypeError(f"through must return markup, as a str or bytes, not {type(output).__name__}.")
    second = parse_again(
        first, str(output) if isinstance(output, str) else parser.parse(output).source, parser, context
    )
    return RoundTrip(first, saved, second, name, _trip(second, parser, context))
