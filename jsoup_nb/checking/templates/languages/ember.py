"""Ember's Handlebars. Ember builds the tree itself, and there any tag may close itself."""

from dataclasses import replace

from jsoup_nb.checking.templates.languages import handlebars

LANGUAGE = replace(
    handlebars.LANGUAGE,
    name="ember",
    endings="",
    sign=r"\s(?:@\w+=|\.\.\.attributes)|<[A-Z][a-z]+(?:[A-Z]|::)|\((?:action|mut|fn)\s"
    r"|\{\{#?(?:action|on|yield|outlet|link-to|component|input|let)[\s}]",
    closes_itself=".+",
    loops_set_scope=False,
)
