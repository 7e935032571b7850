from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits
from jsoup_nb.checking.diagnosis.mistake import Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage


@rule("image-start-tag")
def image_start_tag(page: WrittenPage) -> Iterator[Mistake]:
    """`<image>` is an element of SVG only. In HTML the parser makes an `<img>` of it.

    Wrong: <image src="tea.png" alt="Tea">
    Right: <img src="tea.png" alt="Tea">
    """
    for tag in page.elements("image"):
        if not tag.foreign:
            yield Mistake(
                label(tag, "this should be <img>"),
                "<image> is not an HTML element.",
                "The tree has an <img>.",
                "Write <img>.",
                [*edits.rename(tag, "img")[:1], *([edits.remove(page, tag.partner)] if tag.partner else [])],
                reach=tag.stop,
                token=tag.start,
                accounts_for=[tag],
            )
