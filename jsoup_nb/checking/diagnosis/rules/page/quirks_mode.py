from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.outside_body import cannot_be_in_head, doctype_mode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.typos import TypoKind


@rule("quirks-mode")
def quirks_mode(page: WrittenPage) -> Iterator[Mistake]:
    """The doctype is missing, misspelt or so old that browsers lay the page out in quirks mode.

    A snippet with no `<html>`, `<head>` or `<body>` gets only a note, and part of a template gets none.

    Wrong: <html><title>Tea</title></html>
    Right: <!DOCTYPE html><html><title>Tea</title></html>
    """
    if page.job.context:
        return
    doctype = next(iter(page.of_kind("doctype")), None)
    first = next((node for node in page.nodes if node.kind not in ("comment", "remains")), None)
    if doctype and doctype_mode(page) == "quirks":
        is_misspelt = bool(page.typos(TypoKind.MISSPELT_DOCTYPE))
        yield Mistake(
            label(doctype, "this should be <!DOCTYPE html>"),
            "The doctype is misspelt." if is_misspelt else "This doctype is an old or a broken one.",
            effects.QUIRKS,
            "Write <!DOCTYPE html>.",
            [edits.replace(doctype, "<!DOCTYPE html>")],
            reach=len(page.text) if is_misspelt else doctype.end + 1,
            error_codes=("missing-doctype", "obsolete-doctype"),
        )
    elif doctype and first and doctype.parent is not page.root and doctype.is_placed:
        yield _missing(page, first, doctype)
    elif doctype:
        before = (node for node in page.root.children if node.start < doctype.start and node.is_placed)
        tag = next((node for node in before if node.name and page.can_both_appear(node, doctype)), None)
        if tag and not cannot_be_in_head(page, tag):  # other content there is a mistake of its own kind
            yield _missing(page, tag, doctype)
    elif first and (page.elements("html") if page.is_template else _is_whole_page(page)):
        if not page.is_template or (first.name == "html" and first.is_placed):
            yield _missing(page, first, None)
    elif not page.is_template:
        yield Mistake(
            label(first, "<!DOCTYPE html> should come before this")
            if first
            else Label(len(page.text), len(page.text), "here"),
            "This snippet has no doctype." if page.nodes else "The input is empty.",
            "As a page of its own it is in quirks mode.",
            "Begin with <!DOCTYPE html>.",
            severity="note",
            reach=len(page.text),
            error_codes=("missing-doctype",),
        )


def _is_whole_page(page: WrittenPage) -> bool:
    """An icon's `<title>` and the `<meta>` of microdata are at home in a snippet."""
    tags = page.elements("html", "head", "body", "title", "meta")
    return any(not tag.foreign and not tag.attribute("itemprop") for tag in tags)


def _missing(page: WrittenPage, first: WrittenNode, doctype: WrittenNode | None) -> Mistake:
    fix = [edits.insert(first.start, "<!DOCTYPE html>" + ("\n" if "\n" in page.source else ""))]
    return Mistake(
        label(first, "<!DOCTYPE html> should come before this"),
        "The doctype does not come first." if doctype else "The page has no doctype.",
        effects.QUIRKS,
        "Begin with <!DOCTYPE html>.",
        fix + ([edits.remove(page, doctype)] if doctype else []),
        [label(doctype, "this is ignored")],
        error_codes=("missing-doctype", "misplaced-doctype"),
    )
