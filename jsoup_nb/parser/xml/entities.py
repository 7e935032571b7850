"""Which entities a document has, and what they stand for. Nothing outside the document is ever loaded."""

import re
import sys
from html import unescape
from html.entities import html5

from jsoup_nb.exceptions import InputError
from jsoup_nb.limits import Limits, entities_multiplied, entity_text_allowed
from jsoup_nb.parser.xml.codes import is_allowed, is_name

PREDEFINED = {"lt": "<", "gt": ">", "amp": "&", "apos": "'", "quot": '"'}

# In an internal subset, brackets and keywords inside these mean nothing.
OPAQUE = r""" "[^"]*+"? | '[^']*+'? | <!--.*?(?:-->|\Z) | <\?.*?(?:\?>|\Z) """
_IN_SUBSET = re.compile(
    rf"""<!ENTITY \s++ (?P<name>[^\s%"'<>]++) \s*+ (?P<value>"[^"]*+"|'[^']*+')?
    | (?P<parameter>%[^\s%;"'<>]++;)
    | {OPAQUE}""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)
_REFERENCE = re.compile(r"&([^\s&#;<]++);")
# Text and tags, whose values may hold anything, or else something in which `&` begins no reference.
_STRETCH = re.compile(
    r"""<!--.*?(?:-->|\Z) | <!\[CDATA\[.*?(?:]]>|\Z) | <\?.*?(?:\?>|\Z)
    | (?P<read> (?: [^<]++ | <[^\s!?<>] (?: [^<>=]++ | =\s*+ (?:"[^"]*+"|'[^']*+')? )*+ )++ )""",
    re.VERBOSE | re.DOTALL,
)
_CHARACTER_REFERENCE = re.compile("&#(?:0*+([0-9]{1,7})|x0*+([0-9a-fA-F]{1,6}));")
_DEEPEST = 20  # entities inside entities


class Entities:
    def __init__(self) -> None:
        self.standalone = False
        self._values: dict[str, str | None] = {}  # None for one that is in another file
        self._more_elsewhere = False

    def declare(self, internal_subset: str, *, has_dtd: bool) -> None:
        self._more_elsewhere |= has_dtd
        for match in _IN_SUBSET.finditer(internal_subset):
            if match["name"]:
                self._values.setdefault(match["name"], match["value"] and match["value"][1:-1])
            elif match["parameter"]:
                self._more_elsewhere = True

    def may_be_declared(self, name: str) -> bool:
        """A DTD that we do not read might declare any name (#wf-entdeclared)."""
        return name in PREDEFINED or name in self._values or (self._more_elsewhere and not self.standalone)

    def character_for(self, name: str) -> str | None:
        """HTML's meaning of the name, unless the document gives it another."""
        if name in PREDEFINED:
            return PREDEFINED[name]
        character = html5.get(name + ";")
        if character and name in self._values:
            value = self._values[name]
            return character if value and len(value) < 30 and unescape(value) == character else None
        return character

    def kept_as_text(self, content: str) -> str | None:
        """The first name that is rightly used in the content, but that the parser has no character for."""
        names = (name for read in _STRETCH.findall(content) for name in _REFERENCE.findall(read))
        kept = (name for name in names if self.may_be_declared(name) and not self.character_for(name))
        return next(filter(is_name, kept), None)

    def has_value(self, name: str) -> bool:
        return name not in PREDEFINED and self._values.get(name) is not None

    def expanded(self, content: str, limits: Limits, length: int) -> str:
        """With each entity's value in place of its references. `length` is that of the whole document."""
        texts = {name: _replacement(value or "") for name, value in self._values.items() if self.has_value(name)}
        left = entity_text_allowed(limits, length)

        def text_for(match: re.Match[str]) -> str:
            nonlocal left
            if (text := texts.get(match[1])) is None:
                return match[0]
            if (left := left - len(text) - 1) < 0:
                raise entities_multiplied(limits, length)
            return text

        for _ in range(_DEEPEST + 1):
            left_before = left
            content = _STRETCH.sub(lambda each: _REFERENCE.sub(text_for, each[0]) if each[1] else each[0], content)
            if left == left_before:
                return content
        raise InputError(f"An entity refers to itself, or entities lie more than {_DEEPEST} deep in one another.")


def _replacement(value: str) -> str:
    """Numbers are read first, so `&#60;` begins a tag (#intern-replacement). A quote must not end an attribute."""
    text = _CHARACTER_REFERENCE.sub(_character, value)
    return text if "<" in text else text.replace('"', "&quot;").replace("'", "&apos;")


def _character(reference: re.Match[str]) -> str:
    number = int(reference[1]) if reference[1] else int(reference[2], 16)
    can_be_written = number <= sys.maxunicode and is_allowed(chr(number)) and chr(number) != "\r"
    return chr(number) if can_be_written else reference[0]
