"""The nodes, and the sink through which the parser builds them.

Attributes that begin with an underscore are shared within jsoup_nb, and are not for its users.
"""

from jsoup_nb.dom import editing
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.parsing import parse_for_edit

editing.FragmentParser.parse = lambda markup, context: parse_for_edit(markup, context or Element("body"))
