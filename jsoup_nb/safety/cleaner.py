"""The public ways to clean: `clean`, `is_valid` and `Cleaner`."""

from collections.abc import Iterator
from typing import NamedTuple, cast

from jsoup_nb.dom.document import Document, Fragment, Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.equality import same_tree
from jsoup_nb.dom.leaves import DocumentType, TextNode
from jsoup_nb.dom.parsing import parse_fragment
from jsoup_nb.exceptions import InputTypeError, require_str
from jsoup_nb.garbage_collection import full_collections_deferred
from jsoup_nb.limits import Limits
from jsoup_nb.parser.reading import Markup
from jsoup_nb.pickles import stored
from jsoup_nb.safety.filtering import SafelistFilter
from jsoup_nb.safety.links import Links
from jsoup_nb.safety.removals import CleaningReport, Loss, describe
from jsoup_nb.safety.safelist import Safelist
from jsoup_nb.safety.stray_cells import with_cell_edges
from jsoup_nb.safety.writing import write
from jsoup_nb.strings import WHITESPACE

_DEFAULT_LIMITS = Limits()
_MOST_PASSES = 10
_UNSTABLE = "The markup changed each time that it was parsed, so only its text is kept."


class _Cleaned(NamedTuple):
    html: str
    tree: Fragment
    losses: list[Loss]


@stored
class Cleaner:
    """Cleans with one safelist. Threads can share a cleaner, so long as none changes the list.

    Elements that would change between HTML, SVG and MathML in a second parse are removed, and so are table parts
    with no table, `<plaintext>`, and raw text with a `<` where it could be read as markup. Cells outside a table
    are kept apart by a space.
    """

    def __init__(self, safelist: Safelist, *, limits: Limits = _DEFAULT_LIMITS) -> None:
        if not isinstance(safelist, Safelist):
            raise InputTypeError(f"safelist must be a Safelist, such as Safelist.basic(), not {_kind(safelist)}.")
        if not isinstance(limits, Limits):
            raise InputTypeError(f"limits must be a Limits, not {_kind(limits)}.")
        self._safelist = safelist
        self._limits = limits

    def clean(self, document: Document) -> Document:
        """A new document whose body holds what is allowed of this one's body. The input is left as it is."""
        page = _document(document, "clean", "clean(html, safelist)").location
        marked = with_cell_edges(document)
        tree = self._settle(marked or document, page).tree
        cleaned = Document.create_shell(page)
        if marked or document._xml:
            _without_provenance(tree)
        cast(Element, cleaned.body).append(tree.child_nodes)
        return cleaned

    def is_valid(self, document: Document) -> bool:
        """Would cleaning remove nothing from the document? Its head must be empty."""
        page = _document(document, "is_valid", "is_valid_body_html(html)").location
        return not self._settle(document, page).losses

    def is_valid_body_html(self, html: Markup) -> bool:
        """Has the markup no parse error, and nothing that cleaning would remove? There is no base URI."""
        fragment = parse_fragment(html, max_errors=1, limits=self._limits)
        return not fragment.errors and not self._settle(fragment, fragment._location()).losses

    def report(self, html: Markup | Document, *, base_uri: str = "") -> CleaningReport:
        """Clean, and tell what was removed, where it was written and why. A document has its own `base_uri`."""
        root: Root
        if isinstance(html, Document):
            root, base_uri = html, require_str(base_uri, "base_uri") or html.location
        else:
            root = parse_fragment(html, base_uri=base_uri, limits=self._limits)
            base_uri = root._location()  # a saved page may bring its own
        outcome = self._settle(root, base_uri)
        removals = describe(outcome.losses, root._job.source if root._job else None)
        if marked := with_cell_edges(root):
            outcome = self._settle(marked, base_uri)
        return CleaningReport(removals, outcome.html, root.errors)

    def __repr__(self) -> str:
        return f"<Cleaner with {self._safelist!r}>"

    @full_collections_deferred()
    def _settle(self, root: Root, page: str) -> _Cleaned:
        """Clean until the result parses to the very tree that was allowed, or cleaning it again changes nothing.

        Dropping an element can leave a nesting that a parser repairs, such as a `<p>` in a `<p>`.
        """
        outcome = self._pass(root, page, self._safelist)
        if isinstance(root, Fragment) and not (root._xml or outcome.losses) and outcome.html == root.source:
            return outcome
        for _ in range(_MOST_PASSES):
            root = parse_fragment(outcome.html, base_uri=page, max_errors=0, limits=self._limits)
            if same_tree(root, outcome.tree, joins_texts=True):
                return outcome
            again = self._pass(root, page, self._safelist)
            if again.html == outcome.html and not again.losses:
                return outcome
            outcome = _Cleaned(again.html, _without_provenance(again.tree), outcome.losses + again.losses)
        text = self._pass(outcome.tree, page, Safelist())
        losses = [loss._replace(reason="unstable", message=_UNSTABLE) for loss in text.losses]
        return _Cleaned(text.html, text.tree, outcome.losses + losses)

    def _pass(self, root: Root, page: str, safelist: Safelist) -> _Cleaned:
        base = root.base_uri if page == root._location() else page
        cleaning = SafelistFilter(safelist, Links(page, base, safelist._preserves_relative_links))
        body = root.body if isinstance(root, Document) else None
        if body:
            cleaning.losses += _outside(body, root)
        cleaning.copy_allowed(body or root)
        return _Cleaned(write(cleaning.kept, self._limits.size), cleaning.kept, cleaning.losses)


