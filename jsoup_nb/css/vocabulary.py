"""The names that may follow a colon, and what to say about those that may not."""

from difflib import get_close_matches

from jsoup_nb.names import names
from jsoup_nb.strings import excerpt

NODE_KINDS = names("node leafnode text comment data cdata")

TAKES_NOTHING = names(
    """root scope empty blank first-child last-child only-child first-of-type last-of-type only-of-type
    any-link link checked default defined disabled enabled indeterminate open optional placeholder-shown
    read-only read-write required"""
)
TAKES_SELECTORS = names("has is not where")
TAKES_FORMULA = names("column nth-child nth-last-child nth-of-type nth-last-of-type")
TAKES_INDEX = names("eq gt lt")
TAKES_TEXT = names("contains containsOwn containsWholeText containsWholeOwnText containsData")
TAKES_REGEX = names("matches matchesOwn matchesWholeText matchesWholeOwnText")
TAKES_WORDS = names("dir lang")

# Each name in lower case, with its usual spelling.
PSEUDO_CLASSES = {
    name.lower(): name
    for group in (TAKES_NOTHING, TAKES_SELECTORS, TAKES_FORMULA, TAKES_INDEX, TAKES_TEXT, TAKES_REGEX, TAKES_WORDS)
    for name in group
}

_LIVE = {
    name: reason
    for reason, group in {
        "depends on what the user is doing": "active focus focus-visible focus-within hover",
        "depends on what the user has entered": "autofill user-invalid user-valid",
        "depends on where the browser is or has been": "local-link target target-current target-within visited",
        "depends on what a script has done": """active-view-transition active-view-transition-type fullscreen
            has-slotted host host-context modal picture-in-picture popover-open state""",
        "depends on media being played": "buffering current future muted past paused playing seeking stalled",
    }.items()
    for name in group.split()
}
_VALIDATION = names("in-range invalid out-of-range valid")
_OLD_PSEUDO_ELEMENTS = names("after before first-letter first-line")
_PSEUDO_ELEMENTS = _OLD_PSEUDO_ELEMENTS | names(
    """backdrop checkmark cue details-content file-selector-button grammar-error highlight marker part picker
    placeholder selection slotted spelling-error target-text view-transition"""
)

# What people bring from jQuery, Soup Sieve, Scrapy and older jsoup.
_INSTEAD = {
    ":-soup-contains": ":contains(text)",
    ":-soup-contains-own": ":containsOwn(text)",
    ":even": ":nth-child(even), or slice the results",
    ":first": ":first-child, or select_first()",
    ":has-text": ":contains(text)",
    ":last": ":last-child, or index the results",
    ":matchtext": "::text with select_nodes()",
    ":odd": ":nth-child(odd), or slice the results",
    ":selected": ":checked",
    "::attr": "attr() on the results",
}


def refusal(colons: str, written: str, tag: str | None) -> str:
    """Why `colons + written` cannot be used. `tag` is the tag name straight in front of it, if any."""
    name, shown = written.lower(), colons + excerpt(written)
    if name in (_PSEUDO_ELEMENTS if colons == "::" else _OLD_PSEUDO_ELEMENTS):
        return f"{shown} is something that a browser draws on a live page; it is not a node in the tree."
    if name in _LIVE:
        return f"{shown} needs a live page: it {_LIVE[name]}, which markup does not record."
    if name in _VALIDATION:
        return f"{shown} needs a browser's form validation. Test the attributes instead, as in [required]."
    if colons + name in _INSTEAD:
        return f"There is no {shown}. Use {_INSTEAD[colons + name]}."
    known = {lower: f":{usual}" for lower, usual in PSEUDO_CLASSES.items()}
    known |= {kind: f"::{kind}" for kind in NODE_KINDS}
    if nearest := get_close_matches(name[:40], known, n=1, cutoff=0.65):
        advice = f" Did you mean {known[nearest[0]]}?"
    elif colons == "::":
        advice = f" The node selectors are {', '.join(f'::{kind}' for kind in sorted(NODE_KINDS))}."
    else:
        advice = ""
    if tag and colons == ":" and not get_close_matches(name[:40], known, n=1, cutoff=0.8):
        advice += f" For a tag named {excerpt(tag)}{shown}, write {excerpt(tag)}|{excerpt(written)}."
    return f"There is no {shown}.{advice}"
