"""What a Content-Type header says."""

import re

TOKEN = re.compile(r"[\w!#$%&'*+.^`|~-]+", re.ASCII)
_QUOTED = r'"((?:[^"\\]|\\.)*+)"?'  # one that is not closed runs to the end
_LIST_MEMBER = re.compile(rf'(?:[^",]|{_QUOTED})++')
# Fetch refuses other text after a blank, as in "text/html utf-8". Chromium ignores that text.
_MEDIA_TYPE = re.compile(rf"\s*({TOKEN.pattern}/{TOKEN.pattern})(?=[\s;]|$)", re.ASCII)
_PARAMETER = re.compile(rf";\s*+([^;=]*+)=\s*+(?:{_QUOTED}|([^;]+))")


def type_and_charset(header: str) -> tuple[str, str]:
    """The last valid type, which inherits a charset from the same type before it (Fetch, #content-type-header)."""
    kind = label = ""
    for member in _LIST_MEMBER.finditer(header):
        if (found := _MEDIA_TYPE.match(member[0])) and found[1] != "*/*":
            parameters = _PARAMETER.findall(member[0])
            values = (quoted or bare.strip() for name, quoted, bare in parameters if name.lower() == "charset")
            inherited = label if found[1].lower() == kind else ""
            kind, label = found[1].lower(), re.sub(r"\\(.)", r"\1", next(values, inherited))
    return kind, label


def is_xml(kind: str) -> bool:
    return kind.endswith(("/xml", "+xml"))
