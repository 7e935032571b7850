"""The other parsers, each run as a scraper would run it, on the text that ours read."""

from __future__ import annotations

import json
import platform
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from importlib.resources import files
from itertools import takewhile
from typing import TYPE_CHECKING, Any, NamedTuple
from uuid import uuid4

from jsoup_nb.comparing.parsers.copying import Row
from jsoup_nb.dom.document import Document
from jsoup_nb.dom.leaves import DocumentType
from jsoup_nb.dom.parsing import parse
from jsoup_nb.exceptions import optional_library
from jsoup_nb.net.browser import with_browser

if TYPE_CHECKING:
    from playwright.sync_api import Browser

_INSTRUCTION = re.compile(r"(\S*)\s*(.*)", re.DOTALL)
# A policy does not stop these attributes from opening a connection, leaving the page or changing the tree.
# They are renamed for the parse, which takes no other notice of them, and get their names back afterwards.
_ACTS_IN_A_LIVE_PAGE = re.compile(
    r"""(?<=[\s"'/])(?:rel|src|srcdoc|http-equiv|shadowrootmode|for)(?=\s*=)""", re.IGNORECASE | re.ASCII
)
_MILLISECONDS_FOR_CHROMIUM = 15_000
_ATTRIBUTE_PREFIXES = {
    "{http://www.w3.org/1999/xlink": "xlink:",
    "{http://www.w3.org/XML/1998/namespace": "xml:",
    "{http://www.w3.org/2000/xmlns/": "xmlns:",
}


class OtherParser(NamedTuple):
    version: Callable[[], str]  # raises MissingExtraError if the parser is not installed
    rows: Callable[[Document], Iterable[Row]]
    has_namespaces: bool


def _library(module: str, parser: str) -> Any:
    return optional_library(module, f"Comparing with {parser}", "compare")


def _chromium_version() -> str:
    return with_browser(lambda browser: browser.version)


def _script(name: str) -> str:
    return files("jsoup_nb").joinpath(f"comparing/parsers/{name}").read_text("utf-8")


def _is_scripting(ours: Document) -> bool:
    return bool(ours._job and ours._job.scripting)


def _chromium_rows(ours: Document) -> Iterable[Row]:
    script, suffix = _script("chromium-tree.js"), f"-{uuid4().hex}"
    argument: str | list[str] = json.dumps(ours.source)
    if _is_scripting(ours):
        inert = _ACTS_IN_A_LIVE_PAGE.sub(rf"\g<0>{suffix}", ours.source)
        script, argument = _script("chromium-scripting.js"), [json.dumps(inert), script]

    def evaluate(browser: Browser) -> Any:
        with browser.new_context(offline=True) as context:
            # Unlike `evaluate`, this gives up on markup that Chromium never finishes.
            allowed = _MILLISECONDS_FOR_CHROMIUM + len(ours.source) / 50
            return context.new_page().wait_for_function(script, arg=argument, timeout=allowed).json_value()

    return map(tuple, json.loads(with_browser(evaluate).replace(suffix, "")))


def _html5lib_version() -> str:
    return str(_library("html5lib", "html5lib").__version__)


def _html5lib_rows(ours: Document) -> Iterable[Row]:
    html5lib = _library("html5lib", "html5lib")
    parser = html5lib.HTMLParser(html5lib.getTreeBuilder("etree", fullTree=True))
    root = parser.parse(ours.source, scripting=_is_scripting(ours))

    def describe(node: Any) -> Row:
        if node.tag == "<!DOCTYPE>":
            return "doctype", node.text or "", node.get("publicId") or "", node.get("systemId") or ""
        namespace, _, name = node.tag[1:].partition("}")
        return "element", name, [(_qualified(key), value) for key, value in node.items()], namespace

    return _etree_rows(list(root), describe)


def _qualified(attribute: str) -> str:
    namespace, _, name = attribute.partition("}")
    if namespace not in _ATTRIBUTE_PREFIXES:
        return attribute
    return name if name == "xmlns" else _ATTRIBUTE_PREFIXES[namespace] + name


