"""A tree's elements in a list, since a page is searched many times and a list is much quicker than a walk."""

from typing import Any

from jsoup_nb.css.walks import search
from jsoup_nb.dom.caches.memo import Memo


def _listed(top: Any) -> list[Any]:
    return list(search(top))


ELEMENTS = Memo(_listed)  # to be forgotten when any node is linked or unlinked
