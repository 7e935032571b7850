"""Decides which node of one tree is which node of another, and sets the two out in rows.

Nodes are lined up in document order whatever their depth, since that order is what two parses of much the
same source have in common. A node has moved if its nearest shared ancestor is another, or if it is out of order.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import Literal, NamedTuple

from jsoup_nb.comparing.differences.alignment import Keys, Pair, aligned, gaps, heaviest_chain, nearest
from jsoup_nb.comparing.differences.sides import NOBODY, Side
from jsoup_nb.pickles import stored

Kind = Literal["removed", "added", "changed", "moved"]
State = Kind | Literal["same", "carried"]  # carried: inside something that moved out of order


@stored
class Cell(NamedTuple):
    place: int
    state: State


Row = tuple[Cell | None, Cell | None]


def rows_of(a: Side, b: Side) -> list[Row]:
    if a.values == b.values and a.depths == b.depths:
        a.partners = b.partners = list(range(len(a)))
        return [(Cell(place, "same"),) * 2 for place in range(1, len(a))]
    numbers: dict[Hashable, int] = {}
    a.number(numbers)
    b.number(numbers)
    level = _pair_in_order(a, b, numbers)
    if _pair_out_of_order(a, b):
        level = _most_telling(a, b)
    level = sorted(level + _pair_edited(a, b, level))
    level = sorted(level + _pair_blanks(a, b, level))
    return list(_rows(a, b, level))


def _join(a: Side, b: Side, pairs: Iterable[Pair]) -> list[Pair]:
    joined = list(pairs)
    for i, j in joined:
        a.partners[i], b.partners[j] = j, i
    return joined


def _pair_in_order(a: Side, b: Side, numbers: dict[Hashable, int]) -> list[Pair]:
    """White space is left for last: it is everywhere, so it would match by chance."""

    def keys(side: Side, places: list[int]) -> Keys:
        shapes = (("in", side.labels[side.parents[place]], side.subtrees[place]) for place in places)
        return Keys(
            [side.labels[place] for place in places],
            [numbers.setdefault(shape, len(numbers)) for shape in shapes],
            [side.depths[place] for place in places],
        )

    left, right = a.free(range(len(a))), b.free(range(len(b)))
    return _join(a, b, ((left[i], right[j]) for i, j in aligned(keys(a, left), keys(b, right))))


def _pair_out_of_order(a: Side, b: Side) -> bool:
    """Equal subtrees that are left over, and then equal nodes of which each side has one left."""
    found = []
    waiting = _by_key(b, b.subtrees)
    for i in a.free(range(len(a))):
        places = waiting[a.subtrees[i]]
        while places and b.partners[places[-1]] != NOBODY:
            places.pop()
        if places and a.partners[i] == NOBODY:
            j = places.pop()
            left = (place for place in range(i, i + a.sizes[i]) if not a.blank[place])
            right = (place for place in range(j, j + b.sizes[j]) if not b.blank[place])
            for x, y in zip(left, right, strict=True):
                if a.partners[x] != NOBODY or b.partners[y] != NOBODY:
                    break
                found += _join(a, b, [(x, y)])
    waiting = _by_key(b, b.labels)
    for label, places in _by_key(a, a.labels).items():
        if len(places) == len(waiting[label]) == 1:
            found += _join(a, b, [(places[0], waiting[label][0])])
    return bool(found)


def _by_key(side: Side, keys: list[int]) -> defaultdict[int, list[int]]:
    places = defaultdict(list)
    for place in reversed(side.free(range(len(side)))):
        places[keys[place]].append(place)
    return places


def _most_telling(a: Side, b: Side) -> list[Pair]:
    """Where pairs cross, keep level those that kept their parent: text left the table, not the table the text."""
    holders_a, holders_b = a.holders(), b.holders()
    pairs = [(i, j) for i, j in enumerate(a.partners) if j > 0]
    strayed = [False] * len(a)
    for i, j in pairs:
        strayed[i] = a.partners[holders_a[i]] != holders_b[j] or strayed[holders_a[i]]
    return heaviest_chain(pairs, [1 if strayed[i] else 20 * min(a.sizes[i], b.sizes[j]) for i, j in pairs])


def _pair_edited(a: Side, b: Side, level: list[Pair]) -> list[Pair]:
    """Nodes of one name in one place, whose text or attributes differ."""
    likely: list[Pair] = []
    for left, right in gaps(level, range(1, len(a)), range(1, len(b))):
        likely += nearest(
            {i: a.values[i].name.lower() for i in a.free(left)},
            {j: b.values[j].name.lower() for j in b.free(right)},
        )
    _join(a, b, likely)
    holders_a, holders_b = a.holders(), b.holders()
    kept = []
    for i, j in likely:
        if a.partners[holders_a[i]] == holders_b[j] or (a.sizes[i] > 1 and b.sizes[j] > 1):
            kept.append((i, j))
        else:
            a.partners[i] = b.partners[j] = NOBODY
    return kept


def _pair_blanks(a: Side, b: Side, level: list[Pair]) -> list[Pair]:
    holders_a, holders_b = a.holders(), b.holders()
    pairs: list[Pair] = []
    for left, right in gaps(level, range(1, len(a)), range(1, len(b))):
        pairs += nearest(
            {i: a.partners[holders_a[i]] for i in a.free(left, blank=True)},
            {j: holders_b[j] for j in b.free(right, blank=True)},
        )
    _join(a, b, pairs)
    is_level = {0, *(i for i, _ in level)}
    inside = defaultdict(list)  # the white space in something that moved out of order goes along with it
    for j in reversed(b.free(range(len(b)), blank=True)):
        inside[b.partners[holders_b[j]]].append(j)
    for i in a.free(range(len(a)), blank=True):
        if holders_a[i] not in is_level and inside[holders_a[i]]:
            _join(a, b, [(i, inside[holders_a[i]].pop())])
    return pairs


def _rows(a: Side, b: Side, level: list[Pair]) -> Iterator[Row]:
    holders_a, holders_b = a.holders(), b.holders()
    is_level = {0, *(i for i, _ in level)}

    def state_of(i: int, j: int) -> State:
        if a.partners[holders_a[i]] != holders_b[j] or not (i in is_level or carried(i, j)):
            return "moved"
        return "changed" if a.values[i] != b.values[j] else "same" if i in is_level else "carried"

    def carried(i: int, j: int) -> bool:
        return holders_a[i] not in is_level and a.subtrees[holders_a[i]] == b.subtrees[holders_b[j]]

    x = y = 1
    for i, j in (*level, (len(a), len(b))):
        for place in range(x, i):
            partner = a.partners[place]
            yield Cell(place, "removed" if partner == NOBODY else state_of(place, partner)), None
        for place in range(y, j):
            partner = b.partners[place]
            yield None, Cell(place, "added" if partner == NOBODY else state_of(partner, place))
        if i < len(a):
            state = state_of(i, j)
            yield Cell(i, state), Cell(j, state)
        x, y = i + 1, j + 1
