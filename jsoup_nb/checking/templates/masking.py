"""Puts spaces or filler in the place of code, so that the tags around it read as they will when it has run."""

import re
from dataclasses import replace

from jsoup_nb.checking.templates.template import Block, BlockKind, Code, TemplateBranch, UnseenTag
from jsoup_nb.dom.element_names import KNOWN
from jsoup_nb.names import VOID_ELEMENTS
from jsoup_nb.parser.tag_parts import TAG_OPENING

FILLER = "\N{LATIN LETTER DENTAL CLICK}"  # a letter, so that it can be part of a name or of a value
COMPUTED_NAME = "x-x"  # how the name of a tag such as <h{{ level }}> ends

_TEXT, _TAG = "", "<"  # the other places are named by what ends them
_NEXT = {
    _TEXT: re.compile(r"<(script|style)\b|</?[a-zA-Z]|</?\Z", re.IGNORECASE),
    _TAG: re.compile(r""">|=\s*(["'])"""),
    '"': re.compile('"'),
    "'": re.compile("'"),
    "script": re.compile("</script", re.IGNORECASE),
    "style": re.compile("</style", re.IGNORECASE),
}
_PART_OF_A_NAME = re.compile(r"</?(?:[hHtT]|[a-zA-Z][-\w]*[-:])?\Z")
_BEFORE_A_VALUE = re.compile(r"=\s*\Z")
_AFTER_A_WHOLE_PART = re.compile(r"""(?:</?[a-zA-Z][-\w]*|["'/\s])\Z""")
_PART_OF_AN_ATTRIBUTE = re.compile(r"[-\w]+[-:]")
_GOES_ON = re.compile(r"[-\w:]|\s*=")


class _Place:
    """Follows, roughly, whether the markup so far ends in text, in a tag, or in a quoted value."""

    def __init__(self, source: str) -> None:
        self.name, self._source, self._after_tag = _TEXT, source, _TEXT

    def advance(self, start: int, end: int) -> None:
        while found := _NEXT[self.name].search(self._source, start, end):
            start = found.end()
            if self.name == _TAG:
                self.name = found[1] or self._after_tag
            else:
                if self.name not in ('"', "'"):
                    self._after_tag = (found[1] or "").lower() if self.name == _TEXT else _TEXT
                self.name = _TAG


def mask(source: str, codes: list[Code]) -> tuple[str, list[Code]]:
    """The masked source, and its code. Markup that cannot be read in a row with the rest counts as code too."""
    place, parts, kept = _Place(source), list[str](), list[Code]()
    began_in: dict[Block, str] = {}
    at = number = 0
    while number < len(codes):
        code = codes[number]
        place.advance(at, code.start)
        before, block = source[max(at, code.start - 60) : code.start], code.branch.block
        is_name = place.name == _TAG and bool(_PART_OF_A_NAME.search(before))
        is_value = place.name == _TAG and bool(_BEFORE_A_VALUE.search(before))
        if block and code.branch.start == code.end:
            begins = block.start == code.start
            # After `{% if a %}<p id="a{% else %}`, a second `<p id="b` would be read as part of the first.
            is_prefix = place.name == _TAG and _PART_OF_AN_ATTRIBUTE.fullmatch(source, code.end, code.branch.end)
            is_one_word = is_name or is_value or is_prefix or block.kind is BlockKind.SCRIPT
            if is_one_word if begins else began_in.get(block, place.name) != place.name:
                unseen: list[UnseenTag] = []
                while number + 1 < len(codes) and (last := codes[number]).end < block.end:
                    number += 1
                    unseen += () if begins else tags_in(source[last.end : codes[number].start], last.branch)
                last, block.is_joined = codes[number], True
                code = replace(code, end=last.end, branch=last.branch, prints=begins, unpaired=tuple(unseen))
            began_in.setdefault(block, place.name)
        length = code.end - code.start
        if is_name and code.prints:
            text = COMPUTED_NAME.ljust(length)[:length]
        elif place.name == _TAG and code.prints:
            is_apart = not is_value and (not before or _AFTER_A_WHOLE_PART.search(before))
            text = (" " if is_apart else FILLER) + FILLER * (length - 1)
            text = " " * length if is_apart and not _GOES_ON.match(source, code.end) else text
        else:
            text = (FILLER if place.name in ('"', "'") else " ") * length
        parts += source[at : code.start], text
        kept.append(code)
        at, number = code.end, number + 1
    return "".join([*parts, source[at:]]), kept


def tags_in(text: str, branch: TemplateBranch) -> list[UnseenTag]:
    found = TAG_OPENING.findall(text)
    return [UnseenTag(name, bool(slash), branch) for slash, name in found if name not in VOID_ELEMENTS]


def mask_components(text: str, components: str) -> str:
    """One that is named like an element, or as no element can be, is read as a tag whose name the code gives."""

    def masked(found: re.Match[str]) -> str:
        name = found[2]
        is_misread = (name.lower() in KNOWN or not name[0].isalpha()) and len(name) >= len(COMPUTED_NAME)
        return found[1] + (COMPUTED_NAME.rjust(len(name), "x") if is_misread else name)

    return re.sub(rf"(</?)({components})(?=[\s/>])", masked, text)
