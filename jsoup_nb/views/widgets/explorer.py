"""`explore()`, the widget for trying selectors."""

import re
from threading import RLock
from typing import Any

import traitlets

from jsoup_nb.css.errors import SelectorError
from jsoup_nb.css.parsing import parse as parse_selector
from jsoup_nb.display import as_html, as_text
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.element_names import KNOWN
from jsoup_nb.dom.elements import Elements
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.parsing import Parser, require_parser
from jsoup_nb.dom.searching.sibling_runs import sibling_runs
from jsoup_nb.dom.snapshots import Snapshot
from jsoup_nb.exceptions import InputError, InputTypeError, require_str
from jsoup_nb.explain.provenance.result import why
from jsoup_nb.extracting.pointing import pointed_table
from jsoup_nb.extracting.reading import RecordField
from jsoup_nb.extracting.records import Records
from jsoup_nb.garbage_collection import full_collections_deferred
from jsoup_nb.limits import exceeded
from jsoup_nb.parser.engine import Job
from jsoup_nb.parser.reading import Markup
from jsoup_nb.progress import Meter
from jsoup_nb.strings import WHITESPACE, counted, excerpt
from jsoup_nb.views.assets import script, styles
from jsoup_nb.views.linked_files import LinkedFiles
from jsoup_nb.views.widgets import explorer_advice as advice
from jsoup_nb.views.widgets.base import Widget
from jsoup_nb.views.widgets.explorer_page import rendered
from jsoup_nb.views.widgets.explorer_table import packed_table
from jsoup_nb.views.widgets.explorer_tree import packed_tree


