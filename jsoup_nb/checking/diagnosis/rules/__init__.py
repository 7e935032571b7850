"""The rules: a file for each code of finding, named as the code is, in a folder for each topic.

A rule reads the page as written and the facts of the real parse, and knows nothing of the others.
"""

from importlib import import_module
from pkgutil import iter_modules
from types import ModuleType

from jsoup_nb.checking.diagnosis.rule import Rule

# Where two fixes would clash, that of the earlier topic is made first: content is moved once its tags are right.
_TOPICS = [import_module(f"{__name__}.{name}") for name in ("tags", "text", "pairing", "nesting", "page", "notes")]
RULES_BY_TOPIC: dict[ModuleType, list[Rule]] = {
    topic: [
        getattr(import_module(f"{topic.__name__}.{file.name}"), file.name) for file in iter_modules(topic.__path__)
    ]
    for topic in _TOPICS
}
RULES = [rule for rules in RULES_BY_TOPIC.values() for rule in rules]
