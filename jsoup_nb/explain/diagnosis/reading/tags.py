"""A `<` that begins no well-formed tag: is it a tag with a flaw, or text?"""

import re
from collections import Counter
from itertools import groupby

from jsoup_nb.explain.diagnosis import effects
from jsoup_nb.explain.diagnosis.mistakes import Change, Code, Label, insert
from jsoup_nb.explain.diagnosis.page import HIDDEN, Page, Piece
from jsoup_nb.explain.diagnosis.reading.attributes import Attributes
from jsoup_nb.explain.diagnosis.reading.census import Census
from jsoup_nb.explain.diagnosis.reading.invisibles import check_tag
from jsoup_nb.explain.diagnosis.vocabulary import KNOWN, MAY_OMIT_END, ODD_SPACES, RAW_TEXT, SKELETON, ZERO_WIDTH
from jsoup_nb.names import VOID_ELEMENTS
from jsoup_nb.parser.tokens import StartTag
from jsoup_nb.strings import excerpt

_NAME = re.compile(rf"""<[{ZERO_WIDTH}]*(/?)[{ZERO_WIDTH}]*([a-zA-Z][^\t\n\f {ODD_SPACES}/<>="']*)""")
_UNSEEN = re.compile(f"[{ZERO_WIDTH}]")
_SPACED = re.compile(r"""<(\s*[/\\]{1,2}\s*|\s+)([a-zA-Z][-\w]*)(?=\s*/?>|\s+[-\w]+=["'])""")
_END_TAG_REST = re.compile(
    rf"""[\s{ZERO_WIDTH}]*>|(\s*/|(?:[\t ]+[-\w:]+(?:=(?:"[^"<>]*"|[^\s<>]+))?){{1,6}})\s*>"""
)
# Only before a block: before a link, a < is more likely an arrow.
_DOUBLED = re.compile(r"(?<![^\s>])<(?=<(?:p|div|li|ul|ol|table|tr|td|section|h[1-6])[\s>])", re.IGNORECASE)
_LONGEST_NAME = 15


def read_irregular(page: Page, census: Census, open_names: Counter[str], at: int) -> Piece | None:
    tag = None
    if found := _NAME.match(page.text, at):
        tag = _end_tag(page, open_names, found) if found[1] else _start_tag(page, census, found)
    elif (found := _SPACED.match(page.text, at)) and found[2].lower() in KNOWN:
        tag = _spaced_tag(page, census, found)
    elif _DOUBLED.match(page.text, at):
        cause, effect = Label(at, at + 1, "one too many"), "The first is text, which is shown."
        page.report(
            Code.MALFORMED_TAG, cause, "A tag begins with two <.", effect, "Remove one.", [Change(at, at + 1, "")]
        )
        return None
    if tag is None:
        report_bare_less_than(page, at)
    return tag


def report_bare_less_than(page: Page, at: int) -> None:
    token, end = page.observed.tokens.get(at), page.observed.token_end(at)
    effect = "The parser keeps it as text here, but would not if a letter came next."
    if end and isinstance(token, StartTag) and token.name in RAW_TEXT:
        closer = page.observed.closers.get(at)
        effect = effects.swallowed(page, end, closer._start if closer else None, f"the text of a {token}")
    elif not end and _NAME.match(page.text, at):
        effect = HIDDEN
    elif end:
        meaning = f"the tag {token}" if isinstance(token, StartTag) else str(token or "a tag")
        effect = (
            f'The parser reads "{excerpt(page.text[at : min(end, at + 50)])}" as {meaning}, so it is not shown.'
        )
    page.report(
        Code.BARE_LESS_THAN,
        Label(at, at + 1, "this begins a tag" if end else "this is not escaped"),
        "A < that is meant as text is not escaped.",
        effect,
        "Write it as &lt;.",
        [Change(at, at + 1, "&lt;")],
        [effects.end_label(page, end, "that tag ends here")],
        reach=len(page.text) if end else at + 2,
    )


def _start_tag(page: Page, census: Census, found: re.Match[str]) -> Piece | None:
    start, name = found.start(), _UNSEEN.sub("", found[2]).lower()
    is_closed = census.spare_end_tag(name, start) is not None
    attributes = Attributes(page.text, name, found.end())
    if name not in KNOWN and not is_closed:
        # The name may run on into what follows it, as in `<bbold</b>` or `<ahref="x">`.
        glued = next((each for each in _beginnings(name) if census.spare_end_tag(each, start, 40)), None)
        has_value = page.text.startswith("=", found.end())
        if has_value and not glued:
            glued = next((each for each in _beginnings(name) if each in VOID_ELEMENTS), None)
        if glued:
            name, is_closed = glued, True
            attributes = Attributes(page.text, name, found.start(2) + len(name))
            if has_value:
                _report_missing_space(page, start, attributes.at, name)
    name_end = attributes.at
    attributes.read()
    unfinished = not attributes.finished or (attributes.has_junk and _runs_into_content(page, attributes))
    is_tag = (
        is_closed
        or name in VOID_ELEMENTS | SKELETON
        or (name in MAY_OMIT_END and not page.text[start - 1].isalnum())
    )
    has_values = any(page.text[at] in "\"'" for at, _ in attributes.values[:1] if at < len(page.text))
    if not (is_tag or has_values or (not unfinished and (name in KNOWN or _UNSEEN.search(found[0])))):
        return None
    end = attributes.credible_end if unfinished else attributes.at
    written = page.text[name_end:end].removesuffix(">")
    tag = Piece("start", start, end, name, written.removesuffix("/").strip(), written.endswith("/"))
    if attributes.values and attributes.values[-1][1] == name_end + len(written):
        tag.self_closed = False  # the / belongs to a value with no quotes
    _report_flaws(page, tag, attributes)
    check_tag(page, tag, attributes.values)
    if unfinished:
        _report_unfinished(page, tag)
    return tag


