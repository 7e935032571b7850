"""Writes a unified diff of bytes, in the form that both `patch -p1` and `git apply` read."""

import os
import re
from collections.abc import Iterator
from difflib import Match, SequenceMatcher
from pathlib import Path

from jsoup_nb.cli.terminal import CI_COMMAND
from jsoup_nb.comparing.differences.alignment import runs_of

_NEEDS_QUOTES = re.compile(rb"[^ !#-\[\]-~]| $")


class _KnownMatches(SequenceMatcher[bytes]):
    """Has difflib group the hunks around lines that are already paired."""

    def __init__(self, old: list[bytes], new: list[bytes], kept: list[tuple[int, int]]) -> None:
        super().__init__(a=old, b=new)
        self._blocks = [*(Match(*run[0], len(run)) for run in runs_of(kept)), Match(len(old), len(new), 0)]

    def get_matching_blocks(self) -> list[Match]:
        return self._blocks


def path_in_diff(path: str) -> str:
    """Neither tool follows a symbolic link or takes an absolute path."""
    real = Path(path).resolve()
    return Path(os.path.relpath(real) if real.drive == Path.cwd().drive else real).as_posix()


def diff_lines(path: str, old: list[bytes], new: list[bytes], kept: list[tuple[int, int]]) -> Iterator[bytes]:
    # CI would obey such a line if only a space stood before it, so it is removed and added again.
    kept = [(was, now) for was, now in kept if not CI_COMMAND.match(old[was].decode(errors="replace"))]
    yield b"--- %s\n" % _quoted(f"a/{path}")
    yield b"+++ %s\n" % _quoted(f"b/{path}")
    for hunk in _KnownMatches(old, new, kept).get_grouped_opcodes():
        (_, start, _, new_start, _), (_, _, end, _, new_end) = hunk[0], hunk[-1]
        yield b"@@ -%s +%s @@\n" % (_range(start, end), _range(new_start, new_end))
        for action, start, end, new_start, new_end in hunk:
            yield from _marked(b" " if action == "equal" else b"-", old[start:end])
            if action != "equal":
                yield from _marked(b"+", new[new_start:new_end])


def _range(start: int, end: int) -> bytes:
    return b"%d,%d" % (start + (end > start), end - start)


def _marked(sign: bytes, lines: list[bytes]) -> Iterator[bytes]:
    for line in lines:
        if line.endswith(b"\n"):
            yield sign + line
        else:
            yield from (sign + line + b"\n", b"\\ No newline at end of file\n")


def _quoted(path: str) -> bytes:
    """As git writes it: in C's quotes if need be, and with a tab to end a name that has spaces."""
    name = os.fsencode(path)
    if _NEEDS_QUOTES.search(name):
        return b'"%s"' % _NEEDS_QUOTES.sub(lambda byte: b"\\%03o" % ord(byte[0]), name)
    return name + b"\t" if b" " in name else name
