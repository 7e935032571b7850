"""Reports the tags that are unclosed, surplus, mistyped, overlapping or wrongly self-closed."""

import re
from dataclasses import replace

from jsoup_nb.explain.diagnosis import effects
from jsoup_nb.explain.diagnosis.mistakes import Change, Code, Label, insert
from jsoup_nb.explain.diagnosis.page import Page, Piece
from jsoup_nb.explain.diagnosis.reading.tags import report_bare_less_than
from jsoup_nb.explain.diagnosis.structure import half_tags
from jsoup_nb.explain.diagnosis.structure.pairing import Pairing, is_bracket
from jsoup_nb.explain.diagnosis.vocabulary import (
    BOOLEAN_ATTRIBUTES,
    FORMATTING,
    INLINE,
    KNOWN,
    MAY_OMIT_END,
    MAY_OMIT_START,
    RAW_TEXT,
    SKELETON,
    SPECIAL,
    SVG_SHAPES,
)
from jsoup_nb.names import VOID_ELEMENTS
from jsoup_nb.strings import excerpt

_NEAR = 12  # pieces between an unclosed <b> and a surplus </b> that are one mistake
_ONLY_END_TAGS = re.compile(r"(?:\s*</[^<>]+>)*\s*")


class Unpaired:
    def __init__(self, page: Page, pairing: Pairing) -> None:
        self._page, self._pairing = page, pairing
        self._closed_by = {token._start: start for start, token in page.observed.closers.items()}
        self._closed_by.update(dict.fromkeys(page.observed.ends_implied - self._closed_by.keys(), -1))

    def report(self, explained: set[Piece]) -> None:
        """`explained` are end tags that another mistake accounts for."""
        page = self._page
        for at, tag in enumerate(page.pieces):
            if not tag.name or tag.name in SKELETON or tag in explained:
                continue
            if tag.kind == "end":
                self._end_tag(tag, at)
            elif tag.self_closed:
                is_wrong = not tag.foreign and tag.name not in VOID_ELEMENTS
                if is_wrong and not (at and half_tags.report_slash_at_the_end(page, tag, page.pieces[at - 1])):
                    self._self_closed(tag, page.pieces[at + 1 : at + 3], explained)
            elif is_bracket(tag) and not tag.partner and self._needs_end_tag(tag):
                like = next((each for each in page.pieces[at + 1 : at + _NEAR] if each.name == tag.name), None)
                if tag.name in FORMATTING and like and like.kind == "end" and not like.partner:
                    explained.add(like)
                    self._across_blocks(tag, like)
                elif _is_text(page, tag):
                    report_bare_less_than(page, tag.start)
                elif not half_tags.report_unopened_end_tag(page, at):
                    self._unclosed(tag)

    def _end_tag(self, end: Piece, at: int) -> None:
        start = end.partner
        if start is None:
            is_implied = end.name in MAY_OMIT_START and end.start in self._closed_by
            if not is_implied and not half_tags.report_unopened_start_tag(self._page, at):
                self._surplus(end)
        elif end in self._pairing.overlaps:
            self._overlap(start, end, self._pairing.overlaps[end])
        elif start.misspelt or start.name != end.name or (end.attributes == "" and self._lacks_slash(end)):
            self._mistyped(start, end)

    def _lacks_slash(self, end: Piece) -> bool:
        written = self._page.text[end.start : end.end].lower()
        return written.startswith(f"<{end.name}") and end.name not in RAW_TEXT

    def _needs_end_tag(self, tag: Piece) -> bool:
        if tag.name not in MAY_OMIT_END:
            return tag.name != "plaintext"
        closer = self._pairing.cut_off_by.get(tag)
        parent = tag.parent
        is_last = closer and parent and parent.partner is closer and parent.children[-1] is tag
        return bool(is_last and closer and tag.name in SPECIAL and closer.name not in SPECIAL)

    def _closing(self, tag: Piece) -> Change:
        page, end_tag = self._page, f"</{self._page.written_name(tag)}>"
        if tag.children and page.begins_line(tag.start) and page.begins_line(tag.children[0].start):
            end_tag = f"\n{page.margin(tag.start)}{end_tag}"
        return insert(tag.stop, end_tag, rank=-tag.start)

    def _unclosed(self, tag: Piece) -> None:
        page, closer = self._page, self._pairing.cut_off_by.get(tag)
        effect, symptoms = effects.stays_open(page, tag, tag.stop)
        message, change = f"{tag} has no end tag.", self._closing(tag)
        advice = f"Add </{str(tag)[1:]} at {page.where(tag.stop)}."
        if tag.foreign and tag.name in SVG_SHAPES and not tag.children:
            change, advice = insert(tag.end - 1, "/"), "End the tag with />."
            if page.text.endswith("/>", 0, tag.end):
                message = f"The / is read as part of a value with no quotes, so it does not close {tag}."
                change, advice = insert(tag.end - 2, " "), "Put a space before the /."
            elif not tag.attributes.endswith(('"', "'")):
                change = insert(tag.end - 1, " /")
        page.report(
            Code.MISSING_END_TAG,
            tag.label("this is never closed"),
            message,
            effect,
            advice,
            [change],
            symptoms,
            reach=closer.end if closer and tag.name in SPECIAL else len(page.text),
            token=tag.start,
        )

    def _self_closed(self, tag: Piece, following: list[Piece], explained: set[Piece]) -> None:
        page = self._page
        slash = len(page.text[tag.start : tag.end].removesuffix(">")[:-1].rstrip()) + tag.start
        end = tag.partner or next((each for each in following if each.name), None)
        change, advice = Change(slash, tag.end, f"></{page.written_name(tag)}>"), f"Write {tag}</{tag.name[:40]}>."
        if end and end.kind == "end" and end.name == tag.name and end.partner in (None, tag):
            explained.add(end)
            change, advice = Change(slash, tag.end, ">"), "Remove the /."
            effect, symptoms = f"None here, since {page.placed(end)} closes it.", list[Label | None]()
        elif tag.name in RAW_TEXT:
            real = page.observed.closers.get(tag.start)
            effect = effects.swallowed(page, tag.end, real._start if real else None, f"the text of this {tag}")
            symptoms = [effects.closer_label(page, tag.start, f"the {tag} ends here instead")]
        else:
            effect, symptoms = effects.stays_open(page, tag, tag.end)
        page.report(
            Code.SELF_CLOSED_ELEMENT,
            tag.label("the / does not close it"),
            f"{tag} cannot close itself: in HTML the / means nothing.",
            effect,
            advice,
            [change],
            symptoms,
            reach=tag.end if end in explained else len(page.text),
            token=tag.start,
        )

    def _surplus(self, end: Piece) -> None:
        page, closed = self._page, self._closed_by.get(end.start)
        message, change, advice = f"{end} has no start tag.", page.cut(end.start, end.end), "Remove it."
        effect, symptom = "The parser ignores it.", None
        if end.name in VOID_ELEMENTS:
            message = f"<{end.name}> is void and takes no end tag."
        if end.name == "br":
            effect = "The parser reads it as <br>, which makes a line break."
            change, advice = Change(end.start, end.end, "<br>"), "Write <br>."
        elif closed is not None and (node := page.observed.node(closed)):
            if closed < 0:
                effect = (
                    "The parser makes an empty <p> for it." if end.name == "p" else "It ends an implied element."
                )
            else:
                effect = f"It closes {effects.placed(page, node)} early, so what follows falls outside that."
                symptom = Label(node._start, node._end, "this is closed early")
        elif end.name == "p":
            effect = "The parser makes an empty <p> for it."
        reach = len(page.text) if symptom else end.end
        cause = end.label("one too many")
        page.report(
            Code.SURPLUS_END_TAG, cause, message, effect, advice, [change], [symptom], reach=reach, token=end.start
        )

    def _mistyped(self, start: Piece, end: Piece) -> None:
        page = self._page
        effect, symptoms = effects.stays_open(page, start, end.end)
        if start.misspelt:
            right = f"<{page.written_name(end)}>"
            cause, other = start.label(f"this should be {right}"), end.label("its end tag")
            message = f"<{excerpt(start.misspelt)}> is not an element; its end tag is {end}."
            change = start.renaming(right[1:-1])
            effect = f"The parser makes an unknown element of it. {effect}"
        else:
            right = f"</{page.written_name(start)}>"
            cause, other = end.label(f"this should be {right}"), start.label("its start tag")
            message, change = f"{end} does not match {page.placed(start)}.", Change(end.start, end.end, right)
            effect = effect.replace("It stays", f"The {start} stays", 1)
            if start.name == end.name:
                message = f"The end tag of {page.placed(start)} lacks its /, or has it in the wrong place."
                effect, symptoms = self._effect_of_second_start(start, end, effect, symptoms)
            elif (real := page.observed.closers.get(start.start)) and real._start == end.start:
                effect, symptoms = f"It closes the {start} all the same.", []
        advice = f"Write {right[:44]}."
        reach = len(page.text)
        page.report(
            Code.MISTYPED_TAG,
            cause,
            message,
            effect,
            advice,
            [change],
            [other, *symptoms],
            reach=reach,
            token=cause.start,
        )

    def _effect_of_second_start(
        self, start: Piece, end: Piece, effect: str, symptoms: list[Label | None]
    ) -> tuple[str, list[Label | None]]:
        observed = self._page.observed
        real = observed.closers.get(start.start)
        is_closed, opens = real is not None and real._start == end.start, end.start in observed.nodes
        if not is_closed:
            return (
                f"It opens another {start}. {effect}" if opens else f"The parser ignores it. {effect}"
            ), symptoms
        if not opens:
            return f"It closes the {start} all the same.", []
        effect, symptoms = effects.stays_open(self._page, replace(start, start=end.start), end.end)
        return effect.replace("It stays", f"It closes the {start} but opens another, which stays", 1), symptoms

    def _overlap(self, start: Piece, end: Piece, inner: list[Piece]) -> None:
        page = self._page
        ends = [tag.partner for tag in inner if tag.partner]
        written = page.text[end.start : end.end]
        last = max(ends, key=lambda tag: tag.start, default=None)
        if last is None:  # those are unclosed, which is reported for each
            return
        inner = [tag for tag in inner if tag.partner]
        if (
            not _ONLY_END_TAGS.fullmatch(page.text, end.end, min(last.start, end.end + 5000))
            and start.name in INLINE
        ):
            if all(tag.name in INLINE for tag in inner):
                closing = "".join(f"</{page.written_name(tag)}>" for tag in reversed(inner))
                opening = "".join(page.text[tag.start : tag.end] for tag in inner)
                changes = [Change(end.start, end.end, closing + written + opening)]
                advice = f"Close {inner[-1]} before {end}, and open it again after."
            else:
                changes = [
                    insert(inner[0].start, written, -start.start),
                    insert(inner[-1].end, page.text[start.start : start.end]),
                ]
                advice = f"Close {start} before {inner[0]}, and open it again inside."
                if not page.text[start.end : inner[0].start].strip():
                    changes[0], advice = start.removal(), f"Move {start} to inside the {inner[-1]}."
        else:
            changes, advice = page.move(end.start, end.end, last.end), f"Move {end} to after {page.placed(last)}."
        page.report(
            Code.MISNESTED_TAGS,
            end.label(f"this ends the {start} too soon"),
            f"{end} comes while {page.placed(inner[-1])}, which was opened inside it, is still open.",
            self._effect_of_overlap(start, end, inner[-1]),
            advice,
            changes,
            [inner[-1].label("this is still open"), last.label("and ends here")],
            token=end.start,
        )

    def _effect_of_overlap(self, start: Piece, end: Piece, inner: Piece) -> str:
        nodes = self._page.observed.nodes
        if any(node._origin == "cloned" for node in nodes.get(start.start, ())):
            return f"The parser moves the {inner} out of the {start}, and puts a clone of the {start} inside it."
        if len(nodes.get(inner.start, ())) > 1:
            return f"The {inner} is split in two: one inside the {start}, and a copy after it."
        if end.start in self._closed_by:
            return f"{end} closes the {inner} as well, whose own end tag then finds it gone."
        return (
            f"The parser ignores {end}, so the {start} stays open until {effects.closer(self._page, start.start)}."
        )

    def _across_blocks(self, start: Piece, end: Piece) -> None:
        page, closer = self._page, self._pairing.cut_off_by.get(start)
        assert end.parent is not None
        first = next((child for child in end.parent.children if child.start >= start.stop), end)
        reopening = insert(first.start, page.text[start.start : start.end], first.start)
        page.report(
            Code.MISNESTED_TAGS,
            start.label("this begins in one element"),
            f"{start} begins inside {start.parent} but ends outside it.",
            effects.stays_open(page, start, start.stop)[0],
            f"Close {start} before {closer or 'that ends'}, and open it again where it goes on.",
            [self._closing(start), end.removal() if first is end else reopening],
            [end.label("and ends in another")],
            token=start.start,
        )


def _is_text(page: Page, tag: Piece) -> bool:
    """Is an unclosed "tag" something like `List<String>` or `a<b and c>d`?"""
    words = tag.attributes.lower().split()
    if "=" in tag.attributes or tag.foreign or "-" in tag.name or BOOLEAN_ATTRIBUTES.intersection(words):
        return False
    in_code = tag.parent is not None and tag.parent.name in ("code", "kbd", "samp") and tag.name not in INLINE
    return bool(words) or in_code or (tag.name not in KNOWN and not page.begins_line(tag.start))
