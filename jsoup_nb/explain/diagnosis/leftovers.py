"""Parse errors that remain when the reading's mistakes are mended. Each is a small mistake where it stands."""

import re
from collections.abc import Callable
from difflib import get_close_matches
from functools import lru_cache
from html.entities import html5 as characters_by_name

from jsoup_nb.explain.diagnosis.mistakes import Change, Code, Label, Mistake, insert
from jsoup_nb.explain.diagnosis.page import Page, Piece
from jsoup_nb.explain.diagnosis.reading.invisibles import character_name
from jsoup_nb.explain.diagnosis.vocabulary import SKELETON
from jsoup_nb.parser.errors import ParseError
from jsoup_nb.strings import excerpt

Recipe = Callable[[Page, ParseError, int], Mistake | None]
_RECIPES: dict[str, Recipe] = {}
_ATTRIBUTE = re.compile(r"""\s*([^\s=/>]+)(?:\s*=\s*("[^"]*"|'[^']*'|[^\s>]*))?""")
_QUERY = re.compile(r"""\?[-\w]+=[^\s"'<>]*\Z""")
_AFTER_END_TAG = {
    name: re.compile(rf"\s*(?:{sequel})", re.IGNORECASE)
    for name, sequel in {"head": "<body", "body": r"</?html|\Z", "html": r"\Z"}.items()
}
_COMMON_NAMES = [name for name in characters_by_name if name[-1] != ";"] + [
    "mdash",
    "ndash",
    "hellip",
    "euro",
    "apos",
]


def mistake_for(page: Page, error: ParseError, at: int) -> Mistake:
    is_html = not page.job.xml
    recipe = _doctype if "doctype" in error.code and error.code != "misplaced-doctype" else _RECIPES.get(error.code)
    mistake = recipe(page, error, at) if recipe and is_html else None
    if mistake is None:
        piece = page.piece_at(at)
        cause = (
            piece.label("here") if piece and piece.start == at else Label(at, min(at + 1, len(page.text)), "here")
        )
        effect = "The parser repairs this as the message says, and goes on."
        mistake = Mistake(error.code, cause, error.message, effect, "Correct the markup here.", reach=cause.end)
        page.mistakes.append(mistake)
    mistake.reach = max(mistake.reach, at + 1)
    return mistake


def _recipe(*codes: str) -> Callable[[Recipe], Recipe]:
    def register(recipe: Recipe) -> Recipe:
        _RECIPES.update(dict.fromkeys(codes, recipe))
        return recipe

    return register


def _own(page: Page, error: ParseError, cause: Label, effect: str, advice: str, *changes: Change) -> Mistake:
    """A mistake that the parse error names well enough."""
    mistake = Mistake(error.code, cause, error.message, effect, advice, list(changes), reach=cause.end)
    page.mistakes.append(mistake)
    return mistake


# Character references


def _reference_before(page: Page, at: int) -> tuple[int, str]:
    start = page.text.rfind("&", 0, at)
    return start, page.text[start:at]


def _bare_ampersand(page: Page, start: int, effect: str) -> Mistake:
    cause, message = (
        Label(start, start + 1, "this begins a character reference"),
        "An & that is meant as text is not escaped.",
    )
    return page.report(
        Code.BARE_AMPERSAND, cause, message, effect, "Write it as &amp;.", [insert(start + 1, "amp;")]
    )


@_recipe("missing-semicolon-after-character-reference")
def _no_semicolon(page: Page, error: ParseError, at: int) -> Mistake:
    start, written = _reference_before(page, at)
    character = characters_by_name.get(written[1:], "")
    word = re.compile(r"\w*=?").match(page.text, at, at + 40)[0]  # type: ignore[index]
    is_spelling = written[1:] in ("nbsp", "amp", "lt", "gt", "quot") or character.isalpha() or word.isdigit()
    in_query = _QUERY.search(page.text, max(start - 300, 0), start) and written != "&amp"
    if character and (in_query or word.endswith("=") or (word and not is_spelling)):
        return _bare_ampersand(page, start, f'"{written}{word}" is read as "{excerpt(character)}{word}".')
    cause, message = Label(start, at, "this needs a ;"), f"{excerpt(written)} has no closing ;."
    effect = "The parser reads it as its character all the same."
    return page.report(Code.BROKEN_REFERENCE, cause, message, effect, "Add the ;.", [insert(at, ";")])


@lru_cache(maxsize=256)
def _nearest_name(name: str) -> str | None:
    if f"{name.lower()};" in characters_by_name:
        return name.lower()
    return next(iter(get_close_matches(name[:32], _COMMON_NAMES, n=1, cutoff=0.75)), None)


