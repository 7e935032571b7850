"""Says in a sentence how a node differs between two trees. Code and users' text stand between backticks."""

from jsoup_nb.comparing.differences.matching import Kind
from jsoup_nb.comparing.differences.sides import UNPAIRED, Side, Value
from jsoup_nb.names import NAMESPACE_NAMES
from jsoup_nb.strings import capitalised, common_length, excerpt

_NAMESPACES = NAMESPACE_NAMES | {"": "in no namespace"}
_NOUNS = {"#text": "the text", "#cdata": "the CDATA section", "#comment": "the comment"}
_LEAD = 12  # characters kept before the first that differs


def sentence(kind: Kind, a: Side, i: int, b: Side, j: int, labels: tuple[str, str]) -> str:
    """`i` and `j` are the node's places in `a` and `b`."""
    left, right = labels
    if kind == "moved":
        here, there = (_location(side, place) for side, place in ((a, i), (b, j)))
        subject = capitalised(_subject_with_id(a.values[i]))
        if a.partners[a.parents[i]] == b.parents[j]:
            if a.sibling_numbers[i] == b.sibling_numbers[j]:
                return f"{subject} comes after other siblings in {left} than in {right}, {here}."
            one, other = _ordinal(a.sibling_numbers[i]), _ordinal(b.sibling_numbers[j])
            return f"{subject} comes {one} {here} in {left}, but {other} in {right}."
        if here == there:
            there = f"in another {_code(f'<{excerpt(b.values[b.parents[j]].name)}>')}"
        return f"{subject} is {here} in {left}, but {there} in {right}."
    side, place = (b, j) if i == UNPAIRED else (a, i)
    opening = capitalised(_location(side, place))
    if kind == "changed":
        return f"{opening}, {_edit(a.values[i], b.values[j], left, right)}."
    subject = _subject_with_id(side.values[place])
    shared = side.first_shared_within(place)
    around = f" around {_subject(side.values[shared])}" if shared else ""
    return f"{opening}, only {right if i == UNPAIRED else left} has {subject}{around}."


def excerpts_at_difference(a: str, b: str, length: int) -> tuple[str, str]:
    """Excerpts of two texts that show the first character in which they differ."""
    start = common_length(a, b) - _LEAD
    if start <= 0 or max(len(a), len(b)) <= length or start + _LEAD + 4 < length:
        return excerpt(a, length), excerpt(b, length)
    return f"…{excerpt(a[start:], length)}", f"…{excerpt(b[start:], length)}"


def differing_attributes(a: Value, b: Value) -> list[str]:
    return sorted({name for name, _ in set(a.attributes) ^ set(b.attributes)})


def _code(text: str) -> str:
    return "`{}`".format(text.replace("`", "\\x60"))


def _location(side: Side, place: int) -> str:
    path = side.path(side.parents[place])
    return f"in {_code(path)}" if path else "at the top"


def _ordinal(number: int) -> str:
    suffix = "th" if 10 < number % 100 < 14 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{suffix}"


def _subject_with_id(value: Value) -> str:
    """With the id or class, if any, by which a reader will know the element."""
    attributes = dict(value.attributes)
    name = next((name for name in ("id", "class") if attributes.get(name)), None)
    return _code(f'<{excerpt(value.name)} {name}="{excerpt(attributes[name], 30)}">') if name else _subject(value)


def _subject(value: Value) -> str:
    if value.namespace is not None:
        return _code(f"<{excerpt(value.name)}>")
    if value.name in _NOUNS:
        return "{} {}".format(_NOUNS[value.name], _code(f'"{excerpt(value.data)}"'))
    return "a template's content" if value.name == "#content" else _code(excerpt(value.data, 60))


def _edit(a: Value, b: Value, left: str, right: str) -> str:
    if a.namespace is None or b.namespace is None:
        one, other = (
            _code(f'"{text}"' if a.name in _NOUNS else text) for text in excerpts_at_difference(a.data, b.data, 40)
        )
        return f"{_NOUNS.get(a.name, 'the declaration')} is {one} in {left}, but {other} in {right}"
    if a.name != b.name:
        return f"{left} has {_subject(a)} where {right} has {_subject(b)}"
    if a.namespace != b.namespace:
        one, other = (_NAMESPACES.get(uri) or f"in {_code(excerpt(uri, 60))}" for uri in (a.namespace, b.namespace))
        return f"{_subject(a)} is {one} in {left}, but {other} in {right}"
    names = differing_attributes(a, b)
    ours, theirs = dict(a.attributes), dict(b.attributes)
    name = _code(excerpt(names[0]))
    if names[0] in ours and names[0] in theirs:
        one, other = (_code(f'"{text}"') for text in excerpts_at_difference(ours[names[0]], theirs[names[0]], 40))
        return f"the {name} of {_subject(a)} is {one} in {left}, but {other} in {right}"
    only_ours, only_theirs = ([each for each in names if each not in side] for side in (theirs, ours))
    if only_ours and only_theirs:
        one, other = _code(excerpt(only_ours[0])), _code(excerpt(only_theirs[0]))
        return f"{_subject(a)} has the attribute {one} in {left}, but {other} in {right}"
    return f"{_subject(a)} has the attribute {name} only in {left if only_ours else right}"
