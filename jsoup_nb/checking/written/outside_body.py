"""Where the head and the body of a page as written begin and end, and what may stand before the body."""

from typing import Literal

from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.dom.element_names import SKELETON
from jsoup_nb.dom.parsing import parse
from jsoup_nb.names import names
from jsoup_nb.parser.tree.categories import HEAD_CONTENT

_IN_HEAD_NOSCRIPT = names("basefont bgsound link meta noframes style")


def first_marks(page: WrittenPage) -> dict[str, WrittenNode]:
    """The first of each of "the doctype", "<head>", "</head>" and so on. A frameset counts as the body."""
    marks: dict[str, WrittenNode] = {}
    for node in page.skeleton if page.job.context is None else ():
        if node.parent is page.root:
            marks.setdefault(str(node), node)
    for frameset in page.elements("frameset")[:1] if marks else ():
        if "<body>" not in marks or frameset.start < marks["<body>"].start:
            marks["<body>"] = frameset
    return marks


def before_body(marks: dict[str, WrittenNode]) -> WrittenNode | None:
    """The last mark that no content may come before."""
    return marks.get("<body>") or marks.get("</head>") or marks.get("the doctype")


def is_metadata(node: WrittenNode) -> bool:
    return node.kind == "start" and node.name in HEAD_CONTENT


def cannot_be_in_head(page: WrittenPage, node: WrittenNode) -> WrittenNode | None:
    """The node, or the part of it, that cannot be in a head."""
    if node.kind not in ("start", "text") or node.name in SKELETON or is_metadata(node) or page.is_invisible(node):
        return None
    if node.name != "noscript":
        return node
    inside = () if page.job.scripting else node.children
    return next(
        (each for each in inside if each.kind in ("start", "text") and each.name not in _IN_HEAD_NOSCRIPT), None
    )


def doctype_mode(page: WrittenPage) -> Literal["", "current", "obsolete", "limited-quirks", "quirks"]:
    """What the page's doctype asks for, wherever it stands. Empty if there is none, or code has a part in it."""
    doctype = next(iter(page.of_kind("doctype")), None)
    if doctype is None or page.job.context or page.has_code(doctype.start, doctype.end):
        return ""
    alone = parse(page.text[doctype.start : doctype.end].removesuffix(">") + ">")
    if alone.quirks_mode != "no-quirks":
        return alone.quirks_mode
    return "obsolete" if any(error.code == "obsolete-doctype" for error in alone.errors) else "current"
