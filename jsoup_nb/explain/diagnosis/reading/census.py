"""Where each tag name occurs in the source, as evidence of what an unclear `<` was meant to be."""

import re
from bisect import bisect_right
from functools import cached_property

# A <script that follows a quote is in a string of code, where its end tag may be disguised.
_TAG = re.compile(r"""<(?<!["'`]<(?=script))(/?)([a-zA-Z][^\s/<>]*)""")


class Census:
    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _tags(self) -> dict[str, list[tuple[int, bool]]]:
        found: dict[str, list[tuple[int, bool]]] = {}
        for tag in _TAG.finditer(self._text):
            found.setdefault(tag[2].lower(), []).append((tag.start(), bool(tag[1])))
        return found

    def spare_end_tag(self, name: str, after: int, within: int = 400) -> int | None:
        """The first end tag of that name whose start tag does not come after the offset too."""
        tags = self._tags.get(name, [])
        first = bisect_right(tags, (after, True))
        depth = 0
        for offset, is_end in tags[first : first + within]:
            depth += -1 if is_end else 1
            if depth < 0:
                return offset
        return None
