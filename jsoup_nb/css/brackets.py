"""Reads an attribute selector, where jsoup is far more lenient than CSS."""

import re
from dataclasses import replace

from jsoup_nb.css.escapes import ATTRIBUTE_NAME, IDENTIFIER, unescape
from jsoup_nb.css.reader import STRING, Reader
from jsoup_nb.css.regexes import compile_regex
from jsoup_nb.css.syntax import AttributePrefix, AttributeSelector
from jsoup_nb.strings import WHITESPACE

_OPERATOR = re.compile(r"[~|^$*!]?=")
_PREFIX_BAR = re.compile(r"\|(?!=)")
_S = r"(?:[\t\n\f\r ]+|/\*[^\]]*?\*/)*+"  # a comment stops at "]", since a bare value may hold "/*"
_QUOTED = re.compile(rf"{_S}({STRING.pattern}){_S}([iIsS]?){_S}\]", re.DOTALL)
# After a bare word only a small letter is a flag, so that jsoup's [alt=Model S] keeps its meaning.
_WORD = re.compile(rf"{_S}({IDENTIFIER.pattern}){_S}([is]?){_S}\]", re.DOTALL)


def read_attribute(reader: Reader) -> AttributePrefix | AttributeSelector:
    start = reader.at
    reader.take("[")
    reader.skip_space()
    any_prefix = reader.take("*|")
    if not any_prefix and (reader.take("*") or reader.take("^")):
        prefix = reader.match(ATTRIBUTE_NAME) if reader.query[reader.at - 1] == "^" else None
        reader.close("]", start)
        return AttributePrefix(start, reader.at, unescape(prefix[0]) if prefix else "")

    reader.match(_PREFIX_BAR)
    absolute = reader.query[reader.at : reader.at + 4].lower() == "abs:"
    reader.at += 4 * absolute
    name = _name(reader)
    if reader.match(_PREFIX_BAR):
        name += ":" + _name(reader)
    reader.skip_space()
    operator = reader.match(_OPERATOR)
    if operator:
        return _with_value(reader, AttributeSelector(start, start, name, absolute, any_prefix, operator[0]))
    if reader.peek() not in ("]", ""):
        raise reader.expected('"]" or one of = != ^= $= *= ~= |=')
    reader.close("]", start)
    return AttributeSelector(start, reader.at, name, absolute, any_prefix)


def _name(reader: Reader) -> str:
    found = reader.match(ATTRIBUTE_NAME)
    if not found:
        raise reader.expected("an attribute's name")
    return unescape(found[0])


def _with_value(reader: Reader, selector: AttributeSelector) -> AttributeSelector:
    start = reader.at
    quoted = reader.match(_QUOTED)
    if found := quoted or reader.match(_WORD):
        literal, flag = found[1][1:-1] if quoted else found[1], found[2].lower()
        if quoted or flag or selector.operator != "~=":
            return replace(
                selector, end=reader.at, value=unescape(literal), literal=literal, keeps_case=flag == "s"
            )
        start = found.start(1)
    elif selector.operator == "~=":
        literal = reader.regex_up_to("]", selector.start)
    else:
        literal = reader.text_up_to("]", selector.start)

    if selector.operator == "~=":
        pattern = compile_regex(literal, reader.query, start)
        return replace(selector, end=reader.at, value=literal, literal=literal, pattern=pattern)
    value = literal.strip(WHITESPACE) or literal
    if value.startswith(('"', "'")):
        if len(value) > 1 and value[-1] == value[0]:  # jsoup lets quotes stand inside quotes
            value = literal = value[1:-1]
        elif not STRING.match(value):
            raise reader.error("This quote is never closed.", reader.query.index(value[0], start))
    return replace(selector, end=reader.at, value=unescape(value), literal=literal)
