"""Which `<template>` asks for a shadow root, and which elements can have one."""

from collections.abc import Mapping

from jsoup_nb.names import HTML, names
from jsoup_nb.strings import ascii_lower

_BUILT_IN_HOSTS = names("article aside blockquote body div footer h1 h2 h3 h4 h5 h6 header main nav p section span")
# SVG and MathML had these names before a hyphen came to mean a custom element.
_RESERVED = names(
    "annotation-xml color-profile font-face font-face-src font-face-uri font-face-format font-face-name "
    "missing-glyph"
)


def shadow_root_mode(attributes: Mapping[str, str]) -> str | None:
    """What a template with these attributes asks for: "open", "closed", or no shadow root."""
    mode = ascii_lower(attributes.get("shadowrootmode", ""))
    return mode if mode in ("open", "closed") else None


def can_be_host(name: str, namespace: str) -> bool:
    """The DOM Standard's #valid-shadow-host-name: a custom element, or one of a few plain containers."""
    is_custom = "-" in name and "a" <= name[0] <= "z" and name not in _RESERVED
    return namespace == HTML and (is_custom or name in _BUILT_IN_HOSTS)
