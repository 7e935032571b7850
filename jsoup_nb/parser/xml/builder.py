"""The XML tree builder's state and its operations. The rules decide which operations to run."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from jsoup_nb.limits import exceeded
from jsoup_nb.parser.sink import Handle, LeafToken, Sink
from jsoup_nb.parser.tokens import EndOfFile, StartTag, Token
from jsoup_nb.parser.xml.codes import TreeError
from jsoup_nb.parser.xml.machine import XmlTokenizer
from jsoup_nb.parser.xml.namespaces import DEFAULT, Bindings, declared_prefix, is_reserved, prefix_of
from jsoup_nb.strings import excerpt

# A rule takes the builder and a token.
XmlRule = Callable[["XmlTreeBuilder", Any], None]


class OpenXmlElement(NamedTuple):
    node: Handle
    tag: StartTag
    prefixes: Sequence[str]  # those that it binds


class XmlTreeBuilder:
    """It needs no insertion modes, since no name means anything to it: a stack of open elements is enough."""

    def __init__(
        self,
        tokenizer: XmlTokenizer,
        sink: Sink,
        rule_for: Callable[["XmlTreeBuilder", Token], XmlRule],
        max_depth: int,
    ) -> None:
        self.tokenizer = tokenizer
        self.sink = sink
        self.open: list[OpenXmlElement] = []
        self.open_names: defaultdict[str, int] = defaultdict(int)  # so that a stray end tag needs no walk
        self.parent: Handle = sink.root  # where the next node goes
        self.bindings = Bindings()
        self.token: Token = EndOfFile(0, 0)
        self.root_tag: StartTag | None = None
        self.in_fragment = self.has_doctype = False
        self.stray_text_end = -1
        self._rule_for = rule_for
        self._max_depth = max_depth
        tokenizer.emit = self.process

    def process(self, token: Token) -> None:
        self.token = token
        self.run(self._rule_for(self, token), token)

    def run(self, rule: XmlRule, subject: object) -> None:
        rule(self, subject)

    def outside_root(self) -> bool:
        return not self.open and not self.in_fragment

    # Errors

    def error(self, code: TreeError, *, at: int | None = None, **details: object) -> None:
        self.tokenizer.errors.report(code, self.token._start if at is None else at, token=self.token, **details)

    def ignore(self, code: TreeError, **details: str) -> None:
        self.error(code, at=None, **details)

    # Inserting

    def insert_element(self, tag: StartTag) -> OpenXmlElement:
        """The tag's own declarations are already in force for its name and its attributes."""
        if not self.open and not self.in_fragment:
            if self.root_tag:
                self.error(TreeError.SECOND_ROOT_ELEMENT, root=self.root_tag)
            self.root_tag = self.root_tag or tag
        prefixes = self.bind_all(tag.attributes) if tag.attributes else ()
        namespace = self._resolve(tag.name) if ":" in tag.name else self.bindings.namespace_of(DEFAULT)
        if tag.attributes:
            self._check_prefixes(tag.attributes)
        node = self.sink.create_element(tag, namespace, "written")
        self.sink.insert(self.parent, node, None)
        return OpenXmlElement(node, tag, prefixes)

    def append_leaf(self, token: LeafToken) -> None:
        self.sink.insert(self.parent, self.sink.create_leaf(token), None)

    # The stack

    def push(self, element: OpenXmlElement) -> None:
        self.open.append(element)
        self.open_names[element.tag.name] += 1
        self.parent = element.node
        if len(self.open) > self._max_depth:
            raise exceeded("depth", self._max_depth)

    def pop(self) -> None:
        element = self.open.pop()
        self.open_names[element.tag.name] -= 1
        self.parent = self.open[-1].node if self.open else self.sink.root
        self.unbind_all(element)

    def pop_unclosed(self) -> None:
        tag = self.open[-1].tag
        self.error(TreeError.UNCLOSED_ELEMENT, element=tag, place=self.tokenizer.errors.source.position(tag._start))
        self.pop()

    # Namespaces

    def bind_all(self, attributes: Mapping[str, str]) -> list[str]:
        """Put the `xmlns` attributes among these in force, and say which prefixes they bind."""
        prefixes = []
        for name, namespace in attributes.items():
            if not name.startswith("xmlns") or (prefix := declared_prefix(name)) is None:
                continue
            if is_reserved(prefix, namespace):
                self.error(TreeError.RESERVED_NAMESPACE, name=excerpt(name))
                continue
            if prefix and not namespace:
                self.error(TreeError.EMPTY_NAMESPACE, name=excerpt(name))
            self.bind(prefix, namespace)
            prefixes.append(prefix)
        return prefixes

    def bind(self, prefix: str, namespace: str) -> None:
        self.bindings.bind(prefix, namespace)

    def unbind_all(self, element: OpenXmlElement) -> None:
        for prefix in element.prefixes:
            self.bindings.unbind(prefix)

    def _resolve(self, name: str) -> str:
        prefix = prefix_of(name)
        namespace = self.bindings.namespace_of(prefix)
        if prefix and not namespace:
            self.error(TreeError.UNBOUND_PREFIX, name=excerpt(name), prefix=excerpt(prefix))
        return namespace

    def _check_prefixes(self, attributes: Mapping[str, str]) -> None:
        seen: dict[tuple[str, str], str] = {}
        for name in attributes:
            if ":" in name and prefix_of(name) not in (DEFAULT, "xmlns") and (namespace := self._resolve(name)):
                other = seen.setdefault((namespace, name.partition(":")[2]), name)
                if other != name:
                    self.error(TreeError.DUPLICATE_NAMESPACED_ATTRIBUTE, name=excerpt(name), other=excerpt(other))
