"""What must hold of any input. The property tests and the guided fuzzer both assert it."""

from typing import Any

import jsoup_nb as jsoup
from jsoup_nb.dom.document import Root

_PAGE = jsoup.parse(
    "<html lang=en><p id=a class=b>a<!--c--><a href=/a dir=rtl>é</a><input checked><script>a</script><svg><a/>"
)


def everything_about(root: Root) -> tuple[Any, ...]:
    nodes = [(type(node), node._number, node._origin, node._start, node._end) for node, _ in root._everything()]
    return root.dump(), nodes, root._quirks_mode, sorted(root.errors, key=str), root.errors.omitted


def check_tracing_changes_nothing(plain: Root, trace: jsoup.Trace) -> None:
    assert trace.document.errors == plain.errors
    assert everything_about(trace.document) == everything_about(plain)


def check_replay_rebuilds_the_tree(trace: jsoup.Trace) -> None:
    end = trace.at(-1)
    assert everything_about(end.document) == everything_about(trace.document)
    assert end.open_elements == []


def check_ranges_lie_inside_the_source(root: Root) -> None:
    source = root.source or ""
    for node, _ in root._everything():
        if where := node.source_range:
            assert 0 <= where.start.offset < where.end.offset <= len(source)
            if isinstance(node, jsoup.Element):
                assert source[where.start.offset] + source[where.end.offset - 1] == "<>"
    for error in root.errors:
        assert 0 <= error.offset <= len(source)


def check_query_matches_or_is_refused(query: str) -> None:
    try:
        found = _PAGE.select_nodes(query)
    except jsoup.SelectorError as error:
        offset, message = error.offset, str(error)
        assert 0 <= offset <= len(query)
        assert message.endswith("^") or not query.strip()
    else:
        assert _PAGE.select(query) == [node for node in found if isinstance(node, jsoup.Element)]
