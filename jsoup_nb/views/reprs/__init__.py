"""Importing this registers how our objects show, as HTML and as text. No repr needs JavaScript."""

from jsoup_nb.views.reprs import cleaning, errors, lists, meters, nodes, responses, traces  # noqa: F401
