"""Puts a page's linked style sheets, fonts and pictures into a copy of it, so that a frame needs no network."""

from __future__ import annotations

import re
from base64 import b64encode
from collections.abc import Iterator

from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import DataNode
from jsoup_nb.parser import encoding as encodings
from jsoup_nb.urls import resolve
from jsoup_nb.views.linked_files import MOST_BYTES, File, LinkedFiles, ShowProgress

_MOST_IMPORTS = 4  # one inside another
_TEXT = r""""(?P<double>(?:[^"\\\n]|\\.)*+)"|'(?P<single>(?:[^'\\\n]|\\.)*+)'"""
_REFERENCE = re.compile(
    rf"""/\*.*?(?:\*/|\Z)|(?:(?P<imports>@import\s*+)(?:url\(\s*+)?|url\(\s*+)(?:{_TEXT}|(?P<bare>[^"'()\s;]++))"""
    r"(?:\s*+\))?(?(imports)(?P<conditions>[^;{}]*+);?)",
    re.IGNORECASE | re.DOTALL,
)
_ESCAPE = re.compile(r"\\(?:([0-9a-fA-F]{1,5})\s?|(.))")
_CHARSET = re.compile(rb'@charset "([\w-]+)"')
_OLD_FONT = re.compile(r"\.(eot|ttf|otf|woff|svg)(\?.*)?$")
_PICTURES = {"img": "src", "input": "src", "video": "poster", "image": "href"}


def is_sheet(element: Element) -> bool:
    """Also one that a script would switch on, once it has loaded."""
    rel = element.attr("rel").lower().split() if element._name == "link" else []
    is_late = "preload" in rel and element.attr("as") == "style" and element.has_attr("onload")
    is_on = "stylesheet" in rel and "alternate" not in rel and not element.has_attr("disabled")
    return element._name == "style" or is_on or is_late


class Embedding:
    def __init__(self, files: LinkedFiles, show: ShowProgress | None = None) -> None:
        self._files, self._show = files, show
        self._budget = 2 * MOST_BYTES  # a file that is used many times is embedded as many times

    def apply(self, top: Element) -> None:
        elements = [each for each, _ in top._everything() if isinstance(each, Element)]
        base, sheets = self._files.base, list(filter(is_sheet, elements))
        pictures = {each: found for each in elements if (found := self._picture(each))}
        styled = [each for each in elements if "url(" in each._attributes.get("style", "")]
        # Sheets come first, as they do most for the look; then pictures; then what the sheets name.
        own = [_import_of(each) if each._name == "link" else each.data or each.whole_text for each in sheets]
        texts = wave = [(text, base) for text in [*own, *(each.attr("style") for each in styled)]]
        for _ in range(_MOST_IMPORTS):
            urls = list(dict.fromkeys(url for text, home in wave for url in _urls(text, home, imports=True)))
            self._files.load(urls, self._show)
            wave = [(_decoded(file), file.url) for file in map(self._files.found.get, urls) if file]
            texts = texts + wave
        named = [url for text, home in texts for url in _urls(text, home, imports=False)]
        newest = {url.partition(".woff2")[0] for url in named if ".woff2" in url}
        named = [url for url in named if _OLD_FONT.sub("", url) not in newest and ".eot" not in url]
        self._files.load([*(url for _, url in pictures.values()), *named], self._show)
        for sheet, text in zip(sheets, own, strict=True):
            if sheet._name == "link":
                sheet.replace_with(sheet := Element("style").attr("media", _media_of(sheet)))
            sheet.empty().append(DataNode(self._css(text, base, ())))
        for element, (name, url) in pictures.items():
            element._attributes[name] = self._data_url(url) or element.attr(name)
        for element in styled:
            element._attributes["style"] = self._css(element.attr("style"), base, ())

    def _picture(self, element: Element) -> tuple[str, str] | None:
        """The attribute to fill, and the picture's URL: one that was saved, or else the likeliest."""
        name = _PICTURES.get(element._name, "background" if element._name != "link" else "")
        written = [element._attributes.get(name, "")]
        if element._name == "img":
            sources = (
                [each for each in element.sibling_elements if each._name == "source"]
                if element._parent and element._parent._name == "picture"
                else []
            )
            sets = [each.attr(key) for each in (element, *sources) for key in ("srcset", "data-srcset")]
            # Where a script loads it late, `src` is a placeholder.
            written = [
                element.attr("data-src"),
                *written,
                *re.findall(r"(?:^|,\s+|[wx],)([^\s,]\S*+)", ", ".join(sets)),
            ]
        urls = [
            resolve(self._files.base, each.rstrip(",")) for each in written if each and not each.startswith("data:")
        ]
        urls = [url.partition("#")[0] for url in urls if url]
        return (name, next((url for url in urls if self._files.saved(url)), urls[0])) if urls else None

    def _css(self, text: str, base: str, importers: tuple[str, ...]) -> str:
        def embedded(found: re.Match[str]) -> str:
            if not (url := _url_of(found, base)):
                return "" if found["imports"] or found[0].startswith("/*") else found[0]
            if not found["imports"]:
                return f'url("{data}")' if (data := self._data_url(url)) else found[0]
            file = self._files.found.get(url)
            if not file or url in importers or len(importers) >= _MOST_IMPORTS or not self._affords(file):
                return ""
            return _under(found["conditions"], self._css(_decoded(file), file.url, (*importers, url)))

        return _REFERENCE.sub(embedded, text)

    def _data_url(self, url: str) -> str:
        if (file := self._files.found.get(url)) is None or not self._affords(file):
            return ""
        kind = re.match(r"(image|font)/[\w.+-]+", file.content_type)  # a browser tells the others by their bytes
        return f"data:{kind[0] if kind else 'application/octet-stream'};base64,{b64encode(file.content).decode()}"

    def _affords(self, file: File) -> bool:
        self._budget -= len(file.content) + 1000
        return self._budget > 0


def _import_of(link: Element) -> str:
    address = re.sub(r'["\\\n]', lambda each: f"\\{ord(each[0]):x} ", link.attr("href").strip())
    return f'@import "{address}";'


def _media_of(link: Element) -> str:
    return "all" if link.has_attr("onload") else link.attr("media") or "all"


def _urls(text: str, base: str, imports: bool) -> Iterator[str]:
    return filter(
        None, (_url_of(each, base) for each in _REFERENCE.finditer(text) if bool(each["imports"]) == imports)
    )


def _url_of(found: re.Match[str], base: str) -> str:
    written = found["double"] or found["single"] or found["bare"] or ""
    if not written or written.startswith(("data:", "#")):
        return ""
    return resolve(base, _ESCAPE.sub(lambda each: each[2] or chr(int(each[1], 16)), written)).partition("#")[0]


def _under(conditions: str, css: str) -> str:
    """What follows the address of an `@import`: a layer, then media queries."""
    layer = re.match(r"\s*layer(?:\(([^()]*)\))?", conditions)
    media = conditions[layer.end() if layer else 0 :].strip()
    css = f"@layer {layer[1] or ''}{{{css}}}" if layer else css
    return f"@media {media}{{{css}}}" if media and not media.startswith("supports") else css


def _decoded(file: File) -> str:
    declared = _CHARSET.match(file.content)
    label = file.content_type.partition("charset=")[2].strip('" ') or (declared[1].decode() if declared else "")
    encoding = encodings.sniff(file.content, encodings.from_header(label) or "utf-8")
    return encodings.decode(file.content, encoding).removeprefix("\ufeff")
