from collections.abc import Iterator

from jsoup_nb.explain.diagnosis import effects
from jsoup_nb.explain.diagnosis.edits import Replacement
from jsoup_nb.explain.diagnosis.mistake import Mistake, label
from jsoup_nb.explain.diagnosis.rule import rule
from jsoup_nb.explain.written.nodes import WrittenNode
from jsoup_nb.explain.written.page import WrittenPage
from jsoup_nb.explain.written.vocabulary import HTML_ELEMENTS, MAY_OMIT_END, RAW_TEXT, SKELETON, SVG_SHAPES
from jsoup_nb.names import VOID_ELEMENTS, names

_NO_USE_EMPTY = names("button label strong h1 h2 h3 h4 h5 h6 form select table ul ol")


@rule("self-closed-element")
def self_closed_element(page: WrittenPage) -> Iterator[Mistake]:
    """An HTML element that is not void is written `<name/>`. The `/` means nothing there, so it stays open.

    Wrong: <p><i class="icon"/> Tea</p>
    Right: <p><i class="icon"></i> Tea</p>
    """
    for tag in page.nodes:
        if (
            not tag.self_closed
            or tag.foreign
            or tag.is_computed
            or (not tag.is_placed and tag.name not in HTML_ELEMENTS)
        ):
            continue
        if (
            tag.kind != "start"
            or tag.name in VOID_ELEMENTS | SKELETON
            or (page.is_template and tag.name in SVG_SHAPES)
        ):
            continue
        slash = tag.start + len(page.source[tag.start : tag.end].removesuffix(">")[:-1].rstrip())
        if tag.partner:
            ending, advice = ">", "Remove the /."
            effect = effects.Effect(f"None here, since {effects.written_at(page, tag.partner)} closes it.", [])
        else:
            ending, advice = f"></{page.written_name(tag)}>", f"Write {tag}</{tag.name[:40]}>."
            is_raw = tag.name in RAW_TEXT
            effect = (
                effects.swallowed(page, tag.start, tag.end) if is_raw else effects.stays_open(page, tag, tag.end)
            )
        yield Mistake(
            label(tag, "the / does not close it"),
            f"{tag} cannot close itself: in HTML the / means nothing.",
            effect.sentence,
            advice,
            [Replacement(slash, tag.end, ending)],
            effect.symptoms,
            is_safe=bool(tag.partner or _is_meant_empty(tag)) and tag.name not in MAY_OMIT_END,
            reach=tag.end if tag.partner else len(page.text),
            token=tag.start,
        )


def _is_meant_empty(tag: WrittenNode) -> bool:
    """An icon or an anchor is. A link or a button may as well be meant to hold what follows it."""
    is_followed = tag.parent is not None and tag.parent.children[-1] is not tag
    wants_content = tag.name in _NO_USE_EMPTY or (tag.name == "a" and tag.attribute("href") is not None)
    return bool(tag.attribute_text) and not (wants_content and is_followed)
