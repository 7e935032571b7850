"""Turns a syntax tree into a test of one node.

The tests remember what they learn about the tree, so they are built afresh for each search. A test built with
`leaves` may be asked about any node; the others only about elements.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from jsoup_nb.css import languages, naming, relations, syntax, texts
from jsoup_nb.css.protocol import ElementLike, Test
from jsoup_nb.css.siblings import Siblings
from jsoup_nb.css.states import States
from jsoup_nb.css.walks import children, remembered

_READS_VALUES = ("blank", "contains", "matches")  # these also apply to text and comments


class Matching:
    """One search from `root`. With no root, it is as if the search began at the top of each node's tree."""

    def __init__(self, root: ElementLike | None) -> None:
        self._root = root
        self._siblings = Siblings()

    @cached_property
    def _states(self) -> States:
        return States()

    def any_of(self, selectors: syntax.SelectorList, leaves: bool = False, after_kind: bool = False) -> Test:
        """`after_kind` is for the argument in `::text:not(:blank)`, which is about the same text node."""
        tests = []
        for selector in selectors.selectors:
            test = self._complex(selector, after_kind)
            takes_leaves = after_kind or selector.compounds[-1].selects_leaves
            tests.append(_elements_only(test) if leaves and not takes_leaves else test)
        return _any(tests)

    def _complex(self, selector: syntax.Complex, after_kind: bool) -> Test:
        """Built from the left, so that matching starts at the right, from the node in hand."""
        compounds = list(selector.compounds)
        symbols = [combinator.symbol for combinator in selector.combinators]
        alike = {compound.text: compound for compound in compounds[:-1]}
        built = {text: self._context(compound) for text, compound in alike.items()}
        tests = [*(built[compound.text] for compound in compounds[:-1]), self._compound(compounds[-1], after_kind)]
        leaves = [compound.selects_leaves for compound in compounds]
        if selector.leading:
            symbols.insert(0, selector.leading.symbol)
            tests.insert(0, self._is_search_root)
            leaves.insert(0, False)

        test, at = tests[0], 0
        for symbol, row in groupby(symbols):
            length = len(list(row))
            if symbol == ">" and length > 1:
                related = relations.has_ancestors([test, *tests[at + 1 : at + length]], self._root)
                at += length
                test = _all([tests[at], related])
                continue
            for _ in range(length):
                related = relations.preceded(symbol, test, leaves[at], self._root)
                at += 1
                test = _all([tests[at], related])
        return test

    def _relative(self, selector: syntax.Complex) -> Test:
        """An argument of `:has`. Built from the right, so that matching starts at the left."""
        compounds = selector.compounds
        test = self._compound(compounds[-1])
        for at in reversed(range(len(selector.combinators))):
            related = _leads_to(selector.combinators[at].symbol, test, compounds[at + 1], compounds[at])
            test = _all([self._context(compounds[at]), related])
        symbols = {combinator.symbol for combinator in selector.combinators}
        if selector.leading:
            return _leads_to(selector.leading.symbol, test, compounds[0], None)
        below = relations.followed(" ", test, compounds[0].selects_leaves)
        # In jsoup the tested element can be the left end itself, unless the chain goes sideways and then down.
        if symbols and (selector.combinators[0].symbol in " >" or symbols <= {"+", "~"}):
            return _any([test, below])
        return below

    def _context(self, compound: syntax.Compound) -> Test:
        """A compound to the left of a combinator. There, as in CSS, `*` and `:not(p)` do not match the document."""
        test = self._compound(compound)
        if any(isinstance(part, syntax.Pseudo) and part.name in ("root", "scope") for part in compound.parts):
            return test
        return lambda node: test(node) and not node._is_root

    def _compound(self, compound: syntax.Compound, after_kind: bool = False) -> Test:
        leaves = after_kind or compound.selects_leaves
        kinds = [part for part in compound.parts if _names_a_kind(part)]
        tests = []
        for part in sorted(compound.parts, key=_cost):
            if isinstance(part, syntax.ListPseudo) and part.name != "has":
                test = self.any_of(part.selectors, leaves, after_kind or any(kind is not part for kind in kinds))
                tests.append(_not(test) if part.name == "not" else test)
            elif isinstance(part, syntax.Pseudo) and part.name in _READS_VALUES:
                tests.append(self._pseudo(part, raw=leaves))
            elif leaves and not isinstance(part, syntax.NodeSelector):
                tests.append(_elements_only(self._simple(part)))
            else:
                tests.append(self._simple(part))
        return _all(tests)

    def _simple(self, part: syntax.Simple) -> Test:
        match part:
            case syntax.TypeSelector():
                return naming.type_test(part)
            case syntax.IdSelector():
                return naming.id_test(part)
            case syntax.ClassSelector():
                return naming.class_test(part)
            case syntax.AttributePrefix():
                return naming.attribute_prefix_test(part)
            case syntax.AttributeSelector():
                return naming.attribute_test(part)
            case syntax.NodeSelector():
                return texts.kind_test(part)
            case syntax.Pseudo():
                return self._pseudo(part)

    def _pseudo(self, part: syntax.Pseudo, raw: bool = False) -> Test:
        match part:
            case syntax.ListPseudo():
                return _any([self._relative(selector) for selector in part.selectors.selectors])
            case syntax.NthPseudo():
                return self._siblings.nth_test(part, self.any_of(part.of) if part.of else None)
            case syntax.IndexPseudo():
                return self._siblings.index_test(part, self._root)
            case syntax.TextPseudo():
                return texts.substring_test(part, raw)
            case syntax.RegexPseudo():
                return texts.regex_test(part, raw)
            case syntax.WordsPseudo(name="lang"):
                return languages.language_test(part.words)
            case syntax.WordsPseudo():
                return languages.direction_test(part.words[0])
            case syntax.Pseudo(name="root" | "scope"):
                return self._scope_test()
            case syntax.Pseudo(name="blank"):
                return texts.is_blank
            case syntax.Pseudo(name="empty"):
                return texts.is_empty
        if part.name.endswith(("-child", "-of-type")):
            return self._siblings.edge_test(part.name)
        return self._states.test(part.name)

    def _is_search_root(self, node: ElementLike) -> bool:
        return node._parent is None if self._root is None else node is self._root

    def _scope_test(self) -> Test:
        """The search root, for which a document's root element stands in."""
        root_element = remembered(lambda document: next(children(document), None))

        def is_scope(node: ElementLike) -> bool:
            if self._is_search_root(node):
                return node.node_name != "#document"
            parent = node._parent
            if parent is None or not self._is_search_root(parent):
                return False
            return parent.node_name == "#document" and root_element(parent) is node

        return is_scope


