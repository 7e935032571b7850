"""Short ways to say what a tree should be, and the check that tracing changes nothing."""

import jsoup_nb as jsoup


def parse_either(markup, context=None, **options):
    return jsoup.parse(markup, **options) if context is None else jsoup.parse_fragment(markup, context, **options)


def body(markup, **options):
    return jsoup.parse(markup, **options).body.html


def nodes_of(root):
    return [node for event, node, _ in root.walk() if event == "head"]


def first(root, name):
    return next(node for node in nodes_of(root) if node.node_name == name)


def written(node, source):
    return source[node.source_range.start.offset : node.source_range.end.offset]


def everything_about(root):
    nodes = [(type(node), node._number, node._origin, node._start, node._end) for node, _ in root._everything()]
    return root.dump(), nodes, root._quirks_mode, sorted(root.errors, key=str), root.errors.omitted


def assert_trace_agrees(markup, context=None, **options):
    """A traced parse, and a replay of its log, must both give just what a plain parse gives."""
    plain = parse_either(markup, context, **options)
    trace = jsoup.trace(markup, context=context, **options)
    end = trace.at(-1)
    assert trace.document.errors == plain.errors
    assert everything_about(trace.document) == everything_about(plain)
    assert everything_about(end.document) == everything_about(plain)
    assert end.open_elements == []
    return trace
