"""Decides which node of one tree is which node of another, and sets the two out in rows.

Nodes are lined up in document order whatever their depth, since that order is what two parses of much the
same source have in common. A node has moved if its nearest shared ancestor is another, or if it is out of order.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from typing import Literal, NamedTuple

from jsoup_nb.comparing.differences.alignment import Keys, Pair, aligned, gaps, heaviest_chain, nearest
from jsoup_nb.comparing.differences.sides import UNPAIRED, Side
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
    in_order = _pair_in_order(a, b, numbers)
    if _pair_out_of_order(a, b):
        in_order = _pairs_kept_in_order(a, b)
    in_order = sorted(in_order + _pair_edited(a, b, in_order))
    in_order = sorted(in_order + _pair_blanks(a, b, in_order))
    return list(_rows(a, b, in_order))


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

    left, right = a.unpaired(range(len(a))), b.unpaired(range(len(b)))
    return _join(a, b, ((left[i], right[j]) for i, j in aligned(keys(a, left), keys(b, right))))


def _pair_out_of_order(a: Side, b: Side) -> bool:
    """Equal subtrees that are left over, and then equal nodes of which each side has one left."""
    found = []
    waiting = _by_key(b, b.subtrees)
    for i in a.unpaired(range(len(a))):
        places = waiting[a.subtrees[i]]
        while places and b.partners[places[-1]] != UNPAIRED:
            places.pop()
        if places and a.partners[i] == UNPAIRED:
            j = places.pop()
            left = (place for place in range(i, i + a.sizes[i]) if not a.blank[place])
            right = (place for place in range(j, j + b.sizes[j]) if not b.blank[place])
            for x, y in zip(left, right, strict=True):
                if a.partners[x] != UNPAIRED or b.partners[y] != UNPAIRED:
                    break
                found += _join(a, b, [(x, y)])
    waiting = _by_key(b, b.labels)
    for label, places in _by_key(a, a.labels).items():
        if len(places) == len(waiting[label]) == 1:
            found += _join(a, b, [(places[0], waiting[label][0])])
    return bool(found)


def _by_key(side: Side, keys: list[int]) -> defaultdict[int, list[int]]:
    places = defaultdict(list)
    for place in reversed(side.unpaired(range(len(side)))):
        places[keys[place]].append(place)
    return places


def _pairs_kept_in_order(a: Side, b: Side) -> list[Pair]:
    """Where pairs cross, those that kept their parent count as in order, and the others as moved."""
    ancestors_a, ancestors_b = a.paired_ancestors(), b.paired_ancestors()
    pairs = [(i, j) for i, j in enumerate(a.partners) if j > 0]
    changed_parent = [False] * len(a)
    for i, j in pairs:
        changed_parent[i] = a.partners[ancestors_a[i]] != ancestors_b[j] or changed_parent[ancestors_a[i]]
    return heaviest_chain(pairs, [1 if changed_parent[i] else 20 * min(a.sizes[i], b.sizes[j]) for i, j in pairs])


def _pair_edited(a: Side, b: Side, in_order: list[Pair]) -> list[Pair]:
    """Nodes of one name in one place, whose text or attributes differ."""
    likely: list[Pair] = []
    for left, right in gaps(in_order, range(1, len(a)), range(1, len(b))):
        likely += nearest(
            {i: a.values[i].name.lower() for i in a.unpaired(left)},
            {j: b.values[j].name.lower() for j in b.unpaired(right)},
        )
    _join(a, b, likely)
    ancestors_a, ancestors_b = a.paired_ancestors(), b.paired_ancestors()
    kept = []
    for i, j in likely:
        if a.partners[ancestors_a[i]] == ancestors_b[j] or (a.sizes[i] > 1 and b.sizes[j] > 1):
            kept.append((i, j))
        else:
            a.partners[i] = b.partners[j] = UNPAIRED
    return kept


def _pair_blanks(a: Side, b: Side, in_order: list[Pair]) -> list[Pair]:
    ancestors_a, ancestors_b = a.paired_ancestors(), b.paired_ancestors()
    pairs: list[Pair] = []
    for left, right in gaps(in_order, range(1, len(a)), range(1, len(b))):
        pairs += nearest(
            {i: a.partners[ancestors_a[i]] for i in a.unpaired(left, blank=True)},
            {j: ancestors_b[j] for j in b.unpaired(right, blank=True)},
        )
    _join(a, b, pairs)
    stays_in_order = {0, *(i for i, _ in in_order)}
    inside = defaultdict(list)  # the white space in something that moved out of order goes along with it
    for j in reversed(b.unpaired(range(len(b)), blank=True)):
        inside[b.partners[ancestors_b[j]]].append(j)
    for i in a.unpaired(range(len(a)), blank=True):
        if ancestors_a[i] not in stays_in_order and inside[ancestors_a[i]]:
            _join(a, b, [(i, inside[ancestors_a[i]].pop())])
    return pairs


def _rows(a: Side, b: Side, in_order: list[Pair]) -> Iterator[Row]:
    ancestors_a, ancestors_b = a.paired_ancestors(), b.paired_ancestors()
    stays_in_order = {0, *(i for i, _ in in_order)}

    def state_of(i: int, j: int) -> State:
        if a.partners[ancestors_a[i]] != ancestors_b[j] or not (i in stays_in_order or carried(i, j)):
            return "moved"
        return "changed" if a.values[i] != b.values[j] else "same" if i in stays_in_order else "carried"

    def carried(i: int, j: int) -> bool:
        return ancestors_a[i] not in stays_in_order and a.subtrees[ancestors_a[i]] == b.subtrees[ancestors_b[j]]

    x = y = 1
    for i, j in (*in_order, (len(a), len(b))):
        for place in range(x, i):
            partner = a.partners[place]
            yield Cell(place, "removed" if partner == UNPAIRED else state_of(place, partner)), None
        for place in range(y, j):
            partner = b.partners[place]
            yield None, Cell(place, "added" if partner == UNPAIRED else state_of(partner, place))
        if i < len(a):
            state = state_of(i, j)
            yield Cell(i, state), Cell(j, state)
        x, y = i + 1, j + 1
