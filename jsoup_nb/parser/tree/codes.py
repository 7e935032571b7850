"""The tree builder's errors. The standard leaves these unnamed, so the codes are ours.

In a message, {token} is the token at hand, {current} the innermost open element, and {element} the other
element concerned.
"""

from jsoup_nb.parser.errors import ErrorCode


class Error(ErrorCode):
    # The outline of the document
    MISSING_DOCTYPE = "No <!DOCTYPE html> comes before {token}, so the page is in quirks mode."
    OBSOLETE_DOCTYPE = "This is not the doctype of today's HTML; write <!DOCTYPE html>."
    MISPLACED_DOCTYPE = "<!DOCTYPE> counts only at the very start, so this one is ignored."
    DUPLICATE_START_TAG = "There is already a {token}; this tag at most adds attributes to it."
    HEAD_CONTENT_AFTER_HEAD = "{token} comes after </head> and is put back into <head>."
    MISPLACED_IN_HEAD_NOSCRIPT = "{token} cannot be in a <noscript> in <head>, so the <noscript> is closed."
    CONTENT_AFTER_BODY = "{token} comes after </body> or </html> and is read as part of <body>."
    MISPLACED_FRAMESET = "<frameset> comes after <body> has begun, and can replace it only if it is blank."
    MISPLACED_IN_FRAMESET = "{token} has no place in a page made of a <frameset>, and is ignored."

    # Tags that open or close nothing
    UNEXPECTED_START_TAG = "{token} cannot be inside {current} and is ignored."
    UNEXPECTED_END_TAG = "{token} has no open element to close here and is ignored."
    BLOCKED_END_TAG = "{token} is ignored, because {element}, opened inside that element, is still open."
    END_TAG_WITHOUT_PARAGRAPH = "</p> has no open <p> to close, so an empty one is made."
    END_TAG_FOR_LINE_BREAK = "</br> is not a valid tag and is read as <br>."
    IMAGE_START_TAG = "<image> is not an HTML element and is read as <img>."
    NON_VOID_HTML_ELEMENT_START_TAG_WITH_TRAILING_SOLIDUS = (
        "The / in this {token} closes nothing: only void, SVG and MathML elements can close themselves."
    )
    NULL_CHARACTER_IN_TEXT = "A NUL character inside {current} is dropped, or in SVG and MathML replaced."

    # Elements left open
    UNCLOSED_ELEMENT = "{element} is still open at {token}."
    EOF_IN_ELEMENT = "The input ends while {element} is still open."
    MISMATCHED_HEADING = "{token} closes {element}, a heading of another level."
    MISNESTED_FORMATTING = "{token} ends {element} while {current}, opened inside it, is still open."
    FORMATTING_ALREADY_CLOSED = "{token} comes too late: {element} was closed with an element around it."

    # Elements that cannot nest
    NESTED_HEADING = "{token} cannot be directly inside {current}, which is closed first."
    NESTED_ELEMENT = "{token} cannot be inside another {token}, so the first one is closed."
    NESTED_FORM = "<form> cannot be inside another <form> and is ignored."
    MISPLACED_IN_SELECT = "{token} cannot be inside <select>, so the <select> is closed."
    MISPLACED_IN_OPTION = "{token} cannot be inside {element}, which an element left open keeps from closing."
    MISPLACED_RUBY_PART = "{token} belongs directly inside <ruby>, not in {current}."

    # Tables
    TABLE_PART_OUTSIDE_TABLE = "{token} is outside any <table> and is ignored."
    MISPLACED_IN_TABLE = "{token} cannot be in a <table> outside a cell, so it goes in front of the table."
    END_TAG_IN_TABLE = "{token} is in a <table> but outside any cell."
    CONTROL_IN_TABLE = "{token} cannot be directly inside {current}, but is left there, with no content."
    MISPLACED_AMONG_COLUMNS = "{token} cannot be among the <col> elements of {current} and is ignored."
    CELL_OUTSIDE_ROW = "{token} is not in a row, so a <tr> is made for it."

    # SVG and MathML
    HTML_IN_FOREIGN_CONTENT = "{token} is HTML, so it ends the SVG or MathML around it, from {current} outwards."
    MISMATCHED_FOREIGN_END_TAG = "{token} does not match {current}, the SVG or MathML element that is open."
    WRONG_NAMESPACE_DECLARATION = "{token} declares a namespace that it cannot have in HTML, to no effect."
