"""`predict()`, `repair()` and `pick()`: the kinds of exercise."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from jsoup_nb.checking.diagnosis.findings import diagnose
from jsoup_nb.dom.document import Root
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.parsing import Parser
from jsoup_nb.exceptions import InputError, InputTypeError, JsoupError, require_str
from jsoup_nb.extracting.selecting import selector_for
from jsoup_nb.parser.reading import Markup
from jsoup_nb.teaching.exercises.picking import elements_numbered
from jsoup_nb.teaching.exercises.tokens import token_list
from jsoup_nb.teaching.homework.tasks import ExerciseTask
from jsoup_nb.tracing.trace import trace, trace_again
from jsoup_nb.views.widgets.exercise import Exercise


def predict(
    markup: Markup,
    *,
    question: str = "",
    hint: str = "",
    context: str | Element | None = None,
    scripting: bool = False,
    ask: Literal["tree", "tokens"] = "tree",
    attributes: bool = False,
) -> Exercise:
    """An exercise: write down the tree that `markup` becomes, or with `ask="tokens"` its tokens.

    `question` is your wording of the task, and `hint` is help with it; in both, what is between backticks is set as
    code. `context` is an element, such as "tr", to parse the markup inside. `scripting` reads `<noscript>` as a
    browser that runs scripts does. With `attributes`, a tree is right only if it has them all.

    >>> predict("<p>One<p>Two").check('p "One"\\np "Two"').correct
    True
    """
    if ask not in ("tree", "tokens"):
        raise InputError(f'ask is "tree" or "tokens", not {ask!r:.40}.')
    if attributes and ask == "tokens":
        raise InputError('attributes=True is for ask="tree".')
    parse = trace(markup, context=context, parser=Parser.html(scripting=scripting))
    return exercise_for(ExerciseTask(ask, parse, *_texts(question, hint), needs_attributes=bool(attributes)))


def repair(
    markup: Markup, *, solution: str | None = None, question: str = "", hint: str = "", context: str | None = None
) -> Exercise:
    """An exercise: repair `markup`, so that it gives the tree on show and has no mistake left.

    That tree is the one of the markup in `solution`, or else of the diagnosis's own fixes. `question` is your
    wording of the task, and `hint` is help with it; in both, what is between backticks is set as code. `context` is
    an element, such as "tr", to parse the markup inside.

    >>> repair("<h2>Tea</h3>").check("<h2>Tea</h2>").correct
    True
    """
    parse = trace(markup, context=context, parser=Parser.html())
    repaired = str(
        diagnose(parse.document, dialect="html").fixed if solution is None else require_str(solution, "A solution")
    )
    wanted = trace_again(parse, {"source": repaired}).document
    task = ExerciseTask("repair", parse, *_texts(question, hint), wanted_tree=wanted.dump())
    if task.check(task.markup):
        raise InputError("This markup needs no repair: it has no mistake, and gives the wanted tree.")
    if not (verdict := task.check(repaired)):
        advice = (
            "The diagnosis cannot repair this markup, so give a solution."
            if solution is None
            else "The solution is wrong."
        )
        raise InputError(f"{advice} {verdict._why}")
    return exercise_for(task, repaired)


def pick(
    markup: Markup | Root, wanted: str | Element | Iterable[Element], *, question: str = "", hint: str = ""
) -> Exercise:
    """An exercise: write a selector for just the wanted elements, which are marked in the tree.

    `markup` is the page, as markup or a Document. `wanted` is a selector, or elements of that Document. Any
    selector with the same matches is right. `question` is your wording of the task, and `hint` is help with it; in
    both, what is between backticks is set as code.

    >>> pick("<ul><li>Tea<li class=hot>Soup</ul>", ".hot").check("li + li").correct
    True
    """
    parse = trace(markup, shadow_roots=False)
    if isinstance(wanted, str):
        elements = list(parse.document.select(wanted))
    else:
        elements = list(wanted) if isinstance(wanted, Iterable) and not isinstance(wanted, Element) else [wanted]
        if not all(isinstance(each, Element) for each in elements):
            raise InputTypeError("wanted is a selector, an Element or Elements.")
    numbers = tuple(sorted({each._number for each in elements}))
    is_ours = all(each._job and each._job.source.stream == parse._log.job.source.stream for each in elements)
    if not numbers or not is_ours or len(elements_numbered(parse, numbers)) != len(numbers):
        raise InputError("wanted must name at least one element, and only elements of this markup.")
    task = ExerciseTask("pick", parse, *_texts(question, hint), wanted_nodes=numbers)
    return exercise_for(task, wanted if isinstance(wanted, str) else None)


def exercise_for(task: ExerciseTask, solution: str | None = None) -> Exercise:
    """With no solution, one is worked out when it is asked for."""
    exercise = Exercise(task)
    exercise._teachers_solution = solution
    if task.kind != "tree":
        exercise._solution = lambda: _solution(task) if solution is None else solution
    return exercise


def _solution(task: ExerciseTask) -> str:
    document = task.parse.document
    if task.kind == "tokens":
        return "\n".join(token_list(task.parse))
    if task.kind == "repair":
        fixed = str(diagnose(document, dialect="html").fixed)
        return fixed if task.check(fixed) else "Write a tag for each node of the wanted tree, and close each one."
    wanted = elements_numbered(task.parse, task.wanted_nodes)
    with suppress(JsoupError):
        query = selector_for(document, *wanted)
        if others := [each for each in document.select(query) if each not in wanted]:
            query = selector_for(document, *wanted, exclude=others)
        if task.check(query):
            return query
    return ", ".join(each.css_selector for each in wanted)


def _texts(question: str, hint: str) -> tuple[str, str]:
    return require_str(question, "A question"), require_str(hint, "A hint")
