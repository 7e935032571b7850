"""Parsing markup as the content of an element, as `innerHTML` does (#parsing-html-fragments)."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from jsoup_nb.exceptions import InputError
from jsoup_nb.names import HTML, KEY_PREFIXES, MATHML, SVG
from jsoup_nb.parser.sink import QuirksMode
from jsoup_nb.parser.tokenizer.raw_text import plaintext, rawtext, rcdata
from jsoup_nb.parser.tokenizer.scripts import script_data
from jsoup_nb.parser.tokens import StartTag
from jsoup_nb.parser.tree.builder import TreeBuilder, implied_tag
from jsoup_nb.parser.tree.foreign import SVG_TAG_NAMES
from jsoup_nb.parser.tree.modes import IN_TEMPLATE, phase
from jsoup_nb.parser.tree.open_elements import OpenElement
from jsoup_nb.strings import ascii_lower

_FIRST_STATE = {
    **dict.fromkeys(("title", "textarea"), rcdata),
    **dict.fromkeys(("style", "xmp", "iframe", "noembed", "noframes", "noscript"), rawtext),
    "script": script_data,
    "plaintext": plaintext,
}


@dataclass(frozen=True)
class Context:
    """All that the parser needs to know of the element around a fragment."""

    name: str
    namespace: str = HTML
    attributes: Mapping[str, str] = field(default_factory=dict)
    in_form: bool = False
    quirks_mode: QuirksMode = "no-quirks"

    @property
    def key(self) -> str:
        return KEY_PREFIXES.get(self.namespace, "") + self.name

    @classmethod
    def named(cls, key: str) -> "Context":
        tag = re.fullmatch(r"\s*<([^\s<>/]+)[^<>]*>\s*", key)  # "<tr>" means "tr"
        match ascii_lower(tag[1] if tag else key).split():
            case ["svg" as name] | ["svg", name] if _is_tag_name(name):
                return cls(SVG_TAG_NAMES.get(name, name), SVG)
            case ["math" as name] | ["math", name] if _is_tag_name(name):
                return cls(name, MATHML)
            case [name] if _is_tag_name(name):
                return cls(name, in_form=name == "form")
        raise InputError(f'A context is an Element or a name such as "td", "svg path" or "math mi", not {key!r}.')


def _is_tag_name(name: str) -> bool:
    return name[0].isalpha() and not set(name) & set("<>/")


@phase("fragment", "parsing-html-fragments")
def begin_fragment(b: TreeBuilder, context: Context) -> None:
    """The element around a fragment decides the tokenizer's first state and the first insertion mode."""
    tag = StartTag(context.name, dict(context.attributes), False, -1, -1)
    b.context = OpenElement(None, tag, context.key, context.namespace)
    b.quirks = context.quirks_mode == "quirks"
    if context.key in _FIRST_STATE and (b.scripting or context.key != "noscript"):
        b.tokenizer.switch_to(_FIRST_STATE[context.key])
    # A stand-in <html> heads the stack, but its children go to the fragment.
    stand_in = implied_tag("html")
    root = OpenElement(b.sink.create_element(stand_in, HTML, "implied"), stand_in, "html")
    root.container = b.sink.root
    b.open.push(root)
    if context.key == "template":
        b.template_modes.append(IN_TEMPLATE)
    if context.in_form:
        b.form = OpenElement(None, implied_tag("form"), "form")
    b.reset_mode()
