"""Selectors: jsoup's syntax and CSS's, matched against a read-only protocol."""

from jsoup_nb.css.escapes import escape_identifier, escape_tag_name
from jsoup_nb.css.searching import matcher, select, select_nodes

__all__ = ["escape_identifier", "escape_tag_name", "matcher", "select", "select_nodes"]
