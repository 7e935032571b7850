"""Where fields are looked for: a whole page, or the part of it that a nested model stands for."""

import json
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from jsoup_nb.crawling.request import Request
from jsoup_nb.dom.document import Document
from jsoup_nb.dom.element import Element
from jsoup_nb.net.response import Response


class PageBody:
    """Reads a page as a tree or as JSON, whichever its fields ask for, and once."""

    def __init__(self, source: Response | Element) -> None:
        self._source = source

    @cached_property
    def element(self) -> Element:
        return self._source.parse() if isinstance(self._source, Response) else self._source

    @cached_property
    def encoding(self) -> str | None:
        if isinstance(self._source, Response):
            return self._source.encoding
        return root.encoding if isinstance(root := self._source.root, Document) else None

    @cached_property
    def json(self) -> Any:
        return self._source.json() if isinstance(self._source, Response) else json.loads(self._source.whole_text)


@dataclass(frozen=True)
class FieldScope:
    body: PageBody
    url: str
    params: dict[str, str]
    request: Request | None
    clicked: list[str] = field(default_factory=list)  # shared with the scopes inside this one
    inner_element: Element | None = None
    inner_siblings: tuple[Element, ...] = ()  # the rest of an item that takes several elements
    inner_json: tuple[Any] | None = None

    @property
    def element(self) -> Element:
        return self.inner_element or self.body.element

    @property
    def json(self) -> Any:
        return self.inner_json[0] if self.inner_json else self.body.json
