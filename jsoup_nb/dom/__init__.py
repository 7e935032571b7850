"""The nodes, and the sink through which the parser builds them.

The node classes are here, and the algorithms over them in the folders. Members that begin with an underscore
are not for users; "The inner interface" in docs/architecture.md lists those that other packages may use.
"""

from jsoup_nb.dom import editing, spellings
from jsoup_nb.dom.element import Element
from jsoup_nb.dom.elements import Elements
from jsoup_nb.dom.node import Node
from jsoup_nb.dom.parsing import parse_for_edit

editing.FragmentParser.parse = lambda markup, context: parse_for_edit(markup, context or Element("body"))

spellings.add_spellings(Node, spellings.NODE)
spellings.add_spellings(Element, spellings.ELEMENT)
spellings.add_spellings(Elements, spellings.ELEMENTS)
