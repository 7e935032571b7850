"""Ember's Handlebars. Ember builds the tree itself, and there any tag may close itself."""

from dataclasses import replace

from jsoup_nb.checking.templates.languages import handlebars

LANGUAGE = replace(
    handlebars.LANGUAGE,
    name="ember",
    endings="",
    sign=r"\s(?:@\w+=|\.\.\.attributes)|<[:@][a-z]|<[A-Z][a-z]+(?:[A-Z]|::)|\((?:action|mut|fn)\s"
    r"|\{\{#?(?:action|on|yield|outlet|link-to|component|input|let)[\s}]",
    components=r"[A-Z][\w.:]*[a-z][\w.:]*|[:@][-\w.]+|\w+\.[\w.]+",
    closes_any=True,
    loops_set_scope=False,
)
