"""The list's indexes must answer as the standard's walk of a plain list does. None is a marker."""

import random
from itertools import takewhile

import pytest

from jsoup_nb.parser.tokens import StartTag
from jsoup_nb.parser.tree.active_formatting import ActiveFormatting
from jsoup_nb.parser.tree.open_elements import OpenElement

NAMES = ["a", "b"]
ATTRIBUTES = [{}, {"x": "1", "y": "2"}, {"y": "2", "x": "1"}, {"x": "1", "y": "3"}]


def element(name, attributes):
    made = OpenElement(None, StartTag(name, attributes, False, 0, 0), name)
    made.is_open = True
    return made


def since_marker(plain):
    return list(takewhile(bool, reversed(plain)))[::-1]


def push_on_both(new, active, plain):
    alike = [
        each for each in since_marker(plain) if (each.key, each.tag.attributes) == (new.key, new.tag.attributes)
    ]
    if len(alike) >= 3:
        plain.remove(alike[0])
    plain.append(new)
    active.push(new)


def change_both(rng, active, plain):
    move = rng.choice(["push"] * 14 + ["close"] * 4 + ["marker", "clear", "remove", "replace", "move", "move"])
    recent = since_marker(plain)
    if move == "marker":
        active.push_marker()
        plain.append(None)
    elif move == "clear":
        active.clear_to_marker()
        del plain[-len(recent) - 1 :]
    elif move == "push" or len(recent) < 2:
        push_on_both(element(rng.choice(NAMES), rng.choice(ATTRIBUTES)), active, plain)
    else:
        earlier, later = sorted(rng.sample(recent, 2), key=plain.index)
        if move == "close":
            later.is_open = recent[-1].is_open = False
        elif move == "remove":
            active.remove(earlier)
            plain.remove(earlier)
        elif move == "replace":
            plain[plain.index(later)] = new = element(later.key, later.tag.attributes)
            active.replace(later, new)
        elif active.last_named(earlier.key) is earlier:
            active.move_after(earlier, later)
            plain.remove(earlier)
            plain.insert(plain.index(later) + 1, earlier)


@pytest.mark.parametrize("seed", range(10))
def test_after_any_changes_the_list_answers_as_a_plain_walk_does(seed):
    rng = random.Random(seed)
    active, plain, ever_listed = ActiveFormatting(), [], set()
    for _ in range(400):
        change_both(rng, active, plain)
        ever_listed.update(filter(None, plain))
        backwards = since_marker(plain)[::-1]
        assert [entry.element for entry in active.entries[1:]] == plain
        assert {each for each in ever_listed if each in active} == set(plain) - {None}
        assert active.closed_early() == list(takewhile(lambda each: not each.is_open, backwards))[::-1]
        for name in NAMES:
            assert active.last_named(name) is next((each for each in backwards if each.key == name), None)
