"""Which namespace each prefix stands for (https://www.w3.org/TR/xml-names/#scoping-defaulting)."""

XML = "http://www.w3.org/XML/1998/namespace"
XMLNS = "http://www.w3.org/2000/xmlns/"
DEFAULT = ""  # the prefix of a name that has none


def prefix_of(name: str) -> str:
    prefix, _, local_name = name.partition(":")
    return prefix if local_name else DEFAULT


def declared_prefix(attribute: str) -> str | None:
    """The prefix that an attribute of this name binds, if it is `xmlns` or `xmlns:prefix`."""
    if attribute == "xmlns":
        return DEFAULT
    return attribute[6:] if prefix_of(attribute) == "xmlns" else None


def declaration_of(prefix: str) -> str:
    return f"xmlns:{prefix}" if prefix else "xmlns"


def is_reserved(prefix: str, namespace: str) -> bool:
    """Would this binding change what `xml` and `xmlns` mean, or give their namespaces another prefix?"""
    return prefix == "xmlns" or namespace == XMLNS or (prefix == "xml") != (namespace == XML)


class Bindings:
    """A stack of namespaces for each prefix, so that a lookup costs the same at any depth."""

    def __init__(self) -> None:
        self._stacks = {"xml": [XML]}

    def bind(self, prefix: str, namespace: str) -> None:
        self._stacks.setdefault(prefix, []).append(namespace)

    def unbind(self, prefix: str) -> None:
        self._stacks[prefix].pop()

    def namespace_of(self, prefix: str) -> str:
        """Empty if there is none."""
        stack = self._stacks.get(prefix)
        return stack[-1] if stack else ""
