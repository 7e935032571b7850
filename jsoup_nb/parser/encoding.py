"""Choosing the encoding of bytes as the standard does (#determining-the-character-encoding).

`codecs.py` knows the labels, and decodes.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from jsoup_nb.exceptions import ErrorMessage, InputError, join_messages, warn
from jsoup_nb.parser.codecs import read_bom, resolve_encoding, to_unicode, web_name
from jsoup_nb.parser.prescan import PRESCAN_LENGTH, declared_by_meta, declared_by_xml, declared_in_meta_tags
from jsoup_nb.pickles import stored

ENCODING_OPTION = ErrorMessage("", python="encoding=.", shell="--encoding.")  # ends a sentence

# Bytes in which a declaration could be read as ASCII cannot be in these.
_WHEN_DECLARED = {"utf-16-le": "utf-8", "utf-16-be": "utf-8", "x-user-defined": "cp1252"}
# w3lib forgives stray punctuation in a label, which browsers do not.
_LABEL = re.compile(r"[\t\n\f\r ]*[\w.:-]+[\t\n\f\r ]*", re.ASCII)


@stored
@dataclass(frozen=True)
class Encoding:
    codec: str
    origin: str
    certain: bool

    @property
    def name(self) -> str:
        return web_name(self.codec)


UTF_8_BY_DEFAULT = Encoding("utf-8", "the default, as the page declares none", certain=False)


@stored
class SourcedLabel(str):
    """An encoding's label that did not come from the caller, so messages must say where it did come from."""

    origin: str

    def __new__(cls, label: str, origin: str = "") -> "SourcedLabel":
        self = super().__new__(cls, label)
        self.origin = origin
        return self


class LabelledBytes(bytes):
    """Bytes with what their file's name or their message's headers say of them. The caller overrules each."""

    label: SourcedLabel | None = None
    is_xml = False
    location = ""
    came_from: object = None  # the path, or how it was fetched


class EncodingChanged(Exception):  # noqa: N818 - a signal to start again, not an error
    def __init__(self, encoding: Encoding) -> None:
        self.encoding = encoding


def codec_for(label: str) -> str:
    """For a label that the caller gave."""
    codec = resolve_encoding(label) if isinstance(label, str) else None
    if codec is None:
        raise InputError(
            ErrorMessage(
                f"{label!r} is not an encoding that browsers know, such as 'utf-8', 'windows-1252' or 'gbk'. ",
                python="For any other, decode the bytes yourself and pass the str.",
                shell="For any other, convert the file first.",
            )
        )
    return codec


def from_header(label: str) -> SourcedLabel | None:
    """A label that browsers do not know counts as none."""
    return SourcedLabel(label, "from the Content-Type header") if first_known([label]) else None


def sniff(data: bytes, label: str | None, default: Encoding = UTF_8_BY_DEFAULT, *, xml: bool = False) -> Encoding:
    """For XML the order is the same, but a `<meta>` is an element like any other."""
    if label is None and isinstance(data, LabelledBytes):
        label = data.label
    codec, mark = read_bom(data)
    if codec and (mark or label is None):
        return Encoding(codec, "from the byte order mark" if mark else "from the XML declaration", certain=True)
    if label is not None:
        origin = label.origin if isinstance(label, SourcedLabel) else "from the encoding argument"
        return Encoding(codec_for(label), origin, certain=True)
    if xml:
        data = data[:PRESCAN_LENGTH].lstrip()  # spaces before a declaration are a mistake that we forgive
    elif codec := first_known(declared_in_meta_tags(data)):
        return Encoding(codec, "from a <meta> tag", certain=False)
    if codec := first_known(declared_by_xml(data)):
        return Encoding(codec, "from the XML declaration", certain=False)
    return default


def first_known(labels: Iterable[str]) -> str | None:
    codec = next(filter(None, map(resolve_encoding, filter(_LABEL.fullmatch, labels))), None)
    return codec and _WHEN_DECLARED.get(codec, codec)


class MetaWatcher:
    """Lets the first `<meta>` that the parser meets overrule a guess (#change-the-encoding)."""

    def __init__(self, encoding: Encoding | None) -> None:
        self.encoding = encoding

    def __call__(self, attributes: Mapping[str, str]) -> None:
        guess = self.encoding
        if guess and not guess.certain and (codec := first_known(declared_by_meta(attributes))):
            self.encoding = Encoding(codec, "from a <meta> tag", certain=True)
            if codec != guess.codec:
                raise EncodingChanged(self.encoding)


def decode(data: bytes, encoding: Encoding) -> str:
    return to_unicode(data, encoding.codec)


def decode_plain_text(data: bytes) -> str:
    """As UTF-8, or as its byte order mark says. The mark is dropped."""
    return decode(data, sniff(data, "utf-8")).removeprefix("\ufeff")


def warn_if_damaged(data: bytes, text: str, encoding: Encoding) -> None:
    replaced = text.count("\ufffd")
    if replaced and encoding.codec.startswith(("utf", "gb")):  # these can also spell U+FFFD on purpose
        replaced -= data.count("\ufffd".encode(encoding.codec.replace("gbk", "gb18030")))
    if replaced > 0:
        problem = (
            f"Some bytes are not valid {encoding.name} ({encoding.origin}) and became U+FFFD, {replaced:,} in all."
        )
        warn(
            join_messages(problem, " If the page is in another encoding, name it with ", ENCODING_OPTION),
            UnicodeWarning,
        )
