"""Tells a departure in sentences. Lines and columns are those of the serialised markup."""

from jsoup_nb.comparing.round_trips.departure import Cause, Departure
from jsoup_nb.comparing.round_trips.saving import SavedPiece
from jsoup_nb.comparing.round_trips.second_parse import SecondParse
from jsoup_nb.dom.element import Element
from jsoup_nb.explain.provenance.story import _ADOPTION_PHASES, Story
from jsoup_nb.names import NAMESPACE_NAMES, names
from jsoup_nb.parser.tokens import StartTag
from jsoup_nb.strings import capitalised, excerpt
from jsoup_nb.tracing.naming import name_of

# These close a paragraph, but the sentences of their rules tell of other things.
_ALSO_BLOCKS = names("pre listing xmp plaintext form li dd dt")

# {piece} is the part of the first tree, {node} the node of the second parse, and {name} the name concerned.
_SENTENCES = {
    Cause.LEADING_NEWLINE: (
        "The text in {node} begins with a line break. The parser drops a line break straight after that start "
        "tag, and the serialiser writes no extra one, so each round trip loses one."
    ),
    Cause.CARRIAGE_RETURN: (
        "{Piece} holds a carriage return, which the serialiser writes as it is. Before parsing, each carriage "
        "return, alone or followed by a line feed, is turned into one line feed."
    ),
    Cause.NULL_CHARACTER: (
        "{Piece} holds a NUL character, which the serialiser writes as it is. The parser drops a NUL, or "
        "replaces it with U+FFFD."
    ),
    Cause.SPACE_IN_ATTRIBUTE: (
        'The attribute "{name}" of {piece} holds a tab or a line break, which the serialiser writes as it is. '
        "In an attribute's value, XML reads each as a space."
    ),
    Cause.EMPTY_TEXT: "The tree has an empty text node. Nothing is written for it, so the parser makes none.",
    Cause.ADJACENT_TEXT: (
        "{Piece} comes straight after another text node. Nothing is written between the two, so the parser "
        "cannot tell them apart."
    ),
    Cause.END_TAG_IN_RAW_TEXT: (
        "The text in {node} holds that element's own end tag. Raw text is written with nothing escaped, so the "
        "element ends there, and the rest is read as markup."
    ),
    Cause.ESCAPED_IN_RAW_TEXT: (
        "{Piece} is written with character references, such as &amp; for &. But the content of {node} is read "
        "as raw text{scripting}, where references are not decoded."
    ),
    Cause.NOSCRIPT_IN_TEMPLATE: (
        "Scripts never run in a template's content, so the serialiser escapes the text of {node}. But with "
        "scripting on the parser reads it as raw text, where references such as &lt; are not decoded."
    ),
    Cause.RAW_TEXT_AS_MARKUP: (
        "{Piece} is raw text, so it is written with nothing escaped. But the content of {node} is not read as "
        "raw text{scripting}, so a < or an & in it has a meaning."
    ),
    Cause.MARKUP_IN_RAW_TEXT: (
        "{Piece} is written inside {node}, whose content is read as text{scripting}. Tags and comments mean "
        "nothing there."
    ),
    Cause.PLAINTEXT: (
        "The serialiser writes an end tag for {node}, but nothing ends a <plaintext>. That end tag and all that "
        "follows it are read as text."
    ),
    Cause.UNENDED_SCRIPT: (
        "The text in {node} has <!-- and then <script, with nothing to end them. After those two, the parser "
        "takes {piece} for part of the script."
    ),
    Cause.VOID_WITH_CHILDREN: (
        "{Piece} has children, but it is a void element. The serialiser writes only its start tag, so they "
        "are lost."
    ),
    Cause.ENDED_EARLY: (
        "{Piece} holds the characters that end one. Nothing can be escaped in there, so it ends at them."
    ),
    Cause.SPLIT_CDATA: "{Piece} holds ]]>, which would end it, so the serialiser writes it as several sections.",
    Cause.CDATA_IN_HTML: "{Piece} is not kept: an HTML tree has no such nodes, so its content is written as text.",
    Cause.DOCTYPE_IDENTIFIERS: (
        "The serialiser writes only the name of {piece}, so its public and system identifiers are lost."
    ),
    Cause.NAME_CASE: (
        'The case of the name "{name}" in {piece} is not kept. The HTML parser puts names in lower case, and '
        "gives capitals only to the SVG and MathML names that it knows."
    ),
    Cause.UNREADABLE_NAME: 'The name "{name}" in {piece} is written as it is, but {names}.',
    Cause.SHADOW_ROOT_AS_TEMPLATE: (
        "{Piece} is written as a <template shadowrootmode>. That becomes a shadow root again only with "
        "shadow_roots=True, and inside an element that can be a host."
    ),
    Cause.TEMPLATE_AS_SHADOW_ROOT: (
        "{Piece} has a shadowrootmode, so with shadow_roots=True it becomes the shadow root of its parent."
    ),
    Cause.FOSTERED: (
        "{Piece} is written directly inside {node}. Outside its cells a table holds only its own parts, so the "
        "parser moves it out (foster parenting)."
    ),
    Cause.BACK_IN_HEAD: "{Piece} comes between the head and the body, so the parser puts it back into {node}.",
    Cause.RENAMED: "{Piece} is read as <img>: in HTML, the parser takes <image> for an old misspelling.",
    Cause.SELECTED_CONTENT: (
        "The parser fills {node} with a copy of the chosen option. The serialiser writes its content out as well, "
        "so the second parse adds that to the copy."
    ),
}
# What stands beside the piece and beside the node in the markup. A place with no label is not shown.
_LABELS = {
    Cause.LEADING_NEWLINE: ("", "drops the line break after it"),
    Cause.CARRIAGE_RETURN: ("holds a carriage return", ""),
    Cause.NULL_CHARACTER: ("holds a NUL", ""),
    Cause.EMPTY_TEXT: ("", ""),
    Cause.ADJACENT_TEXT: ("follows another text", ""),
    Cause.VOID_WITH_CHILDREN: ("is written without its children", ""),
    Cause.DOCTYPE_IDENTIFIERS: ("is written without its identifiers", ""),
    Cause.FOSTERED: ("is moved out", "cannot hold it"),
    **dict.fromkeys((Cause.PLAINTEXT, Cause.UNENDED_SCRIPT, Cause.MARKUP_IN_RAW_TEXT), ("is read as text", "")),
}


