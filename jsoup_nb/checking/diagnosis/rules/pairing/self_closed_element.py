from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import effects
from jsoup_nb.checking.diagnosis.edits import Replacement
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.vocabulary import RAW_TEXT
from jsoup_nb.dom.element_names import HTML_ELEMENTS, SKELETON, SVG_SHAPES
from jsoup_nb.names import VOID_ELEMENTS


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
            or page.template.language.closes_any
            or page.template.is_component(tag.start)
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
            effect = effects.Consequence(f"None here, since {effects.written_at(page, tag.partner)} closes it.", [])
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
            reach=tag.end if tag.partner else len(page.text),
            token=tag.start,
        )