def _lxml_version() -> str:
    etree = _library("lxml.etree", "lxml")
    return f"{etree.__version__}, libxml2 {'.'.join(map(str, etree.LIBXML_VERSION))}"


def _lxml_rows(ours: Document) -> Iterator[Row]:
    html = _library("lxml.html", "lxml")
    # As bytes, since lxml refuses a str that declares an encoding. Its default doctype is not from the page.
    parser = html.HTMLParser(encoding="utf-8", default_doctype=False)
    root = html.document_fromstring(ours.source.encode("utf-8", "surrogatepass"), parser)
    before = list(root.itersiblings(preceding=True))[::-1]

    def describe(node: Any) -> Row:
        return "element", node.tag, node.items(), None

    # lxml keeps the doctype apart from the comments around it, so it takes the place that it has in our tree.
    place = len(list(takewhile(lambda node: not isinstance(node, DocumentType), ours.child_nodes)))
    yield from _etree_rows(before[:place], describe)
    if doctype := root.getroottree().docinfo.internalDTD:
        yield 0, "doctype", doctype.name or "", doctype.external_id or "", doctype.system_url or ""
    yield from _etree_rows([*before[place:], root, *root.itersiblings()], describe)


def _etree_rows(tops: list[Any], describe: Callable[[Any], Row]) -> Iterator[Row]:
    """ElementTree keeps text in the element before it, and has functions for the tags of other nodes."""
    pending: list[tuple[int, Any]] = [(0, node) for node in reversed(tops)]
    while pending:
        depth, node = pending.pop()
        if isinstance(node, str):
            yield depth, "text", node
            continue
        pending.append((depth, node.tail or ""))
        if isinstance(node.tag, str):
            row = describe(node)
            yield depth, *row
            if row[0] == "element":
                pending += ((depth + 1, child) for child in (*reversed(node), node.text or ""))
        elif hasattr(node, "target"):
            yield depth, "instruction", node.target, (node.text or "").removesuffix("?")
        else:
            yield depth, "comment", node.text or ""


def _soup_version() -> str:
    return f"Python {platform.python_version()}, BeautifulSoup {_library('bs4', 'html.parser').__version__}"


def _soup_rows(ours: Document) -> Iterator[Row]:
    bs4 = _library("bs4", "html.parser")
    with warnings.catch_warnings(action="ignore", category=UserWarning):  # its advice is for its own callers
        soup = bs4.BeautifulSoup(ours.source, "html.parser", multi_valued_attributes=None)
    pending = [(0, node) for node in reversed(soup.contents)]
    while pending:
        depth, node = pending.pop()
        if isinstance(node, bs4.Tag):
            yield depth, "element", node.name, node.attrs, None
            pending += ((depth + 1, child) for child in reversed(node.contents))
        elif isinstance(node, bs4.Doctype):  # kept as one string, which is taken apart as ours was
            doctype = parse(f"<!DOCTYPE {node}>").document_type or DocumentType("")
            yield depth, "doctype", doctype.name, doctype.public_id, doctype.system_id
        elif isinstance(node, bs4.ProcessingInstruction):
            yield depth, "instruction", *_INSTRUCTION.findall(node.removesuffix("?"))[0]
        elif isinstance(node, bs4.Declaration):  # such as <![if IE]>
            yield depth, "comment", f"[{node}]"
        else:
            kind = (
                "comment" if isinstance(node, bs4.Comment) else "cdata" if isinstance(node, bs4.CData) else "text"
            )
            yield depth, kind, str(node)


# Those with namespaces come first: a group's first member then tells the most about it.
PARSERS = {
    "chromium": OtherParser(_chromium_version, _chromium_rows, has_namespaces=True),
    "html5lib": OtherParser(_html5lib_version, _html5lib_rows, has_namespaces=True),
    "lxml": OtherParser(_lxml_version, _lxml_rows, has_namespaces=False),
    "html.parser": OtherParser(_soup_version, _soup_rows, has_namespaces=False),
}