def sentences(departure: Departure, second: SecondParse) -> list[str]:
    cause, piece, step, number, _ = departure
    words = second.words
    if piece is None or cause is Cause.ADDED:
        story = Story(second.history, number)
        story.words = words  # so that the places which it points to are kept
        return story.making().sentences()
    match cause:
        case Cause.IGNORED:
            return [f"{capitalised(words.token_of(step, 'makes no node'))} makes no node.", words.rule(step)]
        case Cause.CLOSED_EARLY:
            return _closed_early(departure, piece, second)
        case Cause.UNNESTED:
            tag, block = words.token_of(step, "ends the open one"), words.node(number, "is moved out of it")
            told = f"{capitalised(tag)} is inside another of its kind, so {block} is moved out of that one."
            return [told, words.rule(rule_step(step, second))]
        case Cause.LEFT_OPEN:
            tag = _named(piece, second, "does not close it")
            told = f"{capitalised(tag)} does not close {words.node(number)}, so what follows goes inside it."
            return [told, words.rule(step)]
        case Cause.NAMESPACE:
            return _namespace(departure, piece, second)
    return [_filled(departure, piece, second)]


def rule_step(step: int, second: SecondParse) -> int:
    """The adoption agency only carries out what the rule before it decided."""
    while second.log.action[step] in _ADOPTION_PHASES:
        step -= 1
    return step


def _named(piece: SavedPiece, second: SecondParse, label: str) -> str:
    place = second.words.point(piece.start, piece.end, label)
    if piece.is_end_tag:
        return f"{excerpt(piece.markup)} at {place}"
    return f"the {name_of(piece.node).noun} at {place}"


def _filled(departure: Departure, piece: SavedPiece, second: SecondParse) -> str:
    number, job = departure.number, second.log.job
    piece_label, node_label = _LABELS.get(departure.cause, ("is read differently", ""))
    subject = _named(piece, second, piece_label)
    node = second.words.node(number, node_label) if number >= 0 else ""
    if number == 0 and job.context:
        node = f"the <{excerpt(job.context.name)}> around the fragment"
    is_noscript = second.html_name(number) == "noscript"
    return _SENTENCES[departure.cause].format(
        piece=subject,
        Piece=capitalised(subject),
        node=node,
        name=excerpt(departure.name),
        scripting=f" when scripting is {'on' if job.scripting else 'off'}" if is_noscript else "",
        names="it is not a name in XML" if job.xml else "in HTML only an ASCII letter can begin a tag's name",
    )


def _closed_early(departure: Departure, piece: SavedPiece, second: SecondParse) -> list[str]:
    words, step, number = second.words, departure.step, departure.number
    history = second.history
    while history.closing_steps.get(history.parents[number]) == step:  # the rule is about the outermost
        number = history.parents[number]
    token, parent = history.token(step), words.node(number, "is closed early")
    rule = words.rule(rule_step(step, second))
    if second.html_name(number) == "p" and isinstance(token, StartTag) and token.name in _ALSO_BLOCKS:
        rule = f"A paragraph cannot contain {token}, so any open <p> is closed first."
    if token._start == piece.start:
        subject = capitalised(_named(piece, second, "closes it"))
        return [f"{subject} is written inside {parent}, but closes it.", rule]
    subject = _named(piece, second, "was inside it")
    if isinstance(token, StartTag) and token._start == second.log.nodes[number]._start:
        return [f"{capitalised(parent)} is closed at once, so {subject} is no longer inside it.", rule]
    closer = capitalised(words.token(token, "closes it"))
    return [f"{closer} closes {parent}, so {subject} is no longer inside it.", rule]


def _namespace(departure: Departure, piece: SavedPiece, second: SecondParse) -> list[str]:
    subject, new = _named(piece, second, "changes its namespace"), second.log.nodes[departure.number]
    if second.log.job.xml:
        return [
            f"The serialiser adds no xmlns attributes, so {subject} gets the namespace that is declared where it "
            "stands, which is not the one that it had."
        ]
    assert isinstance(new, Element)
    return [
        "HTML markup does not say which namespace an element is in: the parser decides by its name and its place.",
        f"Where it is written, {subject} is read as {NAMESPACE_NAMES[new._namespace]}.",
    ]
