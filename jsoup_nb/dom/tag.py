"""What an element's name says about it."""

from dataclasses import dataclass

from jsoup_nb.names import HTML, MATHML, SVG, VOID_ELEMENTS, names
from jsoup_nb.pickles import stored

# jsoup's list, on which its rules for `text` rest.
BLOCKS = {
    HTML: names(
        """address applet article aside blockquote body caption center col colgroup dd details dialog dir div
        dl dt fieldset figcaption figure footer form frame frameset h1 h2 h3 h4 h5 h6 head header hgroup hr
        html li link listing main marquee menu meta nav noframes noscript ol p plaintext pre script search
        section style table tbody td template tfoot th thead title tr ul"""
    ),
    MATHML: names("math"),
    SVG: names("svg feMerge feMergeNode"),
}


@stored
@dataclass(frozen=True, slots=True)
class Tag:
    """A name in a namespace, which is given by its URI."""

    name: str
    namespace: str = HTML

    @property
    def prefix(self) -> str:
        """The `dc` of `dc:title`, or ""."""
        return self.name.partition(":")[0] if ":" in self.name else ""

    @property
    def local_name(self) -> str:
        """The name without its prefix: the `title` of `dc:title`."""
        return self.name.split(":", 1)[-1]

    @property
    def is_block(self) -> bool:
        """Whether jsoup lists it as a block, like `<p>` or `<div>`, which `text` sets apart with a space."""
        return self.name in BLOCKS.get(self.namespace, ())

    @property
    def is_inline(self) -> bool:
        """Whether it is anything but a block, like `<b>` or a tag that is not known."""
        return not self.is_block

    @property
    def is_void(self) -> bool:
        """Does it have neither content nor an end tag, like `<br>`?"""
        return self.namespace == HTML and self.name in VOID_ELEMENTS

    def __str__(self) -> str:
        return self.name
