"""Namespaces, and the names that both the parser and the DOM must know."""

HTML = "http://www.w3.org/1999/xhtml"
SVG = "http://www.w3.org/2000/svg"
MATHML = "http://www.w3.org/1998/Math/MathML"
NAMESPACE_NAMES = {HTML: "HTML", SVG: "SVG", MATHML: "MathML"}

# An element's key is its prefix and its name, as in a dump: "p", "svg title", "math mi".
KEY_PREFIXES = {HTML: "", SVG: "svg ", MATHML: "math "}


def names(words: str) -> frozenset[str]:
    return frozenset(words.split())


CELLS = names("td th")
TABLE_SECTIONS = names("tbody tfoot thead")
VOID_ELEMENTS = names(
    "area base basefont bgsound br col embed frame hr img input keygen link meta param source track wbr"
)

# On SVG and MathML elements these attributes are in a namespace (#adjust-foreign-attributes).
NAMESPACED_ATTRIBUTES = names(
    """xlink:actuate xlink:arcrole xlink:href xlink:role xlink:show xlink:title xlink:type
    xml:lang xml:space xmlns xmlns:xlink"""
)
