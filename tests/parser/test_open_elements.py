"""The stack's indexes must answer as the standard's walk of a plain list does."""

import random

import pytest

from jsoup_nb.names import HTML, SVG
from jsoup_nb.parser.tree.builder import implied_tag
from jsoup_nb.parser.tree.categories import MAY_STAY_OPEN, Scope
from jsoup_nb.parser.tree.open_elements import OpenElement, OpenElements

KEYS = ["p", "li", "ul", "button", "table", "td", "template", "div", "b", "span", "svg g", "svg title"]


def element(key):
    return OpenElement(None, implied_tag(key.split()[-1]), key, SVG if " " in key else HTML)


def innermost(candidates):
    return next(reversed(list(candidates)), None)


def within(plain, scope):
    """The elements that a walk from the current node meets, up to and including the first boundary."""
    last = max(at for at, each in enumerate(plain) if each.key in scope.value)
    return plain[last:]


def change_both(rng, stack, plain):
    move = rng.choice(["push"] * 7 + ["pop", "pop through", "remove", "replace", "move", "move"])
    if move == "push" or len(plain) < 3:
        plain.append(element(rng.choice(KEYS)))
        stack.push(plain[-1])
        return
    at, further = sorted(rng.sample(range(1, len(plain)), 2))
    if move == "pop":
        assert stack.pop() is plain.pop()
    elif move == "pop through":
        stack.pop_through(plain[further])
        del plain[further:]
    elif move == "remove":
        stack.remove(plain.pop(at))
    elif move == "replace":
        old, plain[at] = plain[at], element(plain[at].key)
        stack.replace(old, plain[at])
    else:
        stack.move_inside(plain[at], plain[further])
        plain.insert(further, plain.pop(at))


def assert_same_answers(stack, plain, ever_open):
    assert (stack.entries[1:], len(stack), stack.current) == (plain, len(plain), plain[-1])
    assert {each for each in ever_open if each.is_open} == set(plain)
    assert stack.innermost_needing_end_tag() is innermost(each for each in plain if each.key not in MAY_STAY_OPEN)
    assert stack.innermost_of(KEYS[:3]) is innermost(each for each in plain if each.key in KEYS[:3])
    for key in KEYS:
        assert stack.innermost(key) is innermost(each for each in plain if each.key == key)
    for scope in Scope:
        reached = within(plain, scope)
        assert stack.boundary(scope) is reached[0]
        assert {each for each in ever_open if stack.reaches(each, scope)} == set(reached)
        for key in KEYS:
            assert stack.in_scope(key, scope) is innermost(each for each in reached if each.key == key)
    for at, each in enumerate(plain[1:], 1):
        assert stack.outside(each) is plain[at - 1]
        if each.key not in Scope.SPECIAL.value:
            specials = (inner for inner in plain[at:] if inner.key in Scope.SPECIAL.value)
            assert stack.first_special_inside(each) is next(specials, None)
        if each.namespace != HTML:
            assert stack.only_foreign_inside(each) == all(inner.namespace != HTML for inner in plain[at:])


@pytest.mark.parametrize("seed", range(10))
def test_after_any_changes_the_stack_answers_as_a_plain_walk_does(seed):
    rng = random.Random(seed)
    stack, plain, ever_open = OpenElements(None, 1000), [element("html")], set()
    stack.push(plain[0])
    for _ in range(200):
        change_both(rng, stack, plain)
        ever_open.update(plain)
        assert_same_answers(stack, plain, ever_open)