def _beginnings(name: str) -> list[str]:
    return [name[:length] for length in range(min(len(name) - 1, _LONGEST_NAME), 0, -1) if name[:length] in KNOWN]


def _runs_into_content(page: Page, attributes: Attributes) -> bool:
    """A > was found, but is it one of the element's own text or code?"""
    junk = page.text[attributes.credible_end : attributes.at]
    return (
        len(junk.split()) > 1
        and (attributes.tag in RAW_TEXT or "\n" in junk)
        and not junk.rstrip("/> ").endswith('"')
    )


def _end_tag(page: Page, open_names: Counter[str], found: re.Match[str]) -> Piece | None:
    name, rest = _UNSEEN.sub("", found[2]).lower(), _END_TAG_REST.match(page.text, found.end())
    if rest:
        tag = Piece("end", found.start(), rest.end(), name)
        check_tag(page, tag, [])
        if rest[1]:
            page.report(
                Code.MALFORMED_TAG,
                Label(*rest.span(1), "an end tag takes none of this"),
                f"{tag} has more in it than its name.",
                "The parser ignores the rest.",
                "Remove the rest.",
                [Change(*rest.span(1), "")],
                reach=tag.end,
            )
        return tag
    written = [name[:length] for length in range(min(len(name), 60), 0, -1)]
    name = next((each for each in written if open_names[each] > 0), name if name in KNOWN else "")
    if not name:
        return None
    tag = Piece("end", found.start(), found.start(2) + len(name), name)
    _report_unfinished(page, tag)
    return tag


def _spaced_tag(page: Page, census: Census, found: re.Match[str]) -> Piece | None:
    start, name, is_end = found.start(), found[2].lower(), bool(found[1].strip())
    if not is_end and name not in VOID_ELEMENTS and census.spare_end_tag(name, start) is None:
        return None
    attributes = Attributes(page.text, name, found.end())
    attributes.read()
    if not attributes.finished:
        return None
    tag = Piece("end" if is_end else "start", start, attributes.at, name)
    tag.self_closed = page.text.startswith("/>", tag.end - 2)
    page.report(
        Code.MALFORMED_TAG,
        tag.label("not a tag, to the parser"),
        f'{tag} is written with "{excerpt(found[1])}" before its name.',
        f"The parser reads it as {'a comment' if start in page.observed.tokens else 'text'}.",
        f"Begin the tag with {str(tag)[:-1]}.",
        [Change(*found.span(1), "/" * is_end)],
        reach=len(page.text),
    )
    return tag


def _report_missing_space(page: Page, start: int, at: int, name: str) -> None:
    page.report(
        Code.MALFORMED_TAG,
        Label(start, at + 1, "the name runs on"),
        f"No space follows the name of <{name}>.",
        f"The parser makes an element {page.observed.tokens.get(start)} instead.",
        "Add the space.",
        [insert(at, " ")],
        reach=len(page.text),
        token=start,
    )


def _report_flaws(page: Page, tag: Piece, attributes: Attributes) -> None:
    real_end = page.observed.token_end(tag.start)
    flaws = [flaw for flaw in attributes.flaws if flaw.cause.start < tag.end]
    for _, group in groupby(flaws, key=lambda flaw: (flaw.code, flaw.advice)):
        first, *others = alike = list(group)
        effect, symptoms = effects.attributes_read(page, tag.start, first.attribute), []
        overruns = first.code is Code.UNCLOSED_QUOTE and (real_end or 0) > tag.end
        if overruns:
            effect = effects.swallowed(page, tag.end, real_end, f"part of {tag}")
            quote = next(page.text[at] for at, _ in attributes.values if at > first.cause.start)
            symptoms = [effects.end_label(page, page.text.find(quote, first.cause.end) + 1, "the value ends here")]
        page.report(
            first.code,
            first.cause,
            first.message,
            effect,
            first.advice,
            [change for flaw in alike for change in flaw.changes],
            [*symptoms, *(flaw.cause for flaw in others[:3])],
            reach=len(page.text) if overruns else tag.end,
            token=tag.start,
        )


def _report_unfinished(page: Page, tag: Piece) -> None:
    real_end = page.observed.token_end(tag.start)
    page.report(
        Code.UNFINISHED_TAG,
        tag.label("this needs a > at its end"),
        f"{tag} has no closing >.",
        effects.swallowed(page, tag.end, real_end, "part of the tag"),
        "Add the >.",
        [insert(tag.end, ">")],
        [effects.end_label(page, real_end, "the tag ends here instead")],
        reach=len(page.text),
        token=tag.start if tag.name not in RAW_TEXT else None,
    )