@_recipe("unknown-named-character-reference", "absence-of-digits-in-numeric-character-reference")
def _unknown_name(page: Page, error: ParseError, at: int) -> Mistake:
    start, written = _reference_before(page, at)
    nearest = None if written.startswith("&#") else _nearest_name(written[1:])
    if nearest is None:
        return _bare_ampersand(
            page, start, f"No character is called {excerpt(written)}, so the parser keeps it as text."
        )
    cause, message = Label(start, at + 1, "no such name"), f"{excerpt(written)}; is not the name of a character."
    change = Change(start + 1, at, nearest)
    return page.report(
        Code.BROKEN_REFERENCE, cause, message, "It is shown as it is written.", f"Write &{nearest};.", [change]
    )


@_recipe(*(f"{kind}-character-reference" for kind in ("control", "null", "surrogate", "noncharacter")))
@_recipe("character-reference-outside-unicode-range")
def _impossible_number(page: Page, error: ParseError, at: int) -> Mistake:
    start, written = _reference_before(page, at)
    digits = written[2:].rstrip(";").lower()
    number = int(digits.lstrip("x0")[:8] or "0", 16 if digits.startswith("x") else 10)
    meant = bytes([number]).decode("cp1252", "ignore") if 0x80 <= number <= 0x9F else ""
    cause = Label(start, at, "not a character of text")
    if meant:
        right = f"&#{ord(meant)};"
        effect = f"The parser takes it for a windows-1252 byte, which is {meant}."
        return page.report(
            Code.BROKEN_REFERENCE, cause, error.message, effect, f"Write {right}.", [Change(start, at, right)]
        )
    effect = "The text gets a character that cannot be shown."
    return page.report(Code.BROKEN_REFERENCE, cause, error.message, effect, "Remove it.", [Change(start, at, "")])


@_recipe("control-character-in-input-stream", "noncharacter-in-input-stream", "surrogate-in-input-stream")
@_recipe("unexpected-null-character", "null-character-in-text")
def _control_character(page: Page, error: ParseError, at: int) -> Mistake:
    char = page.text[at]
    effect = (
        "The parser drops it or makes it U+FFFD."
        if char == "\0"
        else "It stays in the tree, where it cannot be seen."
    )
    message = f"An invisible {character_name(char)} does not belong in HTML."
    cause = Label(at, at + 1, "invisible")
    return page.report(Code.INVISIBLE_CHARACTER, cause, message, effect, "Remove it.", [Change(at, at + 1, "")])


# Tags


@_recipe("duplicate-attribute")
def _duplicate_attribute(page: Page, error: ParseError, at: int) -> Mistake | None:
    tag = page.piece_at(at)
    if tag is None or tag.end - tag.start > 20_000:
        return None
    attributes = list(_ATTRIBUTE.finditer(page.text, tag.start + 1 + len(tag.name), tag.end))
    again = next((each for each in attributes if each.end(1) == at), None)
    if again is None or "{" in again[1] or "}" in again[1]:  # a template's braces are not for us to remove
        return None
    name = again[1].lower()
    first = next(each for each in attributes if each[1].lower() == name)
    changes, advice = [Change(*again.span(), "")], "Remove one of the two."
    if name in ("class", "style") and again[2] and (first[2] or "")[:1] in ('"', "'") and again[2] != first[2]:
        changes.append(insert(first.end() - 1, (" " if name == "class" else "; ") + again[2].strip("\"'")))
        advice = "Join the two values."
    effect = f"The first one wins, so {excerpt(again[0].strip())} is not in the tree."
    mistake = _own(page, error, Label(again.start(1), again.end(), "this is dropped"), effect, advice, *changes)
    mistake.symptoms.append(Label(first.start(1), first.end(), "this counts"))
    return mistake


@_recipe("duplicate-start-tag", "unexpected-start-tag", "misplaced-doctype", "unexpected-end-tag")
@_recipe("missing-end-tag-name", "disallowed-processing-instruction-target")
def _needless_markup(page: Page, error: ParseError, at: int) -> Mistake | None:
    piece = page.piece_at(at)
    if piece is None:
        return None
    if piece.name in SKELETON and (mistake := _lacks_slash(page, piece)):
        return mistake
    if error.code == "duplicate-start-tag" and piece.kind == "start" and piece.attributes:
        effect = f"It makes no element, but gives the first {piece} any attributes that it lacks."
        first = page.first_start_tags[piece.name]
        merge = [insert(first.end - 1, piece.attributes), page.cut(piece.start, piece.end)] * (first is not piece)
        advice = f"Move its attributes to the first {piece}."
        return _own(page, error, piece.label("a second one"), effect, advice, *merge)
    effect = "It becomes a comment." if "instruction" in error.code else "It has no effect on the tree."
    return _own(page, error, piece.label("needless"), effect, "Remove it.", page.cut(piece.start, piece.end))


