"""Where each tag name occurs in the source, as evidence of what an unclear `<` or `>` was meant to be."""

import re
from bisect import bisect_right
from collections import Counter
from functools import cached_property

from jsoup_nb.checking.written.vocabulary import RAW_TEXT

# A <script that follows a quote is in a string of code, where its end tag may be disguised.
_OPENING = r"""<(?<!["'`]<(?=script))(/?)"""
_TAG = re.compile(rf"{_OPENING}([a-zA-Z][^\s/<>]*)")
# Nearly every page is asked about these, and most about no others.
_USUAL_NAMES = RAW_TEXT | {"svg"}
_USUAL_TAG = re.compile(rf"{_OPENING}((?ai:{'|'.join(sorted(_USUAL_NAMES))}))(?![^\s/<>])")

_Places = dict[str, list[tuple[int, bool]]]  # for a name, each offset and whether it is that of an end tag


class TagIndex:
    def __init__(self, text: str) -> None:
        self._text = text

    @cached_property
    def _tags(self) -> _Places:
        return self._places(_TAG)

    @cached_property
    def _usual_tags(self) -> _Places:
        return self._places(_USUAL_TAG)

    def _places(self, pattern: re.Pattern[str]) -> _Places:
        found: _Places = {}
        for tag in pattern.finditer(self._text):
            found.setdefault(tag[2].lower(), []).append((tag.start(), bool(tag[1])))
        return found

    @cached_property
    def unclosed(self) -> Counter[str]:
        """For each name, how many more start tags than end tags there are."""
        return Counter({name: sum(1 - 2 * is_end for _, is_end in tags) for name, tags in self._tags.items()})

    def spare_end_tag(self, name: str, after: int, within: int = 400) -> int | None:
        """The first end tag of that name whose start tag does not come after the offset too."""
        tags = (self._usual_tags if name in _USUAL_NAMES else self._tags).get(name, [])
        first = bisect_right(tags, (after, True))
        depth = 0
        for offset, is_end in tags[first : first + within]:
            depth += -1 if is_end else 1
            if depth < 0:
                return offset
        return None
