"""The separate stretches of source that the parser joined into one text node."""

from dataclasses import dataclass

from jsoup_nb.tracing.changes import NONE
from jsoup_nb.tracing.log import Log


@dataclass(slots=True)
class Piece:
    """Text that is written without a break, in one token or in many."""

    start: int
    end: int
    texts: list[str]
    addition: int = NONE  # where the log's texts have its beginning, unless it made the node


def pieces_in(log: Log) -> dict[int, list[Piece]]:
    """For each text node that was added to, its pieces in order."""
    found: dict[int, list[Piece]] = {}
    for number, addition, start, end in log.additions:
        if number not in found:
            node = log.nodes[number]
            found[number] = [Piece(node._start, node._end, [node.data])]  # type: ignore[attr-defined]
        pieces = found[number]
        if start > pieces[-1].end:
            pieces.append(Piece(start, end, [], addition))
        pieces[-1].end = end
        pieces[-1].texts.append(log.texts[addition])
    return found
