"""What each way of reading a tag costs. The reading of a page that costs least is taken for its author's."""

from enum import Enum


class Repair(Enum):
    UNCLOSED = "insert an end tag"
    SURPLUS = "delete an end tag, or insert its start tag"
    RENAME = "rename a tag"
    SWAP = "swap two end tags"
    SLASH = "add a slash, or move it"
    UNSLASH = "take the slash from a tag that closes itself"
    TEXT = "escape the < of what only looks like a tag"
    ELSEWHERE = "none, since the partner may be in another file"


COSTS = {
    Repair.UNCLOSED: 100,
    Repair.SURPLUS: 100,
    Repair.RENAME: 90,
    Repair.SWAP: 95,
    Repair.SLASH: 120,
    Repair.UNSLASH: 30,  # the slash is a mistake either way
    Repair.TEXT: 90,
    Repair.ELSEWHERE: 90,
}
UNLIKE_NAMES = 30  # more, at most, to rename an element to one that looks nothing like it
ON_SOME_PATHS = 20  # less, for a repair that only some paths through a template need
SLASH_MISPLACED = 100  # less, for a tag such as <b/> that has its slash and is a mistake either way
OMITTED_END = 17  # it is valid to leave out </li>, but most authors do not
ACROSS_BRANCHES = 30  # for a pair that is not in one branch of a template
MISFIT = 30  # for a pair that is not laid out as one
PARAGRAPH_IN_PARAGRAPH = 120  # for a reading that nests them, which is one more mistake
NEEDLESS = 1000  # more, for a repair where nothing is wrong
UNJUDGED = 1  # to leave alone a tag that may or may not be shown
CLOSE_CALL = 10  # another reading that costs at most this much more is as good
