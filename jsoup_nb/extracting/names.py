"""Tells the classes and ids that say what a thing is from those that a tool made or that say how it looks now."""

import re
from functools import lru_cache

_GENERATED = re.compile(
    r"\d{3}|^(css|sc|jsx|svelte|emotion|astro|ng)-|^_|[a-zA-Z]\d+[a-zA-Z]|[^\w-]|^.?$|^\d"
    r"|[a-z][A-Z]{2}[a-z]|[A-Z][a-z][A-Z][a-z]?[A-Z]|^[a-z]{1,2}[A-Z][a-z]?[A-Z]|(?i:[b-df-hj-np-tv-xz]{6})"
)
_INCIDENTAL = re.compile(r"(?i)(^|[-_])(odd|even|first|last|active|current|selected|alt)($|[-_])|^(tag|category)-")
_ACTIVE = re.compile(r"(?i)(^|[-_])(active|current|selected)($|[-_])")
_STATE = re.compile(r"(?i)(^|[-_])(open|closed|expanded|collapsed|visited)($|[-_])|^(is|has|status)-|\d$")
_LAYOUT = re.compile(
    r"^(col|d|[mp][trblxy]?|[wh]|text|bg|font|flex|grid|gap|items|justify|align|border|rounded|pull|float|js|u)-"
    r"|^(row|col|flex|grid|block|clearfix|cf|left|right|container|wrapper|inner|relative|column-?\d+)$"
)


@lru_cache(4096)
def is_generated(name: str) -> bool:
    """Such as `css-1x9k2` or `post-4711`: it may be different on the next page."""
    return bool(_GENERATED.search(name))


@lru_cache(4096)
def is_passing(name: str) -> bool:
    """Such as `odd`, `active` or `item-3`: look-alikes differ in it."""
    return is_incidental(name) or bool(_STATE.search(name))


@lru_cache(4096)
def is_incidental(name: str) -> bool:
    """Such as `odd`: it means nothing even if all the examples have it."""
    return bool(_INCIDENTAL.search(name))


def is_active(name: str) -> bool:
    """Such as `current`: it marks the item of a menu that the reader is at."""
    return bool(_ACTIVE.search(name))


def is_layout(name: str) -> bool:
    """Such as `mt-2` or `column-1`: it says where a thing is put."""
    return bool(_LAYOUT.search(name))


@lru_cache(4096)
def is_meaningful(name: str) -> bool:
    return not (is_generated(name) or is_passing(name) or is_layout(name))
