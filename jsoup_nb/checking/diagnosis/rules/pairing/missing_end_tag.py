from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits, effects
from jsoup_nb.checking.diagnosis.conditions import repeated_alone, when
from jsoup_nb.checking.diagnosis.doubts.pairs import has_one_place
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.templates.paths import Paths
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.typos import TypoKind
from jsoup_nb.checking.written.vocabulary import MAY_OMIT_END
from jsoup_nb.dom.element_names import INLINE, SPECIAL, SVG_SHAPES
from jsoup_nb.strings import listed


@rule("missing-end-tag")
def missing_end_tag(page: WrittenPage) -> Iterator[Mistake]:
    """An element that needs an end tag has none, so it takes in what follows it.

    Where the end tag could go in several places, the fix is a guess from the indentation, from elements that look
    alike, and from what such an element usually holds. In a template the message says on which path it is missing.

    Wrong: <ul><li><a href="/tea">Tea</li><li>Coffee</li></ul>
    Right: <ul><li><a href="/tea">Tea</a></li><li>Coffee</li></ul>
    """
    unclosed = dict.fromkeys(tag for tag in page.unpaired if tag.kind == "start" and _needs_end_tag(page, tag))
    told = set()
    for tag in unclosed:
        chain = [tag]
        # <a><code>x with neither end tag is one typo, and has one place to repair.
        while (inner := _only_child(chain[-1])) in unclosed and inner and inner in page.pairing.cut_off_by:
            chain.append(inner)
        if tag not in told:
            told.update(chain)
            yield _unclosed(page, chain)
    for typo in page.typos(TypoKind.UNCLOSED_RAW_TEXT):
        if typo.start == typo.end:
            yield _unclosed_raw_text(page, typo.node, typo.start)
    for tag, paths in page.pairing.unmatched.items():
        repeated = repeated_alone(tag)
        if (start := repeated or tag).kind == "start" and (end := start.partner):
            yield _in_each_turn(start, end) if repeated else _on_some_paths(page, start, end, paths)


def _needs_end_tag(page: WrittenPage, tag: WrittenNode) -> bool:
    if tag.name not in MAY_OMIT_END:
        return tag.name != "plaintext"
    closer, parent = page.pairing.cut_off_by.get(tag), tag.parent
    is_last = closer and parent and parent.partner is closer and parent.children[-1] is tag and tag.is_placed
    return bool(is_last and closer and tag.name in SPECIAL and closer.name not in SPECIAL)


def _only_child(tag: WrittenNode) -> WrittenNode | None:
    child = tag.children[0] if len(tag.children) == 1 and tag.name in INLINE else None
    return child if child and child.name in INLINE and child.start == tag.end and child.stop == tag.stop else None


def _unclosed(page: WrittenPage, chain: list[WrittenNode]) -> Mistake:
    tag, closer, condition = chain[0], page.pairing.cut_off_by.get(chain[0]), when(chain[0])
    effect, symptoms = effects.stays_open(page, tag, tag.stop)
    message = f"{listed(list(map(str, chain[:3])), len(chain))} {'have' if chain[1:] else 'has'} no end tag."
    message = f"When {condition}, this {tag} is never closed." if condition else message
    fix = [edits.end_tag_for(page, each) for each in chain]
    end_tags = "".join(f"</{str(each)[1:]}" for each in reversed(chain[:3]))
    advice = _advice(page, end_tags, tag.stop, all(has_one_place(page, each) for each in chain))
    if tag.foreign and tag.name in SVG_SHAPES and not tag.children:
        fix, advice = [edits.insert(tag.end - 1, "/")], "End the tag with />."
        if page.text.endswith("/>", 0, tag.end):
            message = f"The / is read as part of a value with no quotes, so it does not close {tag}."
            fix, advice = [edits.insert(tag.end - 2, " ")], "Put a space before the /."
        elif not tag.attribute_text.endswith(('"', "'")):
            fix = [edits.insert(tag.end - 1, " /")]
    reach = closer.end if closer and tag.name in SPECIAL else len(page.text)
    cause = label(tag, "this is never closed")
    if page.template.language.is_prose and (shown := _end_tag_shown_as_code(page, tag)):
        advice, fix = f"Take the indentation from the {end_tags} at {page.where(shown)}, which makes it code.", []
    elif not tag.last_twin and tag.branch.block and not page.source[tag.end : tag.branch.end][:200].strip():
        advice, fix = f"Add {end_tags} after its content, under the same condition.", []
    return Mistake(cause, message, effect, advice, fix, symptoms, reach=reach, token=tag.start)


def _end_tag_shown_as_code(page: WrittenPage, tag: WrittenNode) -> int | None:
    codes = page.template.codes_in(tag.end, min(tag.stop + 100, tag.end + 20_000))
    return next((code.start for code in codes if page.source.startswith(f"</{tag.name}", code.start)), None)


def _advice(page: WrittenPage, end_tags: str, at: int, is_only_place: bool) -> str:
    return f"Add {end_tags} at {page.where(at)}." + ("" if is_only_place else " That place is a guess.")


def _unclosed_raw_text(page: WrittenPage, tag: WrittenNode, end: int) -> Mistake:
    layout, right = page.layout, f"</{page.written_name(tag)}>"
    effect, symptoms = effects.swallowed(page, tag.start, end)
    lead = f"\n{layout.margin(tag.start)}" if layout.line(end) > layout.line(tag.end) else ""
    return Mistake(
        label(tag, "this is never closed"),
        f"{tag} has no end tag.",
        effect,
        _advice(page, right, end, is_only_place=end == tag.end or (tag.name == "title" and not lead)),
        [edits.insert(end, lead + right)],
        symptoms,
        reach=len(page.text),
    )


def _on_some_paths(page: WrittenPage, tag: WrittenNode, end: WrittenNode, paths: Paths) -> Mistake:
    return Mistake(
        label(tag, "this is not always closed"),
        f"When {when(tag, paths) or 'the template takes another path'}, this {tag} is never closed.",
        f"Then {effects.written_at(page, end)} is not written, and what follows ends up inside the {tag}.",
        f"Write {tag} and {end} under the same condition.",
        symptoms=[label(end, "this is not always there")],
        paths=paths,
    )


def _in_each_turn(tag: WrittenNode, end: WrittenNode) -> Mistake:
    return Mistake(
        label(tag, "this is opened in each turn"),
        f"Each turn of the loop opens a {tag} and does not close it.",
        f"Each ends up inside the one before, and the {end} after the loop closes only the last.",
        f"Move {end} into the loop, or {tag} out of it.",
        symptoms=[label(end, "this comes only once")],
    )
