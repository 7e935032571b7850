"""The kinds of change that a step can make, each with the sentence that tells it.

A change has up to three numbers, a, b and c. A placeholder such as {a:node} says what one of them stands for.
The stepper is sent these same sentences.
"""

from enum import IntEnum, auto


class Change(IntEnum):
    # The tree
    CLONE = auto()
    INSERT = auto()
    EXTEND_TEXT = auto()
    SET_CONTENT = auto()
    MOVE = auto()
    MOVE_CHILDREN = auto()
    DETACH = auto()
    ADD_ATTRIBUTE = auto()
    SET_QUIRKS_MODE = auto()
    # The stack of open elements
    PUSH = auto()
    POP = auto()
    REMOVE_OPEN = auto()
    REPLACE_OPEN = auto()
    MOVE_OPEN = auto()
    # The list of active formatting elements
    PUSH_ACTIVE = auto()
    PUSH_MARKER = auto()
    CLEAR_TO_MARKER = auto()
    REMOVE_ACTIVE = auto()
    REPLACE_ACTIVE = auto()
    MOVE_ACTIVE = auto()
    # XML's namespaces
    BIND = auto()
    # What happens next
    EMIT = auto()
    SWITCH_STATE = auto()
    SWITCH_MODE = auto()
    USE_RULES = auto()
    REPROCESS = auto()
    IGNORE = auto()
    FIND = auto()
    ERROR = auto()

    @property
    def kind(self) -> str:
        return self.name.lower().replace("_", "-")


NONE = -1  # in place of a number

# The first sentence whose placeholders all have a number is the one that is used.
SENTENCES = {
    Change.CLONE: ["Make a clone of {a:node}."],
    Change.INSERT: ["Insert {a:new} into {b:node}, in front of {c:node}.", "Insert {a:new} into {b:node}."],
    Change.EXTEND_TEXT: ["Add {b:quoted} to the text that is already there."],
    Change.SET_CONTENT: ["Give {a:node} a fragment for its content."],
    Change.MOVE: ["Move {a:node} into {b:node}, in front of {c:node}.", "Move {a:node} into {b:node}."],
    Change.MOVE_CHILDREN: ["Move the children of {a:node} into the clone of {b:node}."],
    Change.DETACH: ["Take {a:node} out of the tree."],
    Change.ADD_ATTRIBUTE: ["Give {a:node} the attribute {b:quoted}."],
    Change.SET_QUIRKS_MODE: ["Put the document in {a:words} mode."],
    Change.PUSH: ["Push {a:node} onto the stack of open elements."],
    Change.POP: ["Pop {a:node} off the stack."],
    Change.REMOVE_OPEN: ["Remove {a:node} from the stack."],
    Change.REPLACE_OPEN: ["On the stack, put the new {b:node} in place of the old."],
    Change.MOVE_OPEN: ["On the stack, move {a:node} to just inside {b:node}."],
    Change.PUSH_ACTIVE: ["Add {a:node} to the active formatting elements."],
    Change.PUSH_MARKER: ["Add a marker to the active formatting elements."],
    Change.CLEAR_TO_MARKER: ["Clear the active formatting elements back to the last marker."],
    Change.REMOVE_ACTIVE: ["Remove {a:node} from the active formatting elements."],
    Change.REPLACE_ACTIVE: ["Among the active formatting elements, put the new {b:node} in place of the old."],
    Change.MOVE_ACTIVE: ["Among the active formatting elements, move {a:node} after {b:node}."],
    Change.BIND: [
        "Bind the prefix “{a:words}” to the namespace “{b:words}”.",
        "Make “{b:words}” the default namespace.",
        "Leave the prefix “{a:words}” with no namespace.",
        "Leave names that have no prefix in no namespace.",
    ],
    Change.EMIT: ["Hand {a:token} to the tree builder."],
    Change.SWITCH_STATE: ["Switch the tokenizer to the “{a:state}” state."],
    Change.SWITCH_MODE: ["Switch the insertion mode to “{a:mode}”."],
    Change.USE_RULES: ["Use the rules for “{a:mode}”."],
    Change.REPROCESS: ["Process the token again."],
    Change.IGNORE: ["Ignore the token."],
    Change.FIND: ["The {b:words} is {a:node}.", "There is no {b:words}."],
}
