"""A parse that keeps its tokens, what closed each element, and every error. It costs far less than a trace."""

import sys
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cached_property
from operator import attrgetter

from jsoup_nb.dom.document import Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.sink import DomSink
from jsoup_nb.explain.facts.closing import Closing
from jsoup_nb.explain.facts.swallowing import ReadAs, Swallowing
from jsoup_nb.parser import engine
from jsoup_nb.parser.engine import Job, OnMeta
from jsoup_nb.parser.errors import ParseErrors
from jsoup_nb.parser.tokens import Characters, StartTag, Token
from jsoup_nb.parser.tree.builder import TreeBuilder
from jsoup_nb.parser.tree.open_elements import OpenElement
from jsoup_nb.parser.xml.builder import XmlTreeBuilder

_Listener = Callable[[OpenElement], None]
_Closers = dict[int, tuple[Node, Token]]  # by the element's number


class _EveryClosing(dict[str, _Listener]):
    """Stands in for the stack's `on_close`, so as to hear of every element and not only of some."""

    def __init__(self, builder: TreeBuilder, closers: _Closers) -> None:
        super().__init__()
        self._builder, self._closers, self._others = builder, closers, builder.open.on_close

    def __contains__(self, key: object) -> bool:
        return True

    def __missing__(self, key: str) -> _Listener:
        return self._closed

    def _closed(self, element: OpenElement) -> None:
        # The head can be opened again for a moment, but its first closing is the one that counts.
        self._closers.setdefault(element.node._number, (element.node, self._builder.token))
        if element.key in self._others:
            self._others[element.key](element)


def _watch(builder: TreeBuilder | XmlTreeBuilder, closers: _Closers) -> Callable[[], Node]:
    """Note each closing in `closers`, and give a way to ask for the innermost open element."""
    if isinstance(builder, TreeBuilder):
        stack = builder.open
        stack.on_close = _EveryClosing(builder, closers)
        return lambda: stack.current.node

    def pop() -> None:
        closers[builder.parent._number] = builder.parent, builder.token
        XmlTreeBuilder.pop(builder)

    builder.pop = pop  # type: ignore[method-assign]
    return lambda: builder.parent


class _TagKeepingSink(DomSink):
    def add_attributes(self, element: Element, attributes: Mapping[str, str]) -> None:
        element._attributes = dict(element._attributes)  # or its start tag, which shares them, would gain them too
        super().add_attributes(element, attributes)


class ParseRecord:
    """Tokens and nodes are looked up by the offset at which they begin.

    Shadow roots are attached only on request, since a diagnosis looks for each template in the tree.
    """

    def __init__(self, job: Job, on_meta: OnMeta = lambda attributes: None, *, shadow_roots: bool = False) -> None:
        if job.shadow_roots != shadow_roots:
            job = replace(job, shadow_roots=shadow_roots)
        self.job = job
        self.tokens: dict[int, Token] = {}  # all but text and the end of the input
        self._hosts: list[Node] = []  # what was open as each token came, and as the input ended
        self._closers: _Closers = {}
        sink = _TagKeepingSink(job)
        builder = engine.assemble(job, sink, on_meta, max_errors=sys.maxsize)
        process, innermost, length = builder.tokenizer.emit, _watch(builder, self._closers), len(job.source.stream)

        def listen(token: Token) -> None:
            if not isinstance(token, Characters):
                self.tokens[token._start] = token
                self._hosts.append(innermost())
            process(token)

        builder.tokenizer.emit = listen
        self.errors = engine.run(job, builder)
        del self.tokens[length]
        self._read_to = min(builder.tokenizer.mark, length)
        self.root: Root = sink.finish()
        kept = self.errors[: job.max_errors]
        self.root._errors = ParseErrors(kept, len(self.errors) - len(kept), job.source.text)

    def token_end(self, start: int) -> int | None:
        """None if no tag or comment begins there. A tag that the input ends in makes no token, but counts."""
        if start in self.tokens:
            return self.tokens[start]._end
        length = len(self.job.source.stream)
        return length if start == self._read_to < length else None

    def node(self, start: int) -> Node | None:
        return next(iter(self.nodes.get(start, ())), None)

    @cached_property
    def nodes(self) -> dict[int, list[Node]]:
        """The node written at each place, followed by the copies that the parser made of it."""
        found: dict[int, list[Node]] = {}
        for node, _ in self.root._everything():
            found.setdefault(node._start, []).append(node)
        return found

    def codes_between(self, start: int, end: int) -> set[str]:
        """Those of the parse errors in a stretch of the source."""
        position = self.job.source.position
        first, last = (
            bisect_left(self.errors, position(at).offset, key=attrgetter("offset")) for at in (start, end)
        )
        return {error.code for error in self.errors[first:last]}

    def closing(self, element: Node | None) -> Closing | None:
        """What closed this? None for what was never open, such as a `<br>`.

        The element may be from any parse of the same job, as all of them number their nodes alike.
        """
        if element is None or element._number not in self._closers:
            return None
        element, token = self._closers[element._number]
        tag = self.tokens.get(element._start) if element._origin in ("written", "moved") else None
        return Closing(element, token, isinstance(tag, StartTag) and tag.self_closing)

    def closed_at(self, start: int) -> list[Node]:
        """The elements that the token at this offset closed, from the inside out."""
        return self._closed_at.get(start, [])

    def host(self, offset: int) -> Node:
        """The innermost element that was open there, or else the root. Text counts as in what it opens."""
        at = bisect_right(self._in_order, offset, key=attrgetter("_end"))
        return self._hosts[at]

    def swallowing(self, offset: int) -> Swallowing | None:
        """What swallowed this? None if a tag or a comment begins there."""
        tokens, host = self._in_order, self.host(offset)
        at = bisect_right(tokens, offset, key=attrgetter("_start"))
        before = tokens[at - 1] if at else None
        if before and offset < before._end:
            return (
                Swallowing(ReadAs.TOKEN, before._start, before._end, before, host)
                if before._start < offset
                else None
            )
        if self._read_to <= offset:
            return Swallowing(ReadAs.UNFINISHED_TAG, self._read_to, len(self.job.source.stream), None, host)
        end = tokens[at]._start if at < len(tokens) else self._read_to
        return Swallowing(ReadAs.TEXT, before._end if before else 0, end, None, host)

    @cached_property
    def _closed_at(self) -> dict[int, list[Node]]:
        found: dict[int, list[Node]] = {}
        for element, token in self._closers.values():
            found.setdefault(token._start, []).append(element)
        return found

    @cached_property
    def _in_order(self) -> list[Token]:
        return list(self.tokens.values())
