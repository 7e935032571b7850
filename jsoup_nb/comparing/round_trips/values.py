"""Why a node that came back in its place has another name, namespace, attribute or content."""

from jsoup_nb.comparing.differences.sides import value_of
from jsoup_nb.comparing.round_trips.departure import Cause, Departure
from jsoup_nb.comparing.round_trips.saving import SavedPiece
from jsoup_nb.comparing.round_trips.second_parse import SecondParse
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.leaves import DocumentType, Leaf
from jsoup_nb.dom.node import Node
from jsoup_nb.parser.xml.codes import is_name
from jsoup_nb.strings import ascii_lower, common_length

_CHARACTERS = {"\r": Cause.CARRIAGE_RETURN, "\0": Cause.NULL_CHARACTER}


def is_same(one: Node, other: Node) -> bool:
    return value_of(one, True) == value_of(other, True)


def changed_value(piece: SavedPiece, number: int, second: SecondParse) -> Departure | None:
    old, new, step = piece.node, second.log.nodes[number], second.made_at(number)
    if isinstance(old, Element):
        if not isinstance(new, Element):
            return unreadable_name(piece, second)
        return _changed_element(piece, old, new, second)
    if isinstance(old, DocumentType) and isinstance(new, DocumentType):
        is_lost = (old.public_id or old.system_id) and not second.log.job.xml
        return Departure(Cause.DOCTYPE_IDENTIFIERS, piece, step, number) if is_lost else None
    if not isinstance(old, Leaf) or type(new) is not type(old):
        return None
    if new._end < piece.end:
        return Departure(Cause.SPLIT_CDATA if old.node_name == "#cdata" else Cause.ENDED_EARLY, piece, step, number)
    return changed_character(piece, _first_lost(old.data, new.node_value), second)


def unreadable_name(piece: SavedPiece, second: SecondParse) -> Departure | None:
    if not isinstance(piece.node, Element):
        return None
    name = piece.node._name
    if is_name(name) if second.log.job.xml else name[0].isascii() and name[0].isalpha():
        return None
    return Departure(Cause.UNREADABLE_NAME, piece, second.reading(piece.start + 1), name=name)


def _changed_element(piece: SavedPiece, old: Element, new: Element, second: SecondParse) -> Departure | None:
    number, xml = new._number, second.log.job.xml
    step = second.made_at(number)
    if ascii_lower(old._name) != ascii_lower(new._name):
        if not xml and ascii_lower(old._name) == "image":
            return Departure(Cause.RENAMED, piece, step, number)
        return unreadable_name(piece, second)
    if old._namespace != new._namespace:
        return Departure(Cause.NAMESPACE, piece, step, number)
    if old._name != new._name:
        return Departure(Cause.NAME_CASE, piece, step, number, old._name)
    for name, value in old._attributes.items():
        if name not in new._attributes:
            if not xml and ascii_lower(name) in map(ascii_lower, new._attributes):
                return Departure(Cause.NAME_CASE, piece, step, number, name)
            return (
                Departure(Cause.UNREADABLE_NAME, piece, step, number, name) if xml and not is_name(name) else None
            )
        if value != new._attributes[name]:
            lost = _first_lost(value, new._attributes[name])
            if xml and lost in ("\n", "\t"):
                return Departure(Cause.SPACE_IN_ATTRIBUTE, piece, step, number, name)
            return changed_character(piece, lost, second)
    return None


def _first_lost(old: str, new: str) -> str:
    return old[common_length(old, new) :][:1]


def changed_character(piece: SavedPiece, lost: str, second: SecondParse) -> Departure | None:
    if lost not in _CHARACTERS or lost not in piece.markup:
        return None
    return Departure(_CHARACTERS[lost], piece, second.reading(piece.start + piece.markup.index(lost)))
