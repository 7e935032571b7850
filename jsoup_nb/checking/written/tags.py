"""A `<` that begins no well-formed tag: is it a tag with a typo, or text?"""

import re

from jsoup_nb.checking.written.attributes import AttributeReader
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.reading import Reading
from jsoup_nb.checking.written.typos import TypoKind
from jsoup_nb.checking.written.vocabulary import ATTRIBUTES, MAY_OMIT_END, ODD_SPACES, RAW_TEXT, ZERO_WIDTH
from jsoup_nb.dom.element_names import KNOWN, SKELETON
from jsoup_nb.names import VOID_ELEMENTS

_NAME = re.compile(rf"""<[{ZERO_WIDTH}]*(/?)[{ZERO_WIDTH}]*([a-zA-Z][^\t\n\f {ODD_SPACES}/\\<>="']*)""")
_UNSEEN = re.compile(f"[{ZERO_WIDTH}]")
_MORE_BEFORE_NAME = re.compile(
    r"""<(\s*(?:[/\\]{1,2}<?|/?[(.,;:|7?])\s*|\s+)([a-zA-Z][-\w]*)(?=\s*/?>|\s+[-\w]+=["'])"""
)
_END_TAG_REST = re.compile(
    rf"""[\s{ZERO_WIDTH}]*>|(\s*[/\\"'.,;?]|(?:[\t ]+[-\w:]+(?:=(?:"[^"<>]*"|[^\s<>]+))?){{1,6}})\s*>"""
)
_DOUBLED = re.compile(r"(?<!<)<<(/?)([a-zA-Z][-\w]*)[\s/>]")
_THEN_A_BRACKET = re.compile(r"[^>]*>(?:>|&gt)", re.IGNORECASE)
_CUT_OFF = re.compile(r"([^<>\n]*?)[\t ]*(?:\.\.\.|…|&hellip;)?\s*(?:<|\Z)")
_MAY_BE_MENTION = re.compile(r"(</(?:code|kbd|samp|tt)>)|( (?:tag|element)s?\b)|[,.]? [a-z]", re.IGNORECASE)
_AFTER_A_WORD = re.compile(r"(?<=[a-zA-Z,] )")
_BLANK = re.compile("[\t ]*")
_LONGEST_NAME = 15


def is_only_mentioned(reading: Reading, tag: WrittenNode) -> bool:
    """As in `<code><div></code>` or "the <script> tag"."""
    text = reading.text
    sequel = _MAY_BE_MENTION.match(text, tag.end)
    if not sequel or tag.name in VOID_ELEMENTS:
        return False
    if sequel[1]:
        return text.endswith(sequel[1].replace("/", ""), 0, tag.start)
    if not _AFTER_A_WORD.match(text, tag.start) or tag.name in MAY_OMIT_END | SKELETON:
        return False  # with no end tag, these last may still be meant as tags
    return bool(sequel[2] or tag.name in RAW_TEXT) and reading.index.spare_end_tag(tag.name, tag.start) is None


def read_irregular(reading: Reading, at: int) -> WrittenNode | None:
    text, node = reading.text, None
    if found := _NAME.match(text, at):
        node = _end_tag(reading, found) if found[1] else _start_tag(reading, found)
    elif (found := _MORE_BEFORE_NAME.match(text, at)) and found[2].lower() in KNOWN:
        node = _with_more_before_name(reading, found)
    elif not reading.is_all_of_an_element(at, at + 1):
        node = _spare_bracket(reading, at)
    if node is None:
        reading.note(TypoKind.BARE_LESS_THAN, at, at + 1, "&lt;")
    elif node.name:
        reading.irregular_tags.append(node)
    return node


def _spare_bracket(reading: Reading, at: int) -> WrittenNode | None:
    """The first `<` of `<<b>`, or one that hangs on after a tag at the end of a line."""
    text, kind = reading.text, TypoKind.REMAINS_OF_A_TAG
    if doubled := _DOUBLED.match(text, at):
        end_tag = None if doubled[1] else reading.index.spare_end_tag(doubled[2].lower(), at + 1, 40)
        if (end_tag and _THEN_A_BRACKET.match(text, end_tag, end_tag + 60)) or reading.shows_code:
            return None  # brackets around an element, as in <<a>me@example.org</a>>
        kind = TypoKind.DOUBLED_BRACKET
    elif not (reading.tag_before(at) and reading.layout.ends_line(at + 1)) or reading.shows_code:
        return None
    remains = reading.node("remains", at, at + 1)
    reading.note(kind, at, at + 1, "", remains)
    return remains


