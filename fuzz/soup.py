"""Makes up markup that reaches the parser's corners. The property tests use it too."""

from random import Random
from typing import NamedTuple

import jsoup_nb as jsoup
from jsoup_nb.parser.tree.modes import MODES


class Case(NamedTuple):
    markup: str
    context: str | None = None
    scripting: bool = False

    @property
    def is_loaded(self) -> bool:
        """Does Chromium load it as a page, and not parse it for a script?"""
        return False

    def parse(self) -> jsoup.Document | jsoup.Fragment:
        if self.context is None:
            return jsoup.parse(self.markup, scripting=self.scripting)
        return jsoup.parse_fragment(self.markup, self.context, scripting=self.scripting)

    def trace(self) -> jsoup.Trace:
        return jsoup.trace(self.markup, context=self.context, scripting=self.scripting)


def _split(text: str) -> list[str]:
    return text.split("|")


# Tags that act on one another. A soup keeps to a few families, or two such tags would seldom meet.
_FAMILIES = [
    family.split()
    for family in (
        "a b i nobr font p div span button object address",
        "a b b i em p div table td",
        "p li ul dd dt dl h1 h2 pre listing form div br hr image ruby rb rt rp rtc",
        "table table caption colgroup col tbody thead tfoot tr td th form input",
        "template template tr td col caption form div script",
        "select select option option optgroup selectedcontent button datalist hr input b",
        "svg svg foreignObject desc title g clipPath a font script p",
        "math math mi mtext mglyph malignmark annotation-xml svg br",
        "html head body frameset frame noframes noscript meta link title",
        "script script style textarea title xmp iframe noembed noscript pre",
    )
]
# Not the finished tables, which gain the tags of whatever has been parsed so far.
_WITH_A_RULE = {key.lstrip("/") for mode in MODES for key in mode.rules if not key.startswith("#")}
TAGS = sorted(_WITH_A_RULE.union(*_FAMILIES, ["x-y", "o:p", "aÉ", "mar\u212a", "a\0", "feBlend", "isindex"]))
_FOREIGN_CONTEXTS = _split(
    "svg svg|svg g|svg title|svg desc|svg foreignObject|svg script|svg template|svg tr|"
    "math math|math mi|math mtext|math annotation-xml|math textarea"
)
_HTML_CONTEXTS = [
    name.lower() for name in TAGS if name.isascii() and name.isalnum() and name not in ("svg", "math")
]
CONTEXTS = _HTML_CONTEXTS + _FOREIGN_CONTEXTS

_TEXTS = _split(
    "x|y|a b| | |\n|\n\n|\t|\f|\r|\r\n|\0|\x01|\x0b|\x85|\xa0|é|\ufeff|\ufffe|😀|\U0010ffff|\ud800|x\udc00"
)
_REFERENCES = _split(
    "&|&amp;|&amp|&AMP|&lt|&not|&notin;|&notit;|&copy=|&copy1|&nGt;|&Afr;|&nope;|&NewLine;|&Tab;|&;|&#|&#x|&#;|"
    "&#10;|&#13;|&#32|&#0;|&#65x|&#X41;|&#x80;|&#x81;|&#xD800;|&#xFFFF;|&#x1F600;|&#x110000;|&#99999999999;"
)
_SYNTAX = _split("<|</|>|/>|/|=|\"|'|`|-|--|!|?|]|]]|</>|<a |<b c=|<i c='|</a |<1|</ ")
_COMMENTS = _split("<!--|-->|--!>|--!|<!-->|<!--->|<!--c-->|<!--<!-|<!--<!--|<!|<!-|<!x>|<![CDATA[|]]>|<![cdata[")
_INSTRUCTIONS = _split("<?|<?a|<?a |?>|<?a b?>|<?A-1 b>|<?_a?b?>|<?a??>|<?a:b>|<?1>|<?xml v?>|<?XML-stylesheet>")
_ESCAPES = _split("<script><!--|<!--<script>|<script |</script|</SCRIPT >|</script/>|</scrip>|-->|--|-|<|</title")
_DOCTYPES = [
    *["<!DOCTYPE html>"] * 4,
    *_split("<!doctype|<!DOCTYPE |<!DOCTYPE a | PUBLIC| system |<!doctypeHTML>|<!DOCTYPE a PUBLIC'b'|<!DOCTYPE>"),
    *_split('<!DOCTYPE a SYSTEM\'|<!DOCTYPE a SYSTEM "b"|<!DOCTYPE a PUBLIC "b" "|<!DOCTYPE html SYSTEM \'\'>'),
    *(
        f'<!DOCTYPE html PUBLIC "-//W3C//DTD {dtd}//EN"{system}>'
        for dtd in ("HTML 3.2", "HTML 4.01 Transitional", "XHTML 1.0 Frameset")
        for system in ("", " ''", ' "a"')
    ),
]
_SCRAPS = [_TEXTS, _REFERENCES, _SYNTAX, _COMMENTS, _INSTRUCTIONS, _ESCAPES, _DOCTYPES]

