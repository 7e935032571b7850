"""Turns `Diagnosis.fixed`, which is text, back into the lines of bytes of the user's file."""

from dataclasses import astuple, dataclass, replace
from io import BytesIO, StringIO

from jsoup_nb.checking.diagnosis.findings import Diagnosis
from jsoup_nb.checking.diagnosis.rules.page.wrong_charset import wrong_charset
from jsoup_nb.comparing.differences.alignment import aligned_values
from jsoup_nb.dom.parsing import Parser
from jsoup_nb.exceptions import InputError
from jsoup_nb.limits import Limits
from jsoup_nb.parser.codecs import read_bom
from jsoup_nb.parser.encoding import Encoding, codec_for, decode


@dataclass
class FixedFile:
    """A line ends with LF, as it does for `patch`. `kept` pairs the indexes of the lines that stay, in order."""

    old: list[bytes]
    new: list[bytes]
    kept: list[tuple[int, int]]
    codec: str
    parser: Parser  # reads the result

    @property
    def data(self) -> bytes:
        return b"".join(self.new)


def fixed_file(data: bytes, diagnosis: Diagnosis, fixed: str, parser: Parser) -> FixedFile:
    """Raises `InputError` rather than change a byte that no fix asked for."""
    # The few tags that were added must not push the page past a limit.
    parser = replace(parser, limits=Limits(*(limit * 3 + 99 for limit in astuple(parser.limits))))
    name = _true_encoding(diagnosis, fixed, parser)
    parser = replace(parser, encoding=name)
    _, mark = read_bom(data)
    if name.startswith("utf-16"):  # its lines do not end with the byte LF
        if mark + diagnosis.document.source.encode(name, "replace") != data:
            raise InputError(f"it has bytes that would not survive being read and written as {name}.")
        return FixedFile([data], [mark + fixed.encode(name)], [], name, parser)
    encoding = Encoding(codec_for(name), "", certain=True)
    codec = encoding.codec.replace("gbk", "gb18030")  # browsers read the one as the other
    old = BytesIO(data.removeprefix(mark)).readlines()
    before, after = [decode(line, encoding) for line in old], _lines(fixed)
    kept = aligned_values(before, after)
    for index in sorted(set(range(len(old))) - {was for was, _ in kept}):
        if before[index].encode(codec, "replace") != old[index]:
            raise InputError(
                f"line {index + 1} needs a fix, but has bytes that would not survive being read and written as "
                f"{name}. If the page is in another encoding, name it with --encoding."
            )
    staying = {now: old[was] for was, now in kept}
    new = [staying.get(index) or line.encode(codec, "replace") for index, line in enumerate(after)]
    if decode(b"".join(new), encoding) != fixed:
        raise InputError(f"the fixed page cannot be written in {name}. Save it as UTF-8 first.")
    if mark:
        old[:1], new[:1] = [mark + b"".join(old[:1])], [mark + b"".join(new[:1])]
    return FixedFile(old, new, [(was, now) for was, now in kept if old[was] == new[now]], codec, parser)


def _true_encoding(diagnosis: Diagnosis, fixed: str, parser: Parser) -> str:
    """The one that the file was read in, unless a fix has corrected its label."""
    read_as = diagnosis.document.encoding or "utf-8"
    if read_as.startswith("utf-16") or all(finding.code != wrong_charset.code for finding in diagnosis):
        return read_as
    trusting = replace(parser, encoding=None)
    was, now = (
        trusting.parse(text.encode("ascii", "replace")).encoding for text in (diagnosis.document.source, fixed)
    )
    return now if now and now != was else read_as


def _lines(text: str) -> list[str]:
    return StringIO(text, newline="\n").readlines()
