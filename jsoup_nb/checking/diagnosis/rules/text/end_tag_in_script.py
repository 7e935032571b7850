from collections.abc import Iterator

from jsoup_nb.checking.diagnosis import edits
from jsoup_nb.checking.diagnosis.mistake import Label, Mistake, label
from jsoup_nb.checking.diagnosis.rule import rule
from jsoup_nb.checking.written.page import WrittenPage
from jsoup_nb.checking.written.typos import TypoKind


@rule("end-tag-in-script")
def end_tag_in_script(page: WrittenPage) -> Iterator[Mistake]:
    r"""`</script>` or `</style>` stands in a string or comment of that element, and ends it all the same.

    Wrong: <script>log("</script>")</script>
    Right: <script>log("<\/script>")</script>
    """
    for typos in page.typos_by_node(TypoKind.END_TAG_IN_STRING):
        element, first = typos[0].node, typos[0].start - 1
        meant = element.partner.start if element.partner else element.stop
        yield Mistake(
            Label(first, first + len(element.name) + 3, f"this ends the {element}"),
            f"</{element.name}> stands in a string or comment, of which the HTML parser knows nothing.",
            f"The {element} is cut off there, and its code up to {page.where(meant)} is read as markup.",
            f"Write it as <\\/{element.name}>, which means the same in a string.",
            edits.as_meant(typos),
            [label(element.partner, "this then closes nothing")],
            reach=len(page.text),
            token=first,
        )
