"""Writes a unified diff of bytes, in the form that both `patch -p1` and `git apply` read."""

import os
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from jsoup_nb.cli.terminal import CI_COMMAND

_CONTEXT = 3
_NEEDS_QUOTES = re.compile(rb"[^ !#-\[\]-~]| $")


class _Gap(NamedTuple):
    """The old lines from `start` to `end` give way to the new ones from `new_start` to `new_end`."""

    start: int
    end: int
    new_start: int
    new_end: int


def path_in_diff(path: str) -> str:
    """Neither tool follows a symbolic link or takes an absolute path."""
    real = Path(path).resolve()
    return Path(os.path.relpath(real) if real.drive == Path.cwd().drive else real).as_posix()


def diff_lines(path: str, old: list[bytes], new: list[bytes], kept: list[tuple[int, int]]) -> Iterator[bytes]:
    # CI would obey such a line if only a space stood before it, so it is removed and added again.
    kept = [(was, now) for was, now in kept if not CI_COMMAND.match(old[was].decode(errors="replace"))]
    yield b"--- %s\n" % _quoted(f"a/{path}")
    yield b"+++ %s\n" % _quoted(f"b/{path}")
    for gaps in _hunks([(-1, -1), *kept, (len(old), len(new))]):
        first, last = gaps[0], gaps[-1]
        lead, tail = min(_CONTEXT, first.start), min(_CONTEXT, len(old) - last.end)
        at = first.start - lead
        yield b"@@ -%s +%s @@\n" % (
            _range(at, last.end + tail),
            _range(first.new_start - lead, last.new_end + tail),
        )
        for gap in gaps:
            yield from _marked(b" ", old[at : gap.start])
            yield from _marked(b"-", old[gap.start : gap.end])
            yield from _marked(b"+", new[gap.new_start : gap.new_end])
            at = gap.end
        yield from _marked(b" ", old[at : at + tail])


def _hunks(anchors: list[tuple[int, int]]) -> list[list[_Gap]]:
    hunks: list[list[_Gap]] = []
    for (was, now), (next_was, next_now) in pairwise(anchors):
        if (next_was, next_now) != (was + 1, now + 1):
            gap = _Gap(was + 1, next_was, now + 1, next_now)
            if not hunks or gap.start - hunks[-1][-1].end > 2 * _CONTEXT:
                hunks.append([])
            hunks[-1].append(gap)
    return hunks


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
