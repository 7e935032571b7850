"""A parse that keeps its tokens, what closed each element, and every error. It costs far less than a trace."""

import sys
from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property

from jsoup_nb.dom.document import Root
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.sink import DomSink
from jsoup_nb.explain.facts.closing import Closing
from jsoup_nb.explain.facts.swallowing import ReadAs, Swallowing
from jsoup_nb.parser import engine
from jsoup_nb.parser.engine import Job, OnMeta
from jsoup_nb.parser.errors import ParseErrors
from jsoup_nb.parser.tokens import Characters, EndOfFile, Token
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.open_elements import OpenElement

_Listener = Callable[[OpenElement], None]


class _EveryClosing(dict[str, _Listener]):
    """Stands in for the stack's `on_close`, so as to hear of every element and not only of some."""

    def __init__(self, builder: TreeBuilder, closers: dict[Node, Token]) -> None:
        super().__init__()
        self._builder, self._closers, self._others = builder, closers, builder.open.on_close

    def __contains__(self, key: object) -> bool:
        return True

    def __setitem__(self, key: str, listener: _Listener) -> None:
        self._others[key] = listener

    def __missing__(self, key: str) -> _Listener:
        return self._closed

    def _closed(self, element: OpenElement) -> None:
        self._closers.setdefault(element.node, self._builder.token)
        if element.key in self._others:
            self._others[element.key](element)


class ParseRecord:
    """Tokens and nodes are looked up by the offset at which they begin."""

    def __init__(self, job: Job, on_meta: OnMeta = lambda attributes: None) -> None:
        self.job = job
        self.tokens: dict[int, Token] = {}  # all but text
        self._closers: dict[Node, Token] = {}
        self._read_to = 0
        sink = DomSink(job)
        builder = engine.assemble(job, sink, on_meta, max_errors=sys.maxsize)
        if isinstance(builder, TreeBuilder):
            builder.open.on_close = _EveryClosing(builder, self._closers)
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

    def closing(self, element: Node | None) -> Closing | None:
        """What closed this? None for what was never open, such as a `<br>`."""
        return Closing(element, self._closers[element]) if element in self._closers and element else None

    def closed_at(self, start: int) -> list[Node]:
        """The elements that the token at this offset closed, from the inside out."""
        return self._closed_at.get(start, [])

    def swallowing(self, offset: int) -> Swallowing | None:
        """What swallowed this? None if a tag or a comment begins there."""
        length, at = len(self.job.source.stream), bisect_right(self._token_starts, offset)
        before = self.tokens[self._token_starts[at - 1]] if at else None
        if before and offset < before._end:
            return Swallowing(ReadAs.TOKEN, before._start, before._end, before) if before._start < offset else None
        if self._read_to <= offset:
            return Swallowing(ReadAs.UNFINISHED_TAG, self._read_to, length)
        end = self._token_starts[at] if at < len(self._token_starts) else self._read_to
        host = self.node(before._start) if before else None
        return Swallowing(
            ReadAs.TEXT, before._end if before else 0, end, host=host if host in self._closers else None
        )

    @cached_property
    def _closed_at(self) -> dict[int, list[Node]]:
        found: dict[int, list[Node]] = {}
        for element, token in self._closers.items():
            found.setdefault(token._start, []).append(element)
        return found

    @cached_property
    def _token_starts(self) -> list[int]:
        return list(self.tokens)
