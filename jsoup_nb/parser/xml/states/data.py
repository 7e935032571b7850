"""The data state, where every document begins, and its shortcut for well-formed tags."""

import re
from sys import intern

from jsoup_nb.parser.tokenizer.machine import Next, Tokenizer, run_until
from jsoup_nb.parser.tokens import Characters, EndTag, StartTag
from jsoup_nb.parser.xml.codes import Error
from jsoup_nb.parser.xml.machine import XmlTokenizer, state
from jsoup_nb.parser.xml.states.references import begin_reference
from jsoup_nb.parser.xml.states.tags import tag_open

_TEXT = run_until("<&")
_CDATA_END = re.compile(r"\]\]>")


@state("data", "syntax")
def data(t: XmlTokenizer) -> Next:
    """Between tags everything is text, in every element alike, until a `<` begins markup or an `&` a reference."""
    if t.take(_TEXT):
        for match in _CDATA_END.finditer(t.stream, t.mark, t.pos):
            t.error(Error.CDATA_END_IN_TEXT, at=match.start())
        t.emit_read()
        return t.data
    match t.next_char():
        case "<":
            return tag_open
        case "&":
            return begin_reference(t, return_to=t.data)
    return t.end_of_file()


# Tags on which the states would raise no error and decode no reference.
_NAME = "[a-zA-Z_:][-a-zA-Z0-9_:.]*+"
_TEXT_THEN_TAG = re.compile(
    rf"""([^<&]*+)
    (?: </ ({_NAME}) >
      | < ({_NAME}) ((?: [\t\n ]++ {_NAME} = (?: "[^"<&]*+" | '[^'<&]*+' ) )*+) [\t\n ]*+ (/?) >
    )?""",
    re.VERBOSE,
)
_ATTRIBUTE = re.compile(rf"""({_NAME})=(?:"([^"]*)"|'([^']*)')""")


def data_with_whole_tags(t: Tokenizer) -> Next:
    """Replaces the data state in a parse that is not traced.

    Differs: one match reads a well-formed tag, and gives the token that the tag states would have built.
    Everything else is left to them.
    """
    stream, emit, pos = t.stream, t.emit, t.pos
    while (match := _TEXT_THEN_TAG.match(stream, pos)) and "]]>" not in match[1]:
        text, end_name, start_name, written, slash = match.groups()
        if text:
            start, pos = pos, pos + len(text)
            emit(Characters(text, start, pos))
        if end_name:
            start, pos = pos, match.end()
            emit(EndTag(end_name, start, pos))
        elif start_name and (attributes := _attributes(written) if written else {}) is not None:
            start, pos = pos, match.end()
            emit(StartTag(intern(start_name), attributes, slash == "/", start, pos))
        else:
            break
    t.pos = t.mark = pos
    return data


def _attributes(written: str) -> dict[str, str] | None:
    """None if a name is repeated, which is an error for the states to report."""
    found = _ATTRIBUTE.findall(written)
    attributes = {intern(name): double_quoted or single_quoted for name, double_quoted, single_quoted in found}
    return attributes if len(attributes) == len(found) else None