_TELLING_ATTRIBUTES = _split(
    "selected|selected|disabled|multiple|size=2|type=hidden|TYPE=Hidden|color=a|encoding=text/html|id=a|id=A|"
    "encoding='Application/XHTML+XML'|class='a b'|viewbox=a|definitionurl|xlink:href=a|xml:lang=a|xmlns=a|href=#a"
)
_ATTRIBUTE_NAMES = _split("id|id|ID|class|a|A|b|É|\u212a|=|a\"|'|<|@a|a:b|\0|😀|1")
_PLAIN_TEXTS = _split("x|y| |\n")

XML_SCRAPS = [
    *_split("<a>|<A>|</a>|</A>|<a/>|<p:é>|</p:é>|<a xmlns:p='1'>|<a xmlns=\"2\" p:b=\"3\"/>|<a b='1' b='2'>|[|;"),
    *_split("<?xml version='1.0'?>|<!DOCTYPE| PUBLIC | SYSTEM |<!ENTITY e 'f'>|&e;|<a xmlns:p=''>|<xml:a>|<:a>"),
    *_split("x| |\r\n|\0|😀|\ud800|&|&lt;|&copy|&#|&#x41|&#0;|<!--|-->|<!|<![CDATA[|]]>|<?|<?p |?>"),
    *_SYNTAX,
]
SELECTOR_SCRAPS = [
    *r"""p a * & | . # , > + ~ ( ) ) ) [ ] ] = ~= |= ^ \ \0 \110000 ' " /* */ 1 2n - of i é ² ٣ :: ::text ::node
    ::comment :root :blank :checked :only-child [abs:href [id .b #a :not( :has( :is( :nth-child( :eq( :lang(
    :dir( :contains( :matches( (?i) (?<a> \p{L} \Q \x{ffffff} {9""".split(),  # noqa: SIM905 - or 70 lines
    *"\0\ud800      ",
]
HTML_SCRAPS = [*(scrap for kind in _SCRAPS for scrap in kind), *_TELLING_ATTRIBUTES]


def html_case(chance: Random) -> Case:
    """A document, or a third of the time a fragment."""
    tags = [tag for _ in range(chance.randint(1, 3)) for tag in chance.choice(_FAMILIES)]
    tags += (chance.choice(TAGS) for _ in range(chance.randint(0, 4)))
    if chance.random() < 0.4:
        tags = [chance.choice(tags) for _ in range(5)]
    scraps = _PLAIN_TEXTS + [scrap for _ in range(chance.randint(0, 3)) for scrap in chance.choice(_SCRAPS)]
    share_of_tags = chance.choice([0.3, 0.7, 0.7, 0.9])
    pieces = [chance.choice(_DOCTYPES)] if chance.random() < 0.3 else []
    for _ in range(chance.randint(1, chance.choice([8, 25, 40]))):
        pieces.append(
            _tag(chance, chance.choice(tags)) if chance.random() < share_of_tags else chance.choice(scraps)
        )
    markup = "".join(pieces)
    if chance.random() < 0.1:
        markup = markup[: chance.randint(0, len(markup))]
    context = None
    if chance.random() < 1 / 3:
        related = [tag for tag in tags if tag in _HTML_CONTEXTS] or _HTML_CONTEXTS
        context = chance.choice(chance.choice([related, related, _HTML_CONTEXTS, _FOREIGN_CONTEXTS]))
    return Case(markup, context, chance.random() < 0.25)


def _tag(chance: Random, name: str) -> str:
    roll = chance.random()
    if roll < 0.7:
        return f"<{name}>" if roll < 0.45 else f"</{name}>"
    if roll < 0.82:
        return f"<{name} {chance.choice(_TELLING_ATTRIBUTES)}>"
    attributes = "".join(_attribute(chance) for _ in range(chance.randint(0, 3)))
    opening, ending = chance.choice(["<", "<", "<", "</"]), chance.choice([">", ">", "/>", " />", "\n>", "/ >"])
    return opening + chance.choice([name, name.upper()]) + attributes + ending


def _attribute(chance: Random) -> str:
    gap = chance.choice([" ", " ", " ", "\r\n", "\f", "/", ""])
    if chance.random() < 0.3:
        return gap + chance.choice(_TELLING_ATTRIBUTES)
    value = "".join(chance.choice(chance.choice(_SCRAPS[:3])) for _ in range(chance.randint(0, 2)))
    form = chance.choice(['="{}"', '="{}"', "='{}'", "={}", " = {}", ' =\t"{}"', ""])
    return gap + chance.choice(_ATTRIBUTE_NAMES) + form.format(value)


def xml_markup(chance: Random) -> str:
    return "".join(chance.choice(XML_SCRAPS) for _ in range(chance.randint(0, 20)))


def query(chance: Random) -> str:
    """A selector, or something like one. Its brackets are usually closed, so that the reading gets further."""
    text = "".join(chance.choice(SELECTOR_SCRAPS) for _ in range(chance.randint(1, 5)))
    if chance.random() < 0.1:
        return text
    return text + "]" * (text.count("[") - text.count("]")) + ")" * (text.count("(") - text.count(")"))
