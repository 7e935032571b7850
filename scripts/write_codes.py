"""Writes docs/findings.md from the rules' docstrings, and docs/codes.md from the parser's errors."""

import inspect
import re
from pathlib import Path
from textwrap import dedent

from jsoup_nb.checking.diagnosis.rule import Rule
from jsoup_nb.checking.diagnosis.rules import RULES_BY_TOPIC
from jsoup_nb.parser.errors import ErrorCode, StreamError
from jsoup_nb.parser.tokenizer.codes import Error as TokenizerError
from jsoup_nb.parser.tree.codes import Error as TreeError
from jsoup_nb.parser.xml import codes as xml

DOCS = Path(__file__).parent.parent / "docs"

_FINDINGS = """# Findings

<!-- Made by scripts/write_codes.py; edit the rules' docstrings, and run that. -->

These are the mistakes that [`diagnose`](diagnosis.md) and `jsoup-nb check` find. An error changes the tree, or \
loses something that you wrote. A note is about markup that is only invalid or surprising. A mistake of no kind \
listed here keeps the code of its [parse error](codes.md)."""
_ERRORS = """# Parse errors

<!-- Made by scripts/write_codes.py; edit the codes in the package, and run that. -->

A parse error is a symptom that the parser met, and is in `doc.errors`; a [finding](findings.md) is the mistake \
behind it. Match on `.code`, since sentences may be reworded. Words in italics stand for what a message quotes \
from the page."""
_SECTIONS: list[tuple[str, str, list[type[ErrorCode]]]] = [
    ("HTML tokenizer errors", "These codes are the HTML Standard's.", [StreamError, TokenizerError]),
    ("HTML tree errors", "The standard leaves these unnamed, so the codes are ours.", [TreeError]),
    ("XML errors", "Each is a way not to be well-formed, and is forgiven.", [xml.Error, xml.TreeError]),
]
_SLOTS = {"current": "current element", "element": "other element", "char": "character"}


def _sentence(member: ErrorCode) -> str:
    text = re.sub(r"[<>&*_`|\[\]\\]", r"\\\g<0>", member.value.replace("{hint}", ""))
    text = re.sub(r"\{(\w+)\}", lambda slot: f"*{_SLOTS.get(slot[1], slot[1])}*", text)
    return re.sub(r"^\*\w", lambda start: start[0].upper(), text)


def _errors_page() -> str:
    parts = [_ERRORS]
    for title, remark, families in _SECTIONS:
        rows = [f"| `{member.code}` | {_sentence(member)} |" for family in families for member in family]
        parts += f"## {title}", remark, "\n".join(["| Code | Meaning |", "| --- | --- |", *rows])
    return "\n\n".join(parts) + "\n"


def read_docstring(rule: Rule) -> tuple[str, str, str]:
    """What it says, its wrong example and its right one."""
    text, wrong, right = re.split(r"^(?:Wrong|Right):[ \n]", inspect.getdoc(rule.check) or "", flags=re.MULTILINE)
    return re.sub(r"(?<!\n)\n(?!\n)", " ", text.strip()), dedent(wrong).strip(), dedent(right).strip()


def _findings_page() -> str:
    parts = [_FINDINGS]
    for topic, rules in RULES_BY_TOPIC.items():
        parts.append(f"## {(topic.__doc__ or '').removesuffix('.')}")
        for rule in rules:
            text, wrong, right = read_docstring(rule)
            lines = [
                f"{sign} {line}" for sign, example in [("-", wrong), ("+", right)] for line in example.split("\n")
            ]
            parts += f"### {rule.code}", text, "\n".join(["```diff", *lines, "```"])
    return "\n\n".join(parts) + "\n"


def pages() -> dict[Path, str]:
    return {DOCS / "findings.md": _findings_page(), DOCS / "codes.md": _errors_page()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