def clean(html: Markup, safelist: Safelist, *, base_uri: str = "", limits: Limits = _DEFAULT_LIMITS) -> str:
    """What `safelist` allows of untrusted markup, as HTML that is fit to go into a page's body.

    `html` is a `str`, bytes, a path or an open file, and `safelist` a `Safelist` such as `Safelist.basic()`. An
    element that is not allowed goes and its children stay, with a space where it kept words apart. Links are made
    absolute against `base_uri`. `limits` is a `Limits`, for the size and depth past which input is refused.

    >>> clean("<p onclick=steal()>Tea<script>steal()</script>", Safelist.basic())
    '<p>Tea</p>'
    """
    cleaner = Cleaner(safelist, limits=limits)
    fragment = parse_fragment(html, base_uri=base_uri, limits=limits)
    return cleaner._settle(with_cell_edges(fragment) or fragment, fragment._location()).html


def is_valid(html: Markup, safelist: Safelist, *, limits: Limits = _DEFAULT_LIMITS) -> bool:
    """Whether the markup has no parse error, and nothing that `clean` would remove.

    `html` is a `str`, bytes, a path or an open file, and `safelist` a `Safelist` of what is allowed. `limits` is a
    `Limits`, for the size and depth past which input is refused. Publish only cleaned HTML, even if this is true.

    >>> is_valid("<b>Tea</b>", Safelist.basic())
    True
    >>> is_valid("<b onclick=steal()>Tea</b>", Safelist.basic())
    False
    """
    return Cleaner(safelist, limits=limits).is_valid_body_html(html)


def _outside(body: Element, document: Root) -> Iterator[Loss]:
    """What a document holds besides its frame and the content of its body."""
    message = "Only the content of the body is kept."
    html = body._parent or body
    frame = [html, *(child for child in html.children if child is body or child._name == "head")]
    for element in frame:
        yield from (Loss(element, name, "outside-body", message) for name in element._attributes)
    if body._name != "body":
        yield Loss(body, None, "outside-body", message)
    inside_frame = set(frame)
    for holder in (document, *frame):
        for node in holder.child_nodes if holder is not body else ():
            is_blank = isinstance(node, TextNode) and not node.data.strip(WHITESPACE)
            if not (node in inside_frame or is_blank or isinstance(node, DocumentType)):
                yield Loss(node, None, "outside-body", message)


def _without_provenance(tree: Fragment) -> Fragment:
    """For nodes parsed from markup that the caller never sees, and for XML that has become HTML."""
    for node, _ in tree._everything():
        node._job, node._origin = None, "edited"
        node._number = node._start = node._end = -1
    return tree


def _document(document: object, method: str, instead: str) -> Document:
    if not isinstance(document, Document):
        raise InputTypeError(
            f"Cleaner.{method} takes a Document, not {_kind(document)}. For markup, use {instead}."
        )
    return document


def _kind(value: object) -> str:
    return type(value).__name__