def _leads_to(symbol: str, test: Test, right: syntax.Compound, left: syntax.Compound | None) -> Test:
    """`+` is the very next node after a node selector. After an element it reaches as far as the next element."""
    if symbol != "+":
        return relations.followed(symbol, test, right.selects_leaves)
    if left is not None and left.selects_leaves:
        return relations.followed(symbol, test if right.selects_leaves else _elements_only(test), leaves=True)
    return relations.up_to_next_element(test, right.selects_leaves)


def _names_a_kind(part: syntax.Simple) -> bool:
    if isinstance(part, syntax.ListPseudo):
        return part.name in ("is", "where") and part.selectors.selects_leaves
    return isinstance(part, syntax.NodeSelector)


def _cost(part: syntax.Simple) -> int:
    if isinstance(part, syntax.TextPseudo | syntax.RegexPseudo):
        return 2
    return isinstance(part, syntax.Pseudo)


def _elements_only(test: Test) -> Test:
    return lambda node: node._is_element and test(node)


def _not(test: Test) -> Test:
    return lambda node: not test(node)


def _all(tests: Sequence[Test]) -> Test:
    if len(tests) == 1:
        return tests[0]
    if len(tests) == 2:
        first, second = tests
        return lambda node: first(node) and second(node)

    def passes_all(node: ElementLike) -> bool:
        for test in tests:  # noqa: SIM110 - a generator for each node would double the time
            if not test(node):
                return False
        return True

    return passes_all


def _any(tests: Sequence[Test]) -> Test:
    if len(tests) == 1:
        return tests[0]

    def passes_any(node: ElementLike) -> bool:
        for test in tests:  # noqa: SIM110 - as above
            if test(node):
                return True
        return False

    return passes_any
