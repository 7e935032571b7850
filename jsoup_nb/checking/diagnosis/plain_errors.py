"""A parse error that no rule explains is a finding as it stands, with the parser's code and sentence."""

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake, label
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.names import names
from jsoup_nb.parser.errors import ParseError

_NEEDLESS = names(
    """misplaced-doctype unexpected-start-tag unexpected-end-tag duplicate-start-tag missing-end-tag-name
    disallowed-processing-instruction-target"""
)
# The first entry that has a part of the error's code gives the advice.
_ADVICE = {
    "doctype": "Write <!DOCTYPE html>, once, before everything else.",
    "processing-instruction": "Write the instruction as <?name data?>, or the < as &lt;.",
    "cdata": "End it with ]]>. It counts only in SVG, MathML and XML.",
    "comment": "Write the comment as <!-- … -->, with no <!-- or --> inside it.",
    "reference entity ampersand": "Write a reference as &name; or &#number;, and a plain & as &amp;.",
    "in-input-stream null-character invalid-character": "Remove the character, or check the file's encoding.",
    "namespace prefix": 'Declare each prefix as xmlns:prefix="…" in XML. In HTML, leave the declaration out.',
    "attribute solidus-in-tag": 'Write each attribute once, as name="value", with a space before it.',
    "declaration": 'Write <?xml version="1.0"?> once, at the very start, or leave it out.',
    "root": "Put everything inside one root element.",
    "eof-in-tag eof-before-tag-name": "End the tag with >, or write the < as &lt;.",
    "tag-name": "Begin the tag with a name straight after its <, or write the < as &lt;.",
    "frameset": "A page has a <body> or else a <frameset>, which holds only frames. Remove one of the two.",
    "ruby": "Put it directly inside a <ruby>.",
    "after-body after-head": "Move it into the <head> or the <body>.",
    "noscript": "Move the <noscript> into the <body>.",
    "table columns cell": "Put rows in a table, cells in rows, and everything else in cells.",
    "foreign": "Close each SVG or MathML element before the one around it ends, and keep HTML outside.",
    "nested select option": "End the outer element before this one begins.",
    "trailing-solidus": "Write an end tag in place of the /.",
}
_CLOSE_IN_ORDER = "Give each element its own end tag, before that of the element around it."


def mistake_for(page: WrittenPage, error: ParseError, at: int) -> Mistake:
    node = page.node_at(at)
    is_whole = node is not None and (node.start == at or node.kind in ("comment", "doctype"))
    cause = label(node, "here") if node and is_whole else Label(at, min(at + 1, len(page.text)), "here")
    advice = next(
        (text for parts, text in _ADVICE.items() if any(map(error.code.__contains__, parts.split()))),
        _CLOSE_IN_ORDER,
    )
    effect = "An XML parser that does not forgive stops here." if page.job.xml else "The parser goes on after it."
    mistake = Mistake(cause, error.message, effect, advice, reach=max(cause.end, at + 1), code=error.code)
    if node and is_whole and error.code in _NEEDLESS:
        mistake.effect = "It becomes a comment." if page.parse.node(node.start) else "It has no effect on the tree."
        mistake.advice, mistake.edits = "Remove it.", [edits.remove(page, node)]
    elif node and is_whole and node.kind == "start":
        mistake.effect = f"It {effects.landing(page, node)}."
    elif node and node.kind == "doctype":
        mistake.edits = [edits.replace(node, "<!DOCTYPE html>")]
    return mistake
