"""Which entities a document has. Declarations are read only for their names: nothing is loaded or expanded."""

import re
from html import unescape
from html.entities import html5

from jsoup_nb.parser.tokens import Doctype

PREDEFINED = {"lt": "<", "gt": ">", "amp": "&", "apos": "'", "quot": '"'}

# In an internal subset, brackets and keywords inside these mean nothing.
OPAQUE = r""" "[^"]*+"? | '[^']*+'? | <!--.*?(?:-->|\Z) | <\?.*?(?:\?>|\Z) """
_IN_SUBSET = re.compile(
    rf"""<!ENTITY \s++ (?P<name>[^\s%"'<>]++) \s*+ (?P<value>"[^"]*+"|'[^']*+')?
    | (?P<parameter>%[^\s%;"'<>]++;)
    | {OPAQUE}""",
    re.VERBOSE | re.DOTALL | re.ASCII,
)


class Entities:
    def __init__(self) -> None:
        self.standalone = False
        self._values: dict[str, str] = {}
        self._more_elsewhere = False

    def declare(self, doctype: Doctype) -> None:
        self._more_elsewhere |= doctype.system_id is not None
        for match in _IN_SUBSET.finditer(doctype.internal_subset or ""):
            if match["name"]:
                self._values.setdefault(match["name"], (match["value"] or "")[1:-1])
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
            return character if len(value) < 30 and unescape(value) == character else None
        return character
