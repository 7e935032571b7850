from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.edits import Replacement
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.typos import Typo, TypoKind
from jsoup_nb.parser.tag_parts import WrittenAttribute
from jsoup_nb.strings import excerpt

_SHOWN = "It is text, which is shown."


@rule("malformed-tag")
def malformed_tag(page: WrittenPage) -> Iterator[Mistake]:
    """A tag has a character too many or too few, or the wrong one, such as `-` for `=`.

    What is left of a mistyped tag counts too, such as the last `>` of `</a>>`. It shows on the page as text.

    Wrong: <link href="site.css" rel-"stylesheet">
    Right: <link href="site.css" rel="stylesheet">
    """
    for kind in TypoKind.NO_SPACE, TypoKind.NO_EQUALS, TypoKind.STRAY_CHARACTER, TypoKind.NEEDS_QUOTES:
        for typos in page.typos_by_node(kind):
            yield _among_attributes(page, typos)
    for typo in page.typos(TypoKind.BEFORE_THE_NAME, TypoKind.IN_AN_END_TAG, TypoKind.NO_OPENING_BRACKET):
        yield _in_outline(page, typo)
    for typo in page.typos(TypoKind.DOUBLED_BRACKET, TypoKind.REMAINS_OF_A_TAG, TypoKind.CLOSED_TOO_SOON):
        yield _left_over(page, typo)


def _among_attributes(page: WrittenPage, typos: list[Typo]) -> Mistake:
    first, tag, attribute, fix = typos[0], typos[0].node, typos[0].attribute, edits.as_meant(typos)
    name, written = (
        effects.quoted(attribute.name, 40) if attribute else "",
        excerpt(page.text[first.start : first.end]),
    )
    if first.kind is TypoKind.STRAY_CHARACTER:
        cause, message, advice = "stray", f"A stray {written} stands among the attributes of {tag}.", "Remove it."
    elif first.kind is TypoKind.NO_SPACE:
        message = f"No space comes before {name}." if attribute else f"No space follows the name of {tag}."
        cause, advice = "a space is missing", "Add one."
    elif first.kind is TypoKind.NO_EQUALS:
        cause, message, advice = "this needs an =", f"No = stands between {name} and its value.", "Add the =."
        advice = f"Write = in place of the {written}." if written.strip() else advice
    else:
        cause, advice = "no quotes", "Put the value in quotes."
        message = (
            f"The value of {name} needs quotes."
            if attribute and attribute.value
            else f"The attribute {name} has an = but no value."
        )
        fix = [edit for typo in typos if typo.attribute for edit in _quotes_around(typo.attribute)]
    place = attribute or first
    return Mistake(
        label(place, cause) if place.end > place.start else Label(tag.start, place.end + 1, cause),
        message,
        effects.attributes_read(page, tag, attribute.name if attribute else ""),
        advice,
        fix,
        [label(typo.attribute or typo, cause) for typo in typos[1:4] if (typo.attribute or typo).end > place.end],
        reach=tag.end if attribute or first.end > first.start else len(page.text),
        token=tag.start,
    )


def _quotes_around(attribute: WrittenAttribute) -> list[Replacement]:
    start, value = attribute.value_start, attribute.value or ""
    inner = [Replacement(start + at, start + at + 1, "&quot;") for at, char in enumerate(value) if char == '"']
    return [edits.insert(start, '"'), *inner, edits.insert(attribute.end, '"')]


def _in_outline(page: WrittenPage, typo: Typo) -> Mistake:
    tag, fix = typo.node, edits.as_meant([typo])
    if typo.kind is TypoKind.IN_AN_END_TAG:
        cause, message = label(typo, "an end tag takes none of this"), f"{tag} has more in it than its name."
        return Mistake(cause, message, "The parser ignores the rest.", "Remove the rest.", fix, reach=tag.end)
    if typo.kind is TypoKind.NO_OPENING_BRACKET:
        cause, message, advice = label(tag, "this needs a < before it"), f"{tag} has no opening <.", "Add the <."
        effect = _SHOWN
    else:
        cause, advice = label(tag, "not a tag, to the parser"), f"Begin the tag with {str(tag)[:-1]}."
        message = f'{tag} is written with "{excerpt(page.text[typo.start : typo.end])}" before its name.'
        effect = "The parser reads it as a comment." if tag.start in page.record.tokens else _SHOWN
    if tag.kind == "end" and tag.partner:
        effect += " " + effects.stays_open(page, tag.partner, tag.end, f"The {tag.partner}").sentence
    partner = label(tag.partner, "its start tag" if tag.kind == "end" else "its end tag")
    return Mistake(cause, message, effect, advice, fix, [partner], reach=len(page.text))


def _left_over(page: WrittenPage, typo: Typo) -> Mistake:
    written, fix = excerpt(page.text[typo.start : typo.end]), edits.as_meant([typo])
    if typo.kind is TypoKind.CLOSED_TOO_SOON:
        message, effect = f"{typo.node} ends before its last attributes.", "They are text, which is shown."
        return Mistake(label(typo, "this ends the tag"), message, effect, f"Remove this {written}.", fix)
    message = (
        "A tag begins with two <."
        if typo.kind is TypoKind.DOUBLED_BRACKET
        else f"{written} is left over from a tag."
    )
    advice = f"Remove it. If it is meant to be shown, write {'&lt;' if '<' in written else '&gt;'}."
    return Mistake(
        label(typo, "one too many" if len(written) == 1 else "left over"),
        message,
        _SHOWN,
        advice,
        fix,
        reach=typo.end + 1,
    )
