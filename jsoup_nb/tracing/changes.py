"""The kinds of change that a step can make, each with the sentence that tells it.

A change has up to three numbers, a, b and c. A placeholder such as {a:node} says what one of them stands for.
The stepper is sent these same sentences.
"""

from enum import IntEnum, auto


class ChangeKind(IntEnum):
    # The tree
    CLONE = auto()
    INSERT = auto()
    FOSTER_TEXT = auto()
    EXTEND_TEXT = auto()
    SET_CONTENT = auto()
    ATTACH_SHADOW_ROOT = auto()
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
    ChangeKind.CLONE: ["Make a clone of {a:node}."],
    ChangeKind.INSERT: ["Insert {a:new} into {b:node}, in front of {c:node}.", "Insert {a:new} into {b:node}."],
    ChangeKind.FOSTER_TEXT: ["Put the text in front of {b:node}, where there is text already."],
    ChangeKind.EXTEND_TEXT: ["Add {b:quoted} to the text that is already there."],
    ChangeKind.SET_CONTENT: ["Give {a:node} a fragment for its content."],
    ChangeKind.ATTACH_SHADOW_ROOT: ["Attach a shadow root to {a:node}."],
    ChangeKind.MOVE: ["Move {a:node} into {b:node}, in front of {c:node}.", "Move {a:node} into {b:node}."],
    ChangeKind.MOVE_CHILDREN: ["Move the children of {a:node} into the clone of {b:node}."],
    ChangeKind.DETACH: ["Take {a:node} out of the tree."],
    ChangeKind.ADD_ATTRIBUTE: ["Give {a:node} the attribute {b:quoted}."],
    ChangeKind.SET_QUIRKS_MODE: ["Put the document in {a:words} mode."],
    ChangeKind.PUSH: ["Push {a:node} onto the stack of open elements."],
    ChangeKind.POP: ["Pop {a:node} off the stack."],
    ChangeKind.REMOVE_OPEN: ["Remove {a:node} from the stack."],
    ChangeKind.REPLACE_OPEN: ["On the stack, put the new {b:node} in place of the old."],
    ChangeKind.MOVE_OPEN: ["On the stack, move {a:node} to just inside {b:node}."],
    ChangeKind.PUSH_ACTIVE: ["Add {a:node} to the active formatting elements."],
    ChangeKind.PUSH_MARKER: ["Add a marker to the active formatting elements."],
    ChangeKind.CLEAR_TO_MARKER: ["Clear the active formatting elements back to the last marker."],
    ChangeKind.REMOVE_ACTIVE: ["Remove {a:node} from the active formatting elements."],
    ChangeKind.REPLACE_ACTIVE: ["Among the active formatting elements, put the new {b:node} in place of the old."],
    ChangeKind.MOVE_ACTIVE: ["Among the active formatting elements, move {a:node} after {b:node}."],
    ChangeKind.BIND: [
        "Bind the prefix “{a:words}” to the namespace “{b:words}”.",
        "Make “{b:words}” the default namespace.",
        "Leave the prefix “{a:words}” with no namespace.",
        "Leave names that have no prefix in no namespace.",
    ],
    ChangeKind.EMIT: ["Hand {a:token} to the tree builder."],
    ChangeKind.SWITCH_STATE: ["Switch the tokenizer to the “{a:state}” state."],
    ChangeKind.SWITCH_MODE: ["Switch the insertion mode to “{a:mode}”."],
    ChangeKind.USE_RULES: ["Use the rules for “{a:mode}”."],
    ChangeKind.REPROCESS: ["Process the token again."],
    ChangeKind.IGNORE: ["Ignore the token."],
    ChangeKind.FIND: ["The {b:words} is {a:node}.", "There is no {b:words}."],
}
