"""Numbers for the parser's states, modes and rules, by which a log refers to them."""

from jsoup_nb.parser.citation import cite
from jsoup_nb.parser.tokenizer.machine import STATES
from jsoup_nb.parser.tree import dispatch
from jsoup_nb.parser.tree.modes import MODES, PHASES, Mode, Rule
from jsoup_nb.parser.xml.machine import XML_STATES
from jsoup_nb.parser.xml.rules import XML_RULES
from jsoup_nb.parser.xml.states import data  # noqa: F401 - importing it files XML's states
from jsoup_nb.tracing.log import Action

_STATES = STATES | XML_STATES

# The states come first, so that a state's number is also its action's.
STATE_NUMBERS = {state: number for number, state in enumerate(_STATES)}
STATE_NAMES = [citation.name for citation in _STATES.values()]
MODE_NUMBERS = {mode: number for number, mode in enumerate(MODES)}
NO_MODE = len(MODES)  # XML has none
MODE_NAMES: list[str | None] = [*(mode.name for mode in MODES), None]

ACTIONS = [Action("tokenizer", citation) for citation in _STATES.values()]


def _add(action: Action) -> int:
    ACTIONS.append(action)
    return len(ACTIONS) - 1


def _add_rule(mode: Mode, rule: Rule) -> int:
    citation = PHASES.get(rule) or cite(rule, rule.__name__.replace("_", " "), mode.anchor)
    return _add(Action("tree", citation, mode.name))


PHASE_NUMBERS = {phase: _add(Action("tree", citation)) for phase, citation in PHASES.items()}
RULE_NUMBERS = {
    (mode, rule): _add_rule(mode, rule)
    for mode in dispatch.TABLES
    for rule in sorted(set(mode.rules.values()), key=lambda rule: (rule.__module__, rule.__name__))
}
XML_RULE_NUMBERS = {rule: _add(Action("tree", citation)) for rule, citation in XML_RULES.items()}
