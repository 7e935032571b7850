"""Lines up two sequences in near-linear time: exactly where they are short, by anchors where they are long."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

Pair = tuple[int, int]

_MOST_CELLS = 2500  # of a table that finds the best alignment
_MOST_ROUNDS = 8  # of splitting at anchors; each one is linear


class Keys(NamedTuple):
    """Items with the same label may be paired. Those with the same shape also have the same surroundings."""

    labels: list[int]
    shapes: list[int]
    depths: list[int]


def aligned(a: Keys, b: Keys) -> list[Pair]:
    pairs: list[Pair] = []
    pending = [(range(len(a.labels)), range(len(b.labels)), 0)]
    while pending:
        left, right, rounds = pending.pop()
        while left and right and a.shapes[left[0]] == b.shapes[right[0]]:
            pairs.append((left[0], right[0]))
            left, right = left[1:], right[1:]
        if not left or not right:
            continue
        if len(left) * len(right) <= _MOST_CELLS:
            pairs += _best(a, b, left, right)
        elif rounds < _MOST_ROUNDS and (anchors := _anchors(a, b, left, right)):
            pairs += anchors
            pending += ((*gap, rounds + 1) for gap in gaps(anchors, left, right))
        else:
            pairs += nearest({i: a.labels[i] for i in left}, {j: b.labels[j] for j in right})
    return sorted(pairs)


def aligned_values(a: Sequence[Hashable], b: Sequence[Hashable]) -> list[Pair]:
    """For flat sequences, such as lines. difflib's own matching is quadratic where many lines are alike."""
    numbers: dict[Hashable, int] = {}
    sides = ([numbers.setdefault(value, len(numbers)) for value in side] for side in (a, b))
    return aligned(*(Keys(labels, labels, [0] * len(labels)) for labels in sides))


def gaps(pairs: Sequence[Pair], left: range, right: range) -> Iterator[tuple[range, range]]:
    """The stretches between pairs in which both sides have something."""
    i, j = left.start, right.start
    for next_i, next_j in (*pairs, (left.stop, right.stop)):
        if i < next_i and j < next_j:
            yield range(i, next_i), range(j, next_j)
        i, j = next_i + 1, next_j + 1


def nearest(left: dict[int, Hashable], right: dict[int, Hashable]) -> Iterator[Pair]:
    """Pair equal keys in order, each time skipping as few items as can be."""
    shared = set(left.values()) & set(right.values())
    a, b = ([item for item in side.items() if item[1] in shared] for side in (left, right))
    i = j = 0
    while True:
        seen_a: dict[Hashable, int] = {}
        seen_b: dict[Hashable, int] = {}
        for ahead in range(max(len(a) - i, len(b) - j)):
            key_a = a[i + ahead][1] if i + ahead < len(a) else None
            key_b = b[j + ahead][1] if j + ahead < len(b) else None
            seen_a.setdefault(key_a, i + ahead)
            seen_b.setdefault(key_b, j + ahead)
            if key_a in seen_b or key_b in seen_a:
                key = key_a if key_a in seen_b else key_b
                i, j = seen_a[key] + 1, seen_b[key] + 1
                yield a[i - 1][0], b[j - 1][0]
                break
        else:
            return


def runs_of(pairs: Sequence[Pair]) -> list[list[Pair]]:
    """The pairs in groups that are neighbours on both sides."""
    runs: list[list[Pair]] = []
    for i, j in pairs:
        if not runs or runs[-1][-1] != (i - 1, j - 1):
            runs.append([])
        runs[-1].append((i, j))
    return runs


def heaviest_chain(pairs: Sequence[Pair], weights: Sequence[int]) -> list[Pair]:
    """Of pairs sorted by their left item, those that do not cross and together weigh most."""
    runs, remaining = runs_of(pairs), iter(weights)  # a run is kept or dropped whole
    totals = [sum(islice(remaining, len(run))) for run in runs]
    ranks = {j: rank for rank, j in enumerate(sorted(run[0][1] for run in runs), 1)}
    best = [(0, -1)] * (len(runs) + 1)  # a Fenwick tree of (weight of a chain, its last run), by rank
    before, winner = [], (0, -1)
    for number, run in enumerate(runs):
        rank = place = ranks[run[0][1]]
        found = (0, -1)
        while place:
            found = max(found, best[place])
            place &= place - 1
        before.append(found[1])
        chain = (found[0] + totals[number], number)
        winner = max(winner, chain)
        while rank < len(best):
            best[rank] = max(best[rank], chain)
            rank += rank & -rank
    kept, number = [], winner[1]
    while number >= 0:
        kept.append(runs[number])
        number = before[number]
    return [pair for run in reversed(kept) for pair in run]


def _best(a: Keys, b: Keys, left: range, right: range) -> Iterator[Pair]:
    def score(i: int, j: int) -> int:
        followed_alike = a.labels[i + 1 : i + 2] == b.labels[j + 1 : j + 2]
        return 4 + 2 * (a.shapes[i] == b.shapes[j]) + (a.depths[i] == b.depths[j]) + followed_alike

    scores = [[0] * (len(right) + 1) for _ in range(len(left) + 1)]
    for x in reversed(range(len(left))):
        row, below, label = scores[x], scores[x + 1], a.labels[left[x]]
        for y in reversed(range(len(right))):
            row[y] = max(below[y], row[y + 1])
            if label == b.labels[right[y]]:
                row[y] = max(row[y], below[y + 1] + score(left[x], right[y]))
    x = y = 0
    while scores[x][y]:
        i, j = left[x], right[y]
        if a.labels[i] == b.labels[j] and scores[x][y] == scores[x + 1][y + 1] + score(i, j):
            yield i, j
            x, y = x + 1, y + 1
        elif scores[x][y] == scores[x + 1][y]:
            x += 1
        else:
            y += 1


def _anchors(a: Keys, b: Keys, left: range, right: range) -> list[Pair]:
    """Items that each side has once; failing those, items that both have equally often."""
    for only_once in (True, False):
        for keys_a, keys_b in ((a.shapes, b.shapes), (a.labels, b.labels)):
            counts = Counter(keys_a[left.start : left.stop])
            places = defaultdict(list)
            for j in reversed(right):
                places[keys_b[j]].append(j)
            usable = {
                key for key, at in places.items() if len(at) == counts[key] and (len(at) == 1 or not only_once)
            }
            if usable:
                pairs = [(i, places[keys_a[i]].pop()) for i in left if keys_a[i] in usable]
                return heaviest_chain(pairs, [1] * len(pairs))
    return []
