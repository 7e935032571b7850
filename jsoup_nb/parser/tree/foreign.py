"""What is different about SVG and MathML: the case of names, and the points where HTML comes back."""

from jsoup_nb.names import MATHML, SVG
from jsoup_nb.parser.tokens import Characters, EndOfFile, StartTag, Token
from jsoup_nb.parser.tree.categories import MATHML_TEXT_POINTS, SVG_HTML_POINTS
from jsoup_nb.parser.tree.open_elements import OpenElement
from jsoup_nb.strings import ascii_lower


def _by_lower_case(words: str) -> dict[str, str]:
    return {word.lower(): word for word in words.split()}


SVG_TAG_NAMES = _by_lower_case(
    """altGlyph altGlyphDef altGlyphItem animateColor animateMotion animateTransform clipPath feBlend
    feColorMatrix feComponentTransfer feComposite feConvolveMatrix feDiffuseLighting feDisplacementMap
    feDistantLight feDropShadow feFlood feFuncA feFuncB feFuncG feFuncR feGaussianBlur feImage feMerge
    feMergeNode feMorphology feOffset fePointLight feSpecularLighting feSpotLight feTile feTurbulence
    foreignObject glyphRef linearGradient radialGradient textPath"""
)
_ATTRIBUTE_NAMES = {
    MATHML: _by_lower_case("definitionURL"),
    SVG: _by_lower_case(
        """attributeName attributeType baseFrequency baseProfile calcMode clipPathUnits diffuseConstant
        edgeMode filterUnits glyphRef gradientTransform gradientUnits kernelMatrix kernelUnitLength keyPoints
        keySplines keyTimes lengthAdjust limitingConeAngle markerHeight markerUnits markerWidth
        maskContentUnits maskUnits numOctaves pathLength patternContentUnits patternTransform patternUnits
        pointsAtX pointsAtY pointsAtZ preserveAlpha preserveAspectRatio primitiveUnits refX refY repeatCount
        repeatDur requiredExtensions requiredFeatures specularConstant specularExponent spreadMethod
        startOffset stdDeviation stitchTiles surfaceScale systemLanguage tableValues targetX targetY
        textLength viewBox viewTarget xChannelSelector yChannelSelector zoomAndPan"""
    ),
}


def with_case_restored(tag: StartTag, namespace: str) -> StartTag:
    """The tokenizer lowers every name, but SVG and MathML have capitals (#adjust-svg-attributes)."""
    name = SVG_TAG_NAMES.get(tag.name, tag.name) if namespace == SVG else tag.name
    spelling = _ATTRIBUTE_NAMES[namespace]
    attributes = {spelling.get(key, key): value for key, value in tag.attributes.items()}
    return StartTag(name, attributes, tag.self_closing, tag._start, tag._end)


def holds_html(element: OpenElement) -> bool:
    """Is it an #html-integration-point?"""
    if element.key == "math annotation-xml":
        encoding = element.tag.attributes.get("encoding", "")
        return ascii_lower(encoding[:32]) in ("text/html", "application/xhtml+xml")
    return element.key in SVG_HTML_POINTS


def reads_as_html(element: OpenElement, token: Token) -> bool:
    """Does this foreign element leave the token to the insertion mode (#tree-construction-dispatcher)?"""
    if isinstance(token, Characters):
        return element.key in MATHML_TEXT_POINTS or holds_html(element)
    if isinstance(token, StartTag):
        if element.key in MATHML_TEXT_POINTS:
            return token.name not in ("mglyph", "malignmark")
        return holds_html(element) or (element.key == "math annotation-xml" and token.name == "svg")
    return isinstance(token, EndOfFile)
