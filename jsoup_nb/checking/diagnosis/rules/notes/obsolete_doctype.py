from collections.abc import Iterator

from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.outside_body import doctype_mode
from jsoup_nb.checking.written.page import WrittenPage


@rule("obsolete-doctype", severity="note")
def obsolete_doctype(page: WrittenPage) -> Iterator[Mistake]:
    """The doctype is an old one, but it keeps the page out of quirks mode.

    Wrong: <!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01//EN"><p>Tea</p>
    Right: <!DOCTYPE html><p>Tea</p>
    """
    if (mode := doctype_mode(page)) in ("obsolete", "limited-quirks"):
        is_limited = mode == "limited-quirks"
        yield Mistake(
            label(page.of_kind("doctype")[0], "this should be <!DOCTYPE html>"),
            "This doctype is an old one.",
            "It asks for limited-quirks mode, which changes line heights." if is_limited else "None.",
            "Today's is <!DOCTYPE html>.",
            error_codes=("obsolete-doctype",),
        )
