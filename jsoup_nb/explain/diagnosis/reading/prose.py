"""Slips in running text: a tag that is only being talked about, and a character's name with no `;`."""

import re
from bisect import bisect_right

from jsoup_nb.explain.diagnosis.mistakes import Code, Label, insert
from jsoup_nb.explain.diagnosis.page import Page
from jsoup_nb.explain.diagnosis.reading.census import Census
from jsoup_nb.explain.diagnosis.vocabulary import MAY_OMIT_END, RAW_TEXT, SKELETON
from jsoup_nb.names import VOID_ELEMENTS

_MAY_BE_MENTION = re.compile(r"(</(?:code|kbd|samp|tt)>)|( (?:tag|element)s?\b)|[,.]? [a-z]", re.IGNORECASE)
_UNESCAPED = RAW_TEXT - {"title", "textarea"} | {"plaintext"}
_AFTER_A_WORD = re.compile(r"(?<=[a-zA-Z,] )")
# Without its ; a newer name raises no parse error. These are the ones that nobody writes as words.
_UNENDED = re.compile(r"&(?:[mn]dash|hellip|[lr][sd]quo|[lrud]arr|e[mn]sp|thinsp|(?<![a-zA-Z]&)euro)(?![\w;=])")


def is_mention(text: str, census: Census, tag: re.Match[str], name: str) -> bool:
    """As in `<code><div></code>` or "the <script> tag"."""
    sequel = _MAY_BE_MENTION.match(text, tag.end())
    if not sequel or name in VOID_ELEMENTS:
        return False
    if sequel[1]:
        return text.endswith(sequel[1].replace("/", ""), 0, tag.start())
    if not _AFTER_A_WORD.match(text, tag.start()):
        return False
    if name in MAY_OMIT_END | SKELETON:  # with no end tag, these may still be meant as tags
        return False
    return bool(sequel[2] or name in RAW_TEXT) and census.spare_end_tag(name, tag.start()) is None


def check_references(page: Page) -> None:
    for found in _UNENDED.finditer(page.text):
        at = bisect_right(page.pieces, found.start(), key=lambda piece: piece.start) - 1
        is_code = at > 0 and page.pieces[at - 1].kind == "start" and page.pieces[at - 1].name in _UNESCAPED
        if at >= 0 and page.pieces[at].kind == "text" and not is_code:
            page.report(
                Code.BROKEN_REFERENCE,
                Label(*found.span(), "this needs a ;"),
                f"{found[0]} has no closing ;.",
                "It is shown as it is written.",
                "Add the ;.",
                [insert(found.end(), ";")],
            )
