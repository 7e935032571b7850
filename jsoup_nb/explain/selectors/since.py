"""The reason that a query which worked has stopped: the site has changed. An earlier page shows how."""

import re
from difflib import get_close_matches

from jsoup_nb.css import escape_identifier, escape_tag_name, syntax
from jsoup_nb.css.parsing import parse
from jsoup_nb.dom.element import Element
from jsoup_nb.explain.selectors.miss import Miss, MissReason
from jsoup_nb.explain.selectors.tree import SearchedTree
from jsoup_nb.explain.selectors.wording import code, places_of, short_selector
from jsoup_nb.extracting.conditions import is_generated
from jsoup_nb.extracting.counterparts import Counterparts
from jsoup_nb.extracting.page import PageIndex
from jsoup_nb.extracting.queries import exact_query
from jsoup_nb.strings import counted, excerpt, listed

_MOST_LEVELS = 30
_HASH = re.compile(r"(?=.*(?:\d|[a-z][A-Z]|[A-Z]{2}))[\w-]{4,12}")


class EarlierPage:
    def __init__(self, was: Element, tree: SearchedTree) -> None:
        self._was, self._now, self._tree = PageIndex([was]), PageIndex([tree.root]), tree
        self._counterparts = Counterparts(self._was, self._now)

    def matched(self, query: str) -> bool:
        return bool(self._was.select(query))

    def reason(self, query: str) -> MissReason | None:
        """None if the query still finds the same things. A rewrite finds every one of them that is still there."""
        old, matches = self._was.select(query), set(self._now.select(query))
        pairs = self._counterparts.pairs(old)
        then = f"It matched {counted(len(old), 'element')} on the earlier page"
        if not pairs:
            gone = f"{then}, such as {excerpt(old[0].text or old[0]._label())!r}, and nothing like that is here."
            return None if matches else MissReason("gone", gone)
        family = self._counterparts.family(list(pairs.values()))
        wanted = self._counterparts.with_new_rows(pairs, old, family)
        if matches == wanted or (matches <= family and len(matches) >= min(len(old), len(wanted))):
            return None
        one, other = next(((a, b) for a, b in pairs.items() if b not in matches), next(iter(pairs.items())))
        renames = self._renames(query, one, other)
        rewritten = query
        for part, name in reversed(renames):
            rewritten = rewritten[: part.start] + name + rewritten[part.end :]
        changes = [f"{code(query[part.start : part.end])} has become {code(name)}" for part, name in renames]
        if other in matches:
            changes = [f"it now also matches {counted(len(matches - wanted), 'other')}"]
        elif set(self._now.select(rewritten)) != wanted:
            changes.append(f"what was in {code(_path(one))} is now in {code(_path(other))}")
        better = (
            rewritten
            if set(self._now.select(rewritten)) == wanted
            else exact_query(self._now, self._now.in_order(wanted))
        )
        besides = len(self._now.select(better)) - len(wanted)
        here = (
            "all of them are"
            if len(pairs) == len(old) > 1
            else "that is"
            if len(old) == 1
            else f"{len(pairs):,} of them are"
        )
        message = f"{then}, and {here} still here, but {listed(changes[:3], len(changes[:3]))}."
        message += f" No query finds just those: the nearest finds {counted(besides, 'other')} too." * bool(besides)
        return MissReason("changed", message, places_of([other], "here it is now", self._tree), [better])

    def _renames(self, query: str, old: Element, new: Element) -> list[tuple[syntax.Part, str]]:
        """For each name in the query that an element on the way has lost, the name that it has instead."""
        renames: list[tuple[syntax.Part, str]] = []
        ours, theirs = self._was.lineage(old, _MOST_LEVELS), self._now.lineage(new, _MOST_LEVELS)
        for number, compound in enumerate(reversed(parse(query).selectors[0].compounds)):
            parts = [each for each in compound.parts if isinstance(each, _NAMES)]
            written = "".join(query[each.start : each.end] for each in parts) or "*"
            before = next((each for each in (ours[1:] if number else ours[:1]) if each.is_(written)), None)
            if before is None or any(each.is_(written) for each in (theirs[1:] if number else theirs[:1])):
                continue
            after = (
                max(theirs[1:] or theirs, key=lambda each: self._counterparts.likeness(before, each))
                if number
                else new
            )
            gained = [name for name in after.class_names if not before.has_class(name)]
            for part in (each for each in parts if not after.is_(query[each.start : each.end])):
                if isinstance(part, syntax.TypeSelector):
                    renames.append((part, escape_tag_name(after._name)))
                elif after.id and (isinstance(part, syntax.IdSelector) or not gained):
                    renames.append((part, f"#{escape_identifier(after.id)}"))
                elif gained:
                    nearest = get_close_matches(part.name, gained, 1, 0)[0]
                    renames.append((part, f".{escape_identifier(nearest)}"))
        return sorted(renames, key=lambda each: each[0].start)


_NAMES = syntax.TypeSelector | syntax.IdSelector | syntax.ClassSelector


def _path(element: Element) -> str:
    return " > ".join(map(short_selector, [*reversed(element.parents[:2]), element]))


def rehashed(miss: Miss, *, guess: bool = False) -> MissReason | None:
    """A class that ends in a hash changes with the site's next build. With `guess`, its heir need not be known."""
    part, tree = miss.part, miss.tree
    if not isinstance(part, syntax.ClassSelector) or tree.passing(tree.all_elements, [part]):
        return None
    word = part.name
    known = {name for each in tree.all_elements if isinstance(each, Element) for name in each.class_names}
    for cut in sorted((each.end() for each in re.finditer(r"[_-]+", word)), reverse=True):
        stem = word[:cut]
        if _HASH.fullmatch(word[cut:]) and not word[cut:].isdigit():
            heirs = sorted(each for each in known if each.startswith(stem) and abs(len(each) - len(word)) <= 1)
            heirs = [each for each in heirs if _HASH.fullmatch(each[cut:]) or len(each) == len(word)]
            if len(heirs) == 1:
                new = f".{escape_identifier(heirs[0])}"
                message = (
                    f"{code(miss.text_of(part))} has become {code(new)}: its ending is a hash, which changes when "
                    f"the site is built again. {code(f'[class*={escape_identifier(stem)}]')} would outlast that."
                )
                return MissReason("renamed", message, rewrites=[miss.replacing(part, new)])
    if guess and is_generated(f".{word}") and sum(is_generated(f".{each}") for each in known) > 1:
        message = (
            f'No element has the class "{excerpt(word)}". Like others here it looks generated, so it may '
            f"have been renamed. Pass a page on which the query worked as {code('was=')} to find its new name."
        )
        return MissReason("renamed", message)
    return None