def _start_tag(reading: Reading, found: re.Match[str]) -> WrittenNode | None:
    text, start, name = reading.text, found.start(), _UNSEEN.sub("", found[2]).lower()
    is_closed, name_end = reading.index.spare_end_tag(name, start) is not None, found.end()
    if name not in KNOWN and not is_closed and (glued := _name_run_on(reading, found, name)):
        name, is_closed, name_end = glued, True, found.start(2) + len(glued)
    tag = reading.node("start", start, name_end, name)
    reader = AttributeReader(reading, tag)
    reader.read()
    is_unfinished = not reader.is_finished or (reader.has_junk and _runs_into_content(reader))
    is_tag = (
        is_closed or name in VOID_ELEMENTS | SKELETON or (name in MAY_OMIT_END and not text[start - 1].isalnum())
    )
    if is_unfinished and (not is_tag or name in VOID_ELEMENTS) and (cut := _cut_off(reading, tag, reader)):
        return cut
    has_quotes = any(each.quote for each in [each for each in tag.attributes if each.value is not None][:1])
    if not (is_tag or has_quotes or (not is_unfinished and (name in KNOWN or _UNSEEN.search(found[0])))):
        return None
    tag.end = _meant_end(reading, start, reader.credible_end) if is_unfinished else reader.at
    tag.attributes = [each for each in tag.attributes if each.start < tag.end]
    written = text[name_end : tag.end].removesuffix(">")
    is_in_value = bool(tag.attributes) and tag.attributes[-1].end == name_end + len(written)
    tag.attribute_text, tag.self_closed = (
        written.removesuffix("/").strip(),
        written.endswith("/") and not is_in_value,
    )
    if name_end < found.end() and text.startswith("=", found.end()):
        reading.note(TypoKind.NO_SPACE, name_end, name_end, " ", tag)
    reading.typos += [typo for typo in reader.typos if (typo.attribute or typo).start < tag.end]
    if is_unfinished:
        reading.note(TypoKind.NO_CLOSING_BRACKET, tag.end, tag.end, ">", tag)
    return tag


def _meant_end(reading: Reading, start: int, end: int) -> int:
    """Code that is all the rest of the line most likely prints attributes."""
    end = max(end, reading.template.past_blocks(end, start))
    blank = _BLANK.match(reading.text, end).end()  # type: ignore[union-attr]
    codes = reading.template.codes_in(end, blank)
    if codes and reading.layout.ends_line(codes[-1].end) and codes[-1].branch is reading.template.branch_at(start):
        return codes[-1].end
    return end


def _name_run_on(reading: Reading, found: re.Match[str], written: str) -> str | None:
    """The name may run on into what follows it, as in `<bbold</b>` or `<ahref="x">`."""
    lengths = range(min(len(written) - 1, _LONGEST_NAME), 0, -1)
    names = [written[:length] for length in lengths if written[:length] in KNOWN]
    closed = (name for name in names if reading.index.spare_end_tag(name, found.start(), 40))
    void = (name for name in names if name in VOID_ELEMENTS and reading.text.startswith("=", found.end()))
    return next(closed, None) or next(void, None)


def _runs_into_content(reader: AttributeReader) -> bool:
    """A > was found, but is it one of the element's own text or code?"""
    junk = reader.text[reader.credible_end : reader.at]
    is_long = len(junk.split()) > 1 and (reader.tag.name in RAW_TEXT or "\n" in junk)
    return is_long and not junk.rstrip("/> ").endswith('"')


def _cut_off(reading: Reading, tag: WrittenNode, reader: AttributeReader) -> WrittenNode | None:
    """An excerpt that ends in the middle of a start tag, as in `<a hre`, has lost the whole element."""
    rest = _CUT_OFF.match(reading.text, tag.start + 1, tag.start + 2000)
    if tag.name not in KNOWN or not tag.attributes or not rest:
        return None
    attributes = [each for each in tag.attributes if each.start < rest.end(1)]
    if not attributes or any(each.value is None and each.name not in ATTRIBUTES for each in attributes[:-1]):
        return None
    last = attributes[-1]
    is_in_value = any(typo.kind is TypoKind.UNCLOSED_QUOTE for typo in reader.typos)
    is_in_name = last.value is None and any(
        name.startswith(last.name.rstrip(".…")) for name in ATTRIBUTES - {last.name}
    )
    if not is_in_value and not is_in_name and (last.value is None or tag.name in VOID_ELEMENTS):
        return None
    remains = reading.node("remains", tag.start, rest.end(1))
    reading.note(TypoKind.CUT_OFF_TAG, remains.start, remains.end, "", remains)
    return remains


def _end_tag(reading: Reading, found: re.Match[str]) -> WrittenNode | None:
    name, rest = _UNSEEN.sub("", found[2]).lower(), _END_TAG_REST.match(reading.text, found.end())
    if rest:
        tag = reading.node("end", found.start(), rest.end(), name)
        if rest[1]:
            reading.note(TypoKind.IN_AN_END_TAG, *rest.span(1), "", tag)
        return tag
    beginnings = [name[:length] for length in range(min(len(name), 60), 0, -1)]
    name = next((each for each in beginnings if reading.open_names[each] > 0), name if name in KNOWN else "")
    if not name:
        return None
    tag = reading.node("end", found.start(), found.start(2) + len(name), name)
    reading.note(TypoKind.NO_CLOSING_BRACKET, tag.end, tag.end, ">", tag)
    return tag


def _with_more_before_name(reading: Reading, found: re.Match[str]) -> WrittenNode | None:
    start, name, mark = found.start(), found[2].lower(), found[1].strip()
    is_end = bool(mark) and (mark[0] in "/\\" or reading.index.unclosed[name] > 0 or reading.open_names[name] > 0)
    if not is_end and name not in VOID_ELEMENTS and reading.index.spare_end_tag(name, start) is None:
        return None
    tag = reading.node("end" if is_end else "start", start, found.end(), name)
    reader = AttributeReader(reading, tag)
    reader.read()
    if not reader.is_finished:
        return None
    tag.attribute_text, tag.end = reading.text[tag.end : reader.at - 1], reader.at
    tag.self_closed = not is_end and reading.text.startswith("/>", tag.end - 2)
    reading.note(TypoKind.BEFORE_THE_NAME, *found.span(1), "/" if is_end else "", tag)
    return tag
