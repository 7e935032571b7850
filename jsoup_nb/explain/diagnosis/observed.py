"""What the real parser did with the source: its tokens, its nodes, what closed each, and every error."""

import sys
from functools import cached_property

from jsoup_nb.dom.document import Root
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.sink import DomSink
from jsoup_nb.parser import engine
from jsoup_nb.parser.engine import Job, OnMeta
from jsoup_nb.parser.errors import ParseErrors
from jsoup_nb.parser.tokens import Characters, EndOfFile, Token
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.open_elements import OpenElement


class _Listeners(dict[str, object]):
    """Stands in for the stack's `on_close`, so as to hear of every element and not only of some."""

    def __init__(self, builder: TreeBuilder, closers: dict[int, Token], ends_implied: set[int]) -> None:
        super().__init__()
        self._ends_implied = ends_implied
        self._builder, self._closers, self._others = builder, closers, builder.open.on_close

    def __contains__(self, key: object) -> bool:
        return True

    def __setitem__(self, key: str, listener: object) -> None:
        self._others[key] = listener  # type: ignore[assignment]

    def __missing__(self, key: str) -> object:
        return self._closed

    def _closed(self, element: OpenElement) -> None:
        self._closers.setdefault(element.tag._start, self._builder.token)
        if element.tag._start < 0:
            self._ends_implied.add(self._builder.token._start)
        if element.key in self._others:
            self._others[element.key](element)


class Observed:
    """Tokens and nodes are looked up by the offset at which they begin."""

    def __init__(self, job: Job, on_meta: OnMeta = lambda attributes: None) -> None:
        self.job = job
        self.tokens: dict[int, Token] = {}
        self.closers: dict[int, Token] = {}
        self.ends_implied: set[int] = set()  # the tokens that close an element with no start tag
        self._read_to = 0
        sink = DomSink(job)
        builder = engine.assemble(job, sink, on_meta, max_errors=sys.maxsize)
        if isinstance(builder, TreeBuilder):
            builder.open.on_close = _Listeners(builder, self.closers, self.ends_implied)  # type: ignore[assignment]
        process = builder.tokenizer.emit

        def listen(token: Token) -> None:
            if not isinstance(token, EndOfFile):
                self._read_to = token._end
                if not isinstance(token, Characters):
                    self.tokens[token._start] = token
            process(token)

        builder.tokenizer.emit = listen
        self.errors = engine.run(job, builder)
        self.root: Root = sink.finish()
        kept = self.errors[: job.max_errors]
        self.root._errors = ParseErrors(kept, len(self.errors) - len(kept), job.source.text)

    def token_end(self, start: int) -> int | None:
        """None if no tag or comment begins there. A tag that the input ends in makes no token, but counts."""
        if start in self.tokens:
            return self.tokens[start]._end
        return len(self.job.source.stream) if start == self._read_to else None

    def node(self, start: int) -> Node | None:
        return next(iter(self.nodes.get(start, ())), None)

    @cached_property
    def nodes(self) -> dict[int, list[Node]]:
        """The node written at each place, followed by the copies that the parser made of it."""
        found: dict[int, list[Node]] = {}
        for node, _ in self.root._everything():
            found.setdefault(node._start, []).append(node)
        return found