class Explorer(Widget):
    """What `explore` returns. `query` is the text in its box, and can be set and observed."""

    _ADVICE = "Run this cell to try selectors."
    _esm = script("explorer/explorer.js")
    _css = styles("kit/palette.css", "kit/widget.css", "kit/rows.css", "explorer/explorer.css")

    query = traitlets.Unicode().tag(sync=True)
    _tree = traitlets.Bytes().tag(sync=True)
    _answer = traitlets.Dict().tag(sync=True)

    def __init__(self, root: Element, query: str, assets: bool = False) -> None:
        self._root = root
        self._files = LinkedFiles(root)
        self._files.may_fetch = assets
        self._table: Records | None = None  # of the picks
        self._snapshot: Snapshot | None = None
        self._job: Job | None = None  # changes when an ancestor is moved to another document
        self._version = 0
        self._rows: dict[Node, int] = {}
        self._good_query = ""
        self._matches: Any = Elements()
        self._error: SelectorError | None = None
        self._is_text = False
        self._picks: dict[Element, bool] = {}  # True for an example, False for what is left out
        self._picked_query = ""
        self._updating = RLock()  # a kernel may handle the browser's messages beside a running cell
        super().__init__(query=query)
        self.refresh()

    @property
    def root(self) -> Element:
        """The document or element that is searched."""
        return self._root

    @property
    def matches(self) -> Elements:
        """What the last valid query matches in the tree as it is now; for one such as `::text`, a list of nodes.

        If the query is no selector but is text on the page, these are the elements that show it.
        """
        self.refresh()
        matches: Elements = self._matches
        return matches

    @property
    def examples(self) -> Elements:
        """The elements that were clicked in the page to make `query`. Typing another query forgets them."""
        self.refresh()
        return Elements(element for element, is_wanted in self._picks.items() if is_wanted)

    @property
    def records(self) -> Records:
        """The table of what was clicked, with a column for each field. For a typed query, a row for each match."""
        self.refresh()
        if self._table is not None:
            return self._table
        is_usable = self._matches and isinstance(self._matches, Elements) and not self._is_text
        query = self._good_query if is_usable else ":not(*)"
        return Records(query, "", {"text": RecordField(":root", "value_text")}, []).read(self._root)

    @property
    def error(self) -> SelectorError | None:
        """What is wrong with `query`, if anything."""
        return self._error

    def refresh(self) -> None:
        """Show edits at once. Typing, entering the widget and reading `matches` or `examples` do so too."""
        with self._updating, self.hold_sync(), full_collections_deferred():
            query, job = self.query, self._root.root._job or self._root._job
            if self._snapshot is None or job is not self._job or not self._snapshot.is_current():
                self._snapshot, self._job = Snapshot(self._root), job
                self._version += 1
                self._rows = {node: row for row, (node, _) in enumerate(self._root._everything())}
                self._tree = packed_tree(self._root, job, self._rows, self._version)
                self._table = None if self._table is None else self._table.read(self._root)
            picks = self._picks if query == self._picked_query else {}
            self._picks = {each: is_wanted for each, is_wanted in picks.items() if each in self._rows}
            self._table = self._table if self._picks else None
            self._matches, self._error = self._find(query)
            parts = self._item_parts()
            if self._table is not None and parts:  # in a tangled page, no query finds just the table's cells
                cells = ", ".join(field.selector for field in self._table.fields.values())
                found = {cell for part in parts for cell in part.select(cells)}
                self._matches = Elements(sorted(found, key=self._rows.__getitem__))
            if self._error:
                self._matches, _ = self._find(self._good_query)
            else:
                self._good_query = query
            matched = self._good_query.strip(WHITESPACE) and self._good_query
            self._answer = {
                "version": self._version,
                "query": query,
                "matched": matched,
                "rows": [self._rows[node] for node in self._matches],
                "picks": [
                    [self._rows[each], is_wanted, excerpt(each.text or each._label(), 28)]
                    for each, is_wanted in self._picks.items()
                ],
                "table": None if self._table is None else packed_table(self._table),
                "items": [self._rows[part] for part in parts],
                "isWrong": self._error is not None,
                "said": advice.complaint(self._error, matched) if self._error else advice.hint(self._hint(matched)),
            }

    def _item_parts(self) -> list[Element]:
        if self._table is None or not self._table.selector:
            return []
        runs = sibling_runs(self._root.select(self._table.selector), self._table.siblings)
        return [part for run in runs for part in run]

    def _hint(self, matched: str) -> str:
        if not matched and self._root._xml:
            return "Click a node to get its selector."
        if not matched:
            return "Click something in the page to get all that are like it, as a table."
        if self._is_text:
            return "That is text on the page. Click it there to get all that are like it."
        if self._picks:
            return "Click another part to add a column, or Shift+click an item to leave it out."
        if self._matches:
            return "Enter goes to the next match. Click a node to get its selector."
        return "Nothing matches. Finding out why…"

    def _find(self, query: str) -> tuple[Elements | list[Node], SelectorError | None]:
        """As a selector, and failing that as text. The names of elements, such as "li", are never text."""
        try:
            found, refusal = self._select(query), None
        except SelectorError as error:
            found, refusal = Elements(), error
        may_be_text = len(query.strip()) > 2 - (not query.isascii()) and set(re.findall(r"\w+", query)) - KNOWN
        shown = self._root.find_text(query) if may_be_text and not found else None
        self._is_text = bool(shown)
        return (shown, None) if shown else (found, refusal)

    def _pick(self, node: Node, is_wanted: bool) -> None:
        """A click adds an example or leaves a match out, and a second one takes that back."""
        element = advice.selectable_element(self._root, node)
        picks = dict(self._picks)
        if picks.pop(element, None) is None:
            picks[element] = is_wanted
        clicked, others = ([each for each, flag in picks.items() if flag == kind] for kind in (True, False))
        table, query = pointed_table(self._root, clicked, others) if clicked else (None, "")
        self._picks, self._picked_query, self._table = picks if query else {}, query, table
        self.query = query
        self.refresh()

    def _show_progress(self, meter: Meter) -> None:
        self.send({"progress": f"loading {', '.join(meter.facts)}"})

    def _select(self, query: str) -> Elements | list[Node]:
        if not query.strip(WHITESPACE):
            return Elements()
        return self._root.select_nodes(query) if parse_selector(query).selects_leaves else self._root.select(query)

    @traitlets.observe("query")
    def _query_changed(self, _: object) -> None:
        if self._snapshot is not None:
            self.refresh()

    def _reply(self, question: dict[str, Any]) -> dict[str, Any]:
        """Reasons can take a second on a large page, so the browser asks for them only when typing pauses."""
        with self._updating:
            self.refresh()
            if question.get("version") != self._version:
                return {}
            if question["ask"] == "why":
                return advice.reasons(self._root, self._good_query)
            if question["ask"] == "page":
                if question.get("fetch"):
                    self._files.allow_fetching()
                return rendered(self._root, self._rows, self._files, self._show_progress, fixed=question["fixed"])
            node = list(self._rows)[question["row"]]
            if question["ask"] == "story":
                return {"story": str(why(node))}
            if question["ask"] == "pick":
                self._pick(node, question["isWanted"] or not self._picks)
                return {}
            return advice.selectors_for(self._root, node)

    def __repr__(self) -> str:
        found = "not a selector" if self._error else counted(len(self._matches), "node")
        return f"<Explorer of {excerpt(self.query)!r}: {found}>"

    def _still(self) -> dict[str, str]:
        self.refresh()
        shown: list[Any] = [self._matches, self._root] if self._good_query else [self._root]
        shown = shown if self._table is None else [self._table, self._root]
        html = "".join(as_html(each) or "" for each in shown)
        return {"text/html": html, "text/plain": "\n\n".join(map(as_text, shown))}


def explore(
    doc: Element | Markup, query: str = "", *, parser: Parser | None = None, assets: bool = False
) -> Explorer:
    """The page as rendered, beside its tree and its source. Click examples in it, or type a selector or some text.

    `doc` is a Document, an Element, or markup, which `parser` reads; `Parser.xml()` reads XML. `query` is what the
    search box holds at first. The widget's `matches` gives the elements back, and `records` the table of what was
    clicked. `assets=True` fetches the page's linked style sheets, fonts and pictures, which a saved page has.

    >>> explorer = explore("<ul><li>Tea<li class=hot>Soup</ul>", ".hot")  # a notebook shows it as a widget
    >>> explorer.matches.each_text
    ['Soup']
    """
    require_str(query, "A query")
    if isinstance(doc, Node | Elements) and not isinstance(doc, Element):
        raise InputTypeError(f"explore() takes a Document, one Element or markup, not {type(doc).__name__}.")
    if not isinstance(doc, Element):
        parser = require_parser(parser) or Parser()
        doc = parser.parse(parser._load(doc, traced=True))
    elif parser is not None:
        raise InputError("This tree is already parsed; parser= is for markup.")
    if (job := doc.root._job) and len(job.source.text) > job.limits.trace_size:  # all of it goes to the browser
        raise exceeded("trace_size", job.limits.trace_size)
    return Explorer(doc, query, assets)
