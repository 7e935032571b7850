"""The log's quick copies of nodes."""

import jsoup_nb as jsoup
from jsoup_nb.dom.building import copy_of


def slots(node):
    names = {name for kind in type(node).__mro__ for name in getattr(kind, "__slots__", ())} - {"__weakref__"}
    return type(node), {name: getattr(node, name, "unset") for name in names}


def test_a_quick_copy_has_every_slot_that_an_ordinary_copy_has():
    document = jsoup.parse("<p a=1>x<!--c--><form><svg><g/></svg><table>moved</table><script>y</script>")
    for node, _depth in document._everything():
        assert slots(copy_of(node)) == slots(node._copy())