def _lacks_slash(page: Page, tag: Piece) -> Mistake | None:
    """A second `<head>`, `<body>` or `<html>` that stands just where the missing end tag belongs."""
    follows = _AFTER_END_TAG[tag.name].match(page.text, tag.end)
    if tag.kind != "start" or tag.attributes or not follows or tag.name in page.end_tag_names:
        return None
    first = page.first_start_tags[tag.name]
    if first is tag:
        return None
    return page.report(
        Code.MISTYPED_TAG,
        tag.label(f"this should be </{tag.name}>"),
        f"The end tag of {page.placed(first)} lacks its /.",
        "The parser ignores it.",
        f"Write </{tag.name}>.",
        [insert(tag.start + 1, "/")],
        [first.label("its start tag")],
    )


@_recipe("image-start-tag")
def _image(page: Page, error: ParseError, at: int) -> Mistake:
    cause = Label(at, at + 6, "this should be <img")
    return _own(page, error, cause, "The tree has an <img>.", "Write <img>.", Change(at + 1, at + 6, "img"))


@_recipe("incorrectly-opened-comment", "incorrectly-closed-comment", "abrupt-closing-of-empty-comment")
@_recipe("cdata-in-html-content", "nested-comment")
def _odd_comment(page: Page, error: ParseError, at: int) -> Mistake | None:
    piece = page.piece_at(at - 1)
    if piece is None or piece.kind != "comment":
        return None
    inside = re.sub(r"\A<!-*|-*!?>\Z|<!--", "", page.text[piece.start : piece.end])
    change, advice = Change(piece.start, piece.end, f"<!--{inside}-->"), "Write it as <!-- … -->."
    if error.code.startswith("cdata"):
        advice = "Write its content as escaped text, or as a comment."
    effect = "The parser makes a comment of it."
    return page.report(
        Code.MALFORMED_COMMENT, piece.label("not a proper comment"), error.message, effect, advice, [change]
    )


def _doctype(page: Page, error: ParseError, at: int) -> Mistake:
    quirks = "The page is in quirks mode, where browsers lay out boxes and tables as they did in the 1990s."
    doctype = next((piece for piece in page.pieces if piece.kind == "doctype"), None)
    if doctype and error.code != "missing-doctype":
        cause, change = (
            doctype.label("this should be <!DOCTYPE html>"),
            Change(doctype.start, doctype.end, "<!DOCTYPE html>"),
        )
        mode = page.observed.root._quirks_mode
        if mode == "quirks":
            message = "This doctype is an old or a broken one."
            return page.report(
                Code.QUIRKS_MODE, cause, message, quirks, "Write <!DOCTYPE html>.", [change], reach=doctype.end + 1
            )
        if error.code != "obsolete-doctype":
            return _own(page, error, cause, "The parser accepts it all the same.", "Write <!DOCTYPE html>.", change)
        effect = (
            "None." if mode == "no-quirks" else "The page is in limited-quirks mode, which changes line heights."
        )
        note = page.report(
            Code.OBSOLETE_DOCTYPE, cause, "This doctype is an old one.", effect, "Today's is <!DOCTYPE html>."
        )
        note.severity = "note"
        return note
    first = next((piece for piece in page.pieces if piece.kind != "comment"), Piece("text", at, at))
    changes = [insert(first.start, "<!DOCTYPE html>" + "\n" * ("\n" in page.text))]
    if doctype:
        changes.append(page.cut(doctype.start, doctype.end))
    message = "The doctype does not come first." if doctype else "The page has no doctype."
    cause = first.label("<!DOCTYPE html> should come before this")
    symptom = doctype.label("this is ignored") if doctype else None
    mistake = page.report(
        Code.QUIRKS_MODE, cause, message, quirks, "Begin with <!DOCTYPE html>.", changes, [symptom]
    )
    if not doctype and not any(piece.name in ("html", "head", "body", "title", "meta") for piece in page.pieces):
        mistake.severity, mistake.changes, mistake.message = "note", [], "This snippet has no doctype."
        if not page.pieces:
            mistake.message = "The input is empty."
        mistake.effect = "As a page of its own it is in quirks mode."
    return mistake
