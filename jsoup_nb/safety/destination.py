"""Foresees how a parser will read an element under the ancestors that cleaning has left it."""

from collections.abc import Callable
from dataclasses import dataclass

from jsoup_nb.dom.element import Element
from jsoup_nb.names import HTML, KEY_PREFIXES, MATHML, SVG, names
from jsoup_nb.parser.tree.categories import MATHML_TEXT_POINTS, SVG_HTML_POINTS
from jsoup_nb.strings import ascii_lower

# Under these, parsers disagree on whether <style> and its kin hold raw text: by whether scripts run, by the
# parser's age, or by the namespace that the element lands in.
_DISPUTED = names("math noscript select svg template")
_LANGUAGES = {HTML: "HTML", SVG: "SVG", MATHML: "MathML"}

# The parents that a table's parts need. The parser implies the first if it is missing.
_TABLE_PARENTS = {
    **dict.fromkeys(("td", "th"), ("tr",)),
    "tr": ("tbody", "thead", "tfoot"),
    "col": ("colgroup",),
    **dict.fromkeys(("caption", "colgroup", "tbody", "tfoot", "thead"), ("table",)),
}


@dataclass(slots=True)
class Destination:
    """Where kept nodes go."""

    parent: Element
    disputed_in: str = ""  # the nearest of `_DISPUTED` around it
    in_noscript: bool = False
    stands_for: str = ""  # a template takes the place of the parent that its first table part needs

    def inside(self, element: Element) -> "Destination":
        name = element._name
        if name in _TABLE_PARENTS and self._is_template and not self.stands_for:
            self.stands_for = _TABLE_PARENTS[name][0]
        disputed_in = name if name in _DISPUTED else self.disputed_in
        return Destination(element.content or element, disputed_in, self.in_noscript or name == "noscript")

    def namespace_for(self, tag: str) -> str:
        """The namespace that a start tag written here gets (#tree-construction-dispatcher)."""
        if self.parent._namespace != HTML and not self._reads_as_html(tag):
            return self.parent._namespace
        return SVG if tag == "svg" else MATHML if tag == "math" else HTML

    def objection(self, tag: str, namespace: str, is_safe_tag: Callable[[str], bool]) -> str:
        """Why an allowed element cannot be written here, or "" if it can."""
        here = self.namespace_for(tag)
        was = namespace if namespace in _LANGUAGES else here  # XML has other namespaces, or none
        if was != here and (tag, here) != ("a", HTML):  # a link is a link in any of them
            return f"Without the element around it, this {_LANGUAGES[was]} would be read as {_LANGUAGES[here]}."
        if tag == "noscript" and self.in_noscript:
            return "Where scripts run, its end tag would close the <noscript> around it."
        if tag == "plaintext" and here == HTML:
            return "It has no end tag, so it would swallow the rest of the page."
        if here == HTML and tag in _TABLE_PARENTS and not self._takes_table_part(tag, is_safe_tag):
            return f"It cannot stand without a <{_TABLE_PARENTS[tag][0]}> around it."
        return ""

    @property
    def _is_template(self) -> bool:
        return self.parent._is_root and self.parent._above is not None

    def _reads_as_html(self, tag: str) -> bool:
        key = KEY_PREFIXES[self.parent._namespace] + self.parent._name
        if key in MATHML_TEXT_POINTS:
            return tag not in ("mglyph", "malignmark")
        if key == "math annotation-xml":
            encoding = ascii_lower(self.parent._attributes.get("encoding", "")[:32])
            return tag == "svg" or encoding in ("text/html", "application/xhtml+xml")
        return key in SVG_HTML_POINTS

    def _takes_table_part(self, tag: str, is_safe_tag: Callable[[str], bool]) -> bool:
        if self._is_template and not self.stands_for:
            return True
        while (self.stands_for or self.parent._name) not in _TABLE_PARENTS[tag]:
            tag = _TABLE_PARENTS[tag][0]
            if tag == "table" or not is_safe_tag(tag):
                return False
        return True
