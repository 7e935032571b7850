"""Writes docs/codes.md from the codes that the package defines."""

import re
from pathlib import Path

from jsoup_nb.explain.diagnosis.mistakes import Code
from jsoup_nb.parser.errors import ErrorCode, StreamError
from jsoup_nb.parser.tokenizer.codes import Error as TokenizerError
from jsoup_nb.parser.tree.codes import Error as TreeError
from jsoup_nb.parser.xml import codes as xml

PAGE = Path(__file__).parent.parent / "docs" / "codes.md"

_OPENING = """# Finding and error codes

<!-- Made by scripts/write_codes.py; edit the codes in the package, and run that. -->

A finding is a mistake at its cause, from [`diagnose`](diagnosis.md) or `jsoup-nb check`. A parse error is a \
symptom that the parser met, and is in `doc.errors`. Match on `.code`, since sentences may be reworded. Words in \
italics stand for what a message quotes from the page."""
_SECTIONS: list[tuple[str, str, list[type[ErrorCode]]]] = [
    ("Findings", "A mistake of no kind listed here keeps the code of its parse error.", [Code]),
    ("HTML tokenizer errors", "These codes are the HTML Standard's.", [StreamError, TokenizerError]),
    ("HTML tree errors", "The standard leaves these unnamed, so the codes are ours.", [TreeError]),
    ("XML errors", "Each is a way not to be well-formed, and is forgiven.", [xml.Error, xml.TreeError]),
]
_SLOTS = {"current": "current element", "element": "other element", "char": "character"}


def _sentence(member: ErrorCode) -> str:
    if isinstance(member, Code):  # these are written as Markdown
        return str(member.value)
    text = re.sub(r"[<>&*_`|\[\]\\]", r"\\\g<0>", member.value.replace("{hint}", ""))
    text = re.sub(r"\{(\w+)\}", lambda slot: f"*{_SLOTS.get(slot[1], slot[1])}*", text)
    return re.sub(r"^\*\w", lambda start: start[0].upper(), text)


def page() -> str:
    parts = [_OPENING]
    for title, remark, families in _SECTIONS:
        rows = [f"| `{member.code}` | {_sentence(member)} |" for family in families for member in family]
        parts += f"## {title}", remark, "\n".join(["| Code | Meaning |", "| --- | --- |", *rows])
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
