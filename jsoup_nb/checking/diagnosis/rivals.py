"""Where another repair costs about as little as the one chosen, the finding names that too."""

from jsoup_nb.checking.diagnosis.effects import written_at
from jsoup_nb.checking.diagnosis.mistake import Mistake
from jsoup_nb.checking.written.costs import Repair
from jsoup_nb.checking.written.nodes import WrittenNode
from jsoup_nb.checking.written.page import WrittenPage

_INSTEAD = {
    Repair.UNCLOSED: "lacks its end tag",
    Repair.SURPLUS: "is the one too many",
    Repair.RENAME: "has the wrong name",
    Repair.SWAP: "comes too soon",
    Repair.SLASH: "is meant as an end tag",
    Repair.UNSLASH: "is not meant to close itself",
    Repair.TEXT: "is meant as text",
    Repair.ELSEWHERE: "has its partner in another file",
}


def name_rival(page: WrittenPage, mistake: Mistake) -> None:
    tag = page.node_at(mistake.cause.start) if page.pairing.rivals and mistake.token is not None else None
    rival = tag and page.pairing.rivals.get(tag)
    if tag and rival and rival.tag.name and not _come_to_the_same(page, tag, rival.tag):
        mistake.has_rival = True
        subject = "this" if rival.tag is tag else written_at(page, rival.tag)
        mistake.advice += f" It is as likely that {subject} {_INSTEAD[rival.repair]}."


def _come_to_the_same(page: WrittenPage, tag: WrittenNode, other: WrittenNode) -> bool:
    """In a row of like end tags, it makes no difference which is added or removed."""
    if tag is other or (tag.kind, tag.name) != (other.kind, other.name):
        return False
    ends = [each.stop if each.kind == "start" else each.end for each in (tag, other)]
    between = page.nodes_between(min(ends), max(ends), 50)
    return all((each.kind, each.name) == ("end", tag.name) for each in between)
