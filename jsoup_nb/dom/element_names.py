"""The names of the elements that HTML has, and of the common ones of SVG and MathML."""

from jsoup_nb.names import VOID_ELEMENTS, names
from jsoup_nb.parser.tree.categories import OPTIONAL_END, Scope

SKELETON = names("html head body")
FORMATTING = names("a b big code em font i nobr s small strike strong tt u")
INLINE = FORMATTING | names(
    """abbr acronym bdi bdo blink cite data del dfn ins kbd label mark meter output progress q ruby samp span
    sub sup time var"""
)
SPECIAL = frozenset(key for key in Scope.SPECIAL.value if " " not in key) | {"dialog"}
HTML_ELEMENTS = (
    SPECIAL
    | INLINE
    | VOID_ELEMENTS
    | OPTIONAL_END
    | names("audio canvas datalist legend map picture selectedcontent slot video")
)
SVG_SHAPES = names("circle ellipse image line path polygon polyline rect stop use")
KNOWN = (
    HTML_ELEMENTS
    | SVG_SHAPES
    | names(
        """svg g defs symbol text tspan desc mask pattern marker clippath filter foreignobject lineargradient
        radialgradient math mi mo mn ms mtext mrow mfrac msup msub msqrt"""
    )
)
